//! How many positions of a domain lose.

use lastmove_search::{Outcome, Result, Ruleset, Turn, too_large};
use lastmove_theory::IBig;

use crate::answer::{Basis, Question};
use crate::domain::{Domain, Expression};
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
        let (subject, sum) = (Subject::of(game, turn), weight.as_ref().map(|_| IBig::ZERO));
        let mut count = Count {
            subject,
            domain,
            basis: Basis::Theorem,
            positions: 0,
            losing: 0,
            drawn: 0,
            sum,
        };
        for index in 0..size {
            self.budget.set_share(index, size);
            let values = count.domain.values(index);
            let Some(position) = count.domain.position(game, &values, turn, &self.budget)? else {
                continue;
            };
            let finding =
                self.in_domain(&position, |solver| solver.find(&position, Question::default()))?;
            (count.positions, count.basis) =
                (count.positions + 1, count.basis.and(finding.basis()));
            count.drawn += u64::from(finding.outcome == Outcome::Draw);
            if finding.outcome == Outcome::Loss {
                count.losing += 1;
                if let (Some(sum), Some(weight)) = (&mut count.sum, &weight) {
                    *sum += weight(&values)?;
                }
            }
        }
        if count.positions == 0 {
            count.basis = Basis::Search;
        }
        Ok(count)
    }
}
