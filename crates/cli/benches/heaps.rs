//! Times Grundy sequences beside `ogsolve`, proves two long periods, and fails if a target is missed.
//!
//! The peer comes from `cargo install ogsolve`; `$OGSOLVE` names it if it is not on the path. Both
//! programs write every value to a file. Arguments pick cases by their codes, or all `sequences` or
//! `proofs`, as in `cargo bench --bench heaps -- 0.16 proofs`.

#![allow(clippy::print_stdout, reason = "the report is the benchmark's result")]

#[expect(dead_code, reason = "there is no peer to build")]
mod timing;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Result};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use timing::{LASTMOVE, Runs, report};

/// A code, and the last pile.
const SEQUENCES: [(&str, usize); 5] = [
    ("0.6", 1 << 20),
    ("0.007", 1 << 17),
    ("0.16", 509_621),
    ("0.56", 653_569),
    ("0.376", 1_000_000),
];
/// A code, and its published preperiod and period.
const PROOFS: [(&str, usize, usize); 2] = [("0.376", 2_268_248, 4), ("0.354", 10_061_916, 1180)];
const MAX_ROUNDS: usize = 7;
/// No further round starts after this.
const TIME_FOR_ROUNDS: Duration = Duration::from_secs(5);
const MIN_RATIO: f64 = 1.5;
const MIN_MEAN_RATIO: f64 = 4.0;

/// Whether each target was met, and what it is.
type Targets = Vec<(bool, String)>;

fn time(command: &mut Command, output: &Path) -> Result<Runs> {
    let (mut runs, started) = (Runs::default(), Instant::now());
    for _ in (0..MAX_ROUNDS).take_while(|&it| it == 0 || started.elapsed() < TIME_FOR_ROUNDS) {
        runs.add(command, None, output)?;
    }
    Ok(runs)
}

fn lastmove(verb: &str, code: &str, threads: &str) -> Command {
    let mut command = Command::new(LASTMOVE);
    command.args([verb, &format!("octal:{code}"), "--threads", threads, "--time-limit", "600"]);
    command
}

/// Files are streamed, because a child's peak memory starts from that of this process.
fn are_equal(bfile: &Path, peer: &Path, piles: usize) -> Result<bool> {
    let words = BufReader::new(File::open(peer)?).split(b' ').map_while(Result::ok);
    let values = words.skip_while(|word| word != b"nimbers:").skip(1).take(piles);
    let expected = values
        .enumerate()
        .map(|(pile, value)| format!("{pile} {}", String::from_utf8_lossy(value.trim_ascii())));
    let (lines, mut count) = (BufReader::new(File::open(bfile)?).lines(), 0);
    let lines = lines.map_while(Result::ok).filter(|it| !it.is_empty() && !it.starts_with('#'));
    Ok(lines.inspect(|_| count += 1).eq(expected) && count == piles)
}

fn memory_target(name: &str, piles: usize, megabytes: f64) -> (bool, String) {
    let most = 32.0 + 8.0 * piles as f64 / 1e6;
    (megabytes <= most, format!("{name} within {most:.0} MB"))
}

/// How many times as fast as the peer it is, on one thread and on two.
fn race(
    (code, last): (&str, usize),
    peer: &OsStr,
    folder: &Path,
    targets: &mut Targets,
) -> Result<[f64; 2]> {
    let (ours, theirs) = (folder.join("ours.txt"), folder.join("theirs.txt"));
    let (name, mut best) = (format!("{code} to {last}"), f64::INFINITY);
    println!("{name}");
    for method in ["rc", "rc2"] {
        let mut command = Command::new(peer);
        command.args([code, "-m", method, "-n", &last.to_string(), "--print-nimbers"]);
        let mut runs = time(&mut command, &theirs)?;
        println!("  ogsolve -m {method}: {:.0} ms, {:.0} MB", runs.median(), runs.megabytes);
        best = best.min(runs.median());
    }
    let (mut ratios, mut megabytes, mut is_equal) = ([0.0; 2], 0.0, true);
    for (ratio, threads) in ratios.iter_mut().zip(["1", "2"]) {
        let mut command = lastmove("table", code, threads);
        command.args(["--to", &last.to_string(), "--grundy", "--format", "bfile"]);
        let mut runs = time(&mut command, &ours)?;
        *ratio = best / runs.median();
        let (time, used) = (runs.median(), runs.megabytes);
        println!("  --threads {threads}: {time:.0} ms, {used:.0} MB, {ratio:.1} times as fast");
        megabytes = used.max(megabytes);
        is_equal &= are_equal(&ours, &theirs, last + 1)?;
    }
    targets.push((is_equal, format!("{name} equal to the peer's values")));
    targets.push((ratios[1] >= MIN_RATIO, format!("{name} {MIN_RATIO} times as fast")));
    targets.push(memory_target(&name, last + 1, megabytes));
    Ok(ratios)
}

fn prove((code, preperiod, period): (&str, usize, usize), folder: &Path) -> Result<Targets> {
    let (output, name) = (folder.join("law.json"), format!("the proof of {code}"));
    let (mut megabytes, mut is_right) = (0.0, true);
    println!("{name}");
    for threads in ["1", "2"] {
        let mut runs = time(lastmove("law", code, threads).arg("--json"), &output)?;
        println!("  --threads {threads}: {:.0} ms, {:.0} MB", runs.median(), runs.megabytes);
        let json: serde_json::Value = serde_json::from_slice(&std::fs::read(&output)?)?;
        let found = ["preperiod", "period"].map(|key| json[key].as_str()?.parse().ok());
        is_right &= json["status"] == "proved" && found == [Some(preperiod), Some(period)];
        megabytes = runs.megabytes.max(megabytes);
    }
    Ok(vec![
        (is_right, format!("{name} gives preperiod {preperiod} and period {period}")),
        memory_target(&name, 2 * (preperiod + period), megabytes),
    ])
}

fn main() -> Result<ExitCode> {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_chosen = |group: &str, code: &str| {
        chosen.is_empty() || chosen.iter().any(|it| it == group || it == code)
    };
    let peer = std::env::var_os("OGSOLVE").unwrap_or("ogsolve".into());
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let (mut targets, mut ratios) = (Vec::new(), Vec::new());
    for case in SEQUENCES.into_iter().filter(|it| is_chosen("sequences", it.0)) {
        let has_peer = Command::new(&peer).arg("--version").output().is_ok();
        assert!(has_peer, "the peer needs `cargo install ogsolve`, or $OGSOLVE");
        ratios.push(race(case, &peer, scratch.path(), &mut targets)?);
    }
    if ratios.len() == SEQUENCES.len() {
        let product = |at: usize| ratios.iter().map(|it| it[at]).product::<f64>();
        let [one, two] = [0, 1].map(|at| product(at).powf(1.0 / ratios.len() as f64));
        println!("geometric mean: {one:.1} times as fast on one thread, {two:.1} on two");
        let target = format!("{MIN_MEAN_RATIO} times as fast in the geometric mean");
        targets.push((two >= MIN_MEAN_RATIO, target));
    }
    for case in PROOFS.into_iter().filter(|it| is_chosen("proofs", it.0)) {
        targets.extend(prove(case, scratch.path())?);
    }
    assert!(!targets.is_empty(), "no case is named {chosen:?}");
    Ok(report(&targets))
}
