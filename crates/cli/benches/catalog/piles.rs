//! The games on piles: one large position, and many positions through `--batch`.

use std::fs;
use std::io::Result;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use fastrand::Rng;
use lastmove::{Basis, Position, Solver};

use crate::Targets;
use crate::timing::{LASTMOVE, Runs};

/// Each game, with how many numbers its positions have.
const GAMES: [(&str, usize); 7] = [
    ("wythoff", 2),
    ("fibonacci-nim", 1),
    ("staircase", 3),
    ("silver-dollar", 3),
    ("moore:2", 3),
    ("euclid", 2),
    ("lasker", 3),
];

pub fn run(scratch: &Path) -> Result<Targets> {
    let mut targets = Targets::new();
    for (game, count) in GAMES {
        targets.push(on_digits(game, count));
        targets
            .push(in_batches(game, scratch, |random| words(count, || random.u64(..).to_string()))?);
    }
    Ok(targets)
}

pub fn words(count: usize, word: impl FnMut() -> String) -> String {
    Vec::from_iter(std::iter::repeat_with(word).take(count)).join(" ")
}

/// [`alone`] for numbers of 100 and 1,000 digits.
pub fn on_digits(game: &str, count: usize) -> (bool, String) {
    let [usual, tenfold] = [100, 1000].map(|digits| {
        let number = |random: &mut Rng| {
            (0..digits).map(|place| random.char(if place == 0 { '1' } else { '0' }..='9')).collect()
        };
        alone(game, |random| words(count, || number(random)))
    });
    println!("{game}: 100 digits in {usual:.3} ms, 1,000 digits in {tenfold:.3} ms");
    (usual < 1.0, format!("{game} answers a position of 100 digits in under 1 ms"))
}

/// The median milliseconds to read a position and find its winning moves, within this process.
pub fn alone(game: &str, position: impl Fn(&mut Rng) -> String) -> f64 {
    let mut random = Rng::with_seed(1);
    let mut times = [(); 51].map(|()| {
        let text = format!("{game} {}", position(&mut random));
        let started = Instant::now();
        let answer = text.parse().and_then(|it: Position| Solver::new().solve(&it));
        let elapsed = started.elapsed();
        assert_eq!(answer.expect("the position is solved").basis(), Basis::Theorem);
        elapsed
    });
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}

/// Times the command on 100,000 lines and on a million.
pub fn in_batches(
    game: &str,
    scratch: &Path,
    position: impl Fn(&mut Rng) -> String,
) -> Result<(bool, String)> {
    let (input, output) = (scratch.join("positions"), scratch.join("answers"));
    let time = |lines: usize| -> Result<f64> {
        let (mut random, mut runs) = (Rng::with_seed(2), Runs::default());
        fs::write(&input, (0..lines).map(|_| position(&mut random) + "\n").collect::<String>())?;
        for _ in 0..3 {
            runs.add(
                Command::new(LASTMOVE).args(["solve", game, "--batch"]),
                Some(&input),
                &output,
            )?;
        }
        assert_eq!(fs::read_to_string(&output)?.lines().count(), lines);
        Ok(runs.median())
    };
    let (usual, tenfold) = (time(100_000)?, time(1_000_000)?);
    println!("{game}: 100,000 positions in {usual:.0} ms, a million in {tenfold:.0} ms");
    Ok((usual < 200.0, format!("{game} answers 100,000 positions of 64 bits in under 0.2 s")))
}
