//! Mock Turtles: turn a head, and up to two coins to its left.

use crate::adapters::{COIN_ENTRY, CoinGame, CoinRow};
use crate::prelude::*;

pub(crate) const ENTRY: Entry = Entry {
    usage: "mock-turtles",
    chinese: &["假海龟游戏"],
    summary: "Turn a head to a tail, and up to two coins to its left",
    rules: "Coins lie in a row. A move turns a head to a tail, and may also turn any one or two \
            coins to its left. Whoever turns the last head wins.",
    theorem: "A head at place n is worth the nth odious number: 1, 2, 4, 7, 8, 11 and so on, which \
              have an odd number of 1s in binary. One earlier coin reaches each smaller odious \
              number, and two or none each smaller number that is not. The Grundy value is the xor \
              over the heads. Misère play goes by search.",
    example: "mock-turtles HTTHH",
    tested_as: &["mock-turtles"],
    python: Some(include_str!("mock_turtles.py")),
    build: |_, _| Ok(erase(CoinRow(MockTurtles))),
    ..COIN_ENTRY
};

struct MockTurtles;

/// The coins at these places, where 0 stands for none.
fn coins(places: [usize; 2]) -> impl Iterator<Item = usize> {
    places.into_iter().filter(|&place| place > 0)
}

impl CoinGame for MockTurtles {
    const NAME: &str = ENTRY.usage;
    const RULE: &str = "one, two or three coins";
    const WORTH: &str = "1, 2, 4, 7, 8, 11... by its place";
    const REASON: &str = "these numbers have an odd count of 1s in binary, and every other number is \
                          0 or the xor of two of them";

    fn others(head: usize) -> impl Iterator<Item = impl IntoIterator<Item = usize>> {
        let pairs = (0..head).flat_map(|last| (0..last.max(1)).map(move |first| [first, last]));
        pairs.map(coins)
    }

    fn allows(_: usize, others: &[usize]) -> bool {
        others.len() <= 2
    }

    fn value(head: usize) -> usize {
        2 * (head - 1) + usize::from((head - 1).count_ones().is_multiple_of(2))
    }

    /// A value is twice the coin's index, plus a last bit that makes the number of 1s odd.
    fn others_worth(
        head: usize,
        value: usize,
    ) -> impl Iterator<Item = impl IntoIterator<Item = usize>> {
        let (index, is_odious) = (value / 2, value.count_ones() % 2 == 1);
        let place = if is_odious { index + 1 } else { 0 };
        let alone = ((is_odious || value == 0) && place < head).then_some([0, place]);
        // Of two indices with this xor, the later has its top bit.
        let top = index.checked_ilog2().filter(|_| !is_odious).map(|bit| 1usize << bit);
        let later = std::iter::successors(top, move |later| Some((later + 1) | top?));
        let pairs = later.take_while(move |later| later + 1 < head);
        alone.into_iter().chain(pairs.map(move |later| [(later ^ index) + 1, later + 1])).map(coins)
    }
}
