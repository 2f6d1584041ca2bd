//! `str` and `repr`.

use std::fmt::Write;

use lastmove_search::explain::brief;

use super::named_tuple::Layout;
use super::value::Flavour;
use super::{Run, Value, Vm, float};
use crate::raise;

impl Vm<'_> {
    pub fn str(&self, value: &Value) -> Run<String> {
        let Value::Str(text) = value else { return self.repr(value) };
        self.allow_bytes(text.string.len()).map(|()| text.string.clone())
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
        let (open, close) = match value {
            Value::Str(string) => return self.write_string(&string.string, text),
            Value::Bytes(_) | Value::ByteArray(_) => return self.write_bytes(value, text),
            Value::Tuple(items) if let Some(class) = self.class_of(items)? => {
                return self.nested(|| self.write_fields(&class.layout, items, text));
            }
            Value::Tuple(items) => ("(", if items.len() == 1 { ",)" } else { ")" }),
            Value::List(_) => ("[", "]"),
            Value::Deque(deque) if let Some(most) = deque.borrow().max_length => {
                ("deque([", &*format!("], maxlen={most})"))
            }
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
            _ => return self.append(text, &plain(value)?),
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
        self.append(text, close)
    }

    fn write_fields(&self, layout: &Layout, items: &[Value], text: &mut String) -> Run<()> {
        let mut separator = "";
        self.append(text, &format!("{}(", layout.name))?;
        for (field, item) in layout.fields.iter().zip(items) {
            self.append(text, &format!("{}{field}=", std::mem::replace(&mut separator, ", ")))?;
            self.write(item, text)?;
        }
        self.append(text, ")")
    }

    fn write_string(&self, string: &str, text: &mut String) -> Run<()> {
        let mark = quotation_mark(string.as_bytes());
        text.push(mark);
        for letter in string.chars() {
            escape(letter, mark, is_printable(letter), text);
            self.append(text, "")?;
        }
        text.push(mark);
        Ok(())
    }

    fn write_bytes(&self, value: &Value, text: &mut String) -> Run<()> {
        let (bytes, is_array) = (value.bytes()?, matches!(value, Value::ByteArray(_)));
        let mark = quotation_mark(&bytes);
        text.push_str(if is_array { "bytearray(b" } else { "b" });
        text.push(mark);
        for letter in bytes.iter().copied().map(char::from) {
            // A bytearray escapes its apostrophes even between double quotes.
            let escaped = if is_array { '\'' } else { mark };
            escape(letter, escaped, (' '..='~').contains(&letter), text);
            self.append(text, "")?;
        }
        text.push(mark);
        self.append(text, if is_array { ")" } else { "" })
    }
}

fn plain(value: &Value) -> Run<String> {
    Ok(match value {
        Value::None => "None".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::Int(number) => number.to_string(),
        Value::Big(number) => number.to_string(),
        Value::Float(number) => float::show(*number),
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
    let mark = quotation_mark(text.as_bytes());
    let mut literal = String::from(mark);
    text.chars().for_each(|letter| escape(letter, mark, is_printable(letter), &mut literal));
    literal.push(mark);
    literal
}

fn quotation_mark(text: &[u8]) -> char {
    if text.contains(&b'\'') && !text.contains(&b'"') { '"' } else { '\'' }
}

fn escape(letter: char, mark: char, is_printable: bool, literal: &mut String) {
    let _ = match (letter, letter as u32) {
        ('\\' | '\n' | '\r' | '\t', _) => write!(literal, "{}", letter.escape_default()),
        _ if letter == mark => write!(literal, "\\{letter}"),
        _ if is_printable => literal.write_char(letter),
        (_, code @ ..0x100) => write!(literal, "\\x{code:02x}"),
        (_, code @ ..0x10000) => write!(literal, "\\u{code:04x}"),
        (_, code) => write!(literal, "\\U{code:08x}"),
    };
}

/// Rust's own escapes know which letters print, but treat a combining mark as one only after another.
pub fn is_printable(letter: char) -> bool {
    match letter.is_ascii() {
        true => !letter.is_ascii_control(),
        false => format!("a{letter}").escape_debug().count() == 2,
    }
}

/// The start of a user's own message, with no control character that could affect a terminal.
pub fn excerpt(message: &str) -> String {
    message
        .chars()
        .take(200)
        .map(|letter| if is_printable(letter) { letter } else { ' ' })
        .collect()
}
