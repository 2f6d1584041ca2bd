//! The lines of a file, with any line ends.

use crate::quote;

/// Gives each line with its number, from 1.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// Those that are not blank, without the spaces round them.
    pub fn filled(text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
        let trimmed =
            Self::new(text).map(move |(number, line)| (number, line.trim_matches(is_blank)));
        trimmed.filter(|(_, line)| !line.is_empty())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        Some((self.number, line))
    }
}

/// ``line 3, `a b` ``, to begin a message.
pub fn name_line(number: usize, line: &str) -> String {
    format!("line {number}, {}", quote(line.trim()))
}
