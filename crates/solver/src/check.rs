//! Holds a user's formula to the game, from the smallest positions up.

use lastmove_logic::Unsupported;
use lastmove_search::{
    Error, ErrorKind, Next, Outcome, Position, Result, Ruleset, Turn, Value, is_limit, too_large,
};
use lastmove_theory::{IBig, UBig};

use crate::answer::{Answer, Question};
use crate::domain::Domain;
use crate::heaps::ByPeriod;
use crate::laws::Settled;
use crate::range::Expression;
use crate::solver::{Method, Solver};
use crate::subject::Subject;

/// How long a claim is tested before a proof is tried.
const STEPS_BEFORE_PROOF: u64 = 5_000_000;

/// What a user believes of every position.
pub enum Claim {
    /// The mover loses exactly where this holds.
    Losing(Expression<bool>),
    /// This is the Grundy value.
    Grundy(Expression<IBig>),
}

/// What a user's formula or program says of one position.
#[derive(Clone)]
pub enum Claimed {
    /// Whether the mover loses.
    Loses(bool),
    /// The Grundy value.
    Grundy(IBig),
    /// What a program did, as the end of the sentence "The program ...".
    Did(String),
}

impl Claim {
    pub(crate) fn at(&self, values: &[Value]) -> Result<Claimed> {
        match self {
            Self::Losing(loses) => loses.at(values).map(Claimed::Loses),
            Self::Grundy(value) => value.at(values).map(Claimed::Grundy),
        }
    }
}

impl Claimed {
    /// Whether a formula that says this is wrong about a position with this outcome and Grundy value.
    pub(crate) fn contradicts(&self, outcome: Outcome, grundy: Option<&UBig>) -> bool {
        match self {
            Self::Loses(loses) => *loses != (outcome == Outcome::Loss),
            Self::Grundy(value) => grundy.cloned().map(IBig::from).as_ref() != Some(value),
            Self::Did(_) => true,
        }
    }
}

/// A position on which a claim is wrong.
pub struct Counterexample {
    /// The position, without the game's name.
    pub words: Vec<String>,
    /// What was claimed.
    pub claimed: Claimed,
    /// What is true.
    pub answer: Answer,
    /// No position of less weight in the range fails.
    pub is_least: bool,
}

/// What a check found.
pub struct Check {
    /// The game, and how it is played.
    pub subject: Subject,
    /// The positions: one domain for each length of list.
    pub domains: Vec<Domain>,
    /// The claim holds wherever every number and length is at most this.
    pub checked_to: Option<IBig>,
    /// How many positions were tried.
    pub positions: u64,
    /// The claim is right at every size.
    pub is_proved: bool,
    /// A proof, and not a test, shows that it holds as far as `checked_to`. It fails further on.
    pub fails_further: bool,
    /// Why no proof was found.
    pub obstacle: Option<Unsupported>,
    /// Where the claim fails.
    pub counterexample: Option<Counterexample>,
    /// What ended the work early.
    pub stopped: Option<Error>,
}

/// The least position that has failed so far.
struct Suspect {
    /// The weight, and then what breaks a tie.
    rank: (IBig, usize, Vec<u64>),
    position: Position,
    claimed: Claimed,
}

impl Check {
    /// A check that has tried nothing yet.
    pub fn begin(game: &dyn Ruleset, domains: Vec<Domain>, turn: Turn) -> Self {
        let subject = Subject::of(game, turn);
        Self {
            subject,
            domains,
            checked_to: None,
            positions: 0,
            is_proved: false,
            fails_further: false,
            obstacle: None,
            counterexample: None,
            stopped: None,
        }
    }

    /// Notes how the work ended. A limit is no error if there is something to report.
    pub fn end(&mut self, ended: Result<()>, is_refuted: bool) -> Result<()> {
        let has_news = is_refuted || self.checked_to.is_some() && self.positions > 0;
        match ended {
            Err(error)
                if has_news && (is_limit(&error) || error.kind() == ErrorKind::Cancelled) =>
            {
                self.stopped = Some(error);
                Ok(())
            }
            Ok(()) if self.positions == 0 => Err(self.domains[0].none_taken()),
            ended => ended,
        }
    }
}

