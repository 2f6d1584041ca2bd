//! Conway's values: a partisan position in normal play is the sum of the values of its pieces.

use lastmove_search::{Position, Result, Walk};
use lastmove_values::ValueId;

use super::{Reply, Strategy};
use crate::answer::Question;
use crate::engine::Engine;
use crate::finding::{Finding, Labels, unless_cyclic};
use crate::scheduler::Round;

pub(super) struct CanonicalForms;

impl Strategy for CanonicalForms {
    fn solve(
        &self,
        engine: &mut Engine,
        position: &Position,
        question: Question,
        _: Round,
    ) -> Result<Reply<Finding>> {
        if question.plies || !position.convention().partisan {
            return Ok(Reply::Pass);
        }
        // A position in a graph that was built for its cycles has no value.
        let graph = Labels { walk: Walk::Retrograde, whole_sum: position.lone_piece().is_none() };
        match engine.recall(position, graph)? {
            Some(_) => Ok(Reply::Pass),
            None => Ok(engine.find_by_reckoning(position, false)?.into()),
        }
    }

    fn canonical_form(
        &self,
        engine: &mut Engine,
        position: &Position,
    ) -> Result<Reply<Option<ValueId>>> {
        unless_cyclic(engine.find_value(position)).map(Reply::Answer)
    }
}
