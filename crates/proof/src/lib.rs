//! Proofs of laws, by automata that read the digits of a position's numbers together.
//!
//! A proof trusts `automata`, which decides formulas, and `play`, `flaws` and `law`, which say what is to
//! be decided. Nothing in `guess` needs trust.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod answers;
mod automata;
mod by_period;
mod cross_check;
mod flaws;
mod guess;
mod law;
mod play;
mod tally;
mod view;

pub use answers::Wanted;
pub use automata::{Automaton, Members, Numeration, Prover};
pub use flaws::{DRAW, Guess, LOSS, Obligation, WIN};
pub use guess::{Labels, Period, learn};
pub use law::{Certificate, Law};
pub use play::{Play, RIGHT_TO_MOVE, WellFoundedGame};
pub use tally::Tally;
pub use view::View;
