//! The library as its users call it.

mod games;
mod graphs;
mod proofs;
mod queries;
mod values;
