//! A sequence as an OEIS b-file: a line for each number, with a space before its value.

use std::io::{self, Write};

use lastmove_solver::Terms;
use lastmove_theory::IBig;

/// The lines of one b-file.
#[derive(Default)]
pub struct Lines {
    text: Vec<u8>,
    last: Option<IBig>,
}

impl Lines {
    /// Writes the next terms.
    pub fn write(&mut self, out: &mut dyn Write, terms: Terms<'_>) -> io::Result<()> {
        self.text.clear();
        match terms {
            Terms::One(number, value) => {
                writeln!(self.text, "{number} {value}")?;
                self.last = Some(number);
            }
            Terms::Run(first, values) => {
                let mut digits = itoa::Buffer::new();
                for (number, &value) in (first..).zip(values) {
                    self.text.extend_from_slice(digits.format(number).as_bytes());
                    self.text.push(b' ');
                    self.text.extend_from_slice(digits.format(value).as_bytes());
                    self.text.push(b'\n');
                }
                self.last = Some((first + values.len() as i64 - 1).into());
            }
        }
        out.write_all(&self.text)
    }

    /// The last number that was written.
    pub fn last(&self) -> Option<&IBig> {
        self.last.as_ref()
    }
}
