//! A position of a rules file, as words on a command line.

use std::borrow::Cow;

use lastmove_notation::{
    EMPTY, empty_cell, expected, fold, is_separator, read_integer, read_integers,
    refuse_grouped_digits,
};
use lastmove_search::{Budget, Context, Result, Value, bad_input};

use super::key::{Key, MAX_NESTING};
use super::signature::Signature;
use crate::interpreter::show::{is_printable, quoted};
use crate::program::Annotation;

/// The word for what `split()` leaves: no position at all.
pub const NOTHING: &str = "nothing";

pub fn write(signature: &Signature, position: &Key) -> Vec<String> {
    let is_inferred = |place: usize| signature.open.contains(&place.min(signature.fixed.len()));
    let words =
        position.neutral_values().into_iter().enumerate().map(|(place, value)| match value {
            Value::Text(ref text) if is_inferred(place) && !is_plainly_text(text, signature) => {
                literal(&value)
            }
            Value::Text(text) if text.is_empty() => EMPTY.into(),
            Value::Text(text) if is_bare(&text) => text,
            other => literal(&other),
        });
    let words: Vec<String> = words.collect();
    if words.is_empty() { vec![EMPTY.into()] } else { words }
}

/// What a bare word would be taken for, where no annotation says.
#[derive(PartialEq, Eq)]
pub enum Looks {
    Number,
    /// `[3,4]` or `3,4`, or such a list with a typing mistake in it.
    List,
    Text,
}

pub fn looks(word: &str) -> Looks {
    let word = fold(word);
    let (has_digit, is_bracketed) =
        (word.contains(|it: char| it.is_ascii_digit()), word.starts_with(['[', '(']));
    // A row of brackets such as `(()` may well be a string.
    let is_list =
        is_bracketed && word.contains(|it| !"()[]".contains(it)) || ["()", "[]"].contains(&&*word);
    let is_digits =
        word.bytes().all(|it| it.is_ascii_digit()) || ["true", "false"].contains(&&*word);
    if is_list || has_digit && word.contains([',', ';']) {
        Looks::List
    } else if is_digits || read_integer(&word, "", &Budget::default()).is_ok() {
        Looks::Number
    } else {
        Looks::Text
    }
}

fn is_plainly_text(text: &str, signature: &Signature) -> bool {
    let looks = looks(text);
    !text.is_empty()
        && !text.starts_with(['[', '('])
        && (looks == Looks::Text || looks == Looks::Number && !signature.quotes_text)
}

/// Whether a string reads back as itself with no quotes.
fn is_bare(text: &str) -> bool {
    ![EMPTY, NOTHING, "+"].contains(&&*fold(text))
        && !text.starts_with(['\'', '"'])
        && text.chars().all(|letter| letter != ' ' && is_printable(letter))
}

/// One word, with no space in it.
pub fn literal(value: &Value) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => quoted(text).replace(' ', "\\x20"),
        Value::Tuple(items) => {
            format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(","))
        }
    }
}

/// The pieces that these words give: several for a game of one pile, and otherwise one.
pub fn read(signature: &Signature, words: &[&str], budget: &Budget) -> Result<Vec<Key>> {
    let is_only = |word: &str| matches!(words, [only] if fold(only.trim()) == word);
    if signature.names.is_empty() {
        return match words.first().filter(|_| !is_only(EMPTY)) {
            Some(word) => Err(expected("no position, since `start` has no parameters", word)),
            None => Ok(vec![Key::default()]),
        };
    }
    if is_only(NOTHING) {
        return Ok(Vec::new());
    }
    if signature.is_one_pile() {
        refuse_grouped_digits(words)?;
    }
    let is_number = |kind: &Annotation| *kind == Annotation::Integer;
    let values = if signature.fixed.iter().chain(&signature.rest).all(is_number) {
        let is_text = |word: &&str| word.chars().all(|it| !it.is_ascii_digit());
        let advise = |error: lastmove_search::Error| match words.iter().any(is_text) {
            true => error.noting(|| signature.annotation_advice()),
            false => error,
        };
        read_integers(words, &signature.spelled(), budget)
            .map_err(advise)?
            .into_iter()
            .map(Value::Integer)
            .collect()
    } else if is_only(EMPTY) && signature.fixed.is_empty() {
        Vec::new()
    } else {
        read_mixed(signature, words, budget)?
    };
    match signature.is_one_pile() {
        true => values.chunks(1).map(|pile| signature.of_values(pile)).collect(),
        false => Ok(vec![signature.of_values(&values)?]),
    }
}

