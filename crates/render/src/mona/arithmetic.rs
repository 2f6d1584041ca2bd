//! Arithmetic on sets of binary places, defined from nothing but MONA's own operations on sets.

use std::collections::BTreeSet;

use lastmove_search::{Budget, Result, too_large};
use lastmove_theory::{BitTest, UBig};

use super::text::Text;

/// The predicates that a program has needed so far. Each method gives the name of one.
pub struct Arithmetic {
    pub text: Text,
    defined: BTreeSet<String>,
}

impl Arithmetic {
    pub fn new(budget: &Budget) -> Self {
        Self { text: Text::new(budget), defined: BTreeSet::new() }
    }

    fn define(&mut self, about: &str, name: &str, numbers: &[&str], body: &str) -> Result<String> {
        if self.defined.insert(name.into()) {
            self.text.predicate(about, name, numbers, body)?;
        }
        Ok(name.into())
    }

    pub fn plus(&mut self) -> Result<String> {
        let body = "ex2 Carry: 0 notin Carry & all1 p:
    (p + 1 in Carry <=> (p in A & p in B) | (p in Carry & (p in A | p in B)))
    & (p in C <=> (p in A <=> (p in B <=> p in Carry)))";
        self.define("A + B = C", "plus", &["A", "B", "C"], body)
    }

    pub fn at_most(&mut self) -> Result<String> {
        let body = format!("ex2 Gap: {}(A, Gap, B)", self.plus()?);
        self.define("A <= B", "at_most", &["A", "B"], &body)
    }

    pub fn xor(&mut self) -> Result<String> {
        self.define("A ^ B = C", "bit_xor", &["A", "B", "C"], r"C = (A \ B) union (B \ A)")
    }

    pub fn and(&mut self) -> Result<String> {
        self.define("A & B = C", "bit_and", &["A", "B", "C"], "C = A inter B")
    }

    pub fn times(&mut self, factor: u64) -> Result<String> {
        let plus = self.plus()?;
        let body = match factor {
            0 => "B = empty".into(),
            1 => "B = A".into(),
            2 => format!("{plus}(A, A, B)"),
            _ if factor.is_multiple_of(2) => {
                format!("ex2 Half: {}(A, Half) & {plus}(Half, Half, B)", self.times(factor / 2)?)
            }
            _ => format!("ex2 Most: {}(A, Most) & {plus}(Most, A, B)", self.times(factor - 1)?),
        };
        self.define(&format!("{factor} * A = B"), &format!("times_{factor}"), &["A", "B"], &body)
    }

    pub fn congruent(&mut self, modulus: u64) -> Result<String> {
        let (times, plus) = (self.times(modulus)?, self.plus()?);
        let body =
            format!("ex2 Gap: (ex2 K: {times}(K, Gap)) & ({plus}(A, Gap, B) | {plus}(B, Gap, A))");
        let about = format!("A = B modulo {modulus}");
        self.define(&about, &format!("congruent_{modulus}"), &["A", "B"], &body)
    }

    pub fn power(&mut self, base: u32) -> Result<String> {
        let body = match base.trailing_zeros() {
            _ if base < 2 || !base.is_power_of_two() => return Err(needs_other_digits()),
            1 => "ex1 p: A = {p}".into(),
            stride => format!(
                "ex1 p: A = {{p}} & ex2 Stops: 0 in Stops & p in Stops & all1 q: (q in Stops & q < p) =>
    (q + {stride} in Stops & all1 r: (q < r & r < q + {stride}) => r notin Stops)"
            ),
        };
        self.define(&format!("A is a power of {base}"), &format!("power_of_{base}"), &["A"], &body)
    }
}

pub fn needs_other_digits() -> lastmove_search::Error {
    too_large("there is no certificate, since a formula of the proof cannot be read in base 2")
}

/// The set of a number's binary ones.
pub fn constant(number: &UBig) -> String {
    let ones = (0..number.bit_len()).filter(|it| number.bit(*it)).map(|it| it.to_string());
    if number.is_zero() {
        "empty".into()
    } else {
        format!("{{{}}}", Vec::from_iter(ones).join(", "))
    }
}
