//! One module for each command. Only `judge` knows a game by name.

pub mod batch;
pub mod games;
pub mod judge;
pub mod play;
pub mod solve;
pub mod table;

use lastmove_catalog::split_words;

/// The words of a position, whether or not the shell kept some of them together.
fn words<'a>(game: Option<&'a str>, position: &'a [String]) -> Vec<&'a str> {
    let arguments = game.into_iter().chain(position.iter().map(String::as_str));
    // An empty argument is a position with nothing in it, where no argument is a mistake.
    arguments
        .flat_map(|word| if word.is_empty() { vec![word] } else { split_words(word) })
        .collect()
}
