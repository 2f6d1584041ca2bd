//! `format`, f-strings, `str.format` and `%`.

use dashu_base::UnsignedAbs;
use lastmove_theory::IBig;

use super::{Args, Run, Value, Vm, float};
use crate::raise;

/// `[[fill]align][sign][#][0][width][.precision][kind]`.
#[derive(Default)]
struct Layout {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    has_prefix: bool,
    has_zeros: bool,
    width: usize,
    precision: Option<usize>,
    kind: Option<char>,
}

/// Takes the first letter if it is one of `these`.
fn take(text: &mut &str, these: &str) -> Option<char> {
    let letter = text.chars().next().filter(|&letter| these.contains(letter))?;
    *text = &text[letter.len_utf8()..];
    Some(letter)
}

fn take_number(text: &mut &str) -> usize {
    let digits = std::iter::from_fn(|| take(text, "0123456789")?.to_digit(10));
    digits.fold(0, |number: usize, digit| number.saturating_mul(10).saturating_add(digit as usize))
}

impl Layout {
    fn parse(whole: &str) -> Run<Self> {
        let (mut layout, mut text) = (Self::default(), whole);
        let mut letters = text.chars();
        if let (Some(fill), Some('<' | '>' | '^' | '=')) = (letters.next(), letters.next()) {
            (layout.fill, text) = (Some(fill), &text[fill.len_utf8()..]);
        }
        layout.align = take(&mut text, "<>^=");
        layout.sign = take(&mut text, "+- ");
        layout.has_prefix = take(&mut text, "#").is_some();
        layout.has_zeros = take(&mut text, "0").is_some();
        layout.width = take_number(&mut text);
        layout.precision = take(&mut text, ".").map(|_| take_number(&mut text));
        layout.kind = take(&mut text, "bdoxXsf");
        if !text.is_empty() {
            raise!(Unsupported, "the format '{whole}'; use a width, and b, d, o, x, s or f");
        }
        Ok(layout)
    }

    /// The sign and prefix of a number, and its digits.
    fn number(&self, value: &Value) -> Run<(String, String)> {
        let (is_negative, prefix, digits) = match (value.as_integer(), self.kind, self.precision) {
            (_, Some('f'), None | Some(..=1000)) if value.float()?.is_finite() => {
                let number = value.float()?;
                (
                    number.is_sign_negative(),
                    "",
                    format!("{:.*}", self.precision.unwrap_or(6), number.abs()),
                )
            }
            (None, None, None) => {
                (value.float()?.is_sign_negative(), "", float::show(value.float()?.abs()))
            }
            (Some(number), kind, None) if kind != Some('s') => {
                let size = (&number).unsigned_abs();
                let (prefix, digits) = match kind {
                    Some('b') => ("0b", format!("{size:b}")),
                    Some('o') => ("0o", format!("{size:o}")),
                    Some('x') => ("0x", format!("{size:x}")),
                    Some('X') => ("0X", format!("{size:X}")),
                    _ => ("", size.to_string()),
                };
                (number < IBig::ZERO, prefix, digits)
            }
            _ => raise!(ValueError, "this format does not suit a '{}' here", value.type_name()),
        };
        let sign = if is_negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') };
        Ok((String::from_iter(sign) + if self.has_prefix { prefix } else { "" }, digits))
    }
}

