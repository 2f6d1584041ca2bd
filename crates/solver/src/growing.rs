//! Games that may grow without end, where depth-first search could follow one line for ever.

use lastmove_search::{Attempt, ErrorKind, Part, Position, SearchAbort, Verdict, Walk, is_limit};

use crate::method::Labels;
use crate::solver::Solver;

/// Enough to see whether a search is running away.
const FIRST_STEPS: u64 = 500_000;

impl Solver {
    /// Searches as `labels` says. If that runs away, it takes turns with a search of what is near.
    pub(crate) fn label_growing(
        &mut self,
        position: &Position,
        piece: &dyn Part,
        labels: Labels,
    ) -> Attempt<(Labels, Verdict)> {
        let (budget, mut steps) = (self.budget.clone(), FIRST_STEPS);
        loop {
            let limit = match budget.within(steps, || self.label(position, labels)) {
                Err(SearchAbort::Failed(error)) if is_limit(&error) => error,
                found => return Ok((labels, found?)),
            };
            let grows = piece.growth(&mut self.workspace).is_some();
            if grows {
                let near = Labels { walk: Walk::Near, ..labels };
                match budget.within(steps.min(64 * FIRST_STEPS), || self.label(position, near)) {
                    Err(SearchAbort::Failed(error)) if is_limit(&error) => {}
                    found => return Ok((near, found?)),
                }
            }
            if limit.kind() != ErrorKind::TimeLimit || budget.is_spent() {
                return Err(limit.into());
            }
            steps = if grows && steps < 64 * FIRST_STEPS { 8 * steps } else { u64::MAX };
        }
    }
}
