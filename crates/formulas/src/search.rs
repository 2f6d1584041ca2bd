//! Proposes formulas that fit the working set, and learns from the samples that refute them.

use foldhash::HashMap;
use lastmove_search::{Budget, Result};

use crate::atoms::Atoms;
use crate::bank::Bank;
use crate::expression::Expression;
use crate::formula::Formula;
use crate::grammar::Grammar;
use crate::logic::{Cheapest, Logic, MIN_COST, Task};
use crate::samples::Samples;
use crate::values::{self, Branches};
use crate::work::{Attempt, Stop, Work};
use crate::working_set::{WorkingSet, scattered};
use crate::{Effort, exceptions, periods};

/// The level is the highest cost of a term in the bank.
const LEVELS: std::ops::RangeInclusive<usize> = 2..=12;
const HIGHEST_COST: usize = 44;
/// The bits of information that the labels must hold for each unit of a formula's cost.
const BITS_PER_COST: f64 = 8.0;
const MAX_EXCEPTIONS: usize = 8;
const COUNTEREXAMPLES_PER_FORMULA: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Condition,
    Value,
}

impl Effort {
    /// The units of work for the whole search.
    pub(crate) fn allowance(self) -> usize {
        if self == Self::Quick { 16_000_000 } else { 800_000_000 }
    }

    /// The units of work for improving on a formula that fits.
    fn allowance_to_improve(self) -> usize {
        if self == Self::Quick { 3_000_000 } else { 50_000_000 }
    }
}

pub fn run(
    samples: &Samples,
    goal: Goal,
    effort: Effort,
    allowance: usize,
    budget: &Budget,
) -> Result<Option<Expression>> {
    let Some(&first) = samples.labels.first() else { return Ok(None) };
    if samples.labels.iter().all(|&label| label == first) {
        let truth = Formula::truth(first != 0).expression;
        return Ok(Some(if goal == Goal::Condition { truth } else { first.into() }));
    }
    let work = Work::new(budget, allowance);
    let mut search = Search {
        samples,
        goal,
        effort,
        work: &work,
        ceiling: ceiling(&samples.labels),
        best: Cheapest::within(usize::MAX),
        counterexamples: Vec::new(),
    };
    match search.deepen() {
        Err(Stop::Failed(error)) => Err(error),
        Ok(()) | Err(Stop::OutOfWork) => Ok(search.best.found.map(|found| found.expression)),
    }
}

/// The highest cost at which a formula is unlikely to fit the labels by chance.
fn ceiling(labels: &[i64]) -> usize {
    let mut counts = HashMap::<i64, usize>::default();
    for &label in labels {
        *counts.entry(label).or_default() += 1;
    }
    let total = labels.len() as f64;
    let bits = counts.into_values().map(|count| count as f64 * (total / count as f64).log2());
    // Whole bits add up the same in any order.
    let bits: f64 = bits.map(f64::round).sum();
    let free = if labels.len() < 16 { MIN_COST } else { 6 };
    (free + (bits / BITS_PER_COST) as usize).min(HIGHEST_COST)
}

struct Search<'a> {
    samples: &'a Samples,
    goal: Goal,
    effort: Effort,
    work: &'a Work<'a>,
    ceiling: usize,
    /// The cheapest formula that fits all the samples.
    best: Cheapest,
    counterexamples: Vec<usize>,
}

