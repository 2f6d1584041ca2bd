//! Kayles, the octal game 0.77.

use crate::Entry;
use crate::take_and_break::{HEAP_ENTRY, octal};

pub(crate) const ENTRY: Entry = Entry {
    usage: "kayles",
    chinese: &["凯尔斯游戏"],
    summary: "Knock down one pin, or two neighbours, in a row",
    rules: "A move knocks down one pin, or two that stand side by side. That may split the row in \
            two. Whoever knocks down the last pin wins. It is octal:0.77.",
    position: "The length of the row. Several lengths are played as their sum.",
    theorem: "The Grundy values have period 12 from 71 pins on, by the theorem of Guy and Smith. \
              The mover wins any one row that has a pin: split it into equal halves, and mirror.",
    example: "kayles 10^18",
    tested_as: &["kayles"],
    named_octal: Some(("Kayles", "0.77")),
    build: |_, _| octal("kayles", "0.77"),
    ..HEAP_ENTRY
};
