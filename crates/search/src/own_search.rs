//! A search that is written for one game, where the generic ones are too slow.

use lastmove_theory::{IBig, UBig};

use crate::convention::Turn;
use crate::error::Result;
use crate::explain::Block;

/// What a winner wants to leave.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// A loss for the player to move.
    Loss(Turn),
    /// This Grundy value, in impartial normal play.
    Value(&'a UBig),
}

/// A game's own search, with its tables, which a [`Workspace`](crate::Workspace) keeps between
/// questions. It draws on the budget that it was made with, and must stay sound after a limit.
/// The game must have no draws and no cycles.
///
/// Each method may decline with `None`, and the generic search takes over. Where theorems are not
/// used it is never asked, so the two can be compared.
pub trait OwnSearch<P> {
    /// How it works, as the end of "Method: ...", once it has answered anything.
    fn method(&self) -> Option<&'static str>;

    /// Whether the position meets the goal. That may be cheaper to learn than its Grundy value.
    fn meets(&mut self, _position: &P, _goal: Goal<'_>) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Whether the tables already show that it does. This leads to the move by which a search won.
    fn recalls(&self, _position: &P, _goal: Goal<'_>) -> bool {
        false
    }

    /// The Grundy value, for impartial normal play.
    fn grundy(&mut self, _position: &P) -> Result<Option<UBig>> {
        Ok(None)
    }

    /// The mover's points less the opponent's, for an impartial scoring game.
    fn score(&mut self, _position: &P) -> Result<Option<IBig>> {
        Ok(None)
    }

    /// What it has found of a position that is answered, to go before the list of its moves.
    fn explain(&self, _position: &P, _turn: Turn) -> Result<Vec<Block>> {
        Ok(Vec::new())
    }
}
