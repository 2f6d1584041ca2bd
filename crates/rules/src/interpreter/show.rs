//! `str` and `repr`.

use std::fmt::Write;

use lastmove_search::explain::brief;

use super::value::Flavour;
use super::{Run, Value, Vm, float};
use crate::raise;

impl Vm<'_> {
    pub fn str(&self, value: &Value) -> Run<String> {
        if let Value::Str(text) = value { Ok(text.string.clone()) } else { self.repr(value) }
    }

    pub fn repr(&self, value: &Value) -> Run<String> {
        let mut text = String::new();
        self.write(value, &mut text)?;
        Ok(text)
    }

    /// A value for use in a message.
    pub fn mention(&self, value: &Value) -> String {
        self.repr(value).map_or_else(|_| format!("a {}", value.type_name()), |text| brief(&text))
    }

    fn write(&self, value: &Value, text: &mut String) -> Run<()> {
        self.allow_bytes(text.len())?;
        let (open, close) = match value {
            Value::Tuple(items) => ("(", if items.len() == 1 { ",)" } else { ")" }),
            Value::List(_) => ("[", "]"),
            Value::Deque(_) => ("deque([", "])"),
            Value::Set(_) => {
                if value.is_true() {
                    ("{", "}")
                } else {
                    ("set(", ")")
                }
            }
            Value::FrozenSet(_) => {
                if value.is_true() {
                    ("frozenset({", "})")
                } else {
                    ("frozenset(", ")")
                }
            }
            Value::Dict(dict) if matches!(dict.flavour, Flavour::Plain) => ("{", "}"),
            _ => return plain(value).map(|plain| text.push_str(&plain)),
        };
        let mut separator = "";
        text.push_str(open);
        self.nested(|| {
            self.each(value, |item| {
                text.push_str(std::mem::replace(&mut separator, ", "));
                self.write(&item, text)?;
                if let Value::Dict(_) = value {
                    text.push_str(": ");
                    self.write(&self.item(value, &item)?, text)?;
                }
                Ok(())
            })
        })?;
        text.push_str(close);
        Ok(())
    }
}

fn plain(value: &Value) -> Run<String> {
    Ok(match value {
        Value::None => "None".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::Int(number) => number.to_string(),
        Value::Big(number) => number.to_string(),
        Value::Float(number) => float::show(*number),
        Value::Str(text) => quoted(&text.string),
        Value::Range(it) if it.step.is_one() => format!("range({}, {})", it.start, it.stop),
        Value::Range(it) => format!("range({}, {}, {})", it.start, it.stop, it.step),
        _ => raise!(
            Unsupported,
            "a {} has no text here; make it a list or a dict first",
            value.type_name()
        ),
    })
}

/// A string as a Python literal.
pub fn quoted(text: &str) -> String {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let mut literal = String::from(mark);
    for letter in text.chars() {
        let _ = match (letter, letter as u32) {
            ('\\' | '\n' | '\r' | '\t', _) => write!(literal, "{}", letter.escape_default()),
            _ if letter == mark => write!(literal, "\\{letter}"),
            _ if is_printable(letter) => write!(literal, "{letter}"),
            (_, code @ ..0x100) => write!(literal, "\\x{code:02x}"),
            (_, code @ ..0x10000) => write!(literal, "\\u{code:04x}"),
            (_, code) => write!(literal, "\\U{code:08x}"),
        };
    }
    literal.push(mark);
    literal
}

/// Rust's own escapes know which letters print, but treat a combining mark as one only after another.
pub fn is_printable(letter: char) -> bool {
    match letter.is_ascii() {
        true => !letter.is_ascii_control(),
        false => format!("a{letter}").escape_debug().count() == 2,
    }
}

/// The start of a user's own message, unable to steer a terminal.
pub fn excerpt(message: &str) -> String {
    message
        .chars()
        .take(200)
        .map(|letter| if is_printable(letter) { letter } else { ' ' })
        .collect()
}
