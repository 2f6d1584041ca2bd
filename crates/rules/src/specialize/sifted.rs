//! Lists and tuples of integers from which a test drops some, as in `[p for p in piles if p > 0]`.

use std::rc::Rc;

use lastmove_native::Atom;
use lastmove_native::Operation::{Add, Less, Multiply};

use super::calls::Scope;
use super::iteration::Consumer;
use super::term::Term;
use super::{Specializer, Step};
use crate::program::{Clause, Collect, Collector};

/// For each place, 1 if it holds an item and otherwise 0, and the item.
pub type Places = Rc<[(Atom, Atom)]>;

impl Specializer<'_> {
    /// `None` unless the comprehension has one loop and then only tests.
    pub(super) fn sift(&mut self, collect: &Collect, outer: &Scope<'_>) -> Option<Step<Term>> {
        let [Clause::For(target, items), tests @ ..] = &collect.clauses[..] else { return None };
        let is_sifting = !tests.is_empty() && tests.iter().all(|it| matches!(it, Clause::If(_)));
        is_sifting.then_some(())?;
        let sifted = self.within(collect, outer, &|this, scope| {
            let feed = |this: &mut Specializer<'_>, consumer: &Consumer<'_>| {
                let take = |this: &mut Specializer<'_>, item| {
                    this.assign(target, item, scope)?;
                    let place = this.block(|this, end| {
                        let keep = |this: &mut Specializer<'_>, item| {
                            this.jump(end, Term::Tuple([Term::integer(1), item].into()))
                        };
                        this.clauses(
                            tests,
                            &collect.element,
                            &Consumer { take: &keep, is_pure: false },
                            scope,
                        )?;
                        Ok(Term::Tuple([Term::integer(0), Term::integer(0)].into()))
                    })?;
                    (consumer.take)(this, place)
                };
                this.each(items, &Consumer { take: &take, is_pure: false }, scope)
            };
            let places = this
                .gather_items(&feed)?
                .iter()
                .map(|place| this.items(place))
                .collect::<Step<Vec<_>>>()?;
            if places.iter().all(|place| place[0].constant().is_some()) {
                let kept = places.into_iter().filter(|place| place[0].constant() == Some(1));
                return this
                    .container(collect.into, kept.map(|mut place| place.remove(1)).collect());
            }
            let atoms =
                places.iter().map(|place| Ok((this.number(&place[0])?, this.untyped(&place[1])?)));
            Ok(Term::Sifted(collect.into, atoms.collect::<Step<_>>()?))
        });
        Some(sifted)
    }

    /// The type and the places of any list or tuple of integers.
    fn places(&mut self, sequence: &Term) -> Step<(Collector, Places)> {
        if let Term::Sifted(kind, places) = sequence {
            return Ok((*kind, places.clone()));
        }
        let kind = match sequence {
            Term::Tuple(_) => Collector::Tuple,
            Term::List(_) => Collector::List,
            _ => return self.unfit("a list whose length varies"),
        };
        let places =
            self.items(sequence)?.into_iter().map(|item| Ok((1.into(), self.untyped(&item)?)));
        Ok((kind, places.collect::<Step<_>>()?))
    }

    pub(super) fn join_sifted(&mut self, a: &Term, b: &Term) -> Step<Term> {
        match (self.places(a)?, self.places(b)?) {
            ((kind, a), (other, b)) if kind == other && a.len() + b.len() <= 64 => {
                Ok(Term::Sifted(kind, [a, b].concat().into()))
            }
            _ => self.unfit("a list whose length varies"),
        }
    }

    pub(super) fn count_sifted(&mut self, places: &Places) -> Atom {
        places.iter().fold(0.into(), |count, place| self.out.compute(Add, count, place.0))
    }

    /// Empty places sort last, as the largest integer.
    pub(super) fn sort_sifted(&mut self, places: &Places) -> Step<Places> {
        if self.is_for_logic {
            return self.unfit("a list whose length varies");
        }
        let keys = places.iter().map(|&(is_there, item)| {
            let is_empty = self.not(is_there);
            let (own, filler) = (
                self.out.compute(Multiply, item, is_there),
                self.out.compute(Multiply, is_empty, i64::MAX),
            );
            Term::Integer(self.out.compute(Add, own, filler))
        });
        let keys = keys.collect();
        let (sorted, count) = (self.sorted(keys)?, self.count_sifted(places));
        (0..)
            .zip(sorted)
            .map(|(place, item)| Ok((self.out.compute(Less, place, count), self.number(&item)?)))
            .collect()
    }

    pub(super) fn each_sifted(&mut self, places: &Places, consumer: &Consumer<'_>) -> Step {
        places.iter().try_for_each(|&(is_there, item)| {
            self.skippable(|this, past| {
                let is_empty = this.not(is_there);
                this.jump_if(is_empty, past)?;
                (consumer.take)(this, Term::Integer(item))
            })
        })
    }
}
