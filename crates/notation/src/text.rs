//! From text as it was typed or pasted to plain tokens, and back into messages.

use std::borrow::Cow;

use lastmove_search::explain::brief;
use lastmove_search::{Error, Result, bad_input};

/// Lower case, with full-width forms as ASCII and without the characters that cannot be seen.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return text.into();
    }
    text.chars().filter_map(fold_char).collect()
}

fn fold_char(c: char) -> Option<char> {
    let plain = match narrow(c)? {
        '−' | '–' => '-',
        '‘' | '’' => '\'',
        '×' => '*',
        other => other,
    };
    Some(plain.to_ascii_lowercase())
}

/// A full-width form as ASCII, and nothing for a character that cannot be seen.
pub(crate) fn narrow(c: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => {
            None
        }
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        other => Some(other),
    }
}

/// Whether a character only stands between tokens: space, a comma, a bracket and the like.
pub fn is_separator(c: char) -> bool {
    // Ctrl-Z ends a text file for some Windows programs.
    let separates = |c: char| ",;()[]{}\"“”、【】「」\u{1a}".contains(c);
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || fold_char(c).is_some_and(separates))
}

/// The tokens of a text, [folded](fold).
pub fn tokens(text: &str) -> impl Iterator<Item = Result<Cow<'_, str>>> {
    let mut grouping_after: Option<&str> = None;
    text.split_inclusive(is_separator).filter_map(move |piece| {
        let bare = piece.strip_suffix(is_separator).unwrap_or(piece);
        let may_group = piece.ends_with([',', '，', '\u{a0}', '\u{2009}', '\u{202f}']);
        let before = std::mem::replace(&mut grouping_after, may_group.then_some(bare));
        let token = match fold(bare) {
            Cow::Borrowed(token) => Cow::Borrowed(token.trim_matches('\'')),
            Cow::Owned(token) => Cow::Owned(token.trim_matches('\'').to_owned()),
        };
        match before {
            Some(before) if are_thousands(&fold(before), &token) => {
                Some(Err(one_number_or_two(&fold(before), ',', &token)))
            }
            _ => (!token.is_empty()).then_some(Ok(token)),
        }
    })
}

/// Nobody writes a pile as `000` or `024` in a list, so `1,000` and `1,024` are not two piles.
pub(crate) fn are_thousands(before: &str, group: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&before.len())
        && digits(before)
        && group.len() == 3
        && group.starts_with('0')
        && digits(group)
}

pub(crate) fn one_number_or_two(before: &str, gap: char, group: &str) -> Error {
    let pile = group.parse::<u16>().unwrap_or_default();
    bad_input(format!(
        "found `{before}{gap}{group}`, which could be one number or two; write `{before}_{group}` \
         or `{before} {pile}`"
    ))
}

/// A user's text for use in a message: short, in quotes, and unable to steer a terminal.
pub fn quote(text: &str) -> String {
    let visible = |c: char| match c {
        '\'' | '"' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    format!("`{}`", brief(&text).chars().map(visible).collect::<String>())
}

/// The error for a token that is not what was expected.
pub fn expected(what: &str, found: &str) -> Error {
    bad_input(format!("expected {what}, found {}", quote(found)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Result<Vec<Cow<'_, str>>> {
        tokens(text).collect()
    }

    #[test]
    fn pasted_lists_give_the_same_tokens() {
        for text in [
            "3 6 19",
            "[3, 6, 19]",
            "(3;6;19,)",
            "３，６、１９",
            "【3，6，19】",
            "\u{feff}3\t6\u{a0}19\r\n",
            "['3', \"6\", ‘19’]",
            "3 6 1\u{200b}9\u{1a}",
        ] {
            assert_eq!(split(text).unwrap(), ["3", "6", "19"], "{text}");
        }
    }

    #[test]
    fn thousands_are_not_read_as_piles() {
        for text in ["1,000", "5 1,048,576", "１，０００", "10\u{202f}000"] {
            assert!(split(text).unwrap_err().to_string().contains("one number or two"), "{text}");
        }
        assert_eq!(split("100,200, 007").unwrap(), ["100", "200", "007"]);
    }

    #[test]
    fn quoted_text_is_short_and_harmless() {
        assert_eq!(quote("a\u{1b}[2J\0"), "`a\\u{1b}[2J\\0`");
        assert!(quote(&"x".repeat(1000)).len() < 40);
    }
}
