//! Rules on 64-bit integers: their shapes, their machine code, and dense tables of their positions.
//!
//! It knows no Python. It is handed a [`Routine`], and for whatever leaves 64 bits or fails, a way back
//! to the [`Exact`] rules.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod dense;
mod emitter;
mod machine;
mod operation;
mod prune;
mod routine;
mod shapes;

pub use dense::{DenseTable, Exact, Play};
pub use emitter::Emitter;
pub use machine::{Code, Ended, Event, Reply, STEPS_FOR_A_POLL};
pub use operation::Operation;
pub use routine::{Atom, Exit, Label, Move, Piece, Routine, Statement, Variable};
