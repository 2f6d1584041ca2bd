//! The command as its users run it.

mod batch;
mod certificate;
mod check;
mod compiled;
mod docs;
mod judge;
mod pictures;
mod play;
mod program;
mod rules;
mod run;
mod solve;
mod table;
