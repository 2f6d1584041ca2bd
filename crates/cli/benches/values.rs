//! Times canonical forms beside cgt-py, and fails if a value differs or a target is missed.
//!
//! `$CGT_PYTHON` names a Python that has the packages `cgt-py` and `anywidget`. The peer's time is
//! that of its whole process, less that of a process which values a single cell.

#![allow(clippy::print_stdout, reason = "the report is the benchmark's result")]

#[expect(dead_code, reason = "there is no peer to build")]
mod timing;

use std::io::Result;
use std::path::Path;
use std::process::{Command, ExitCode};

use timing::{LASTMOVE, Runs, report};

const POSITIONS: [&str; 4] =
    ["domineering 5x5", "domineering 4x6", "domineering 2x16", "snort grid:4x4"];
const ROUNDS: usize = 11;
const PEER_ROUNDS: usize = 3;
const MIN_RATIO: f64 = 30.0;
/// Commands that run alone, with the most seconds and megabytes for each.
const ALONE: [(&str, f64, f64); 2] =
    [("value domineering 5x6", 10.0, 500.0), ("solve domineering 6x6", 5.0, 500.0)];

/// The runs, and what the last one printed.
fn run(command: &mut Command, words: &str, rounds: usize, folder: &Path) -> Result<(Runs, String)> {
    let (mut runs, output) = (Runs::default(), folder.join("output"));
    command.args(words.split(' '));
    (0..rounds).try_for_each(|_| runs.add(command, None, &output))?;
    Ok((runs, std::fs::read_to_string(output)?))
}

fn main() -> Result<ExitCode> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let folder = scratch.path();
    let python =
        std::env::var_os("CGT_PYTHON").expect("$CGT_PYTHON must name a Python with cgt-py");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/values_peer.py");
    let peer = |position| run(Command::new(&python).arg(&script), position, PEER_ROUNDS, folder);
    let start_up = peer("domineering 1x1")?.0.median();
    println!("cgt-py starts in {start_up:.0} ms");

    let (mut targets, mut product) = (Vec::new(), 1.0);
    for position in POSITIONS {
        let (mut theirs, value) = peer(position)?;
        let (mut ours, _) = run(Command::new(LASTMOVE).arg("value"), position, ROUNDS, folder)?;
        let mut compare = Command::new(LASTMOVE);
        compare.args(["value", "--json", &format!("--compare={}", value.trim())]);
        let json: serde_json::Value =
            serde_json::from_str(&run(&mut compare, position, 1, folder)?.1)?;
        targets.push((json["relation"] == "=", format!("{position} has the same value")));
        let (time, peer_time) = (ours.median(), theirs.median() - start_up);
        println!(
            "{position}: {time:.0} ms, {:.0} MB; cgt-py {peer_time:.0} ms, {:.0} MB; {:.0} times as fast",
            ours.megabytes,
            theirs.megabytes,
            peer_time / time
        );
        product *= peer_time / time;
    }
    let mean = product.powf(1.0 / POSITIONS.len() as f64);
    println!("geometric mean: {mean:.0} times as fast");
    targets.push((mean >= MIN_RATIO, format!("{MIN_RATIO} times as fast in the geometric mean")));

    for (words, seconds, megabytes) in ALONE {
        let (mut runs, _) = run(&mut Command::new(LASTMOVE), words, PEER_ROUNDS, folder)?;
        let time = runs.median();
        println!("{words}: {time:.0} ms, {:.0} MB", runs.megabytes);
        let is_met = time <= 1e3 * seconds && runs.megabytes <= megabytes;
        targets.push((is_met, format!("{words} within {seconds} s and {megabytes} MB")));
    }
    Ok(report(&targets))
}
