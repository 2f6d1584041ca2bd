//! The verification conditions of a law with a long period, in a form that MONA can check.
//!
//! A prover that reads the low digits first needs too many states for the recursion at every number. But if
//! the sets and the moves both repeat, then the recursion at `n` gives that at `n + period`.

use std::rc::Rc;

use lastmove_logic::{Formula, Linear, Predicate, Unsupported};
use lastmove_search::Result;

use crate::automata::Prover;
use crate::conditions::VerificationCondition;
use crate::guess::Period;
use crate::law::{Law, are_impossible};
use crate::play::{Play, Step};

/// Below this the plain recursion is cheap, and leaves no induction to the reader.
const MIN_PERIOD: usize = 64;
/// The same where a move leaves several pieces, whose states multiply.
const MIN_PERIOD_WITH_SPLITS: usize = 16;

impl Law {
    /// Returns `None` if the plain conditions are cheap enough, or if the moves do not soon repeat.
    /// `prover` must not have been given any set yet.
    pub(crate) fn conditions_by_period(
        &self,
        prover: &mut Prover,
    ) -> Result<Option<Vec<VerificationCondition>>> {
        let play = &self.game.play;
        let long = if play.splits() { MIN_PERIOD_WITH_SPLITS } else { MIN_PERIOD };
        let Some(repeat) = self.period().filter(|repeat| repeat.period >= long) else {
            return Ok(None);
        };
        let Period { preperiod, period } = repeat;
        for least in [1, 2, 4, 8, 16].map(|rounds| rounds * (preperiod + period)) {
            let (shifts, end) =
                (play.violations_of_shift(preperiod, period, least), least + period);
            let escapes = play.escapes(end);
            if !are_impossible(shifts.iter().copied().chain([escapes]), prover)? {
                continue;
            }
            let mut all = play.below(end).conditions(&self.truth, prover, &self.game.budget)?;
            for VerificationCondition { why, .. } in &mut all {
                why.reason = format!("below {end}, {}", why.reason);
            }
            let mut add = |violation, why| {
                all.push(VerificationCondition { violation, why: Unsupported::because(why) })
            };
            add(escapes, format!("a move from below {end} does not stay below it"));
            for violation in shifts {
                add(
                    violation,
                    format!("from {least} on, the rules do not repeat with period {period}"),
                );
            }
            for set in 0..prover.given().len() {
                let why = format!("from {preperiod} on, a set does not have period {period}");
                add(play.breaks_period(Predicate::Given(set as u32), repeat), why);
            }
            return Ok(Some(all));
        }
        Ok(None)
    }
}

impl Play {
    /// The game on the numbers below `end`. It has the same moves there, unless one [`escapes`](Self::escapes).
    fn below(&self, end: usize) -> Self {
        let steps = self.steps.iter().map(|step| Step {
            place: step.place.clone(),
            relation: self.logic.and([step.relation, self.stays_below(step, end)]),
            changed: step.changed.clone(),
            pieces: step.pieces.clone(),
        });
        Self {
            logic: Rc::clone(&self.logic),
            game: self.game.clone(),
            domain: self.domain_below(end),
            misere: self.misere,
            steps: steps.collect(),
            targets: self.targets.clone(),
        }
    }

    fn domain_below(&self, end: usize) -> Formula {
        self.logic.and([self.domain, self.logic.less(self.game.coordinates[0], Linear::of(end))])
    }

    fn stays_below(&self, step: &Step, end: usize) -> Formula {
        self.logic.and(step.changed.iter().map(|it| self.logic.less(*it, Linear::of(end))))
    }

    /// Where a move from below `end` leaves a number that is not below it.
    fn escapes(&self, end: usize) -> Formula {
        let logic = &self.logic;
        let leaves =
            |step: &Step| logic.and([step.relation, logic.not(self.stays_below(step, end))]);
        logic.and([self.domain_below(end), logic.or(self.steps.iter().map(leaves))])
    }

    fn breaks_period(&self, set: Predicate, Period { preperiod, period }: Period) -> Formula {
        let (logic, number) = (&self.logic, self.game.coordinates[0]);
        let [now, later] =
            [0, period].map(|shift| logic.holds(set, vec![Linear::of(shift) + number]));
        logic.and([logic.at_most(Linear::of(preperiod), number), logic.differ(now, later)])
    }
}
