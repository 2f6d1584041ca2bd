//! The coin-turning games, and the nim product.

use std::hint::black_box;
use std::io::Result;
use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use lastmove::Nimber;

use crate::Targets;
use crate::piles::{alone, in_batches, on_digits, words};

pub fn run(scratch: &Path) -> Result<Targets> {
    let mut targets = Targets::new();
    for game in ["turning-turtles", "mock-turtles", "ruler"] {
        let [usual, tenfold] = [1000, 10_000].map(|count| alone(game, |random| row(random, count)));
        println!("{game}: 1,000 coins in {usual:.3} ms, 10,000 coins in {tenfold:.3} ms");
        targets.push((usual < 1.0, format!("{game} answers a row of 1,000 coins in under 1 ms")));
        targets.push(in_batches(game, scratch, |random| row(random, 64))?);
    }
    targets.push(on_digits("turning-corners", 4));
    let head = |random: &mut Rng| words(2, || random.u64(..).to_string());
    targets.push(in_batches("turning-corners", scratch, head)?);

    let [usual, tenfold] = [1_000_000, 10_000_000].map(products);
    println!("nim products: a million in {usual:.0} ms, ten million in {tenfold:.0} ms");
    targets.push((usual < 200.0, "a million 64-bit nim products take under 0.2 s".into()));
    Ok(targets)
}

fn row(random: &mut Rng, count: usize) -> String {
    (0..count).map(|_| if random.bool() { 'H' } else { 'T' }).collect()
}

fn products(count: usize) -> f64 {
    let (mut random, started) = (Rng::with_seed(3), Instant::now());
    let mut nimber = || Nimber::from(random.u64(..));
    black_box((0..count).map(|_| nimber() * nimber()).sum::<Nimber>());
    started.elapsed().as_secs_f64() * 1e3
}
