//! What the benchmarks share: timing whole processes, building a peer, and the verdict.

use std::fs::File;
use std::io::Result;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub const LASTMOVE: &str = env!("CARGO_BIN_EXE_lastmove");

/// One command's runs.
#[derive(Default)]
pub struct Runs {
    milliseconds: Vec<f64>,
    pub megabytes: f64,
}

impl Runs {
    pub fn add(
        &mut self,
        command: &mut Command,
        input: Option<&Path>,
        output: &Path,
    ) -> Result<()> {
        command.stdin(input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from));
        command.stdout(File::create(output)?);
        let started = Instant::now();
        let ended = command.spawn()?.wait4()?;
        self.milliseconds.push(started.elapsed().as_secs_f64() * 1e3);
        self.megabytes = self.megabytes.max(ended.rusage.maxrss as f64 / 1e6);
        assert!(ended.status.success(), "{command:?} failed");
        Ok(())
    }

    pub fn median(&mut self) -> f64 {
        self.milliseconds.sort_by(f64::total_cmp);
        self.milliseconds[self.milliseconds.len() / 2]
    }
}

/// Builds `source` as the program `peer` in `folder`.
pub fn compile_peer(source: &Path, folder: &Path) {
    let mut compiler = Command::new(std::env::var("CXX").unwrap_or("g++".into()));
    let compiled = compiler.arg("-O2").arg(source).arg("-o").arg(folder.join("peer")).status();
    assert!(compiled.is_ok_and(|status| status.success()), "the peer needs g++, or $CXX");
}

pub fn report(targets: &[(bool, String)]) -> ExitCode {
    for (met, target) in targets {
        println!("{}: {target}", if *met { "met" } else { "MISSED" });
    }
    if targets.iter().all(|(met, _)| *met) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
