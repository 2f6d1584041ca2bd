//! How many positions of a domain lose.

use lastmove_search::{Result, Ruleset, Turn};
use lastmove_theory::{IBig, UBig};

use crate::answer::Basis;
use crate::domain::Domain;
use crate::engine::{Engine, Method};
use crate::laws::{QUICK, THOROUGH};
use crate::range::{Expression, Positions};
use crate::scheduler::Round;
use crate::subject::Subject;
use crate::trace::Decision;

/// A count of up to so many positions is first tried one by one, for so many steps.
const MAX_SEARCHED_FIRST: u64 = 300_000_000;
const STEPS_FOR_SEARCH: u64 = 50_000_000;

/// What a count found.
pub struct Count {
    /// The game, and how it is played.
    pub subject: Subject,
    /// The positions.
    pub domain: Domain,
    /// `Theorem` only if a theorem decided every position.
    pub basis: Basis,
    /// How many positions the domain has.
    pub positions: UBig,
    /// How many of them the mover loses.
    pub losing: UBig,
    /// How many are drawn.
    pub drawn: UBig,
    /// The total weight of the losing positions, if a weight was given.
    pub sum: Option<IBig>,
    /// With the trace: how the rules were run, if there is more than one way.
    pub method: Option<String>,
    /// The strategies that were tried, if they were asked for.
    pub trace: Vec<Decision>,
}

/// A count, as the strategies get it.
pub(crate) struct CountTask<'a> {
    pub positions: Positions<'a>,
    pub weight: Option<&'a Expression<IBig>>,
}

impl Engine {
    /// Counts the losing positions, and adds up their weights. The budget is for the whole count.
    pub fn count(
        &mut self,
        game: &dyn Ruleset,
        domain: &Domain,
        turn: Turn,
        weight: Option<&Expression<IBig>>,
        explain: bool,
    ) -> Result<Count> {
        let task = CountTask { positions: Positions { game, domain, turn }, weight };
        let first = match (self.method, domain.size()) {
            (Method::Search, _) => Round::LAST,
            (Method::Auto, ..=MAX_SEARCHED_FIRST) => {
                Round { search_steps: STEPS_FOR_SEARCH, law_tables: QUICK }
            }
            _ => Round { search_steps: 0, law_tables: THOROUGH },
        };
        let plan = |engine: &mut Self, index| {
            Ok(match index {
                0 if first != Round::LAST && engine.may_prove(game)? => Some(first),
                0 | 1 => (engine.method != Method::Proof).then_some(Round::LAST),
                _ => None,
            })
        };
        let (count, trace) = self.traced(explain, |engine| {
            engine
                .schedule(plan, &mut |strategy, engine, round| strategy.count(engine, &task, round))
        })?;
        Ok(Count { trace, method: count.method.filter(|_| explain), ..count })
    }
}
