//! The tokens of Graphviz's language.

use std::borrow::Cow;

use lastmove_search::{Result, bad_input};

#[derive(Clone, PartialEq)]
pub enum Token<'a> {
    /// A name without quotes, which may be a keyword.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    Sign(&'a str),
    End,
}

impl Token<'_> {
    pub fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self, Self::Word(word) if word.eq_ignore_ascii_case(keyword))
    }
}

pub struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    /// How much text was left where the last token began.
    left: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, left: text.len() }
    }

    pub fn line(&self) -> usize {
        let read = &self.text[..self.text.len() - self.left];
        1 + read.matches(['\n', '\r']).count() - read.matches("\r\n").count()
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
            self.rest = self.rest.trim_start_matches(is_blank);
            self.left = self.rest.len();
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let end = comment.split_once("*/");
                self.rest = end.ok_or_else(|| bad_input("a comment is not closed"))?.1;
            } else {
                return Ok(());
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks()?;
        let is_letter = |c: char| {
            c.is_ascii_alphanumeric() || c == '_' || c == '.' || c > '\u{9f}' && !c.is_whitespace()
        };
        Ok(match self.rest.as_bytes() {
            [] => Token::End,
            [b'-', b'>' | b'-', ..] => Token::Sign(self.take(2)),
            [b'"', ..] => Token::Quoted(self.quoted()?),
            [b'<', ..] => Token::Quoted(self.html()?.into()),
            bytes => {
                let sign = usize::from(matches!(bytes, [b'-', b'0'..=b'9' | b'.', ..]));
                match self.rest[sign..].find(|c| !is_letter(c)).map_or(bytes.len(), |it| it + sign)
                {
                    0 => Token::Sign(self.take(self.rest.ceil_char_boundary(1))),
                    length => Token::Word(self.take(length)),
                }
            }
        })
    }

    fn quoted(&mut self) -> Result<Cow<'a, str>> {
        let mut is_escaped = false;
        let length = self.rest.bytes().skip(1).position(|byte| {
            let is_end = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        let length = length.ok_or_else(|| bad_input("a quote is not closed"))?;
        let inside = &self.take(length + 2)[1..=length];
        Ok(match inside.contains('\\') {
            true => inside.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into(),
            false => inside.into(),
        })
    }

    fn html(&mut self) -> Result<&'a str> {
        let mut depth = 0;
        let end = self.rest.bytes().position(|byte| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        });
        let end = end.ok_or_else(|| bad_input("a `<` is not closed"))?;
        Ok(&self.take(end + 1)[1..end])
    }
}
