//! Times the classical games, at one size and at ten times that size, and fails if a target is missed.
//!
//! An argument picks one group, as in `cargo bench --bench catalog -- graphs`.

#![allow(clippy::print_stdout, reason = "the report is the benchmark's result")]

mod boards;
mod coins;
mod graphs;
mod piles;
#[expect(dead_code, reason = "there is no peer to build")]
#[path = "../timing/mod.rs"]
mod timing;
mod undirected;

use std::io::Result;
use std::path::Path;
use std::process::ExitCode;

/// Whether each target was met, and what it is.
type Targets = Vec<(bool, String)>;
/// Prints its figures. It may keep files in the folder.
type Group = fn(&Path) -> Result<Targets>;

fn main() -> Result<ExitCode> {
    let groups: [(&str, Group); 5] = [
        ("piles", piles::run),
        ("coins", coins::run),
        ("graphs", graphs::run),
        ("undirected", undirected::run),
        ("boards", boards::run),
    ];
    let chosen = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let (scratch, mut targets) = (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?, Vec::new());
    for (_, run) in groups.iter().filter(|it| chosen.as_ref().is_none_or(|name| name == it.0)) {
        targets.extend(run(scratch.path())?);
    }
    Ok(timing::report(&targets))
}
