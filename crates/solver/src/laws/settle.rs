//! Decides a claim for all sizes, where a proof can.

use lastmove_logic::{Cases, Formula, Linear, Logic, StatedValue, Statement, Symbol, Unstated};
use lastmove_proof::{Obligation, Period, Prover, View};
use lastmove_search::{Budget, Outcome, Result, Ruleset, Turn, Value};
use lastmove_theory::{IBig, UBig};

use super::frame::{Frame, below_end};
use super::probe::probe;
use super::{Need, QUICK, THOROUGH, TOO_HARD, optional};
use crate::check::Claim;
use crate::domain::Domain;
use crate::solver::Solver;

const STEPS_FOR_A_CLAIM: u64 = 6_000_000;
const STEPS_FOR_A_PROBE: u64 = 6_000_000;

/// What a proof says of a claim.
pub(crate) enum Settled {
    /// It is right for all sizes.
    Proved,
    /// It is right as far as the domain goes, but not for all sizes.
    RightToTheEnd,
    /// A position on which it is wrong, and whether that is the lightest.
    Refuted(Vec<Value>, bool),
    Open(Unstated),
}

impl Claim {
    fn is_grundy(&self) -> bool {
        matches!(self, Self::Grundy(_))
    }

    fn stated(
        &self,
        domain: &Domain,
        numbers: &[Symbol],
        logic: &Logic,
    ) -> Result<Statement<StatedValue>> {
        match self {
            Self::Losing(it) => it.stated(&domain.values(0), numbers, logic),
            Self::Grundy(it) => it.stated(&domain.values(0), numbers, logic),
        }
    }

    /// Where it is wrong or fails.
    pub(super) fn flaw(
        &self,
        domain: &Domain,
        view: &View,
        prover: &mut Prover,
    ) -> Result<Statement<Obligation>> {
        let logic = view.logic();
        let StatedValue { value, faults } = match self.stated(domain, &view.numbers, logic)? {
            Ok(stated) => stated,
            Err(why) => return Ok(Err(why)),
        };
        let is_wrong = match self {
            Self::Losing(_) => {
                logic.differ(logic.is_true(&value), view.has_outcome(Outcome::Loss, prover)?)
            }
            Self::Grundy(_) => view.lacks_value(&value, prover)?,
        };
        let flaw = logic.or(faults.iter().map(|it| it.when).chain([is_wrong]));
        Ok(Ok(Obligation { flaw, why: Unstated::because("the formula is not the law") }))
    }
}

impl Solver {
    /// With `seeks`, a law is looked for if the claim cannot be proved as it stands.
    pub(crate) fn settle(
        &mut self,
        game: &dyn Ruleset,
        (domain, turn): (&Domain, Turn),
        claim: &Claim,
        seeks: bool,
    ) -> Result<Settled> {
        let budget = self.budget.clone();
        let frame = match Frame::new(game, domain, turn, &budget)? {
            Ok(frame) => frame,
            Err(why) => return Ok(Settled::Open(why)),
        };
        let need = if claim.is_grundy() { Need::Values } else { Need::Outcomes };
        let compare = |view: &View| -> Result<Settled> {
            let compared =
                optional(&budget, STEPS_FOR_A_CLAIM, || compare(&frame, view, claim, &budget))?;
            Ok(compared.unwrap_or_else(|| Settled::Open(Unstated::because(TOO_HARD))))
        };
        let probe = |view: &View| {
            optional(&budget, STEPS_FOR_A_PROBE, || probe(&frame, view, claim, &budget))
        };
        let (mut view, mut why) = (frame.seek(&mut self.laws, need, 0)?.ok(), None);
        match view.as_ref().map(compare).transpose()? {
            Some(Settled::Open(obstacle)) => why = Some(obstacle),
            Some(settled) => return Ok(settled),
            None => {}
        }
        let (rounds, obstacle) = match self.prove_as_it_stands(&frame, claim)? {
            Ok(Some(true)) => return Ok(Settled::Proved),
            Ok(Some(false)) => (THOROUGH, Unstated::because(IS_WRONG)),
            Ok(None) => (QUICK, why.unwrap_or_else(|| Unstated::because(TOO_HARD))),
            Err(why) => (QUICK, why),
        };
        if view.is_none() && seeks {
            view = frame.seek(&mut self.laws, need, rounds)?.ok();
            if let Some(settled) =
                view.as_ref().map(compare).transpose()?.filter(|it| !matches!(it, Settled::Open(_)))
            {
                return Ok(settled);
            }
        }
        let failure = view.as_ref().map(probe).transpose()?.flatten().flatten();
        Ok(failure.map_or(Settled::Open(obstacle), |values| Settled::Refuted(values, false)))
    }

