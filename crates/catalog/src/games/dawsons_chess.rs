//! Dawson's chess, the octal game 0.137.

use crate::Entry;
use crate::take_and_break::{HEAP_ENTRY, octal};

pub(crate) const ENTRY: Entry = Entry {
    usage: "dawsons-chess",
    chinese: &["道森棋"],
    summary: "Take a counter from a row, and its neighbours with it",
    rules: "A move takes a counter from a row, together with each neighbour that it has. Whoever \
            cannot move loses. It is octal:0.137, and plays like two rows of pawns with one rank \
            between them and forced captures. Dawson posed it in misère play.",
    position: "The length of the row. Several lengths are played as their sum.",
    theorem: "The Grundy values have period 34 from 52 counters on, by the theorem of Guy and Smith.",
    example: "dawsons-chess 10^18",
    tested_as: &["dawsons-chess"],
    named_octal: Some(("Dawson's chess", "0.137")),
    build: |_, _| octal("dawsons-chess", "0.137"),
    ..HEAP_ENTRY
};
