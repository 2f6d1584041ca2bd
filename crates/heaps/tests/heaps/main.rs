//! The sequences, held to a naive mex.

mod checkpoints;
mod growth;
mod naive;
mod periods;
mod rules;
mod values;