impl Search<'_> {
    fn deepen(&mut self) -> Attempt<()> {
        let (samples, work) = (self.samples, self.work);
        let grammar = Grammar::new(samples, periods::hints(samples, self.goal, work)?);
        let is_plain = |seed: &&Formula| seed.cost <= 3 && !seed.expression.is_bitwise();
        for term in grammar.seeds.iter().filter(is_plain) {
            if let Some(formula) = periods::along(term, samples, self.goal, work)? {
                self.consider(formula)?;
            }
        }
        let mut set = WorkingSet::new(samples);
        for level in LEVELS {
            loop {
                self.counterexamples.drain(..).for_each(|row| set.add(row));
                if self.best.limit.min(self.ceiling) < level {
                    return Ok(());
                }
                let bank = Bank::build(&grammar, samples, &set.rows, level, work)?;
                match self.goal {
                    Goal::Condition => self.propose_conditions(&grammar, &bank, &set, level)?,
                    Goal::Value => self.propose_values(&grammar, &bank, &set, level)?,
                }
                self.counterexamples.retain(|row| !set.rows.contains(row));
                match (self.counterexamples.is_empty(), bank.is_full()) {
                    (true, true) => return Ok(()),
                    (true, false) => break,
                    (false, _) => {}
                }
            }
        }
        Ok(())
    }

    /// The highest cost of a formula at this level. Long formulas of cheap terms wait for a later
    /// level, so that they do not crowd out short ones of costlier terms.
    fn limit(&self, level: usize) -> usize {
        self.best.limit.min(self.ceiling).min(6 * level - 5)
    }

    fn propose_conditions(
        &mut self,
        grammar: &Grammar,
        bank: &Bank,
        set: &WorkingSet,
        level: usize,
    ) -> Attempt<()> {
        let (samples, work) = (self.samples, self.work);
        let yes = set.select(|row| samples.labels[row] != 0);
        let task = Task { yes, no: set.select(|row| samples.labels[row] == 0) };
        let large = set.select(|row| !samples.is_small[row]);
        let classes = [task.yes & large, task.no & large];
        let atoms = Atoms::build(bank, &grammar.facts, (samples, set), &classes, level + 2, work)?;
        let logic = Logic { atoms: &atoms, work };
        let is_thorough = self.effort == Effort::Thorough;

        let mut exact = Cheapest::within(self.limit(level));
        exact.offer(logic.chain(task, exact.limit, 3)?);
        exact.offer(logic.agreement(yes, exact.limit)?);
        exact.offer(logic.split(task, exact.limit)?);
        if is_thorough && exact.found.is_none() {
            exact.offer(logic.chain(task, exact.limit, 5)?);
            exact.offer(logic.normal_form(task, exact.limit, 2)?);
        }
        if let Some(formula) = exact.found {
            self.consider(formula)?;
        }

        let limit = self.limit(level).saturating_sub(MIN_COST + 1);
        let task = Task { yes: classes[0], no: classes[1] };
        match logic.chain(task, limit, if is_thorough { 3 } else { 2 })? {
            Some(rule) => self.consider_with_exceptions(rule),
            None => Ok(()),
        }
    }

    fn propose_values(
        &mut self,
        grammar: &Grammar,
        bank: &Bank,
        set: &WorkingSet,
        level: usize,
    ) -> Attempt<()> {
        let (samples, work) = (self.samples, self.work);
        let labels: Vec<_> = set.rows.iter().map(|&row| samples.labels[row]).collect();
        if let Some(formula) = values::whole(bank, &labels, self.limit(level), work)? {
            self.consider(formula)?;
        }
        if self.limit(level) < MIN_COST + 4 {
            return Ok(());
        }
        let zero = [set.select(|row| samples.labels[row] == 0)];
        let atoms = Atoms::build(bank, &grammar.facts, (samples, set), &zero, level + 2, work)?;
        let logic = Logic { atoms: &atoms, work };
        let count = if self.effort == Effort::Thorough { 3 } else { 2 };
        match Branches::new(bank, &labels, &logic)?.join(atoms.all, self.limit(level), count)? {
            Some(formula) => self.consider(formula),
            None => Ok(()),
        }
    }

    /// Keeps `formula` if it is the cheapest yet that fits, and else notes where it fails.
    fn consider(&mut self, formula: Formula) -> Attempt<()> {
        if formula.cost > self.best.limit {
            return Ok(());
        }
        let rows = self.samples.smallest.iter().copied().chain(self.large_rows());
        let wrong = self.mistakes(&formula, rows, COUNTEREXAMPLES_PER_FORMULA)?;
        if wrong.is_empty() {
            // Later formulas use more obscure terms, so they must be shorter by a margin.
            let margin = formula.cost.saturating_sub(4) / 5;
            self.best.offer(Some(formula));
            self.best.limit = self.best.left_after(margin);
            self.work.cut_to(self.effort.allowance_to_improve());
        }
        self.counterexamples.extend(wrong);
        Ok(())
    }

    fn consider_with_exceptions(&mut self, rule: Formula) -> Attempt<()> {
        let small = self.samples.smallest.iter().copied();
        let exceptions = self.mistakes(&rule, small, MAX_EXCEPTIONS + 1)?;
        // A finite set of positions holds too little information to pass the ceiling, but a list
        // of them is its shortest formula.
        let ceiling = if rule.cost == 0 { HIGHEST_COST } else { self.ceiling };
        let Some(mended) = exceptions::mend(rule.clone(), &exceptions, self.samples) else {
            return Ok(());
        };
        let wrong = self.mistakes(&rule, self.large_rows(), COUNTEREXAMPLES_PER_FORMULA)?;
        if wrong.is_empty() && exceptions.len() <= MAX_EXCEPTIONS && mended.cost <= ceiling {
            return self.consider(mended);
        }
        self.counterexamples.extend(wrong);
        Ok(())
    }

    fn large_rows(&self) -> impl Iterator<Item = usize> {
        scattered(self.samples.rows()).filter(|&row| !self.samples.is_small[row])
    }

    /// The first `most` of `rows` on which `formula` does not give the label.
    fn mistakes(
        &self,
        formula: &Formula,
        rows: impl Iterator<Item = usize>,
        most: usize,
    ) -> Attempt<Vec<usize>> {
        let (weight, mut wrong) = (formula.expression.weight(self.samples), Vec::new());
        for row in rows {
            self.work.spend(weight)?;
            if formula.expression.at(self.samples, row) != Some(self.samples.labels[row]) {
                wrong.push(row);
                if wrong.len() == most {
                    break;
                }
            }
        }
        Ok(wrong)
    }
}