impl Solver {
    /// Tests `claim` on small positions, and then proves it or finds where it fails, if a proof can.
    ///
    /// `twin` is the same game as a rules file.
    pub fn check(
        &mut self,
        (game, twin): (&dyn Ruleset, Option<&dyn Ruleset>),
        domains: Vec<Domain>,
        turn: Turn,
        claim: &Claim,
    ) -> Result<Check> {
        let (mut check, mut suspect) = (Check::begin(game, domains, turn), None);
        let (budget, rules, method) = (self.budget.clone(), twin.unwrap_or(game), self.method);
        let has_prover = rules.encodable().is_some() || game.take_and_break().is_some();
        let may_prove = method != Method::Search && check.domains.len() == 1 && has_prover;
        // The test is to be independent of the proof.
        self.method = Method::Search;
        let steps = if may_prove { STEPS_BEFORE_PROOF } else { u64::MAX };
        let mut ended =
            budget.within(steps, || self.try_levels(game, turn, claim, &mut check, &mut suspect));
        self.method = method;
        let is_cut = ended.as_ref().is_err_and(is_limit) && !budget.is_spent();
        if may_prove && (is_cut || ended.is_ok() && suspect.is_none() && check.positions > 0) {
            match self.decide(game, rules, (&check.domains[0], turn), claim) {
                Ok(Settled::Refuted(values, is_least)) => {
                    let position = Position::new(vec![game.at(values.clone())?], turn)?;
                    let claimed = claim.at(&values)?;
                    check.counterexample =
                        Some(self.counterexample(game, values, &position, claimed, is_least)?);
                    return Ok(check);
                }
                Ok(Settled::Open(why)) => check.obstacle = Some(why),
                Ok(settled) => {
                    check.is_proved = matches!(settled, Settled::Proved);
                    check.fails_further = !check.is_proved;
                    if check.fails_further {
                        check.checked_to = Some(check.domains[0].ends().1.clone());
                    }
                    return Ok(check);
                }
                Err(error) => ended = Err(error),
            }
            if is_cut && check.obstacle.is_some() {
                let (positions, reach) =
                    (std::mem::take(&mut check.positions), check.checked_to.clone());
                ended = self.try_levels(game, turn, claim, &mut check, &mut suspect);
                (check.positions, check.checked_to) =
                    (positions.max(check.positions), reach.max(check.checked_to));
            }
        }
        check.end(ended, suspect.is_some())?;
        if let Some(Suspect { rank: (_, domain, point), position, claimed }) = suspect {
            let (values, is_least) =
                (check.domains[domain].values_at(&point), check.stopped.is_none());
            check.counterexample =
                Some(self.counterexample(game, values, &position, claimed, is_least)?);
        }
        Ok(check)
    }

    /// Decides the claim in every way in which a law can be proved: by a period, or by automata.
    fn decide(
        &mut self,
        game: &dyn Ruleset,
        rules: &dyn Ruleset,
        (domain, turn): (&Domain, Turn),
        claim: &Claim,
    ) -> Result<Settled> {
        let suspects = match self.check_by_period(game, (domain, turn), claim)? {
            ByPeriod::Proved => return Ok(Settled::Proved),
            ByPeriod::WrongAtOneOf(piles) => piles,
            ByPeriod::Undecided => Vec::new(),
        };
        let settled = self.settle(rules, (domain, turn), claim, true)?;
        for pile in suspects.into_iter().filter(|_| matches!(settled, Settled::Open(_))) {
            let is_inside = !domain.is_bounded() || IBig::from(pile.clone()) <= *domain.ends().1;
            let values = vec![Value::from(pile)];
            if is_inside && self.fails_at(game, (domain, turn), claim, &values)? {
                return Ok(Settled::Refuted(values, false));
            }
        }
        Ok(settled)
    }

    /// The formula and the truth are worked out once more, and must be seen to differ.
    fn counterexample(
        &mut self,
        game: &dyn Ruleset,
        values: Vec<Value>,
        position: &Position,
        claimed: Claimed,
        is_least: bool,
    ) -> Result<Counterexample> {
        self.budget.restart();
        let grundy = matches!(claimed, Claimed::Grundy(_));
        let answer =
            self.solve(position, Question { max_moves: Some(1), grundy, ..Question::default() })?;
        if !claimed.contradicts(answer.outcome, answer.grundy.as_ref()) {
            return Err(too_large(format!(
                "two of lastmove's methods disagree about {}, so there is no answer; this is a fault in lastmove",
                position.brief()
            )));
        }
        Ok(Counterexample { words: game.write(values)?, claimed, answer, is_least })
    }

    /// Tries ever larger boxes. Once the claim fails, only lighter positions are tried.
    fn try_levels(
        &mut self,
        game: &dyn Ruleset,
        turn: Turn,
        claim: &Claim,
        check: &mut Check,
        suspect: &mut Option<Suspect>,
    ) -> Result<()> {
        let (domains, mut visited) = (&check.domains, 0);
        let total = domains.iter().fold(0, |total: u64, it| total.saturating_add(it.size()));
        for level in 0..domains[0].levels() {
            let mut is_any_lighter = false;
            for (index, domain) in domains.iter().enumerate() {
                let room = suspect
                    .as_ref()
                    .map_or(u64::MAX.into(), |it| &it.rank.0 - domain.least_weight());
                let Some(most) = u64::try_from(room).ok().filter(|&most| most >= level) else {
                    continue;
                };
                is_any_lighter = true;
                let _ = domain.each_at_level(level, most, &mut |point| {
                    visited += 1;
                    self.budget.set_share(visited, total);
                    let values = domain.values_at(point);
                    let rank = || (Domain::weight(&values), index, point.to_vec());
                    if suspect.as_ref().is_some_and(|it| it.rank < rank()) {
                        return self.budget.poll().map(Next::Continue);
                    }
                    let Some(position) = domain.position(game, &values, turn, &self.budget)? else {
                        return Ok(Next::Continue(()));
                    };
                    let truth = self.in_domain(&position, |solver| {
                        solver.find(&position, question_for(claim))
                    })?;
                    let claimed = claim.at(&values)?;
                    check.positions += 1;
                    if claimed.contradicts(truth.outcome, truth.grundy.as_ref()) {
                        *suspect = Some(Suspect { rank: rank(), position, claimed });
                    }
                    Ok(Next::Continue(()))
                })?;
            }
            if !is_any_lighter {
                break;
            }
            if suspect.is_none() {
                check.checked_to = Some(domains[0].ends().0 + level);
            }
            self.budget.poll()?;
        }
        Ok(())
    }
}

pub(crate) fn question_for(claim: &Claim) -> Question {
    Question { grundy: matches!(claim, Claim::Grundy(_)), ..Question::default() }
}
