//! The meaning of Python, held to CPython, and what is refused.

mod cpython;
mod everyday;
mod generated;
mod grammar;
mod refusals;
