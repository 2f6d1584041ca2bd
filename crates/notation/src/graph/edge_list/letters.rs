//! The letters of a line: which are quoted, and where its comment begins.

use lastmove_search::{Result, bad_input};

use crate::text::narrow;

/// A letter, and whether it stands in quotes.
pub type Letter = (char, bool);

/// What may part the cells of a table, the likeliest first.
pub const DELIMITERS: [char; 3] = ['\t', ';', ','];
const LONGEST_TUPLE: usize = 200;

/// A line without its quotes and its comment.
#[derive(Default)]
pub struct Letters {
    pub all: Vec<Letter>,
    /// The dictionary that ends a line of NetworkX.
    pub attributes: Option<String>,
    /// A `#` in a cell could begin a comment, and could be part of the name.
    pub has_doubtful_hash: bool,
}

pub fn is_gap(&(letter, is_quoted): &Letter) -> bool {
    !is_quoted && matches!(letter, ' ' | '\t' | ',' | ';')
}

pub fn trimmed(letters: &[Letter]) -> &[Letter] {
    let start = letters.iter().position(|it| !is_gap(it)).unwrap_or(letters.len());
    let end = letters.iter().rposition(|it| !is_gap(it)).map_or(start, |last| last + 1);
    &letters[start..end]
}

/// A line with plain spaces and narrow letters, and without what cannot be seen.
pub fn cleaned(line: &str) -> String {
    let plain = |c: char| if c != '\t' && c.is_whitespace() || c == '\u{1a}' { ' ' } else { c };
    // Some scripts spell with the two joiners.
    let kept = |c: char| if matches!(c, '\u{200c}' | '\u{200d}') { Some(c) } else { narrow(c) };
    line.chars().filter_map(kept).map(plain).collect()
}

impl Letters {
    /// Reads a [cleaned] line. `gap` is what has parted the fields of the file so far.
    pub fn read(line: &str, gap: char) -> Result<Self> {
        let (mut letters, mut rest) = (Self::default(), line);
        let mut delimiter = Some(gap).filter(|&it| DELIMITERS.contains(&it) && line.contains(it));
        while let Some(letter) = rest.chars().next() {
            let before = letters.all.last().map_or(Some(' '), |it| (!it.1).then_some(it.0));
            let follows = |signs: &str| before.is_some_and(|it| signs.contains(it));
            if follows(" \t") && letters.begins_comment(rest, delimiter) {
                break;
            }
            let is_dictionary = ["{'", "{\"", "{}"].iter().any(|it| rest.starts_with(it));
            if is_dictionary && follows(" \t,;") && letters.attributes.is_none() {
                let end = rest.rfind('}').ok_or_else(|| bad_input("a `{` is not closed"))?;
                (letters.attributes, rest) = (Some(rest[..=end].into()), &rest[end + 1..]);
            } else if follows(" \t,;([>-")
                && let Some(tuple) = letters.tuple(rest)
            {
                letters.all.extend(tuple.chars().map(|it| (it, true)));
                rest = &rest[tuple.len()..];
            } else {
                rest = &rest[letter.len_utf8()..];
                match closing_quote(letter, rest).filter(|_| follows(" \t,;([>-→←")) {
                    Some(closing) => rest = letters.read_quoted(rest, closing)?,
                    None => letters.all.push((letter, false)),
                }
                delimiter = delimiter.or(DELIMITERS.contains(&letter).then_some(letter));
            }
        }
        Ok(letters)
    }

    /// Whether `rest`, which follows a space, is a comment. In a table, `#1` and `Room #1` are names.
    fn begins_comment(&mut self, rest: &str, delimiter: Option<char>) -> bool {
        let (Some(after), Some(delimiter)) = (rest.strip_prefix('#'), delimiter) else {
            return rest.starts_with('#') || rest.starts_with("//");
        };
        let is_spaced = after.chars().next().is_none_or(|it| it == ' ');
        let mut cells = self.all.rsplit(|it| *it == (delimiter, false)).map(trimmed);
        match cells.next().unwrap_or_default() {
            [] => is_spaced && cells.nth(1).is_some(),
            [.., (')' | ']', false) | (_, true)] => true,
            cell if is_spaced || cell.iter().all(|it| it.0.is_ascii_digit()) => true,
            _ => {
                self.has_doubtful_hash |= !after.starts_with(|it: char| it.is_ascii_digit());
                false
            }
        }
    }

    /// The name `(0, 1)` that `rest` begins with, unless those brackets hold the whole line.
    fn tuple<'a>(&self, rest: &'a str) -> Option<&'a str> {
        rest.strip_prefix('(')?;
        let mut depth = 0;
        let end = rest.bytes().take(LONGEST_TUPLE).position(|byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        })?;
        let (tuple, after) = rest.split_at(end + 1);
        let after = after.trim_start_matches([' ', '\t', ',', ';']);
        let ends_line = after.is_empty() || after.starts_with('#') || after.starts_with("//");
        (tuple.contains(',') && !(ends_line && self.all.iter().all(is_gap))).then_some(tuple)
    }

    /// Gives what follows the closing quote. A quote is doubled to stand for itself.
    fn read_quoted<'a>(&mut self, mut rest: &'a str, closing: char) -> Result<&'a str> {
        loop {
            let (inside, after) =
                rest.split_once(closing).ok_or_else(|| bad_input("a quote is not closed"))?;
            self.all.extend(inside.chars().map(|it| (it, true)));
            let Some(more) = after.strip_prefix(closing) else { return Ok(after) };
            self.all.push((closing, true));
            rest = more;
        }
    }
}

fn closing_quote(letter: char, rest: &str) -> Option<char> {
    match letter {
        '"' => Some('"'),
        '“' => Some('”'),
        // An apostrophe that is not closed belongs to a name.
        '\'' if rest.contains('\'') => Some('\''),
        _ => None,
    }
}
