//! Ends, Cram and Chomp.

use std::io::Result;
use std::path::Path;
use std::process::Command;

use crate::Targets;
use crate::timing::{LASTMOVE, Runs};

const ROUNDS: usize = 5;

/// The median time of `lastmove solve` on these words, in milliseconds.
fn time(name: &str, words: &[String], folder: &Path) -> Result<f64> {
    let mut runs = Runs::default();
    for _ in 0..ROUNDS {
        let mut command = Command::new(LASTMOVE);
        runs.add(command.args(["solve", "--json"]).args(words), None, &folder.join("answer"))?;
    }
    let median = runs.median();
    println!("{name:<28} {median:>9.1} ms {:>7.1} MB", runs.megabytes);
    Ok(median)
}

pub fn run(folder: &Path) -> Result<Targets> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut ends = |count: usize| {
        let row = (0..count).map(|_| random.i32(-1_000_000_000..=1_000_000_000).to_string());
        let words = Vec::from_iter(["--", "ends"].map(str::to_owned).into_iter().chain(row));
        time(&format!("ends, {count} numbers"), &words, folder)
    };
    let (short_row, long_row) = (ends(5_000)?, ends(50_000)?);
    let board =
        |text: &str| time(text, &Vec::from_iter(text.split(' ').map(str::to_owned)), folder);
    let cram = board("cram 5x7")?.max(board("cram 5x7 --grundy")?);
    // The second bar has about fifteen times as many bars inside it.
    board("chomp 11x13")?;
    board("chomp 13x15")?;
    Ok(vec![
        (short_row < 200.0, "ends takes 5,000 numbers in under 0.2 s".into()),
        (long_row < 2000.0, "ends takes 50,000 numbers in under 2 s".into()),
        (cram < 2000.0, "cram 5x7 takes under 2 s, with or without its Grundy value".into()),
    ])
}
