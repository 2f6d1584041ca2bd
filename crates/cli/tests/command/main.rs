//! The command as its users run it.

mod batch;
mod by_law;
mod catalog_page;
mod certificate;
mod check;
mod checkpoint;
mod compiled;
mod docs;
mod graphs;
mod heap_shapes;
mod heaps;
mod judge;
mod law;
mod outputs;
mod partisan;
mod pictures;
mod play;
mod program;
mod refusals;
mod rules;
mod run;
mod solve;
mod table;
mod twins;
mod value;
