//! One module for each command. Only `judge` knows a game by name.

pub mod batch;
pub mod check;
pub mod count;
pub mod games;
pub mod judge;
pub mod law;
pub mod play;
pub mod solve;
pub mod table;
pub mod value;

use lastmove_search::{Budget, Position, Result};

use crate::options::Solving;
use crate::shelf::words;

/// The one position that a command's arguments give.
fn position(
    game: Option<&str>,
    rest: &[String],
    solving: &Solving,
    budget: &Budget,
) -> Result<Position> {
    let mut shelf = solving.shelf()?;
    let position = shelf.position(&words(game, rest), solving.turn(), budget)?;
    shelf.check_flags()?;
    Ok(position)
}
