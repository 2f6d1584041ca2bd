//! Finds a term that equals the labels on the working set.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::arithmetic::Operator;
use crate::bank::{Bank, operate};
use crate::expression::{Expression, Node};
use crate::formula::{Formula, literal_cost};
use crate::logic::{Cheapest, Logic, MIN_COST, Task};
use crate::work::{Attempt, Work};
use crate::working_set::{Mask, mask_of};

const LONGEST_LOOKUP: i64 = 16;
/// How many terms are tried as the first branch of a conditional.
const FIRST_BRANCHES: usize = 6;
/// How many are tried as the last branch, for each first.
const LAST_BRANCHES: usize = 3;

/// Looks for a formula with no conditional: a term of the bank, two of them joined by an operator,
/// or a lookup indexed by one.
pub fn whole(bank: &Bank, labels: &[i64], limit: usize, work: &Work) -> Attempt<Option<Formula>> {
    let mut best = Cheapest::within(limit);
    best.offer(bank.find(labels).map(|term| bank.terms[term].clone()));
    let mut needed = vec![0; labels.len()];
    for (index, term) in bank.terms.iter().enumerate() {
        if term.cost + 2 > best.limit {
            break;
        }
        work.spend(labels.len() * 8)?;
        let inverses = [
            (Operator::Add, Operator::Subtract),
            (Operator::Subtract, Operator::Add),
            (Operator::Xor, Operator::Xor),
        ];
        for (operator, inverse) in inverses {
            if operate(inverse, labels, bank.values(index), &mut needed)
                && (operator != Operator::Xor || bank.is_natural(index))
                && let Some(other) = bank.find(&needed).map(|other| &bank.terms[other])
            {
                let (left, right) = if operator == inverse { (term, other) } else { (other, term) };
                let joined = left.expression.binary(operator, right.expression.clone());
                best.offer(Some(joined.costing(term.cost + other.cost + 1)));
            }
        }
        best.offer(lookup(term, bank.values(index), labels));
    }
    Ok(best.found)
}

fn lookup(index: &Formula, values: &[i64], labels: &[i64]) -> Option<Formula> {
    let length = index.expression.modulus().filter(|&modulus| modulus <= LONGEST_LOOKUP)?;
    let mut entries = vec![None; length as usize];
    for (&value, &label) in values.iter().zip(labels) {
        if *entries[value as usize].get_or_insert(label) != label {
            return None;
        }
    }
    let entries = entries.into_iter().map(|entry| entry.unwrap_or(0)).collect();
    let lookup =
        Expression::from(Node::Lookup { entries, index: index.expression.clone(), as_list: false });
    Some(lookup.costing(index.cost + 1 + length as usize))
}

/// Terms that are right on some rows, to be joined by conditionals.
pub struct Branches<'a> {
    /// Each with the rows on which it is right, cheapest first.
    terms: Vec<(Formula, Mask)>,
    logic: &'a Logic<'a>,
}

impl<'a> Branches<'a> {
    pub fn new(bank: &Bank, labels: &[i64], logic: &'a Logic<'a>) -> Attempt<Self> {
        let (mut terms, mut seen) = (Vec::new(), HashSet::default());
        for &label in labels {
            logic.work.spend(labels.len())?;
            let mask = mask_of(labels.iter().map(|&other| other == label));
            if seen.insert(mask) {
                terms.push((Expression::from(label).costing(literal_cost(label)), mask));
            }
        }
        for (index, term) in bank.terms.iter().enumerate() {
            logic.work.spend(30 + labels.len())?;
            let mask = mask_of(labels.iter().zip(bank.values(index)).map(|(x, y)| x == y));
            if seen.insert(mask) {
                terms.push((term.clone(), mask));
            }
        }
        terms.sort_by_key(|(term, _)| term.cost);
        Ok(Self { terms, logic })
    }

    /// A formula of at most `count` branches that is right on `rows`.
    pub fn join(&self, rows: Mask, limit: usize, count: usize) -> Attempt<Option<Formula>> {
        let mut best = Cheapest::within(limit);
        best.offer(self.right_on(rows)?.next().map(|(term, _)| term.clone()));
        if count < 2 {
            return Ok(best.found);
        }
        for (first, mask) in self.widest(rows)? {
            let task = Task { yes: rows & mask, no: rows & !mask };
            for (last, last_mask) in self.right_on(task.no)?.take(LAST_BRANCHES) {
                let left = best.left_after(first.cost + last.cost + 2);
                let test = self.logic.chain(Task { yes: rows & !last_mask, ..task }, left, 2)?;
                best.offer(test.map(|test| test.choose(first.clone(), last.clone())));
            }
            if count > 2 {
                for part in self.logic.parts(task, best.left_after(first.cost + MIN_COST + 6))? {
                    let left = best.left_after(first.cost + part.formula.cost + 2);
                    let rest = self.join(rows & !part.mask, left, count - 1)?;
                    best.offer(rest.map(|rest| part.formula.choose(first.clone(), rest)));
                }
            }
        }
        Ok(best.found)
    }

    fn right_on(&self, rows: Mask) -> Attempt<impl Iterator<Item = &(Formula, Mask)>> {
        self.logic.work.spend(self.terms.len())?;
        Ok(self.terms.iter().filter(move |(_, mask)| rows & !mask == 0))
    }

    /// The terms that are right on most of `rows` for their cost, but not on all.
    fn widest(&self, rows: Mask) -> Attempt<Vec<&(Formula, Mask)>> {
        self.logic.work.spend(self.terms.len() * 20)?;
        let mut widest: Vec<_> = self.terms.iter().filter(|(_, mask)| rows & !mask != 0).collect();
        widest.sort_by_cached_key(|(term, mask)| {
            Reverse((rows & mask).count_ones() as usize * 1000 / (term.cost + 6))
        });
        widest.truncate(FIRST_BRANCHES);
        Ok(widest)
    }
}
