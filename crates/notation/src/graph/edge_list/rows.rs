//! The lines of an edge list, and the fields of a line.

use std::borrow::Cow;

use lastmove_search::{Context, Result};

use super::letters::{DELIMITERS, Letter, Letters, cleaned, is_gap, trimmed};
use super::links::{self, Link};
use crate::expected;
use crate::graph::lines::{Lines, name_line};

/// A line with something on it.
#[derive(Clone, Default)]
pub struct Row<'a> {
    pub number: usize,
    pub line: &'a str,
    /// Only between commas or semicolons can one be empty. After `<-` the first two have changed places.
    pub fields: Vec<Cow<'a, str>>,
    /// What stands between the fields: a space, a tab, a comma or a semicolon.
    pub gap: char,
    pub link: Option<Link>,
    /// The dictionary that ends a line of NetworkX.
    pub attributes: Option<Cow<'a, str>>,
    /// A field without quotes has a space in it.
    pub has_bare_space: bool,
    /// Its fields are simple words.
    pub is_plain: bool,
    /// Why it cannot be an edge, whatever its fields are.
    pub flaw: Option<&'static str>,
    /// A bit for each field that stands in quotes.
    quoted: u64,
}

impl Row<'_> {
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.fields.iter().map(|field| &**field).enumerate().filter(|(_, field)| !field.is_empty())
    }

    /// The field at `index`, which is empty past the last.
    pub fn field(&self, index: usize) -> &str {
        self.fields.get(index).map_or("", |field| field)
    }

    pub fn is_quoted(&self, index: usize) -> bool {
        self.quoted.unbounded_shr(index as u32) & 1 == 1
    }

    /// Whether it is a row of a table, whose cells may hold spaces.
    pub fn is_delimited(&self) -> bool {
        self.gap != ' '
    }

    /// Whether it has two simple words that begin with digits, and nothing else.
    pub fn is_pair_of_numbers(&self) -> bool {
        let has_digit_first =
            |field: &str| field.as_bytes().first().is_some_and(u8::is_ascii_digit);
        self.is_plain
            && self.link.is_none()
            && self.attributes.is_none()
            && matches!(&self.fields[..], [from, to] if has_digit_first(from) && has_digit_first(to))
    }

    /// ``line 3, `a b` ``, to begin a message.
    pub fn named(&self) -> String {
        name_line(self.number, self.line)
    }
}

#[derive(Clone)]
pub struct Rows<'a> {
    lines: Lines<'a>,
    /// The gap of the last row, which is the likeliest in a row that has several signs.
    gap: char,
    has_begun: bool,
    /// The number of each comment so far, and what would be its first field if it were an edge.
    pub comments: Vec<(usize, String)>,
}

impl<'a> Rows<'a> {
    /// `gap` is what is expected between the fields.
    pub fn new(text: &'a str, gap: char) -> Self {
        Self { lines: Lines::new(text), gap, has_begun: false, comments: Vec::new() }
    }

