//! The lines of an edge list, and the fields of a line.

use std::borrow::Cow;

use lastmove_search::{Result, bad_input};

use crate::text::narrow;
use crate::{expected, quote};

/// A line with something on it.
#[derive(Clone, Default)]
pub struct Row<'a> {
    pub number: usize,
    pub line: &'a str,
    /// Only between commas or semicolons can one be empty.
    pub fields: Vec<Cow<'a, str>>,
    /// What stands between the fields: a space, a tab, a comma, a semicolon or `>` for an arrow.
    pub gap: char,
    /// A field without quotes has a space in it.
    pub has_bare_space: bool,
}

impl Row<'_> {
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.fields.iter().map(|field| &**field).enumerate().filter(|(_, field)| !field.is_empty())
    }

    /// ``line 3, `a b` ``, to begin a message.
    pub fn named(&self) -> String {
        format!("line {}, {}", self.number, quote(self.line.trim()))
    }
}

#[derive(Clone)]
pub struct Rows<'a> {
    rest: &'a str,
    number: usize,
    /// The gap of the last row, which is the likeliest in a row that has several signs.
    gap: char,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0, gap: ' ' }
    }

    /// Reads the next row into `row`, and says whether there was one.
    pub fn advance(&mut self, row: &mut Row<'a>) -> Result<bool> {
        while !self.rest.is_empty() {
            let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
            let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.number += 1;
            (row.number, row.line, row.has_bare_space) = (self.number, line, false);
            if !split_plain(row) {
                split(row, self.gap)
                    .map_err(|why| bad_input(format!("line {}: {why}", self.number)))?;
            }
            if row.filled().next().is_some() {
                self.gap = row.gap;
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn next_row(&mut self) -> Result<Option<Row<'a>>> {
        let mut row = Row::default();
        Ok(self.advance(&mut row)?.then_some(row))
    }
}

/// The usual line, in one pass: simple words, perhaps in quotes, with the same sign between them.
fn split_plain(row: &mut Row<'_>) -> bool {
    let (mut rest, mut gap) = (row.line.trim_ascii_end(), None);
    row.fields.clear();
    loop {
        let quotes = usize::from(rest.starts_with('"'));
        let mut before = b' ';
        let length = rest.bytes().skip(quotes).take_while(|&byte| {
            let is_hyphen =
                std::mem::replace(&mut before, byte).is_ascii_alphanumeric() && byte == b'-';
            byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.' || is_hyphen
        });
        let end = quotes + length.count();
        if end == quotes || quotes == 1 && !rest[end..].starts_with('"') {
            return false;
        }
        row.fields.push(rest[quotes..end].into());
        rest = &rest[end + quotes..];
        let width = match *rest.as_bytes() {
            [] => break,
            [sign, ..] if *gap.get_or_insert(sign) != sign => return false,
            [b',' | b';', b' ', ..] => 2,
            [b' ' | b'\t' | b',' | b';', ..] => 1,
            _ => return false,
        };
        rest = &rest[width..];
    }
    // A lone word may be `a-b`.
    gap.inspect(|&gap| row.gap = gap.into()).is_some()
}

/// A letter, and whether it stands in quotes.
type Letter = (char, bool);

fn split(row: &mut Row<'_>, last_gap: char) -> Result<()> {
    row.fields.clear();
    let mut letters = letters(row.line)?;
    let is_arrow = mark_arrows(&mut letters);
    let letters = without_brackets(&letters);
    let likeliest = matches!(last_gap, ';' | ',').then_some(last_gap);
    for gap in likeliest.into_iter().chain(['\t', ';', ',', ' ']) {
        let mut fields = Vec::from_iter(letters.split(|it| *it == (gap, false)).map(trimmed));
        if gap == ' ' {
            fields = Vec::from_iter(letters.split(is_gap));
        }
        if gap.is_whitespace() {
            fields.retain(|field| !field.is_empty());
        }
        let is_spaced = |field: &&[Letter]| field.contains(&(' ', false));
        let is_numbers =
            |field: &&[Letter]| field.iter().all(|it| it.0.is_ascii_digit() || is_gap(it));
        let is_split = fields.iter().filter(|field| !field.is_empty()).count() > 1;
        // `1 2` is never one vertex.
        if gap == ' '
            || is_split && !fields.iter().take(2).any(|it| is_spaced(it) && is_numbers(it))
        {
            row.has_bare_space = fields.iter().take(2).any(is_spaced);
            row.gap = if is_arrow { '>' } else { gap };
            let text = |field: &[Letter]| String::from_iter(field.iter().map(|it| it.0)).into();
            row.fields.extend(fields.into_iter().map(text));
            break;
        }
    }
    match row.fields.iter().find(|field| field.contains(char::is_control)) {
        Some(field) => Err(expected("text", field)),
        None => Ok(()),
    }
}

fn is_gap(&(letter, is_quoted): &Letter) -> bool {
    !is_quoted && matches!(letter, ' ' | '\t' | ',' | ';')
}

fn trimmed(letters: &[Letter]) -> &[Letter] {
    let start = letters.iter().position(|it| !is_gap(it)).unwrap_or(letters.len());
    let end = letters.iter().rposition(|it| !is_gap(it)).map_or(start, |last| last + 1);
    &letters[start..end]
}

/// The line up to its comment, without its quotes.
fn letters(line: &str) -> Result<Vec<Letter>> {
    let plain = |c: char| if c != '\t' && c.is_whitespace() || c == '\u{1a}' { ' ' } else { c };
    // Some scripts spell with the two joiners.
    let kept = |c: char| if matches!(c, '\u{200c}' | '\u{200d}') { Some(c) } else { narrow(c) };
    let line = String::from_iter(line.chars().filter_map(kept).map(plain));
    let (mut letters, mut rest) = (Vec::<Letter>::new(), &*line);
    if line.trim_start().starts_with('%') || line.starts_with("sep=") || line.starts_with("```") {
        return Ok(letters);
    }
    while let Some(letter) = rest.chars().next() {
        let before = letters.last().map_or(Some(' '), |it| (!it.1).then_some(it.0));
        let follows = |signs: &str| before.is_some_and(|it| signs.contains(it));
        // A dictionary of attributes ends the lines that NetworkX writes.
        let is_attributes = rest.starts_with("{'") || rest.trim_end() == "{}";
        if follows(" \t") && (letter == '#' || rest.starts_with("//") || is_attributes) {
            break;
        }
        rest = &rest[letter.len_utf8()..];
        let closing = match letter {
            '"' | '\'' => letter,
            '“' => '”',
            _ => '\0',
        };
        // An apostrophe that is not closed belongs to a name.
        if closing == '\0' || !follows(" \t,;([>") || letter == '\'' && !rest.contains('\'') {
            letters.push((letter, false));
            continue;
        }
        loop {
            let (inside, after) =
                rest.split_once(closing).ok_or_else(|| bad_input("a quote is not closed"))?;
            letters.extend(inside.chars().map(|it| (it, true)));
            rest = after.strip_prefix(closing).unwrap_or(after);
            if rest.len() == after.len() {
                break;
            }
            letters.push((closing, true));
        }
    }
    Ok(letters)
}

/// Turns the sign in `a -> b`, `a -- b`, `a - b` or a lone `a-b` into spaces, and says whether it is an arrow.
fn mark_arrows(letters: &mut [Letter]) -> bool {
    let has =
        |letters: &[Letter], signs: &str| letters.iter().any(|it| !it.1 && signs.contains(it.0));
    let is_word = !has(trimmed(letters), " \t,;");
    let is_delimited = has(trimmed(letters), ",;");
    for sign in ["->", "→", "--", " - ", "-"] {
        let is_arrow = matches!(sign, "->" | "→");
        let is_allowed = if sign == "-" { is_word } else { !is_delimited };
        let sign = Vec::from_iter(sign.chars().map(|it| (it, false)));
        let places = letters.windows(sign.len()).enumerate().filter(|(_, it)| *it == sign);
        if let [(start, _)] = Vec::from_iter(places)[..]
            && is_allowed
        {
            let (before, after) =
                (trimmed(&letters[..start]), trimmed(&letters[start + sign.len()..]));
            // In `a--b c` the sign is part of a name.
            let is_spaced = letters[..start].last().is_some_and(is_gap)
                && letters.get(start + sign.len()).is_some_and(is_gap);
            if !before.is_empty()
                && !after.is_empty()
                && (is_word || is_spaced || is_arrow || sign.len() == 3)
            {
                letters[start..start + sign.len()].fill((' ', false));
                return is_arrow;
            }
        }
    }
    false
}

/// `[1, 2],` as a program prints it.
fn without_brackets(letters: &[Letter]) -> &[Letter] {
    let is_bracket = |it: &Letter| !it.1 && "()[]".contains(it.0);
    match trimmed(letters) {
        [('[' | '(', false), inside @ .., (']' | ')', false)] if !inside.iter().any(is_bracket) => {
            inside
        }
        _ => letters,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_split_agrees_with_the_full_one() {
        let pieces =
            ["a", "b7", "1", "1", ".", "-", " ", " ", ",", ", ", ";", "\t", "\"", "\"x\"", "é"];
        let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..50_000 {
            let line = String::from_iter(
                (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]),
            );
            let mut quick = Row { line: &line, ..Row::default() };
            let mut full = quick.clone();
            if split_plain(&mut quick) {
                split(&mut full, [' ', ',', ';'][random.usize(..3)]).unwrap();
                assert_eq!((quick.fields, quick.gap), (full.fields, full.gap), "{line:?}");
                compared += 1;
            }
        }
        assert!(compared > 500);
    }
}
