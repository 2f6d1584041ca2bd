//! Rules and claims as first-order arithmetic on the natural numbers, in a fragment that automata decide.
//!
//! It knows no Python and no automaton. A [`Logic`] holds the formulas, and each of its constructors
//! gives one that is equivalent to what was asked for.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod arithmetic;
mod bits;
mod cases;
mod connectives;
mod encoded;
mod linear;
mod quantifiers;
mod store;

pub use cases::Cases;
pub use encoded::{EncodedGame, EncodedValue, Ending, Fault, Move, Sample, Statement, Unsupported};
pub use linear::{Linear, Symbol};
pub use store::{Digits, Formula, Logic, Meaning, Node, Predicate};
