//! A proof as a program for MONA.

use lastmove_proof::Certificate;
use lastmove_search::{Budget, Result};

/// The program.
pub fn program(_: &Certificate, _game: &str, _: &Budget) -> Result<String> {
    Err(lastmove_search::bad_input("certificates cannot be written yet"))
}