    /// Reads the next row into `row`, and says whether there was one.
    pub fn advance(&mut self, row: &mut Row<'a>) -> Result<bool> {
        while let Some((number, line)) = self.lines.next() {
            (row.number, row.line, row.has_bare_space) = (number, line, false);
            (row.link, row.attributes, row.flaw) = (None, None, None);
            row.is_plain = split_plain(row, line) || split_with_sign(row);
            if !row.is_plain {
                let line = cleaned(line);
                if self.passes_comment(number, line.trim_start()) {
                    continue;
                }
                split(row, &line, self.gap).at(|| format!("line {number}"))?;
            }
            if row.filled().next().is_some() {
                (self.gap, self.has_begun) = (row.gap, true);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn next_row(&mut self) -> Result<Option<Row<'a>>> {
        let mut row = Row::default();
        Ok(self.advance(&mut row)?.then_some(row))
    }

    /// Whether the whole line is a comment. In a table, a first cell such as `#1` is a name.
    fn passes_comment(&mut self, number: usize, line: &str) -> bool {
        if !["#", "%", "//", "sep=", "```"].iter().any(|mark| line.starts_with(mark)) {
            return false;
        }
        let Some((cell, _)) = line.split_once(self.gap) else { return true };
        let is_name = self.gap != ' '
            && cell.starts_with('#')
            && !cell.trim_start_matches('#').starts_with(' ')
            && (self.has_begun || !cell.contains(' '));
        if !is_name && cell.len() > 1 {
            self.comments.push((number, cell.trim_end().into()));
        }
        !is_name
    }
}

/// The usual line, in one pass: simple words, perhaps in quotes, with the same sign between them.
#[inline]
fn split_plain<'a>(row: &mut Row<'a>, line: &'a str) -> bool {
    let (mut rest, mut gap) = (line.trim_ascii_end(), None);
    row.quoted = 0;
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
        let is_whole = match quotes {
            0 => rest.as_bytes()[..end].last().is_some_and(u8::is_ascii_alphanumeric),
            _ => rest[end..].starts_with('"'),
        };
        if end == quotes || !is_whole {
            return false;
        }
        row.quoted |= (quotes as u64).unbounded_shl(row.fields.len() as u32);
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

/// The two other lines that programs write by the million: `a -> b`, and NetworkX's `a b {}`.
fn split_with_sign(row: &mut Row<'_>) -> bool {
    let line = row.line.trim_ascii_end();
    let is_word =
        |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_alphanumeric());
    let Some((from, rest)) = line.split_once(' ') else { return false };
    let Some((middle, last)) = rest.split_once(' ') else { return false };
    let is_dictionary =
        last == "{}" || last.starts_with("{'") && last.ends_with('}') && last.is_ascii();
    let to = if middle == "->" { last } else { middle };
    if !is_word(from) || !is_word(to) || middle != "->" && !is_dictionary {
        return false;
    }
    row.fields.clear();
    row.fields.extend([from.into(), to.into()]);
    (row.gap, row.quoted) = (' ', 0);
    (row.link, row.attributes) = match middle {
        "->" => (Some(Link::Forward), None),
        _ => (None, Some(last.into())),
    };
    true
}

/// Any line, once it is [cleaned].
fn split(row: &mut Row<'_>, line: &str, last_gap: char) -> Result<()> {
    let Letters { all, attributes, has_doubtful_hash } = Letters::read(line, last_gap)?;
    let letters = without_brackets(&all);
    let is_delimiter =
        |it: &Letter| !it.1 && (matches!(it.0, ',' | ';') || it.0 == '\t' && last_gap == '\t');
    let inner = trimmed(letters);
    let link = if inner.iter().any(is_delimiter) { None } else { links::find(inner) };
    let fields;
    (row.gap, fields) = match link {
        Some((link, place)) => {
            let mut fields = words(&inner[..place.start]);
            if fields.len() > 1 {
                row.flaw = Some("a name with spaces needs quotes");
            }
            fields.extend(words(&inner[place.end..]));
            if link == Link::Back {
                fields.swap(0, 1);
            }
            row.link = Some(link);
            (' ', fields)
        }
        None => cells(letters, last_gap),
    };
    if has_doubtful_hash {
        row.flaw =
            Some("its `#` could begin a comment; put a space after it, or the name in quotes");
    }
    row.has_bare_space = fields.iter().take(2).any(is_spaced);
    (row.attributes, row.quoted) = (attributes.map(Cow::Owned), 0);
    row.fields.clear();
    for (index, field) in (0..).zip(fields) {
        let text = String::from_iter(field.iter().map(|it| it.0));
        if text.contains(char::is_control) {
            return Err(expected("text", &text));
        }
        row.quoted |=
            u64::from(!field.is_empty() && field.iter().all(|it| it.1)).unbounded_shl(index);
        row.fields.push(text.into());
    }
    Ok(())
}

/// The likeliest gap that parts the letters, and the fields between.
fn cells(letters: &[Letter], last_gap: char) -> (char, Vec<&[Letter]>) {
    let likeliest = matches!(last_gap, ';' | ',').then_some(last_gap);
    for gap in likeliest.into_iter().chain(DELIMITERS) {
        let mut fields = Vec::from_iter(letters.split(|it| *it == (gap, false)).map(trimmed));
        fields.retain(|field| gap != '\t' || !field.is_empty());
        let is_numbers =
            |field: &&[Letter]| field.iter().all(|it| it.0.is_ascii_digit() || is_gap(it));
        let is_split = fields.iter().filter(|field| !field.is_empty()).count() > 1;
        // `1 2` is never one vertex.
        if is_split && !fields.iter().take(2).any(|it| is_spaced(it) && is_numbers(it)) {
            return (gap, fields);
        }
    }
    (' ', words(letters))
}

fn words(letters: &[Letter]) -> Vec<&[Letter]> {
    letters.split(is_gap).filter(|word| !word.is_empty()).collect()
}

fn is_spaced(field: &&[Letter]) -> bool {
    field.contains(&(' ', false))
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
        let pieces = [
            "a", "b7", "1", "1", ".", "-", " ", " ", ",", ", ", ";", "\t", "\"", "\"x\"", "é",
            " -> ", " {}",
        ];
        let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            let line = String::from_iter(
                (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]),
            );
            let mut quick = Row { line: &line, ..Row::default() };
            let mut full = quick.clone();
            if split_plain(&mut quick, &line) || split_with_sign(&mut quick) {
                split(&mut full, &line, [' ', ',', ';'][random.usize(..3)]).unwrap();
                assert_eq!(
                    (quick.fields, quick.gap, quick.quoted),
                    (full.fields, full.gap, full.quoted),
                    "{line:?}"
                );
                assert_eq!(
                    (quick.link, quick.attributes),
                    (full.link, full.attributes),
                    "{line:?}"
                );
                compared += 1;
            }
        }
        assert!(compared > 500);
    }
}
