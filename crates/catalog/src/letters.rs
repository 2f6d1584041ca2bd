//! Reading, writing and drawing positions that are a row of letters.

use std::fmt::Display;

use lastmove_notation::{EMPTY, expected, quote, read_tokens};

use crate::prelude::*;

/// Refuses a row with a character for which `is_letter` is false. `what` describes a valid row.
pub fn check(row: &str, is_letter: impl Fn(char) -> bool, what: impl Display) -> Result<()> {
    let Some((index, stray)) = row.chars().enumerate().find(|&(_, c)| !is_letter(c)) else {
        return Ok(());
    };
    let (stray, place, row) = (quote(&stray.to_string()), index + 1, quote(row));
    Err(bad_input(format!("expected {what}, found {stray} at place {place} of {row}")))
}

/// Reads one row: a string, `empty`, or a list of single letters. Several longer strings could be
/// one row or a sum, so they are refused as not being `what` was expected.
pub fn read_one_row(words: &[&str], what: &str) -> Result<String> {
    let tokens = read_tokens(words)?;
    match &tokens[..] {
        [word] if word == EMPTY => Ok(String::new()),
        [_, next, ..] if tokens.iter().any(|token| token.chars().count() > 1) => {
            Err(expected(what, next))
        }
        _ => Ok(tokens.concat()),
    }
}

/// The word for a row of ASCII letters.
pub fn word(row: &[u8]) -> String {
    if row.is_empty() { EMPTY.into() } else { String::from_utf8_lossy(row).into_owned() }
}

/// The coordinates of a row of ASCII letters.
pub fn values(row: &[u8]) -> Vec<Value> {
    vec![Value::Text(String::from_utf8_lossy(row).into_owned())]
}

/// Draws ASCII letters under their numbers, which count from `first`. `labels` head the two lines.
pub fn numbered(labels: [&str; 2], first: usize, letters: &[u8]) -> Block {
    let [mut head, mut row] = labels.map(|label| vec![label.to_owned()]);
    head.extend((first..first + letters.len()).map(|number| number.to_string()));
    row.extend(letters.iter().map(|&letter| char::from(letter).to_string()));
    Block::Table { head, rows: vec![row], omitted: 0 }
}
