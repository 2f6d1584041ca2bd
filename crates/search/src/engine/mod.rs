//! The searches, generic over a typed [`Game`]. None of them recurses on the native stack.

mod depth_first;
mod folds;
mod interner;
mod nodes;
mod retrograde;
mod sum;

use lastmove_theory::{IBig, UBig};

use self::depth_first::DepthFirst;
use self::folds::{GrundyFold, ScoreFold, VerdictFold};
pub(crate) use self::interner::Interner;
use self::retrograde::Retrograde;
pub use self::sum::{SumGame, SumState};
use crate::budget::Budget;
use crate::convention::{Outcome, Player, Turn, win_if};
use crate::dense::Slot;
use crate::error::{Error, Result};
use crate::game::Game;

/// Why a search gave no answer.
#[derive(Debug)]
pub enum SearchAbort {
    /// A position can repeat, which this search cannot handle.
    Cycle,
    /// A move leaves a sum, which this search cannot handle.
    Split,
    /// No other search would do better.
    Failed(Error),
}

impl From<Error> for SearchAbort {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<lastmove_values::Error> for SearchAbort {
    fn from(error: lastmove_values::Error) -> Self {
        Self::Failed(crate::value_error(error))
    }
}

/// The result of a search that may have to hand over to another.
pub type Attempt<T> = Result<T, SearchAbort>;

/// The searches that label positions as won, lost or drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// Depth first, leaving a position at its first winning move.
    Quick,
    /// Depth first through every move, which gives the length of best play.
    Thorough,
    /// Backwards from the ends of the whole graph, which also copes with cycles.
    Retrograde,
    /// Backwards from the ends that lie near, for a game that grows. It proves a win or a loss if
    /// those force one, and otherwise looks further.
    Near,
}

impl Walk {
    /// Whether it gives the length of best play.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Thorough | Self::Retrograde)
    }
}

/// Where a search began, and where it was half way, three quarters of the way and at its end.
pub(crate) type Trail<P> = [P; 4];

/// The trail of a search that got as far as `length` positions, unless that is too few to tell.
fn trail<P>(length: usize, position: impl Fn(usize) -> P) -> Option<Trail<P>> {
    (length >= 16).then(|| [0, length / 2, length / 4 * 3, length - 1].map(position))
}

/// The label of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// For the player to move.
    pub outcome: Outcome,
    /// The length of best play, unless it is a draw. Unless the walk [is exact](Walk::is_exact), it
    /// is only a rank that falls along the moves that proved the outcome.
    pub plies: u32,
}

impl Verdict {
    fn at_once(outcome: Outcome) -> Self {
        Self { outcome, plies: 0 }
    }

    /// A dense table's label. Every loss ranks below every win.
    pub(crate) fn of_label(label: u32) -> Self {
        Self { outcome: win_if(label != 0), plies: label }
    }

    /// What a move to this position is worth to the player who makes it.
    fn backed_up(self) -> Self {
        Self { outcome: self.outcome.reversed(), plies: self.plies + 1 }
    }
}

/// Each search's table for one game under one convention. An unused table allocates nothing.
pub(crate) struct Tables<P> {
    grundy: DepthFirst<P, GrundyFold>,
    score: DepthFirst<P, ScoreFold>,
    quick: DepthFirst<P, VerdictFold>,
    thorough: DepthFirst<P, VerdictFold>,
    retrograde: Retrograde<P>,
    /// For outcomes, and for Grundy values.
    pub dense: [Slot<P>; 2],
    /// Of the last long search that failed.
    pub trail: Option<Trail<P>>,
}

impl<P: Clone + Eq + std::hash::Hash> Tables<P> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            grundy: DepthFirst::new(GrundyFold::new(budget), budget),
            score: DepthFirst::new(ScoreFold::new(budget), budget),
            quick: DepthFirst::new(VerdictFold::new(true), budget),
            thorough: DepthFirst::new(VerdictFold::new(false), budget),
            retrograde: Retrograde::new(budget),
            dense: [Slot::Warming(0), Slot::Warming(0)],
            trail: None,
        }
    }

    /// `known` gives the values that need no search.
    pub fn grundy<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        known: impl Fn(&P) -> Result<Option<UBig>>,
    ) -> Attempt<UBig> {
        (self.grundy)
            .solve(game, position, Turn::default(), &mut self.trail, |position, _| known(position))
    }

    pub fn score<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        mover: Player,
    ) -> Attempt<IBig> {
        let misere = false;
        (self.score).solve(game, position, Turn { mover, misere }, &mut self.trail, |_, _| Ok(None))
    }

    /// `known` gives the outcomes that need no search. It cannot give lengths of play, so only
    /// [`Walk::Quick`] asks it.
    pub fn verdict<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        walk: Walk,
        turn: Turn,
        known: impl Fn(&P, Player) -> Result<Option<Outcome>>,
    ) -> Attempt<Verdict> {
        match walk {
            Walk::Quick => {
                self.quick.solve(game, position, turn, &mut self.trail, |position, mover| {
                    Ok(known(position, mover)?.map(Verdict::at_once))
                })
            }
            Walk::Thorough => {
                self.thorough.solve(game, position, turn, &mut self.trail, |_, _| Ok(None))
            }
            Walk::Retrograde => self.retrograde.solve(game, position, turn, &mut self.trail),
            Walk::Near => self.retrograde.solve_near(game, position, turn),
        }
    }

    pub fn recall<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        walk: Walk,
        mover: Player,
    ) -> Option<Verdict> {
        match walk {
            Walk::Quick => self.quick.recall(game, position, mover),
            Walk::Thorough => self.thorough.recall(game, position, mover),
            Walk::Retrograde => self.retrograde.recall(game, position, mover),
            Walk::Near => self.retrograde.recall_near(game, position, mover),
        }
    }
}
