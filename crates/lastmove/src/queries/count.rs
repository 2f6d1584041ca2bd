//! How many positions of a range lose.

use std::slice;

use lastmove_render::{count, json};
use lastmove_rules::Formula;
use lastmove_search::parameter::{SUM, TO};
use lastmove_search::{Result, Spelling, bad_input, message};
use lastmove_solver::{Basis, Purpose};
use lastmove_theory::{Integer, to_public};
use serde::Deserialize;

use crate::{FormulaSpec, RangeSpec, Solver};

/// Asks how many positions the mover loses. With a proved law, the range may have any size.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CountQuery {
    /// The positions. Their end, `to`, must be given.
    #[serde(flatten)]
    pub range: RangeSpec,
    /// What to add up over the losing positions.
    pub sum: Option<FormulaSpec>,
    /// Whether to say which strategies ran.
    pub explain: bool,
}
range_query!(CountQuery);

impl CountQuery {
    /// Adds up a formula over the losing positions.
    #[must_use]
    pub fn sum(self, formula: impl Into<FormulaSpec>) -> Self {
        Self { sum: Some(formula.into()), ..self }
    }
}

impl Solver {
    /// Counts the losing positions.
    pub fn count(&mut self, query: &CountQuery) -> Result<Count> {
        if query.range.to.is_none() {
            return Err(bad_input(message!["a count needs the end of its range, ", TO]));
        }
        let inner = self.ask(|solver, loader| {
            let range = solver.load_range(&query.range, loader)?;
            let weight = query.sum.as_ref().map(|it| range.formula(SUM, it, Formula::integer));
            let (weight, domain) = (weight.transpose()?, range.domain(Purpose::Table)?);
            let (game, turn) = (&range.game.ruleset, range.turn);
            solver.resuming(slice::from_ref(game), turn, |engine| {
                engine.count(&**game, &domain, turn, weight.as_ref(), query.explain)
            })
        })?;
        if inner.positions.is_zero() {
            self.shared.note(true, inner.domain.none_taken().summary());
        }
        Ok(Count { inner, spelling: self.shared.host.spelling() })
    }
}

/// How many positions of a range lose.
pub struct Count {
    inner: lastmove_solver::Count,
    spelling: Spelling,
}
report!(
    Count,
    |this, out| count::write_text(out, &this.inner, this.spelling),
    json::count(&this.inner)
);

impl Count {
    /// How many the mover loses.
    pub fn losing(&self) -> Integer {
        to_public(self.inner.losing.clone())
    }

    /// How many are drawn.
    pub fn drawn(&self) -> Integer {
        to_public(self.inner.drawn.clone())
    }

    /// How many the range has.
    pub fn positions(&self) -> Integer {
        to_public(self.inner.positions.clone())
    }

    /// The total of the query's `sum`.
    pub fn sum(&self) -> Option<Integer> {
        self.inner.sum.clone().map(to_public)
    }

    /// What the count rests on.
    pub fn basis(&self) -> Basis {
        self.inner.basis
    }
}
