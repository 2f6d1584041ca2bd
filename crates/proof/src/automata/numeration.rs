//! The ways to write a number in digits.

use std::fmt;

use lastmove_logic::Digits;
use lastmove_search::{Budget, Result};
use lastmove_theory::{BitTest, UBig, heap_bytes};

/// A way to write numbers, in which an automaton can add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeration {
    /// The powers of a number from 2 up.
    Base(u8),
    /// 1, 2, 3, 5, 8 and so on. A 1 is followed by a 0, or comes last.
    Zeckendorf,
    /// 1, 2, 5, 12, 29 and so on. A 2 is followed by a 0.
    Pell,
}

/// The first digits of a number, as their value by the weights of a recurrence and by those one place lower.
pub(crate) type Prefix = (i64, i64);

impl Numeration {
    /// The first choice for a formula that needs these digits.
    pub fn for_digits(digits: Digits) -> Option<Self> {
        match digits {
            Digits::Any => Some(Self::Base(2)),
            Digits::Base(base) => base.try_into().ok().map(Self::Base),
            Digits::Zeckendorf => Some(Self::Zeckendorf),
            Digits::Mixed => None,
        }
    }

    /// Whether it can read a formula that needs these digits.
    pub fn reads(self, digits: Digits) -> bool {
        digits == Digits::Any || Self::for_digits(digits) == Some(self)
    }

    /// How many digits it has.
    pub fn radix(self) -> usize {
        match self {
            Self::Base(base) => base.into(),
            Self::Zeckendorf => 2,
            Self::Pell => 3,
        }
    }

    /// Whether no digit but 0 may follow this one.
    pub(crate) fn needs_zero(self, digit: usize) -> bool {
        !matches!(self, Self::Base(_)) && digit + 1 == self.radix()
    }

    /// One digit more. It is linear, so it serves for a sum of numbers with the sum of their digits.
    #[inline]
    pub(crate) fn extend(self, (high, low): Prefix, digit: i64) -> Prefix {
        match self {
            Self::Base(base) => (i64::from(base) * high + digit, 0),
            Self::Zeckendorf => (high + low + digit, high),
            Self::Pell => (2 * high + low + digit, high),
        }
    }

    /// The number, if its digits end here.
    #[inline]
    pub(crate) fn value(self, (high, low): Prefix) -> i64 {
        if self == Self::Zeckendorf { high + low } else { high }
    }

    /// What a digit 1 is worth in each place, from the last.
    pub(crate) fn weights(self) -> impl Iterator<Item = UBig> {
        let first = (UBig::ONE, UBig::from(self == Self::Zeckendorf));
        std::iter::successors(Some(first), move |it| Some(self.weight_after(it))).map(|it| it.0)
    }

    fn weight_after(self, (weight, before): &(UBig, UBig)) -> (UBig, UBig) {
        match self {
            Self::Base(base) => (weight * base, weight.clone()),
            _ => (weight * (self.radix() - 1) + before, weight.clone()),
        }
    }

    /// The digits, from the last, with no leading zero.
    pub(crate) fn digits(self, number: &UBig, budget: &Budget) -> Result<Vec<u8>> {
        if self == Self::Base(2) {
            budget.spend_on(number.bit_len())?;
            return Ok((0..number.bit_len()).map(|place| number.bit(place).into()).collect());
        }
        let (mut pair, mut places) = ((UBig::ONE, UBig::from(self == Self::Zeckendorf)), 0);
        while pair.0 <= *number {
            budget.spend_on(heap_bytes(number) / 4)?;
            (pair, places) = (self.weight_after(&pair), places + 1);
        }
        let (mut rest, mut digits) = (number.clone(), vec![0; places]);
        for digit in digits.iter_mut().rev() {
            budget.spend_on(heap_bytes(number) / 4)?;
            let (above, weight) = pair;
            while rest >= weight {
                (rest, *digit) = (rest - &weight, *digit + 1);
            }
            let below = match self {
                Self::Base(base) => &weight / base,
                _ => above - &weight * (self.radix() - 1),
            };
            pair = (weight, below);
        }
        Ok(digits)
    }

    /// The number with these digits, from the last.
    pub(crate) fn number(self, digits: &[u8]) -> UBig {
        if self == Self::Base(2) {
            let bytes =
                digits.chunks(8).map(|bits| bits.iter().rev().fold(0, |it, bit| 2 * it + bit));
            return UBig::from_le_bytes(&Vec::from_iter(bytes));
        }
        self.weights().zip(digits).map(|(weight, digit)| weight * digit).sum()
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Base(base) => write!(f, "base {base}"),
            Self::Zeckendorf => f.write_str("Zeckendorf digits"),
            Self::Pell => f.write_str("Pell digits"),
        }
    }
}
