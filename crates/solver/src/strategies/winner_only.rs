//! The Grundy value of a piece whose theorem gives only the winner.

use lastmove_search::explain::{brief, brief_list};
use lastmove_search::{
    Attempt, Context, Kind, Next, Outcome, Part, Result, SearchAbort, Source, Turn, is_limit,
    message, too_large,
};
use lastmove_theory::UBig;

use super::{GrundyValue, Reply, Strategy};
use crate::answer::Basis;
use crate::engine::Engine;
use crate::finding::unless_cyclic;
use crate::winning_moves::STEPS_FOR_EXTRAS;

pub(super) struct WinnerOnly;

impl Strategy for WinnerOnly {
    fn grundy_value(
        &self,
        engine: &mut Engine,
        part: &dyn Part,
        piece: usize,
    ) -> Result<Reply<GrundyValue>> {
        if engine.workspace.uses_theorems()
            && let Some(outcome) = part.theorem_outcome(piece, Turn::default(), &engine.budget)?
        {
            return unless_cyclic(engine.value_beyond_theorem(part, piece, outcome))
                .map(Reply::Answer);
        }
        Ok(Reply::Pass)
    }
}

/// A search of a huge position that has not ended by now is going through its numbers one by one.
const STEPS_FOR_HUGE: u64 = STEPS_FOR_EXTRAS;
/// No table keeps a position in less.
const MIN_BYTES: usize = 8;
const MOVES_SAMPLED: usize = 64;

impl Engine {
    /// The value by search. `outcome` is what the theorem says of the piece alone.
    fn value_beyond_theorem(
        &mut self,
        part: &dyn Part,
        piece: usize,
        outcome: Outcome,
    ) -> Attempt<(UBig, Basis)> {
        let budget = self.budget.clone();
        let is_lost = outcome == Outcome::Loss;
        let huge = if is_lost { None } else { self.huge_number(part, piece)? };
        let steps = match huge {
            // A loss has the value 0. Search still goes first, to find any cycle in a small game.
            _ if is_lost => STEPS_FOR_EXTRAS,
            Some(_) => STEPS_FOR_HUGE,
            None => u64::MAX,
        };
        let limit = match budget.within(steps, || part.search_grundy(piece, &mut self.workspace)) {
            Err(SearchAbort::Failed(error)) if is_limit(&error) => error,
            found => return Ok((found?, Basis::Search)),
        };
        if is_lost {
            return Ok((UBig::ZERO, Basis::Theorem));
        }
        let limit = match huge.filter(|_| !budget.is_spent()) {
            Some(number) => too_large(format!(
                "the positions up to {} would pass the memory limit of {} MB",
                brief(&number),
                budget.limits().memory as f64 / 1e6
            )),
            None => limit,
        };
        let name = brief_list(part.only(piece).words(), " ");
        Err(SearchAbort::Failed(limit.reword(|limit| {
            message![
                format!("the theorem for {name} gives only the winner, not the Grundy value, and "),
                limit
            ]
        })))
    }

    /// The piece's largest number, if no table could hold a position for each number up to it,
    /// and some move leaves such a number with no theorem to value it.
    fn huge_number(&self, part: &dyn Part, piece: usize) -> Result<Option<UBig>> {
        let is_size = |kind: &Kind| matches!(kind, Kind::Number | Kind::List);
        let coordinates = part.ruleset().coordinates();
        if coordinates.is_empty() || !coordinates.iter().all(|it| is_size(&it.kind)) {
            return Ok(None);
        }
        let room = UBig::from(self.budget.limits().memory / MIN_BYTES);
        let huge_in = |part: &dyn Part| {
            let numbers = part.words().into_iter().filter_map(|word| word.parse::<UBig>().ok());
            numbers.max().filter(|largest| *largest > room)
        };
        let Some(huge) = huge_in(&*part.only(piece)) else { return Ok(None) };
        let (mut seen, mut needs_search) = (0, false);
        part.moves(piece, Source::Rules, Turn::default(), &self.budget, &mut |step| {
            let leaves = step.leaves();
            for piece in 0..leaves.pieces() {
                needs_search |= huge_in(&*leaves.only(piece)).is_some()
                    && leaves.theorem_grundy(piece, &self.budget)?.is_none();
            }
            seen += 1;
            let enough = needs_search || seen == MOVES_SAMPLED;
            Ok(if enough { Next::Break(()) } else { Next::Continue(()) })
        })?;
        Ok(needs_search.then_some(huge))
    }

    /// Whether a value with the basis of a theorem is only the 0 of a position known to be lost.
    pub(crate) fn is_bare_loss(&self, part: &dyn Part, piece: usize, value: &UBig) -> Result<bool> {
        Ok(value.is_zero() && part.theorem_grundy(piece, &self.budget)?.is_none())
    }
}
