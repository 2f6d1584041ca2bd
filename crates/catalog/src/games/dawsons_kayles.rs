//! Dawson's Kayles, the octal game 0.07.

use crate::Entry;
use crate::take_and_break::{HEAP_ENTRY, octal};

pub(crate) const ENTRY: Entry = Entry {
    usage: "dawsons-kayles",
    chinese: &["道森凯尔斯游戏"],
    summary: "Knock down two neighbouring pins in a row",
    rules: "A move knocks down two pins that stand side by side. That may split the row in two. \
            Whoever cannot move loses. It is octal:0.07.",
    position: "The length of the row. Several lengths are played as their sum.",
    theorem: "The Grundy values have period 34 from 53 pins on, by the theorem of Guy and Smith. A \
              row of n + 1 pins has the value of n counters in dawsons-chess.",
    example: "dawsons-kayles 10^18",
    tested_as: &["dawsons-kayles"],
    named_octal: Some(("Dawson's Kayles", "0.07")),
    build: |_, _| octal("dawsons-kayles", "0.07"),
    ..HEAP_ENTRY
};
