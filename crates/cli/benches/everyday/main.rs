//! Times ordinary rules files of eight kinds beside a contestant's C++, and fails if a target is missed.
//!
//! It needs `g++` (or `$CXX`). `$RACES` names another table like `races.tsv`, `$GAMES` the folder
//! in which its commands run, and `$PEER` the C++ source that answers them.

#![allow(clippy::print_stdout, reason = "the report is the benchmark's result")]

#[path = "../timing/mod.rs"]
mod timing;

use std::io::Result;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use timing::{LASTMOVE, Runs, compile_peer, report};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/everyday");
const ROUNDS: usize = 3;
const LEAST_SPEED: f64 = 0.5;
const LEAST_MEAN_SPEED: f64 = 1.0;

fn main() -> Result<ExitCode> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let path = |name, own| std::env::var_os(name).map_or(Path::new(HERE).join(own), PathBuf::from);
    compile_peer(&path("PEER", "peer.cpp"), scratch.path());
    let [our_file, their_file, peer] = ["ours", "theirs", "peer"].map(|it| scratch.path().join(it));
    let (mut targets, mut speeds) = (Vec::new(), Vec::new());
    for row in std::fs::read_to_string(path("RACES", "races.tsv"))?.lines().skip(1) {
        let [game, arguments, field] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("`{row}` is not a game, its arguments and the answer's field");
        };
        // The arguments are quoted as in a shell.
        let line = format!(r#"exec "$0" {arguments} --json --method search --threads 1 "$@""#);
        let mut command = Command::new("sh");
        command.args(["-c", &line, LASTMOVE, "--time-limit", "600"]).current_dir(path("GAMES", ""));
        let (mut ours, mut theirs) = (Runs::default(), Runs::default());
        for _ in 0..ROUNDS {
            ours.add(&mut command, None, &our_file)?;
            theirs.add(Command::new(&peer).arg(game), None, &their_file)?;
        }
        let json: serde_json::Value = serde_json::from_slice(&std::fs::read(&our_file)?)?;
        let truth = std::fs::read_to_string(&their_file)?;
        assert_eq!(json[field].to_string().trim_matches('"'), truth.trim(), "{game} differs");

        let speed = theirs.median() / ours.median();
        println!(
            "{game}: {:.0} ms, {:.0} MB; C++ {:.0} ms, {:.0} MB; {speed:.3} times as fast",
            ours.median(),
            ours.megabytes,
            theirs.median(),
            theirs.megabytes
        );
        speeds.push(speed);
        targets
            .push((speed >= LEAST_SPEED, format!("{game} at least {LEAST_SPEED} times as fast")));
        targets.push((
            ours.megabytes <= 3.0 * theirs.megabytes + 32.0,
            format!("{game} in three times the memory of C++, plus 32 MB"),
        ));
    }
    let mean = (speeds.iter().map(|it| it.ln()).sum::<f64>() / speeds.len() as f64).exp();
    println!("geometric mean: {mean:.2} times as fast");
    targets.push((mean >= LEAST_MEAN_SPEED, "as fast as C++ in the geometric mean".into()));
    Ok(report(&targets))
}
