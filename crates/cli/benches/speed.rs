//! Times whole processes, beside the C++ that a contestant would write, and fails if a target is missed.
//!
//! It needs a C++ compiler: `$CXX`, or else `g++`.

#![allow(clippy::print_stdout, reason = "the report is the benchmark's result")]

mod timing;

use std::fs::{self, File};
use std::io::{BufWriter, Result, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

use timing::{LASTMOVE, Runs, compile_peer, report};

const ROUNDS: usize = 15;

const MIN_SPEEDUP: f64 = 1.5;
const MAX_MEGABYTES: f64 = 32.0;
const MAX_STARTUP_MILLISECONDS: f64 = 5.0;

fn lastmove(arguments: &str) -> Command {
    let mut command = Command::new(LASTMOVE);
    command.args(arguments.split(' '));
    command
}

/// Random piles of up to `bits` bits. Every other case is made to lose, so both answers are checked.
fn write_cases(path: &Path, cases: Option<usize>, piles: usize, bits: u32) -> Result<()> {
    let (mut file, mut random) = (BufWriter::new(File::create(path)?), fastrand::Rng::with_seed(1));
    cases.into_iter().try_for_each(|cases| writeln!(file, "{cases}"))?;
    for case in 0..cases.unwrap_or(1) {
        writeln!(file, "{piles}")?;
        let mut xor = 0;
        for _ in 1..piles {
            let pile = random.u64(..1 << bits);
            xor ^= pile;
            write!(file, "{pile} ")?;
        }
        writeln!(file, "{}", if case % 2 == 1 { xor } else { random.u64(..1 << bits) })?;
    }
    file.flush()
}

/// Gives the speed-up over the peer, and the megabytes used.
fn race(folder: &Path, cases: usize, piles: usize, bits: u32) -> Result<(f64, f64)> {
    let [input, ours, theirs] = ["input", "ours", "theirs"].map(|name| folder.join(name));
    write_cases(&input, Some(cases), piles, bits)?;
    let (mut lastmove_runs, mut peer_runs) = (Runs::default(), Runs::default());
    for _ in 0..ROUNDS {
        lastmove_runs.add(&mut lastmove("judge P2197"), Some(&input), &ours)?;
        peer_runs.add(&mut Command::new(folder.join("peer")), Some(&input), &theirs)?;
    }
    assert!(fs::read(ours)? == fs::read(theirs)?, "the answers differ");
    let (time, peer_time) = (lastmove_runs.median(), peer_runs.median());
    let (size, memory) = (fs::metadata(input)?.len() / 1_000_000, lastmove_runs.megabytes);
    println!(
        "judge P2197, {cases} cases of {piles} piles of {bits} bits ({size} MB): {time:.0} ms, \
         {memory:.1} MB; C++ {peer_time:.0} ms; {:.2} times as fast",
        peer_time / time
    );
    Ok((peer_time / time, memory))
}

/// Gives the median in milliseconds.
fn time(folder: &Path, arguments: &str, input: Option<&Path>, rounds: usize) -> Result<f64> {
    let mut runs = Runs::default();
    for _ in 0..rounds {
        runs.add(&mut lastmove(arguments), input, &folder.join("ours"))?;
    }
    println!("{arguments}: {:.1} ms, {:.1} MB", runs.median(), runs.megabytes);
    Ok(runs.median())
}

fn main() -> Result<ExitCode> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let folder = scratch.path();
    compile_peer(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/judge_nim.cpp").as_ref(), folder);

    let startup = time(folder, "solve nim 3 4 5", None, 201)?;
    let (speedup, megabytes) = race(folder, 10, 1_000_000, 31)?;
    race(folder, 10, 500_000, 63)?;
    race(folder, 10, 3_000_000, 7)?;
    race(folder, 1_000_000, 5, 31)?;
    let list = folder.join("input");
    write_cases(&list, None, 500_000, 30)?;
    println!("On 500000 piles of 30 bits:");
    time(folder, "judge P1247", Some(&list), ROUNDS)?;
    time(folder, "judge P4301", Some(&list), ROUNDS)?;
    println!("A chain of ten million moves:");
    time(folder, "solve bash:1 1e7 --method search", None, 3)?;

    let targets = [
        (speedup >= MIN_SPEEDUP, format!("P2197 at least {MIN_SPEEDUP} times as fast as C++")),
        (megabytes < MAX_MEGABYTES, format!("P2197 under {MAX_MEGABYTES} MB")),
        (
            startup <= MAX_STARTUP_MILLISECONDS,
            format!("solve within {MAX_STARTUP_MILLISECONDS} ms"),
        ),
    ];
    Ok(report(&targets))
}