impl Vm<'_> {
    pub fn format(&self, value: &Value, layout: &str) -> Run<String> {
        if layout.is_empty() {
            self.str(value)
        } else {
            self.lay_out(value, &Layout::parse(layout)?)
        }
    }

    fn lay_out(&self, value: &Value, layout: &Layout) -> Run<String> {
        let ((head, body), usual) = match value {
            Value::Str(text) => {
                let fits = matches!(layout.kind, None | Some('s')) && layout.sign.is_none();
                if !fits || layout.has_prefix || layout.align == Some('=') {
                    raise!(ValueError, "this format does not suit a string");
                }
                // It is copied here, and again with its padding.
                self.allow_bytes(2 * text.string.len())?;
                let end = text.offset(layout.precision.unwrap_or(usize::MAX).min(text.length));
                ((String::new(), text.string[..end].to_owned()), '<')
            }
            _ if value.is_number() => {
                (layout.number(value)?, if layout.has_zeros { '=' } else { '>' })
            }
            _ => raise!(TypeError, "a '{}' takes no format", value.type_name()),
        };
        self.allow_bytes(layout.width.saturating_mul(2 * layout.fill.map_or(1, char::len_utf8)))?;
        let room = layout.width.saturating_sub(head.len() + body.chars().count());
        let fill = layout.fill.unwrap_or(if layout.has_zeros { '0' } else { ' ' });
        let pad = |count: usize| fill.to_string().repeat(count);
        Ok(match layout.align.unwrap_or(usual) {
            '<' => [head, body, pad(room)].concat(),
            '>' => [pad(room), head, body].concat(),
            '=' => [head, pad(room), body].concat(),
            _ => [pad(room / 2), head, body, pad(room - room / 2)].concat(),
        })
    }

    /// `template.format(...)`. `next` counts the fields that have no number.
    pub fn fill_fields(&self, mut template: &str, args: Args<'_>, next: &mut usize) -> Run<String> {
        let mut text = String::new();
        while let Some(start) = template.find(['{', '}']) {
            self.append(&mut text, &template[..start])?;
            template = &template[start..];
            if template.starts_with("{{") || template.starts_with("}}") {
                text += &template[..1];
                template = &template[2..];
                continue;
            }
            let mut depth = 0;
            let end = template.find(|letter| {
                depth += i64::from(letter == '{') - i64::from(letter == '}');
                depth <= 0
            });
            let Some(end @ 1..) = end else {
                raise!(ValueError, "a brace in the format has no partner")
            };
            let (name, layout) =
                template[1..end].split_once(':').unwrap_or((&template[1..end], ""));
            if name.contains(['!', '.', '[']) {
                raise!(Unsupported, "the field '{name}'; use an f-string");
            }
            let place = if name.is_empty() {
                Some(std::mem::replace(next, *next + 1))
            } else {
                name.parse().ok()
            };
            let Some(value) = place.map_or(args.keyword(name), |place| args.get(place)) else {
                raise!(IndexError, "the format has a field with no argument");
            };
            let _so_far = self.lease(text.len())?;
            let field =
                self.format(value, &self.nested(|| self.fill_fields(layout, args, next))?)?;
            self.append(&mut text, &field)?;
            template = &template[end + 1..];
        }
        self.append(&mut text, template).map(|()| text)
    }

    /// `template % values`.
    pub fn percent_format(&self, mut template: &str, values: &Value) -> Run<Value> {
        let mut given = if let Value::Tuple(all) = values {
            all.iter()
        } else {
            std::slice::from_ref(values).iter()
        };
        let mut text = String::new();
        while let Some((before, mut rest)) = template.split_once('%') {
            self.append(&mut text, before)?;
            let _so_far = self.lease(text.len())?;
            if take(&mut rest, "%").is_some() {
                text.push('%');
                template = rest;
                continue;
            }
            let flag = take(&mut rest, "0-");
            let (width, kind) = (take_number(&mut rest), take(&mut rest, "sdirxo"));
            let Some(value) = given.next() else {
                raise!(TypeError, "not enough arguments for format string")
            };
            let (value, kind) = match (kind, value) {
                (None, _) => raise!(Unsupported, "this `%` format; use an f-string"),
                (Some('s'), _) => (self.text(self.str(value)?)?, None),
                (Some('r'), _) => (self.text(self.repr(value)?)?, None),
                (Some('d' | 'i'), Value::Float(number)) => {
                    (self.integer(float::to_integer(*number)?)?, Some('d'))
                }
                (Some(kind), _) => {
                    (self.integer(value.integer()?)?, Some(if kind == 'i' { 'd' } else { kind }))
                }
            };
            let has_zeros = flag == Some('0') && kind.is_some();
            let align = Some(if flag == Some('-') {
                '<'
            } else if has_zeros {
                '='
            } else {
                '>'
            });
            let layout = Layout { align, has_zeros, width, kind, ..Layout::default() };
            self.append(&mut text, &self.lay_out(&value, &layout)?)?;
            template = rest;
        }
        if given.next().is_some()
            && !matches!(values, Value::List(_) | Value::Dict(_) | Value::Range(_))
        {
            raise!(TypeError, "not all arguments converted during string formatting");
        }
        self.append(&mut text, template)?;
        self.text(text)
    }
}
