//! Answers, tables and explanations as text, CSV, JSON, DOT and pictures.
//!
//! Text carries ANSI colours, and never depends on them. The caller strips them where they are not
//! wanted.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

pub mod answer;
pub mod automaton;
pub mod bfile;
mod blocks;
pub mod check;
pub mod count;
pub mod dot;
pub mod games;
pub mod json;
pub mod law;
mod layout;
pub mod mona;
#[cfg(feature = "plots")]
pub mod plot;
mod sequence;
mod subject;
pub mod table;
pub mod value;

pub use blocks::write_blocks;
pub use layout::{position_line, write_paragraph};

/// What `write` writes.
pub fn written(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("only text is written")
}

/// The same, without colours or a last line break.
pub fn plain(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> String {
    anstream::adapter::strip_str(written(write).trim_end()).to_string()
}
