//! Joins atoms into a condition that tells two sets of rows apart.

use std::cmp::Reverse;

use crate::arithmetic::Relation;
use crate::atoms::{Atom, Atoms};
use crate::formula::Formula;
use crate::work::{Attempt, Work};
use crate::working_set::Mask;

/// What the cheapest atom costs.
pub const MIN_COST: usize = 3;
/// How many first parts of an `or` are followed up.
const BREADTH: usize = 3;
/// How many of the cheapest atoms are tried as the test of a split or as half of a conjunction.
const PIVOTS: usize = 40;
/// How many of the cheapest atoms are tried as the other half.
const PARTNERS: usize = 2000;

/// The rows on which a condition must hold, and those on which it must not.
#[derive(Clone, Copy)]
pub struct Task {
    pub yes: Mask,
    pub no: Mask,
}

impl Task {
    fn swapped(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    fn inside(self, mask: Mask) -> Self {
        Self { yes: self.yes & mask, no: self.no & mask }
    }
}

/// The cheapest formula so far, and what another may cost to replace it.
pub struct Cheapest {
    pub found: Option<Formula>,
    pub limit: usize,
}

impl Cheapest {
    pub fn within(limit: usize) -> Self {
        Self { found: None, limit }
    }

    pub fn offer(&mut self, formula: Option<Formula>) {
        if let Some(formula) = formula.filter(|formula| formula.cost <= self.limit) {
            self.limit = formula.cost.saturating_sub(1);
            self.found = Some(formula);
        }
    }

    pub fn left_after(&self, cost: usize) -> usize {
        self.limit.saturating_sub(cost)
    }
}

/// A condition that holds on some of the rows that it should, and on no others.
pub struct Part {
    pub formula: Formula,
    pub mask: Mask,
}

pub struct Logic<'a> {
    pub atoms: &'a Atoms<'a>,
    pub work: &'a Work<'a>,
}

