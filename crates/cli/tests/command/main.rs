//! The command as its users run it.

mod batch;
mod docs;
mod judge;
mod play;
mod run;
mod solve;
mod table;
