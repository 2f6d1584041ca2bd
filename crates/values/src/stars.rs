//! Comparisons that hold for every nimber at once, so that a large one need not list its options.

use std::collections::BTreeSet;
use std::rc::Rc;

use lastmove_theory::{IBig, UBig, heap_bytes};

use crate::closed::Closed;
use crate::error::Result;
use crate::store::{Side, Store, ValueId};

/// A set of nimbers that has finitely many, or lacks finitely many.
#[derive(Clone)]
pub(crate) struct Stars {
    /// Whether it has those that are not exceptions.
    pub usually: bool,
    pub exceptions: BTreeSet<UBig>,
}

impl Stars {
    fn constant(has_all: bool) -> Self {
        Self { usually: has_all, exceptions: BTreeSet::new() }
    }

    fn all_or_none_but(usually: bool, exception: UBig) -> Self {
        Self { usually, exceptions: BTreeSet::from([exception]) }
    }

    pub fn has(&self, star: &UBig) -> bool {
        self.usually != self.exceptions.contains(star)
    }

    fn is_empty(&self) -> bool {
        !self.usually && self.exceptions.is_empty()
    }

    /// In increasing order, perhaps without end.
    pub fn members(&self) -> impl Iterator<Item = UBig> {
        let usual = self.usually.then(|| (0usize..).map(UBig::from)).into_iter().flatten();
        usual.chain(self.exceptions.iter().cloned()).filter(|star| self.has(star))
    }

    /// Each member plus a nimber.
    fn plus(&self, star: &UBig) -> Self {
        Self { exceptions: self.exceptions.iter().map(|it| it ^ star).collect(), ..*self }
    }

    fn without(&self, other: &Self) -> Self {
        let usually = self.usually && !other.usually;
        let both = self.exceptions.union(&other.exceptions);
        let exceptions = both.filter(|star| (self.has(star) && !other.has(star)) != usually);
        Self { usually, exceptions: exceptions.cloned().collect() }
    }
}

impl Store {
    /// The nimbers which, with `ups`, make `value` no better for `side` than `bound`.
    pub(crate) fn stars_no_better(
        &mut self,
        side: Side,
        value: ValueId,
        ups: &IBig,
        bound: ValueId,
    ) -> Result<Stars> {
        match side {
            Side::Left => self.stars_at_most(value, ups, bound),
            Side::Right => self.stars_at_most(bound, &-ups, value),
        }
    }

    /// The m for which `a + ups + *m <= b`.
    fn stars_at_most(&mut self, a: ValueId, ups: &IBig, b: ValueId) -> Result<Stars> {
        if let Some(answer) = self.settle_by_stops(a, b)? {
            return Ok(Stars::constant(answer));
        }
        let (a, b, ups, star) = self.gather_infinitesimals(a, ups, b)?;
        let key = (a, ups, b);
        if let Some(known) = self.stars.get(&key) {
            return Ok(known.plus(&star));
        }
        let stars = self.stars_anew(a, &key.1, b)?;
        self.remember_stars(key, stars, &star)
    }

    /// Whether `a <= b` still holds, or still fails, whatever infinitesimal is added.
    #[inline(never)]
    fn settle_by_stops(&mut self, a: ValueId, b: ValueId) -> Result<Option<bool>> {
        self.account.spend(4)?;
        let ([a_left, a_right], [b_left, b_right]) = (self.stops(a)?, self.stops(b)?);
        Ok(if a_left > b_left || a_right > b_right {
            Some(false)
        } else {
            (a_left < b_right).then_some(true)
        })
    }

    /// Strips closed forms down to their numbers, and gives the ups and the nimber in all.
    #[inline(never)]
    fn gather_infinitesimals(
        &mut self,
        a: ValueId,
        ups: &IBig,
        b: ValueId,
    ) -> Result<(ValueId, ValueId, IBig, UBig)> {
        let mut strip = |value| -> Result<_> {
            Ok(match self.as_closed(value).cloned() {
                Some(Closed { number, ups, star }) => (self.number(number)?, ups, star),
                None => (value, IBig::ZERO, UBig::ZERO),
            })
        };
        let ((a, a_ups, a_star), (b, b_ups, b_star)) = (strip(a)?, strip(b)?);
        Ok((a, b, ups + a_ups - b_ups, a_star ^ b_star))
    }