impl Logic<'_> {
    /// A chain of `and` and `or` of at most `length` atoms that costs at most `limit`.
    pub fn chain(&self, task: Task, limit: usize, length: usize) -> Attempt<Option<Formula>> {
        if task.yes == 0 || task.no == 0 {
            return Ok(Some(Formula::truth(task.no == 0)));
        }
        let mut best = Cheapest::within(limit);
        best.offer(self.single(task, limit)?);
        if length > 1 {
            self.either_way(task, &mut best, |task, limit| {
                let parts = self.parts(task, limit.saturating_sub(MIN_COST + 1))?;
                complete(parts, task, limit, |rest, limit| self.chain(rest, limit, length - 1))
            })?;
        }
        Ok(best.found)
    }

    /// Two atoms that agree on just the rows of `yes`.
    pub fn agreement(&self, yes: Mask, limit: usize) -> Attempt<Option<Formula>> {
        let mut best = Cheapest::within(limit);
        for first in self.atoms.within(limit.saturating_sub(2) / 2).iter().take(PARTNERS) {
            self.work.spend(20)?;
            let Some(second) = self.atoms.find(yes ^ first.mask) else { continue };
            let cost = usize::from(first.cost + second.cost) + 2;
            if cost <= best.limit {
                let differ = first.mask ^ second.mask == yes;
                let relation = if differ { Relation::Unequal } else { Relation::Equal };
                let [x, y] =
                    [first, second].map(|atom| self.atoms.formula(atom, atom.mask).expression);
                best.offer(Some(x.compare(relation, y).costing(cost)));
            }
        }
        Ok(best.found)
    }

    /// `A if C else B`.
    pub fn split(&self, task: Task, limit: usize) -> Attempt<Option<Formula>> {
        let mut best = Cheapest::within(limit);
        for pivot in self.atoms.list.iter().take(PIVOTS) {
            let sides = [task.inside(pivot.mask), task.inside(!pivot.mask)];
            if sides.iter().any(|side| side.yes == 0 || side.no == 0) {
                continue;
            }
            let left = best.left_after(usize::from(pivot.cost) + 2);
            let Some(then) = self.single(sides[0], left.saturating_sub(MIN_COST))? else {
                continue;
            };
            let otherwise = self.single(sides[1], left - then.cost)?;
            best.offer(
                otherwise
                    .map(|otherwise| self.atoms.formula(pivot, pivot.mask).choose(then, otherwise)),
            );
        }
        Ok(best.found)
    }

    /// `A and B or ...` with up to `count` such conjunctions before a chain, or the dual of that.
    pub fn normal_form(&self, task: Task, limit: usize, count: usize) -> Attempt<Option<Formula>> {
        let mut best = Cheapest::within(limit);
        best.offer(self.chain(task, limit, 2)?);
        if count > 0 && task.yes != 0 && task.no != 0 {
            self.either_way(task, &mut best, |task, limit| {
                let parts = self.conjunctions(task, limit.saturating_sub(MIN_COST + 1))?;
                complete(parts, task, limit, |rest, limit| self.normal_form(rest, limit, count - 1))
            })?;
        }
        Ok(best.found)
    }

    /// The atoms that hold on most of `yes` for their cost, and on none of `no`.
    pub fn parts(&self, task: Task, limit: usize) -> Attempt<Vec<Part>> {
        let widest = self.widest(self.atoms.within(limit), task)?;
        let mut ranked: Vec<_> = widest.iter().collect();
        ranked.sort_by_key(|(atom, mask)| Reverse(merit(task, *mask, atom.cost.into())));
        // The widest of all is followed up whatever it costs.
        let last = widest.last().filter(|_| ranked.len() > BREADTH);
        ranked.truncate(BREADTH);
        ranked.extend(last.filter(|last| ranked.iter().all(|other| other.1 != last.1)));
        let part =
            |&(atom, mask): &(&Atom, Mask)| Part { formula: self.atoms.formula(atom, mask), mask };
        Ok(ranked.into_iter().map(part).collect())
    }

    fn conjunctions(&self, task: Task, limit: usize) -> Attempt<Vec<Part>> {
        let mut found = Vec::new();
        for pivot in self.atoms.within(limit.saturating_sub(MIN_COST + 1)).iter().take(PIVOTS) {
            let partners = self.atoms.within(limit - usize::from(pivot.cost) - 1);
            for side in [pivot.mask, !pivot.mask] {
                let partners = &partners[..partners.len().min(PARTNERS)];
                let widest = self.widest(partners, task.inside(side))?;
                found.extend(widest.into_iter().map(|(atom, mask)| (pivot, side, atom, mask)));
            }
        }
        found.sort_by_key(|&(pivot, side, atom, mask)| {
            Reverse(merit(task, side & mask, (pivot.cost + atom.cost).into()))
        });
        found.dedup_by_key(|&mut (_, side, _, mask)| side & mask);
        let part = |(pivot, side, atom, mask)| Part {
            formula: self.atoms.formula(pivot, side).and(self.atoms.formula(atom, mask)),
            mask: side & mask,
        };
        Ok(found.into_iter().take(BREADTH).map(part).collect())
    }

    /// For each cost, the atom that avoids `no` and holds on more of `yes` than any cheaper one.
    fn widest<'b>(&self, atoms: &'b [Atom], task: Task) -> Attempt<Vec<(&'b Atom, Mask)>> {
        let (mut widest, mut most) = (Vec::<(&Atom, Mask)>::new(), 0);
        for chunk in atoms.chunks(1024) {
            self.work.spend(20 + chunk.len() * 2)?;
            for atom in chunk {
                let mask = match atom.mask & task.no {
                    0 => atom.mask,
                    met if met == task.no => !atom.mask,
                    _ => continue,
                };
                let covered = (mask & task.yes).count_ones();
                if covered > most {
                    most = covered;
                    widest.pop_if(|(last, _)| last.cost == atom.cost);
                    widest.push((atom, mask));
                }
            }
        }
        Ok(widest)
    }

    fn single(&self, task: Task, limit: usize) -> Attempt<Option<Formula>> {
        let rows = task.yes | task.no;
        for chunk in self.atoms.within(limit).chunks(1024) {
            self.work.spend(20 + chunk.len() * 3 / 2)?;
            for atom in chunk {
                let met = atom.mask & rows;
                if met == task.yes || met == task.no {
                    let mask = if met == task.yes { atom.mask } else { !atom.mask };
                    return Ok(Some(self.atoms.formula(atom, mask)));
                }
            }
        }
        Ok(None)
    }

    /// Looks for an `or`, and for an `and` as the negation of one.
    fn either_way(
        &self,
        task: Task,
        best: &mut Cheapest,
        disjunction: impl Fn(Task, usize) -> Attempt<Option<Formula>>,
    ) -> Attempt<()> {
        best.offer(disjunction(task, best.limit)?);
        best.offer(disjunction(task.swapped(), best.limit)?.map(|formula| formula.negated()));
        Ok(())
    }
}

fn merit(task: Task, mask: Mask, cost: usize) -> usize {
    (task.yes & mask).count_ones() as usize * 1000 / (cost + 1)
}

/// The cheapest `or` of one of `parts` and a condition for the rows that it leaves.
fn complete(
    parts: Vec<Part>,
    task: Task,
    limit: usize,
    solve: impl Fn(Task, usize) -> Attempt<Option<Formula>>,
) -> Attempt<Option<Formula>> {
    let mut best = Cheapest::within(limit);
    for Part { formula, mask } in parts {
        let rest =
            solve(Task { yes: task.yes & !mask, ..task }, best.left_after(formula.cost + 1))?;
        best.offer(rest.map(|rest| {
            if rest.cost < formula.cost { rest.or(formula) } else { formula.or(rest) }
        }));
    }
    Ok(best.found)
}
