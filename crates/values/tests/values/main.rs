//! The store, held to plain search on game trees that are never simplified.

mod laws;
mod trees;
