//! The one place that picks the cheapest sound method for a question, and builds the answer.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod answer;
mod domain;
mod explain;
mod method;
mod opponent;
mod shortlist;
mod solver;
mod table;
mod winning_moves;

pub use answer::{Answer, Basis, Move, Question};
pub use domain::{Domain, Range, Shape};
pub use solver::{Method, Solver};
pub use table::Table;
