//! A solver for two-player games of perfect information: who wins, with which move, and why.
//!
//! # A built-in game
//!
//! ```
//! use lastmove::{Basis, Outcome, Position, Solver};
//!
//! let position: Position = "nim 3 4 + bash:3 10^100".parse()?;
//! let answer = Solver::new().solve(&position)?;
//! assert_eq!(answer.outcome(), Outcome::Win);
//! assert_eq!(answer.basis(), Basis::Theorem);
//! assert_eq!(answer.moves()[0].say(), "in game 1: take 1 from pile 2");
//! # Ok::<(), lastmove::Error>(())
//! ```
//!
//! # A game of your own
//!
//! State the moves as a [`Game`]. The [`Solver`] picks the search.
//!
//! ```
//! use lastmove::{Flow, Game, Moves, Outcome, Rules, Solver};
//!
//! /// A move takes a square number of stones.
//! struct Squares;
//!
//! impl Game for Squares {
//!     type Position = u32;
//!
//!     fn moves(&self, &pile: &u32, moves: &mut Moves<u32>) -> Flow {
//!         for root in 1..=pile.isqrt() {
//!             moves.to(pile - root * root)?;
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let squares = Rules::new(Squares);
//! let mut solver = Solver::new();
//! assert_eq!(solver.solve(&squares.at(20))?.outcome(), Outcome::Loss);
//!
//! let answer = solver.solve(&squares.at(29))?;
//! assert_eq!(squares.pieces(answer.moves()[0].to()), [&20]);
//!
//! // Any games add up, and any position can be played as misère.
//! let sum = squares.at(29) + "nim 3".parse()?;
//! assert_eq!(solver.solve(&sum)?.grundy(), Some(6.into()));
//! assert_eq!(solver.solve(&squares.at(1).misere())?.outcome(), Outcome::Loss);
//! # Ok::<(), lastmove::Error>(())
//! ```
//!
//! # Different moves for Left and Right, and draws
//!
//! A game declares its [`Convention`]. Cycles need no declaration: endless play is a draw.
//!
//! ```
//! use lastmove::{Convention, Flow, Game, Moves, Outcome, Player, Rules, Solver};
//!
//! /// Left takes 1 or 2 stones. Right takes 1 or passes.
//! struct Stubborn;
//!
//! impl Game for Stubborn {
//!     type Position = u32;
//!
//!     fn convention(&self) -> Convention {
//!         Convention::NORMAL.partisan()
//!     }
//!
//!     fn moves(&self, &pile: &u32, moves: &mut Moves<u32>) -> Flow {
//!         let takes = if moves.mover() == Player::Left { [1, 2] } else { [1, 0] };
//!         takes.into_iter().filter(|&take| take <= pile).try_for_each(|take| moves.to(pile - take))
//!     }
//! }
//!
//! let position = Rules::new(Stubborn).at(3).first(Player::Right);
//! let answer = Solver::new().plies(true).solve(&position)?;
//! assert_eq!((answer.outcome(), answer.plies()), (Outcome::Win, Some(3)));
//! # Ok::<(), lastmove::Error>(())
//! ```
//!
//! Positions and solvers stay on the thread that made them. To use several threads, give each its own.

mod answer;
mod nimber;
mod position;
mod rules;
mod solver;
mod value;
mod xor_basis;

pub use answer::{Answer, Move};
pub use lastmove_search::{
    Convention, Error, ErrorKind, Flow, Game, Moves, Outcome, Player, Progress, Stop,
};
pub use lastmove_solver::{Basis, Method};
pub use lastmove_theory::Integer;
pub use nimber::Nimber;
pub use position::Position;
pub use rules::Rules;
pub use solver::Solver;
pub use value::Value;
pub use xor_basis::XorBasis;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