    /// Whether the claim satisfies the rules' own recursion, if that can be decided.
    fn prove_as_it_stands(
        &mut self,
        frame: &Frame<'_>,
        claim: &Claim,
    ) -> Result<Statement<Option<bool>>> {
        let seekers =
            match self.laws.grounded(&frame.space, frame.restriction().as_ref(), &self.budget)? {
                Ok(seekers) if frame.is_plain() => seekers,
                other => return Ok(other.map(|_| None)),
            };
        let mut verdict = None;
        for seeker in seekers {
            let seeker = &mut self.laws.seekers[seeker];
            let Ok(ground) = seeker.ground.clone() else { continue };
            let (play, logic) = (&ground.play, &ground.play.logic);
            let stated = match claim.stated(frame.domain, &play.game.coordinates, logic)? {
                Ok(stated) => stated,
                Err(why) => return Ok(Err(why)),
            };
            let fails = logic.and([play.domain, logic.or(stated.faults.iter().map(|it| it.when))]);
            if optional(&self.budget, STEPS_FOR_A_CLAIM, || ground.is_possible(fails))?
                == Some(false)
            {
                verdict = seeker.try_claim(
                    &stated.value,
                    claim.is_grundy(),
                    STEPS_FOR_A_CLAIM,
                    &self.budget,
                )?;
            }
            if verdict == Some(true) {
                break;
            }
        }
        Ok(Ok(verdict))
    }
}

/// The reason given for a claim that is surely wrong, though it is not known where.
pub(super) const IS_WRONG: &str = "the formula is wrong at some larger size";

fn compare(frame: &Frame<'_>, view: &View, claim: &Claim, budget: &Budget) -> Result<Settled> {
    let (logic, domain) = (view.logic(), frame.domain);
    let range = match frame.range(view, Formula::TRUE)? {
        Ok(range) => range,
        Err(why) => return Ok(Settled::Open(why)),
    };
    if frame.is_plain() && repeats_with_law(domain, view, claim, budget)? {
        return Ok(Settled::Proved);
    }
    view.law.with_prover(|prover| {
        let flaw = match claim.flaw(domain, view, prover)? {
            Ok(it) => logic.and([range.at_least, it.flaw]),
            Err(why) => return Ok(Settled::Open(why)),
        };
        if !prover.is_possible(flaw)? {
            return Ok(Settled::Proved);
        }
        let Some(least) = prover.least(flaw, &view.numbers)? else { return Ok(Settled::Proved) };
        let is_inside =
            |least: &[UBig]| least.iter().all(|it| IBig::from(it.clone()) <= *domain.ends().1);
        let least = match domain.is_bounded() && !is_inside(&least) {
            true => prover.least(logic.and([flaw, below_end(domain, view)]), &view.numbers)?,
            false => Some(least),
        };
        let Some(values) = least.map(|it| domain.grouped(it.into_iter().map(Value::from))) else {
            return Ok(Settled::RightToTheEnd);
        };
        Ok(match (range.inexact, domain.filter()) {
            (Some(why), Some(filter)) if !filter.at(&values)? => Settled::Open(why),
            _ => Settled::Refuted(values, true),
        })
    })
}

/// A long period makes large automata. It is enough that the claim repeats too, and is right for one round.
fn repeats_with_law(domain: &Domain, view: &View, claim: &Claim, budget: &Budget) -> Result<bool> {
    let (Some(Period { preperiod, period }), logic) = (view.law.period(), view.logic()) else {
        return Ok(false);
    };
    let Ok(StatedValue { value, faults }) = claim.stated(domain, &view.numbers, logic)? else {
        return Ok(false);
    };
    let number = view.numbers[0];
    let later: Cases = logic.substitute_cases(&value, &[(number, Linear::of(period) + number)]);
    if later != value || !faults.is_empty() || view.is_uncovered() != Formula::FALSE {
        return Ok(false);
    }
    for number in (0..preperiod + period).map(UBig::from) {
        budget.poll()?;
        let values = domain.grouped([Value::from(number.clone())].into_iter());
        let position = [number];
        let is_right = match claim {
            Claim::Losing(it) => it.at(&values)? == (view.law.outcome(&position)? == Outcome::Loss),
            Claim::Grundy(it) => {
                Some(it.at(&values)?) == view.law.value(&position)?.map(IBig::from)
            }
        };
        if !is_right {
            return Ok(false);
        }
    }
    Ok(true)
}
