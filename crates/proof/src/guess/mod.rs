//! Guessers. A mistake here costs a proof, and never gives a false one.

mod learner;
mod period;
mod ranking;

pub use self::learner::{Labels, learn};
pub use self::period::Period;
pub(crate) use self::ranking::find_ranking;
