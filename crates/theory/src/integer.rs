use std::fmt;

use dashu_base::{DivEuclid, Gcd};
use dashu_int::{IBig, UBig};

/// An integer of any size: a Grundy value, a score or a cost. It prints in decimal.
// Opaque, so that the choice of big-integer library is no part of the public interface.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(IBig);

impl Integer {
    /// The value as a machine integer, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }
}

macro_rules! from_primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}
from_primitives!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Wraps a big integer for the public interface.
pub fn to_public(value: impl Into<IBig>) -> Integer {
    Integer(value.into())
}

/// The big integer inside a public one.
pub fn from_public(value: Integer) -> IBig {
    value.0
}

/// The quotient rounded down, for a divisor above 0.
pub fn floor_divide(number: &IBig, divisor: &IBig) -> IBig {
    number.div_euclid(divisor)
}

/// The greatest common divisor, which is 0 only if both are.
pub fn gcd(a: &IBig, b: &IBig) -> IBig {
    if a.is_zero() && b.is_zero() { IBig::ZERO } else { a.gcd(b).into() }
}

/// What a number holds on the heap: nothing up to two words, then its words with room to grow.
pub fn heap_bytes(number: &UBig) -> usize {
    match size_of_val(number.as_words()) {
        ..=16 => 0,
        bytes => bytes + bytes / 8 + 32,
    }
}
