//! The ruler game: turn any adjacent coins, of which the rightmost is a head.

use crate::adapters::{COIN_ENTRY, CoinGame, CoinRow};
use crate::prelude::*;

pub(crate) const ENTRY: Entry = Entry {
    usage: "ruler",
    chinese: &["标尺游戏"],
    summary: "Turn any run of adjacent coins that ends in a head",
    rules: "Coins lie in a row. A move turns any number of adjacent coins, of which the rightmost \
            goes from head to tail. Whoever turns the last head wins.",
    theorem: "A head is worth the greatest power of 2 that divides its place: 1, 2, 1, 4, 1, 2, 1, 8, \
              like the marks on a ruler. The runs just before it xor to each smaller number, and \
              then to larger ones. The Grundy value is the xor over the heads. Misère play goes by \
              search.",
    example: "ruler TTTHTH",
    tested_as: &["ruler"],
    python: Some(include_str!("ruler.py")),
    build: |_, _| Ok(erase(CoinRow(Ruler))),
    ..COIN_ENTRY
};

struct Ruler;

impl CoinGame for Ruler {
    const NAME: &str = ENTRY.usage;
    const RULE: &str = "adjacent coins";
    const WORTH: &str = "the greatest power of 2 that divides its place";
    const REASON: &str = "the runs just before it xor to each smaller number, but never to that";

    fn others(head: usize) -> impl Iterator<Item = impl IntoIterator<Item = usize>> {
        (1..=head).rev().map(move |first| first..head)
    }

    fn allows(head: usize, others: &[usize]) -> bool {
        others.first().is_none_or(|first| first + others.len() == head)
    }

    fn value(head: usize) -> usize {
        1 << head.trailing_zeros()
    }

    /// The first n places xor to the Gray code of n, so decoding gives where the run must begin.
    fn others_worth(
        head: usize,
        value: usize,
    ) -> impl Iterator<Item = impl IntoIterator<Item = usize>> {
        let decoded = (0..usize::BITS.ilog2()).fold(value, |code, step| code ^ code >> (1 << step));
        let before = (head - 1) ^ decoded;
        (before < head).then(|| before + 1..head).into_iter()
    }
}
