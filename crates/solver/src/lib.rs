//! The one place that picks the cheapest sound method for a question, and builds the answer.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod answer;
mod check;
mod count;
mod cycle;
mod domain;
mod explain;
mod graph;
mod growing;
mod heaps;
mod in_bulk;
mod laws;
mod method;
mod opponent;
mod partisan;
mod range;
mod shortlist;
mod solver;
mod subject;
mod table;
mod terms;
mod winner_only;
mod winning_moves;

pub use answer::{Answer, Basis, Move, Question};
pub use check::{Check, Claim, Claimed, Counterexample};
pub use count::Count;
pub use domain::{Domain, Shape};
pub use graph::{Graph, Node};
pub use heaps::{Checkpoint, SequenceLaw};
pub use laws::{Certainty, Discovery, Found, Member, NO_LAW, Proof, Status};
pub use range::{Evaluate, Expression, Purpose, Range};
pub use solver::{Method, Solver};
pub use subject::Subject;
pub use table::{Measure, Table};
pub use terms::Terms;
