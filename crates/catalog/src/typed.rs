//! Reads the numbers that a person typed in a move or as a parameter.

use lastmove_notation::{expected, read_natural, tokens};
use lastmove_search::explain::{brief, plural};
use lastmove_search::{Budget, Result, bad_input};
use lastmove_theory::UBig;

/// Reads the numbers in `text` into `N` fields. A number that follows one of a field's `labels` goes
/// to that field, and any other to the first empty field. `fillers` are skipped.
pub fn read_fields<const N: usize>(
    text: &str,
    labels: [&[&str]; N],
    fillers: &[&str],
) -> Result<[Option<UBig>; N]> {
    let (mut fields, mut labelled) = ([const { None }; N], None);
    for token in tokens(text) {
        let word = &*token?;
        if let Some(field) = labels.iter().position(|labels| labels.contains(&word)) {
            labelled = Some(field);
        } else if !fillers.contains(&word) {
            let number = read_natural(word, "a part of the move", &Budget::default())?;
            let field = labelled.take().filter(|&field| fields[field].is_none());
            let field = field.or_else(|| fields.iter().position(Option::is_none));
            fields[field.ok_or_else(|| expected("the end of the move", word))?] = Some(number);
        }
    }
    Ok(fields)
}

/// Every number in `text`, whose other words must be `fillers`.
pub fn read_numbers(text: &str, what: &str, fillers: &[&str]) -> Result<Vec<UBig>> {
    let words = tokens(text).filter(|word| !word.as_ref().is_ok_and(|it| fillers.contains(&&**it)));
    words.map(|word| read_natural(&word?, what, &Budget::default())).collect()
}

/// The index of the `noun` that people call `number`, among `count` that are numbered from 1.
pub fn index_of(number: &UBig, count: usize, noun: &str) -> Result<usize> {
    let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
    index.filter(|&index| index < count).ok_or_else(|| {
        let (number, count) = (brief(number), plural(count, noun));
        bad_input(format!("there is no {noun} {number}: this game has {count}, from 1"))
    })
}

/// Reads a game's parameter, which is at least 1. `letter` names it, and `what` describes it.
pub fn read_positive(text: &str, letter: &str, what: &str, budget: &Budget) -> Result<UBig> {
    let number = read_natural(text, what, budget)?;
    if number.is_zero() {
        return Err(bad_input(format!("expected {letter} of at least 1, found `0`")));
    }
    Ok(number)
}
