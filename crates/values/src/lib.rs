//! Conway's values of short games: canonical forms, their sums and their order. It knows no game.
//!
//! ```
//! use lastmove_values::{Outcome, Store, ValueId};
//!
//! let mut store = Store::unlimited();
//! let star = store.make(&[ValueId::ZERO], &[ValueId::ZERO])?;
//! let up = store.make(&[ValueId::ZERO], &[star])?;
//! let sum = store.add(up, star)?;
//! assert_eq!(store.outcome(sum), Outcome::Next);
//! # Ok::<(), lastmove_values::Error>(())
//! ```
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod canonical;
mod closed;
mod cut;
mod dyadic;
mod error;
mod heat;
mod large_sum;
mod meter;
mod notation;
mod order;
mod stars;
mod store;
mod sum;
mod transfer;

pub use closed::Closed;
pub use dyadic::Dyadic;
pub use error::{Error, Fault, Result};
pub use heat::Thermograph;
pub use meter::Meter;
pub use notation::{MAX_TEXT, Reading};
pub use order::{Outcome, Relation};
pub use store::{MAX_DEPTH, Side, Store, ValueId};
