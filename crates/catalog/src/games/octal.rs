//! Octal games: a code says how much a move may take, and how many piles it may leave.

use crate::Entry;
use crate::take_and_break::{HEAP_ENTRY, octal};

pub(crate) const ENTRY: Entry = Entry {
    usage: "octal:CODE",
    chinese: &["八进制游戏"],
    summary: "Take from a pile and perhaps split it, as a code such as 0.77 says",
    rules: "The digit k places after the point of CODE says when a move may take k from a pile. It \
            is the sum of 1 if that may leave nothing, 2 if it may leave one pile, and 4 if it may \
            leave two. A 4 before the point lets a move split a pile and take nothing. Whoever \
            cannot move loses.",
    theorem: "The periodicity theorem of Guy and Smith: if a move takes at most t, and the Grundy \
              values have period p from pile s until pile 2s + 2p + t, then they keep it for ever, \
              since the larger part of any later split lies in the periodic stretch. lastmove \
              computes values until that happens, and then answers at any size. It is not known \
              whether it happens for every code.",
    example: "octal:0.156 10^18",
    tested_as: &["octal:0.131", "octal:4.3", "octal:4.0", "octal:0.16", "octal:0.524"],
    in_python: |code, _| Ok(format!("\"{code}\"")),
    build: |code, _| {
        let zero = if code.starts_with('.') { "0" } else { "" };
        octal(format!("octal:{zero}{code}"), code)
    },
    ..HEAP_ENTRY
};