    #[inline(never)]
    fn remember_stars(
        &mut self,
        key: (ValueId, IBig, ValueId),
        stars: Stars,
        star: &UBig,
    ) -> Result<Stars> {
        let points = stars.exceptions.iter().map(|it| 2 * size_of::<UBig>() + heap_bytes(it));
        // A tree's first node has room for eleven.
        let tree = if stars.exceptions.is_empty() { 0 } else { 11 * size_of::<UBig>() };
        self.account.claim(size_of::<Stars>() + tree + points.sum::<usize>())?;
        self.account.spend(16 + 4 * stars.exceptions.len())?;
        let shifted = stars.plus(star);
        self.account.insert(&mut self.stars, key, Rc::new(stars))?;
        Ok(shifted)
    }

    /// Each of `a` and `b` is a number or is in braces, and their stops do not tell.
    fn stars_anew(&mut self, a: ValueId, ups: &IBig, b: ValueId) -> Result<Stars> {
        if a == b {
            return Ok(stars_at_most_zero(ups));
        }
        let safe = self.stars_safe_from_moves(a, ups, b)?;
        if safe.is_empty() {
            return Ok(safe);
        }
        if ups.is_zero() {
            return Ok(with_moves_in_nimber(safe, &self.stars_safe_from_moves(b, ups, a)?));
        }
        // Left's move in downs leaves one fewer and a star. In ups it leaves 0, or * from ^*.
        let is_down = *ups < IBig::ZERO;
        let reached = self.stars_at_most(b, &if is_down { -(ups + 1u8) } else { IBig::ZERO }, a)?;
        Ok(with_moves_in_ups(safe, ups, &reached))
    }

    /// The m for which Left, to move in `a - b + ups + *m`, cannot win by a move in `a` or `-b`.
    fn stars_safe_from_moves(&mut self, a: ValueId, ups: &IBig, b: ValueId) -> Result<Stars> {
        let (mut safe, downs) = (Stars::constant(true), -ups);
        for (side, moved, other) in [(Side::Left, a, b), (Side::Right, b, a)] {
            for at in self.node(moved).options(side) {
                let (lower, upper) = side.orient(other, self.arena[at]);
                safe = safe.without(&self.stars_at_most(lower, &downs, upper)?);
                if safe.is_empty() {
                    return Ok(safe);
                }
            }
        }
        Ok(safe)
    }

    /// The options of a large nimber that stand for all of them against a game with these options.
    ///
    /// Whether the game is at most `x + *m`, or at least that, changes with m only where the same
    /// question changes for one of its options.
    #[cold]
    pub(crate) fn telling_options(
        &mut self,
        nimber: ValueId,
        options: &[ValueId],
    ) -> Result<Vec<ValueId>> {
        let closed = self.closed_form(nimber).clone();
        let (base, mut stars) = (self.number(closed.number.clone())?, BTreeSet::from([UBig::ZERO]));
        for &option in options {
            for side in Side::BOTH {
                let exceptions = self.stars_no_better(side, base, &IBig::ZERO, option)?.exceptions;
                stars.extend(exceptions.into_iter().flat_map(|star| [&star + 1u8, star]));
            }
        }
        let stars = stars.into_iter().take_while(|star| *star < closed.star);
        stars.map(|star| self.intern(closed.with(IBig::ZERO, star))).collect()
    }
}

#[inline(never)]
fn stars_at_most_zero(ups: &IBig) -> Stars {
    match i8::try_from(ups) {
        Ok(0) => Stars::all_or_none_but(false, UBig::ZERO),
        Ok(-1) => Stars::all_or_none_but(true, UBig::ONE),
        _ => Stars::constant(*ups < IBig::ZERO),
    }
}

/// `safe` has the nimbers at which Left wins by no other move, and `rival` those at which Right does
/// not. The least nimber in either set is a winning move, from every larger one, for the opponent.
#[inline(never)]
fn with_moves_in_nimber(safe: Stars, rival: &Stars) -> Stars {
    let own = safe.members().next();
    match (own, rival.members().next()) {
        (Some(own), Some(other)) if own == other => Stars::all_or_none_but(false, own),
        (Some(own), Some(other)) if own > other => Stars::constant(false),
        _ => safe,
    }
}

/// `reached` has the nimbers with which Left's move in the ups wins.
#[inline(never)]
fn with_moves_in_ups(safe: Stars, ups: &IBig, reached: &Stars) -> Stars {
    if *ups < IBig::ZERO {
        safe.without(&reached.plus(&UBig::ONE))
    } else if reached.has(&UBig::ZERO) {
        Stars::constant(false)
    } else if ups.is_one() && reached.has(&UBig::ONE) {
        safe.without(&Stars::all_or_none_but(false, UBig::ONE))
    } else {
        safe
    }
}
