//! One module for each game.

use crate::Entry;

macro_rules! catalog {
    ($($game:ident,)*) => {
        $(pub mod $game;)*

        /// Every built-in game, in the order in which they are listed.
        pub const ENTRIES: &[Entry] = &[$($game::ENTRY),*];
    };
}

catalog! {
    bash,
    nim,
    discard_nim,
    ring,
}
