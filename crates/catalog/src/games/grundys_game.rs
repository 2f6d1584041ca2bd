//! Grundy's game: split a pile into two of different sizes.

use lastmove_heaps::Rules;

use crate::Entry;
use crate::take_and_break::{HEAP_ENTRY, game};

pub(crate) const ENTRY: Entry = Entry {
    usage: "grundys-game",
    chinese: &["分堆游戏"],
    summary: "Split a pile into two of different sizes",
    rules: "A move splits a pile into two piles of different sizes, so piles of one and two have no \
            move. Whoever cannot move loses.",
    theorem: "None: whether the Grundy values have a period is an open problem, and the theorem of \
              Guy and Smith could not prove one, since it needs every split to be allowed. They are \
              computed pile by pile, which reaches millions.",
    example: "grundys-game 1000",
    tested_as: &["grundys-game"],
    is_searched: true,
    python: Some(include_str!("grundys_game.py")),
    build: |_, _| game("grundys-game", Rules::grundys_game()),
    ..HEAP_ENTRY
};
