use lastmove_search::{Outcome, Player};
use lastmove_solver::Basis;
use lastmove_theory::{Integer, to_public};

use crate::Position;

/// Who wins a position, with which move, and on what ground.
#[derive(Clone, Debug)]
pub struct Answer {
    outcome: Outcome,
    basis: Basis,
    ground: String,
    moves: Vec<Move>,
    cycle: Vec<Move>,
    grundy: Option<Integer>,
    plies: Option<u64>,
    score: Option<Integer>,
    cost: Option<Integer>,
}

impl Answer {
    pub(crate) fn new(answer: lastmove_solver::Answer, mover: Player) -> Self {
        let in_cycle = |made: lastmove_solver::Move| {
            let mover = made.to.turn().mover.opponent();
            Move::new(made, mover)
        };
        Self {
            cycle: answer.cycle.into_iter().map(in_cycle).collect(),
            outcome: answer.outcome,
            basis: answer.basis,
            ground: answer.ground,
            moves: answer.moves.into_iter().map(|made| Move::new(made, mover)).collect(),
            grundy: answer.grundy.map(to_public),
            plies: answer.plies.map(u64::from),
            score: answer.score.map(to_public),
            cost: answer.cost.map(to_public),
        }
    }

    /// How the game ends for the player to move. In a scoring game, it is the sign of the score.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The kind of ground that the answer has.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// The ground in a few words, for people. The wording may change.
    pub fn ground(&self) -> &str {
        &self.ground
    }

    /// Winning moves, best first. There is at least one when the mover wins, unless the game is
    /// over or [`Solver::max_moves`](crate::Solver::max_moves) is 0.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// In a draw by endless play, moves of best play that end where they began. It is empty if no
    /// cycle is found among 100,000 positions, or if [`Solver::max_moves`](crate::Solver::max_moves) is 0.
    pub fn cycle(&self) -> &[Move] {
        &self.cycle
    }

    /// The Grundy value, if the method gave it. [`Solver::grundy`](crate::Solver::grundy) demands it.
    pub fn grundy(&self) -> Option<Integer> {
        self.grundy.clone()
    }

    /// The number of moves in best play, where the winner hurries and the loser delays, if the
    /// method gave it. [`Solver::plies`](crate::Solver::plies) demands it. A draw has none.
    pub fn plies(&self) -> Option<u64> {
        self.plies
    }

    /// In a scoring game, the mover's points less the opponent's.
    pub fn score(&self) -> Option<Integer> {
        self.score.clone()
    }

    /// In `discard-nim`, the fewest stones that the first player can discard and win.
    pub fn cost(&self) -> Option<Integer> {
        self.cost.clone()
    }
}

/// A move, and the position that it reaches.
#[derive(Clone, Debug)]
pub struct Move {
    say: String,
    to: Position,
}

impl Move {
    pub(crate) fn new(made: lastmove_solver::Move, mover: Player) -> Self {
        Self { say: made.say, to: Position::reached(&made.to, mover.opponent()) }
    }

    /// The move in words, for people. The wording may change.
    pub fn say(&self) -> &str {
        &self.say
    }

    /// The position reached, with the other player to move.
    pub fn to(&self) -> &Position {
        &self.to
    }
}
