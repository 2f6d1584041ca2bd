//! Commas that do not plainly part the items of a list: those round an empty cell, and those that
//! may group the digits of one number.

use lastmove_search::{Error, Result, bad_input};

use crate::{fold, is_separator, quote};

const COMMAS: [char; 5] = [',', ';', '，', '；', '、'];
/// What stands between the thousands of a number: a comma, or a space that does not break.
const GROUPING: [char; 5] = [',', '，', '\u{a0}', '\u{2009}', '\u{202f}'];

/// Refuses `3,,3` and `,3`, whose empty cell could be a 0 or nothing. Commas after the last item are
/// fine, since a spreadsheet pads a short row with them.
pub fn refuse_empty_cells(words: &[&str]) -> Result<()> {
    if !words.iter().any(|word| word.contains(COMMAS)) {
        return Ok(());
    }
    let (mut is_filled, mut has_hole) = (false, false);
    for letter in words.iter().flat_map(|word| word.chars()) {
        if COMMAS.contains(&letter) {
            has_hole |= !std::mem::take(&mut is_filled);
        } else if ")]}）】".contains(letter) {
            (is_filled, has_hole) = (true, false);
        } else if !is_separator(letter) && !"'‘’".contains(letter) {
            if has_hole {
                return Err(empty_cell(&words.join(" ")));
            }
            is_filled = true;
        }
    }
    Ok(())
}

/// The error for a list with an empty cell.
pub fn empty_cell(list: &str) -> Error {
    bad_input(format!(
        "{} has an empty cell; fill it, with 0 for an empty pile, or take it out",
        quote(list)
    ))
}

/// Refuses `12,345` where one number is as likely as several. In brackets it is a list.
pub fn refuse_grouped_digits(words: &[&str]) -> Result<()> {
    if !words.iter().any(|word| word.contains(GROUPING))
        || words.iter().any(|word| word.contains(['[', '(', '{', '【', '（']))
    {
        return Ok(());
    }
    let parts_cells = |letter: char| is_separator(letter) && !GROUPING.contains(&letter);
    for cell in words.iter().flat_map(|word| word.split(parts_cells)).map(fold) {
        let cell = cell.trim_matches(|letter| GROUPING.contains(&letter) || letter == '\'');
        let groups = Vec::from_iter(cell.split(GROUPING));
        if are_one_number(&groups) {
            return Err(bad_input(format!(
                "found {}, which could be one number or several; write {} or {}",
                quote(&groups.join(",")),
                quote(&groups.join("_")),
                quote(&groups.join(" "))
            )));
        }
    }
    Ok(())
}

/// Whether digits are grouped as in `1,234,567`, India's `12,34,567` or China's `1,2345,6789`.
fn are_one_number(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return false };
    let first = first.strip_prefix(['+', '-']).unwrap_or(first);
    let is_digits = |group: &&str| group.bytes().all(|byte| byte.is_ascii_digit());
    let has_widths = |inner: usize, end: usize| {
        (1..=inner).contains(&first.len())
            && middle.iter().all(|group| group.len() == inner)
            && last.len() == end
    };
    [first, *last].iter().chain(middle).all(is_digits)
        && !first.starts_with('0')
        && (has_widths(3, 3) || has_widths(2, 3) || !middle.is_empty() && has_widths(4, 4))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        text.split(' ').collect()
    }

    #[test]
    fn only_a_cell_before_an_item_is_empty() {
        for text in ["3,,3", "3, ,3", ",3", "[,3]", "3;;3", "3，，3", "3,\"\",3", "['3', '', '3']"]
        {
            assert!(refuse_empty_cells(&words(text)).is_err(), "{text}");
        }
        for text in ["3,3", "3 , 3", "3,3,,", "(3,)", "[[1,2,],[3,4]]", ",,", "[1], [2]"] {
            assert!(refuse_empty_cells(&words(text)).is_ok(), "{text}");
        }
    }

    #[test]
    fn grouped_digits_are_told_from_lists() {
        for text in [
            "12,345",
            "1,234,567",
            "7 -1,234,",
            "\"1,234\",\"5\"",
            "5;1,234",
            "１２，３４５",
            "12\u{202f}345",
            "12,34,567",
            "1,2345,6789",
        ] {
            assert!(refuse_grouped_digits(&words(text)).is_err(), "{text}");
        }
        for text in ["12, 345", "[12,345]", "12,34", "1234,567", "5,1000", "0,100", "1,234,5"] {
            assert!(refuse_grouped_digits(&words(text)).is_ok(), "{text}");
        }
    }
}
