//! Rules on 64-bit integers: their shapes, their executors, and dense tables of their positions.
//!
//! It knows no Python. It is handed a [`Routine`], and for whatever leaves 64 bits or fails, a way back
//! to the [`Exact`] rules.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

#![cfg_attr(not(feature = "jit"), allow(unused, reason = "some items serve only machine code"))]

mod code;
mod dense;
mod emitter;
#[cfg(feature = "jit")]
mod machine;
mod operation;
mod portable;
mod prune;
mod routine;
mod shapes;

pub use code::{Code, Ended, Event, Executor, Reply, STEPS_FOR_A_POLL};
pub use dense::{DenseTable, Exact, Play, RetrogradeTable, ScoreTable};
pub use emitter::Emitter;
pub use operation::Operation;
pub use routine::{Atom, Exit, Label, Move, Piece, Routine, Statement, Variable};
