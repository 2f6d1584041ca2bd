//! The sequences, held to a naive mex.

mod naive;
mod periods;
