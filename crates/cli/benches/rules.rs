//! Times rules files beside a contestant's C++ and CPython, and fails if a target is missed.
//!
//! It needs `g++` (or `$CXX`) and `python3`. `$GAMES` names another folder of these games' rules, and
//! `$PEER` another C++ source that takes the same arguments.

#![allow(clippy::print_stdout, reason = "the report is the benchmark's result")]

mod timing;

use std::io::Result;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use timing::{LASTMOVE, Runs, compile_peer, report};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
const ROUNDS: usize = 7;

/// Each game, its usual size, how many times as fast as C++ it must be, a size for CPython, and a large size.
const GAMES: [(&str, usize, f64, usize, usize); 5] = [
    ("wythoff", 1500, 10.0, 300, 15_000),
    ("three_piles", 200, 10.0, 60, 1000),
    ("squares", 4_000_000, 1.0, 200_000, 40_000_000),
    ("unequal_split", 60_000, 1.0, 4000, 600_000),
    ("chomp", 11, 0.5, 10, 13),
];
const MAX_SECONDS_FOR_A_BILLION: f64 = 60.0;
const MAX_MEGABYTES_FOR_A_BILLION: f64 = 1000.0;
const MAX_SMALL_MILLISECONDS: f64 = 20.0;

struct Bench<'a> {
    folder: &'a Path,
    games: PathBuf,
}

impl Bench<'_> {
    fn rules(&self, game: &str) -> PathBuf {
        self.games.join(format!("{game}.py"))
    }

    /// Counts the losing positions up to `size`, or solves the square bar of Chomp.
    fn lastmove(&self, game: &str, size: usize, threads: usize) -> Command {
        let (mut command, size_word) = (Command::new(LASTMOVE), size.to_string());
        match game {
            "chomp" => command.arg("solve").arg(self.rules(game)).args(vec![size_word; size]),
            _ => command.arg("count").arg(self.rules(game)).args(["--to", &size_word]),
        };
        command.args([
            "--json",
            "--method",
            "search",
            "--time-limit",
            "600",
            "--threads",
            &threads.to_string(),
        ]);
        command
    }

    /// Runs the two in turn, and checks that they agree.
    fn race(&self, ours: &mut Command, theirs: &mut Command, rounds: usize) -> Result<[Runs; 2]> {
        let (files, mut runs) =
            (["ours", "theirs"].map(|it| self.folder.join(it)), [Runs::default(), Runs::default()]);
        for _ in 0..rounds {
            runs[0].add(ours, None, &files[0])?;
            runs[1].add(theirs, None, &files[1])?;
        }
        let json: serde_json::Value = serde_json::from_slice(&std::fs::read(&files[0])?)?;
        let answer = json.get("losing").unwrap_or(&json["winner"]);
        assert_eq!(answer, std::fs::read_to_string(&files[1])?.trim(), "the answers differ");
        Ok(runs)
    }

    fn alone(&self, command: &mut Command, rounds: usize) -> Result<Runs> {
        let mut runs = Runs::default();
        (0..rounds).try_for_each(|_| runs.add(command, None, &self.folder.join("ours")))?;
        Ok(runs)
    }
}

fn main() -> Result<ExitCode> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let path = |name, own| std::env::var_os(name).map_or(Path::new(HERE).join(own), PathBuf::from);
    let (bench, mut targets) =
        (Bench { folder: scratch.path(), games: path("GAMES", "games") }, Vec::new());
    compile_peer(&path("PEER", "brute_force.cpp"), bench.folder);
    for (game, size, least, python_size, large_size) in GAMES {
        let mut peer = Command::new(bench.folder.join("peer"));
        let [mut ours, mut theirs] = bench.race(
            &mut bench.lastmove(game, size, 1),
            peer.args([game, &size.to_string()]),
            ROUNDS,
        )?;
        let speedup = theirs.median() / ours.median();
        println!(
            "{game} {size}: {:.0} ms, {:.0} MB; C++ {:.0} ms, {:.0} MB; {speedup:.1} times as fast",
            ours.median(),
            ours.megabytes,
            theirs.median(),
            theirs.megabytes
        );
        targets.push((speedup >= least, format!("{game} at least {least} times as fast as C++")));

        let mut python = Command::new("python3");
        python
            .arg(Path::new(HERE).join("with_cache.py"))
            .arg(bench.rules(game))
            .arg(python_size.to_string());
        let [mut ours, mut theirs] =
            bench.race(&mut bench.lastmove(game, python_size, 1), &mut python, 1)?;
        println!(
            "  {python_size}: {:.0} ms; CPython {:.0} ms, {:.0} MB",
            ours.median(),
            theirs.median(),
            theirs.megabytes
        );

        for threads in if ["wythoff", "three_piles"].contains(&game) { 1..3 } else { 1..2 } {
            let mut large = bench.alone(&mut bench.lastmove(game, large_size, threads), 1)?;
            let (seconds, megabytes) = (large.median() / 1e3, large.megabytes);
            println!("  {large_size} with --threads {threads}: {seconds:.2} s, {megabytes:.0} MB");
            if (game, threads) == ("three_piles", 1) {
                let is_met =
                    seconds < MAX_SECONDS_FOR_A_BILLION && megabytes < MAX_MEGABYTES_FOR_A_BILLION;
                targets.push((
                    is_met,
                    format!("a billion positions under {MAX_SECONDS_FOR_A_BILLION} s and 1 GB"),
                ));
            }
        }

        let mut small = Command::new(LASTMOVE);
        let position = match game {
            "wythoff" => "9 14",
            "three_piles" | "chomp" => "6 5 4",
            _ => "50",
        };
        let time = bench
            .alone(small.arg("solve").arg(bench.rules(game)).args(position.split(' ')), 51)?
            .median();
        println!("  solve {position}: {time:.1} ms");
        targets.push((
            time < MAX_SMALL_MILLISECONDS,
            format!("a small {game} under {MAX_SMALL_MILLISECONDS} ms"),
        ));
    }
    Ok(report(&targets))
}
