//! What is found for labelled positions, and what is not.

mod conditions;
mod odd_input;
mod samples;
mod values;
