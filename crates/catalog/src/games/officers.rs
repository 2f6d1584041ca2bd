//! Officers, the octal game 0.6.

use crate::Entry;
use crate::take_and_break::{HEAP_ENTRY, octal};

pub(crate) const ENTRY: Entry = Entry {
    usage: "officers",
    chinese: &["军官游戏"],
    summary: "Take one from a pile, and leave the rest in one pile or two",
    rules: "A move takes one counter from a pile, and leaves the rest in one pile or in two. So a \
            pile of one has no move. Whoever cannot move loses. It is octal:0.6.",
    theorem: "None: whether the Grundy values have a period is an open problem. They are computed \
              pile by pile, which reaches millions.",
    example: "officers 1000",
    tested_as: &["officers"],
    is_searched: true,
    named_octal: Some(("Officers", "0.6")),
    build: |_, _| octal("officers", "0.6"),
    ..HEAP_ENTRY
};
