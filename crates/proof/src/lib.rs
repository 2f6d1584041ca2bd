//! Proofs of laws, by automata that read the digits of a position's numbers together.
//!
//! The automata decide Büchi arithmetic, and its analogues in the Zeckendorf and Pell numerations.
//! The trusted code is `automata`, which decides formulas, and `play`, `conditions` and `law`, which
//! generate the verification conditions. Whatever `guess` proposes is checked.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod answers;
mod automata;
mod by_period;
mod conditions;
mod cross_check;
mod guess;
mod law;
mod play;
mod tally;
mod view;

pub use answers::Wanted;
pub use automata::{Automaton, Members, Numeration, Prover};
pub use conditions::{DRAW, Guess, LOSS, VerificationCondition, WIN};
pub use guess::{Labels, Period, learn};
pub use law::{Certificate, Law};
pub use play::{Play, RIGHT_TO_MOVE, WellFoundedGame};
pub use tally::Tally;
pub use view::View;