fn read_mixed(signature: &Signature, words: &[&str], budget: &Budget) -> Result<Vec<Value>> {
    let (mut values, mut words) = (Vec::new(), words.iter().copied());
    let mut rest = Cow::from("");
    loop {
        let kind = signature.kind(values.len());
        if rest.starts_with(",,") && rest.contains(|it| !is_separator(it)) {
            return Err(empty_cell(&rest));
        }
        let leftover =
            rest.trim_start_matches(|it: char| it.is_whitespace() || it == ',').to_owned();
        let word = if leftover.is_empty() { words.next() } else { Some(&*leftover) };
        let Some(word) = word else { return Ok(values) };
        let is_last = signature.is_single()
            || values.len() + 1 == signature.fixed.len() && signature.rest.is_none();
        let (value, after) = match kind {
            None => return Err(expected(&format!("only {}", signature.wanted()), word)),
            Some(Annotation::Text) if word.starts_with(['\'', '"']) => {
                Parser::read(word, &mut words, budget)?
            }
            Some(Annotation::Text) => (
                Value::Text(if word == EMPTY { String::new() } else { word.into() }),
                String::new(),
            ),
            Some(Annotation::Tuple) if fold(word) == EMPTY => {
                (Value::Tuple(Vec::new()), String::new())
            }
            Some(Annotation::Tuple) if fold(word.trim_start()).starts_with(['[', '(']) => {
                Parser::read(word, &mut words, budget)?
            }
            // A last tuple needs no brackets.
            Some(Annotation::Tuple) if is_last => {
                Parser::read(&format!("[{word}"), &mut words.by_ref().chain(["]"]), budget)?
            }
            Some(Annotation::Tuple) => {
                return Err(expected(
                    &format!("a tuple such as [3,4,5] for {}", signature.name(values.len())),
                    word,
                ));
            }
            Some(_) => Parser::read(word, &mut words, budget)?,
        };
        values.push(value);
        rest = after.into();
    }
}

/// Reads one literal, which may run on into later words.
struct Parser<'a, I> {
    /// What is left of the word in hand, last letter first.
    letters: Vec<char>,
    words: &'a mut I,
    budget: &'a Budget,
}

impl<'a, 'w, I: Iterator<Item = &'w str>> Parser<'a, I> {
    /// The value, and what is left of its last word.
    fn read(first: &str, words: &'a mut I, budget: &'a Budget) -> Result<(Value, String)> {
        let mut parser =
            Self { letters: first.trim_start().chars().rev().collect(), words, budget };
        Ok((parser.value(0)?, parser.letters.iter().rev().collect()))
    }

    fn next(&mut self, closing: &str) -> Result<char> {
        if let Some(letter) = self.letters.pop() {
            return Ok(letter);
        }
        let word = self
            .words
            .next()
            .ok_or_else(|| bad_input(format!("expected a closing {closing}, found the end")))?;
        self.letters.extend(word.chars().rev());
        Ok(' ')
    }

    /// The next letter, with a full-width one as ASCII.
    fn peek(&self) -> Option<char> {
        fold(self.letters.last()?.encode_utf8(&mut [0; 4])).chars().next().or(Some(' '))
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        self.budget.poll()?;
        match self.peek() {
            Some('[' | '(') if depth < MAX_NESTING => self.tuple(depth),
            Some('[' | '(') => {
                Err(bad_input(format!("a position nests at most {MAX_NESTING} deep")))
            }
            Some('\'' | '"') => self.text().map(Value::Text),
            _ => {
                let mut token = String::from_iter(self.letters.pop());
                token.extend(std::iter::from_fn(|| self.letters.pop_if(|it| !is_separator(*it))));
                match &*fold(&token) {
                    truth @ ("true" | "false") => {
                        Ok(Value::Integer(u8::from(truth == "true").into()))
                    }
                    number => read_integer(number, "a value", self.budget).map(Value::Integer),
                }
            }
        }
    }

    fn tuple(&mut self, depth: usize) -> Result<Value> {
        let (mut items, mut commas) = (Vec::new(), 1);
        self.letters.pop();
        loop {
            match self.peek() {
                Some(']' | ')') => return self.next("bracket").map(|_| Value::Tuple(items)),
                Some(letter) if letter != ',' && !letter.is_whitespace() => {
                    if std::mem::take(&mut commas) > 1 {
                        let before = items.last().map(literal).unwrap_or_default();
                        return Err(empty_cell(&format!("{before},,")));
                    }
                    items.push(self.value(depth + 1)?)
                }
                sign => {
                    commas += usize::from(sign == Some(','));
                    self.next("bracket")?;
                }
            }
        }
    }

    fn text(&mut self) -> Result<String> {
        let (mark, mut text) = (self.next("quote")?, String::new());
        loop {
            text.push(match self.next("quote")? {
                letter if letter == mark => return Ok(text),
                '\\' => self.escape()?,
                letter => letter,
            });
        }
    }

    fn escape(&mut self) -> Result<char> {
        let length = match self.next("quote")? {
            'n' => return Ok('\n'),
            'r' => return Ok('\r'),
            't' => return Ok('\t'),
            letter @ ('\\' | '\'' | '"') => return Ok(letter),
            'x' => 2,
            'u' => 4,
            'U' => 8,
            other => {
                return Err(expected("an escape such as \\\\ or \\x20", &format!("\\{other}")));
            }
        };
        let digits = (0..length).map(|_| self.next("quote")).collect::<Result<String>>()?;
        let letter = u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32);
        letter.ok_or_else(|| expected("the code of a character", &digits))
    }
}
