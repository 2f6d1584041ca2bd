//! How many positions of a domain lose.

use lastmove_search::{NO_LABEL, Outcome, Result, Ruleset, Turn, too_large};
use lastmove_theory::IBig;

use crate::answer::{Basis, Question};
use crate::domain::Domain;
use crate::range::Expression;
use crate::solver::Solver;
use crate::subject::Subject;

/// The most positions that are counted one by one.
const MOST_POSITIONS: u64 = 1_000_000_000_000;

/// What a count found.
pub struct Count {
    /// The game, and how it is played.
    pub subject: Subject,
    /// The positions.
    pub domain: Domain,
    /// `Theorem` only if a theorem decided every position.
    pub basis: Basis,
    /// How many positions the domain has.
    pub positions: u64,
    /// How many of them the mover loses.
    pub losing: u64,
    /// How many are drawn.
    pub drawn: u64,
    /// The total weight of the losing positions, if a weight was given.
    pub sum: Option<IBig>,
    /// How the rules were run, if there is more than one way.
    pub method: Option<String>,
}

impl Solver {
    /// Counts the losing positions, and adds up their weights. The budget is for the whole count.
    pub fn count(
        &mut self,
        game: &dyn Ruleset,
        domain: Domain,
        turn: Turn,
        weight: Option<Expression<IBig>>,
    ) -> Result<Count> {
        let size = domain.size();
        if size > MOST_POSITIONS {
            return Err(too_large("a count goes through at most 10^12 positions; lower --to"));
        }
        let (mut positions, mut losing, mut drawn, mut sum) = (0, 0, 0, IBig::ZERO);
        let bulk = self.in_bulk(game, &domain, turn, false, &mut |first, labels| {
            positions += u64::from(labels.iter().map(|&it| u32::from(it != NO_LABEL)).sum::<u32>());
            losing += u64::from(labels.iter().map(|&it| u32::from(it == 0)).sum::<u32>());
            let Some(weight) = &weight else { return Ok(()) };
            for (along, _) in (0..).zip(labels).filter(|(_, label)| **label == 0) {
                let mut point = first.to_vec();
                point[first.len() - 1] += along;
                sum += domain.evaluate(weight, &point, IBig::from)?;
            }
            Ok(())
        })?;
        let mut basis = if bulk.done > 0 { Basis::Search } else { Basis::Theorem };
        let mut last = None;
        for index in bulk.done..size {
            self.budget.set_share(index, size);
            let values = domain.values(index);
            let Some(position) = domain.position(game, &values, turn, &self.budget)? else {
                continue;
            };
            let finding =
                self.in_domain(&position, |solver| solver.find(&position, Question::default()))?;
            (positions, basis, last) = (positions + 1, basis.and(finding.basis()), Some(position));
            drawn += u64::from(finding.outcome == Outcome::Draw);
            if finding.outcome == Outcome::Loss {
                losing += 1;
                sum += weight.as_ref().map_or(Ok(IBig::ZERO), |weight| weight.at(&values))?;
            }
        }
        let basis = if positions == 0 { Basis::Search } else { basis };
        let method = bulk.method.or_else(|| self.method(&last?));
        let (subject, sum) = (Subject::of(game, turn), weight.map(|_| sum));
        Ok(Count { subject, domain, basis, positions, losing, drawn, sum, method })
    }
}
