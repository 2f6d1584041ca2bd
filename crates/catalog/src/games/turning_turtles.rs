//! Turning Turtles: turn a head, and perhaps one coin to its left.

use crate::adapters::{COIN_ENTRY, CoinGame, CoinRow};
use crate::prelude::*;

pub(crate) const ENTRY: Entry = Entry {
    usage: "turning-turtles",
    chinese: &["翻海龟游戏"],
    summary: "Turn a head to a tail, and perhaps any one coin to its left",
    rules: "Coins lie in a row. A move turns a head to a tail, and may also turn any one coin to its \
            left. Whoever turns the last head wins.",
    theorem: "It is Nim with a pile of n for a head at place n: the other coin turned is the size \
              that the pile is cut to, and two equal piles cancel. The Grundy value is the xor of \
              the heads' places. Misère play goes by search.",
    example: "turning-turtles THHTH",
    tested_as: &["turning-turtles"],
    python: Some(include_str!("turning_turtles.py")),
    build: |_, _| Ok(erase(CoinRow(TurningTurtles))),
    ..COIN_ENTRY
};

struct TurningTurtles;

impl CoinGame for TurningTurtles {
    const NAME: &str = ENTRY.usage;
    const RULE: &str = "one or two coins";
    const WORTH: &str = "its place";
    const REASON: &str = "it can move to any earlier place or go, as a pile of Nim shrinks";

    fn others(head: usize) -> impl Iterator<Item = impl IntoIterator<Item = usize>> {
        (1..head).rev().map(Some).chain([None])
    }

    fn allows(_: usize, others: &[usize]) -> bool {
        others.len() <= 1
    }

    fn value(head: usize) -> usize {
        head
    }

    fn others_worth(
        head: usize,
        value: usize,
    ) -> impl Iterator<Item = impl IntoIterator<Item = usize>> {
        (value < head).then_some((value > 0).then_some(value)).into_iter()
    }
}
