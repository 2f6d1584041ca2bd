//! Treblecross, the octal game 0.007.

use crate::Entry;
use crate::take_and_break::{HEAP_ENTRY, octal};

pub(crate) const ENTRY: Entry = Entry {
    usage: "treblecross",
    chinese: &["三连叉游戏"],
    summary: "Take three neighbouring counters from a row",
    rules: "A move takes three counters that stand side by side. That may split the row in two. \
            Whoever cannot move loses. It is octal:0.007. The name comes from the game in which \
            both players put crosses on a strip, and the first to make three in a row wins: an \
            empty strip of n cells, from 3 up, plays like a row of n + 2 counters.",
    position: "The number of counters in the row. Several numbers are played as their sum.",
    theorem: "None: whether the Grundy values have a period is an open problem. They are computed \
              row by row.",
    example: "treblecross 1000",
    tested_as: &["treblecross"],
    is_searched: true,
    named_octal: Some(("Treblecross", "0.007")),
    build: |_, _| octal("treblecross", "0.007"),
    ..HEAP_ENTRY
};
