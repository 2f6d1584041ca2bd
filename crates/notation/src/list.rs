use std::borrow::Cow;
use std::fmt::Display;

use lastmove_search::{Budget, MeteredVec, Result};
use lastmove_theory::{BitTest, IBig, UBig, heap_bytes};

use crate::text::{are_thousands, one_number_or_two};
use crate::{fold, read_integer, read_natural, refuse_empty_cells, refuse_grouped_digits, tokens};

/// The word for a position with nothing in it.
pub const EMPTY: &str = "empty";

/// Reads a list of numbers from 0 up, however its words divide it. `what` names one: `a pile`.
pub fn read_naturals(words: &[&str], what: &str, budget: &Budget) -> Result<Vec<UBig>> {
    read_list(words, budget, |token| read_natural(token, what, budget), heap_bytes)
}

/// Reads the piles of a game of one pile, where several are a sum and `12,345` may well be one.
pub fn read_piles(words: &[&str], what: &str, budget: &Budget) -> Result<Vec<UBig>> {
    let piles = read_naturals(words, what, budget)?;
    refuse_grouped_digits(words).and(Ok(piles))
}

/// The [tokens] of a list, however its words divide it.
pub fn read_tokens<'a>(words: &[&'a str]) -> Result<Vec<Cow<'a, str>>> {
    refuse_empty_cells(words)?;
    words.iter().flat_map(|word| tokens(word)).collect()
}

/// Reads a list of numbers that may be negative.
pub fn read_integers(words: &[&str], what: &str, budget: &Budget) -> Result<Vec<IBig>> {
    read_list(words, budget, |token| read_integer(token, what, budget), |it| it.bit_len() / 7)
}

fn read_list<'a, T>(
    words: &[&'a str],
    budget: &Budget,
    read: impl Fn(&str) -> Result<T>,
    heap_bytes: impl Fn(&T) -> usize,
) -> Result<Vec<T>> {
    let (mut numbers, mut is_checked) = (MeteredVec::new(budget), false);
    if !matches!(words, [word] if fold(word.trim()) == EMPTY) {
        let mut before = Cow::from("");
        let mut take = |token: Cow<'a, str>| {
            budget.poll()?;
            // No count follows to give `1 000 000` away. A list padded with zeros is still a list.
            if token == "000" && !before.starts_with('0') && are_thousands(&before, &token) {
                return Err(one_number_or_two(&before, ' ', &token));
            }
            let number = read(&token)?;
            before = token;
            let bytes = heap_bytes(&number);
            numbers.push_holding(number, bytes)
        };
        for &word in words {
            // Most words are plain digits, and splitting them would cost more than reading them.
            let is_plain = word.bytes().fold(!word.is_empty(), |all, it| all & it.is_ascii_digit());
            if !is_plain && !std::mem::replace(&mut is_checked, true) {
                refuse_empty_cells(words)?;
            }
            match is_plain {
                true => take(word.into())?,
                false => tokens(word).try_for_each(|token| take(token?))?,
            }
        }
    }
    Ok(numbers.into_vec())
}

/// The words `head`, then a word for each item or else [`EMPTY`].
pub fn write_list(head: &[&str], items: &[impl Display]) -> Vec<String> {
    let head = head.iter().copied().chain(items.is_empty().then_some(EMPTY));
    head.map(str::to_owned).chain(items.iter().map(ToString::to_string)).collect()
}
