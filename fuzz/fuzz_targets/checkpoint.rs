//! The input is a checkpoint's file, or a game's number and the end of its body, which then gets its
//! checksums. What is resumed is written as it was read, and grows by the rules.

#![no_main]

use lastmove_heaps::{Leaves, Rules, Sequence};

const HEADER: usize = 36;
const MORE_PILES: u64 = 40;

fn game(pick: u8) -> Rules {
    let codes = ["0.6", "0.77", "0.07", "0.007", "0.376", "4.045", "0.3033", "0.123", "0.0"];
    match usize::from(pick) % (codes.len() + 3) {
        0 => Rules::grundys_game(),
        1 => Rules::subtraction([2..=300].into_iter().collect()),
        2 => Rules::subtraction([3..=u64::MAX].into_iter().collect()),
        index => Rules::octal(codes[index - 3]).unwrap(),
    }
}

fn signed(rules: &Rules, width_and_values: &[u8]) -> Vec<u8> {
    let mut bytes = Sequence::new(rules.clone()).checkpoint();
    bytes.splice(bytes.len() - 2.., width_and_values.iter().copied());
    let length = (bytes.len() - HEADER) as u64;
    bytes[20..28].copy_from_slice(&length.to_le_bytes());
    for (covered, sum_at) in [(HEADER..bytes.len(), 28), (0..32, 32)] {
        let sum = crc32fast::hash(&bytes[covered]).to_le_bytes();
        bytes[sum_at..][..4].copy_from_slice(&sum);
    }
    bytes
}

/// The value that the rules give a pile, from those of the smaller piles.
fn mex(sequence: &Sequence, pile: u64) -> u32 {
    let (rules, value) = (sequence.rules(), |pile| sequence.get(pile).unwrap());
    let left = |leaves| rules.amounts(leaves).up_to(pile).map(|taken| pile - taken);
    let mut options = Vec::from_iter(left(Leaves::Nothing).filter(|&it| it == 0).map(value));
    options.extend(left(Leaves::One).filter(|&it| it > 0).map(value));
    for rest in left(Leaves::Two) {
        let parts = (1..=rest / 2).filter(|part| !rules.is_unequal() || 2 * part != rest);
        options.extend(parts.map(|part| value(part) ^ value(rest - part)));
    }
    (0..).find(|it| !options.contains(it)).unwrap()
}

fn examine(rules: Rules, file: &[u8]) {
    let Ok(mut sequence) = Sequence::resume(rules, file) else { return };
    assert!(sequence.checkpoint() == file);
    let first = sequence.piles();
    let watch = |it: lastmove_heaps::Progress| if it.memory < 1 << 23 { Ok(()) } else { Err(()) };
    if sequence.grow_to(first + MORE_PILES, watch).is_ok() {
        for pile in (first..sequence.piles()).step_by(13) {
            assert_eq!(sequence.get(pile), Some(mex(&sequence, pile)), "pile {pile}");
        }
        let _ = (sequence.get(u64::MAX), sequence.rare());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    examine(Rules::octal("0.6").unwrap(), bytes);
    if let [pick, rest @ ..] = bytes {
        examine(game(*pick), &signed(&game(*pick), rest));
    }
});
