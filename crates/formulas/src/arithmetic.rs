//! Python's arithmetic on 64 bits. `None` stands for an overflow or an exception.

use lastmove_theory::{floor_phi_of_word, zeckendorf_low_of_word};

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `x + y`.
    Add,
    /// `x - y`.
    Subtract,
    /// `x * y`.
    Multiply,
    /// `x // y`, which rounds down.
    Divide,
    /// `x % y`, which has the sign of `y`.
    Modulo,
    /// `x ^ y`.
    Xor,
    /// `x & y`.
    BitAnd,
    /// `x | y`.
    BitOr,
    /// `min(x, y)`.
    Min,
    /// `max(x, y)`.
    Max,
    /// `abs(x - y)`.
    Distance,
}

impl Operator {
    /// The result, or `None` on overflow or for a divisor that is not positive.
    #[inline(always)]
    pub fn apply(self, x: i64, y: i64) -> Option<i64> {
        match self {
            Self::Add => x.checked_add(y),
            Self::Subtract => x.checked_sub(y),
            Self::Multiply => x.checked_mul(y),
            // Python and Euclid round alike only for a positive divisor.
            Self::Divide => (y > 0).then(|| x.div_euclid(y)),
            Self::Modulo => (y > 0).then(|| x.rem_euclid(y)),
            Self::Xor => Some(x ^ y),
            Self::BitAnd => Some(x & y),
            Self::BitOr => Some(x | y),
            Self::Min => Some(x.min(y)),
            Self::Max => Some(x.max(y)),
            Self::Distance => x.checked_sub(y)?.checked_abs(),
        }
    }

    pub(crate) fn is_bitwise(self) -> bool {
        matches!(self, Self::Xor | Self::BitAnd | Self::BitOr)
    }

    /// The Python built-in that it is written with, if it has no symbol.
    pub(crate) fn built_in(self) -> Option<&'static str> {
        match self {
            Self::Min => Some("min"),
            Self::Max => Some("max"),
            Self::Distance => Some("abs"),
            _ => None,
        }
    }
}

/// A function of one natural number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// `x & -x`.
    Lowbit,
    /// `x` times the golden ratio, rounded down.
    FloorPhi,
    /// The smallest Fibonacci number in the Zeckendorf representation of `x`.
    ZeckendorfLow,
    /// The number of binary ones.
    BitCount,
    /// The number of binary digits.
    BitLength,
}

impl Function {
    /// The value at `x`. Negative numbers are refused, since nothing could be proved about them.
    #[inline]
    pub fn apply(self, x: i64) -> Option<i64> {
        let natural = u64::try_from(x).ok()?;
        match self {
            Self::Lowbit => Some(x & -x),
            Self::FloorPhi => floor_phi_of_word(natural).try_into().ok(),
            Self::ZeckendorfLow => zeckendorf_low_of_word(natural).try_into().ok(),
            Self::BitCount => Some(x.count_ones().into()),
            Self::BitLength => Some((i64::BITS - x.leading_zeros()).into()),
        }
    }

    /// Its name in a rules file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lowbit => "lowbit",
            Self::FloorPhi => "floor_phi",
            Self::ZeckendorfLow => "zeckendorf_low",
            Self::BitCount => "bit_count",
            Self::BitLength => "bit_length",
        }
    }
}

/// A comparison of two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `==`.
    Equal,
    /// `!=`.
    Unequal,
    /// `<`.
    Less,
    /// `<=`.
    AtMost,
    /// `>`.
    Greater,
    /// `>=`.
    AtLeast,
}

impl Relation {
    /// Whether `x` stands in this relation to `y`.
    pub fn holds(self, x: i64, y: i64) -> bool {
        match self {
            Self::Equal => x == y,
            Self::Unequal => x != y,
            Self::Less => x < y,
            Self::AtMost => x <= y,
            Self::Greater => x > y,
            Self::AtLeast => x >= y,
        }
    }

    /// The same relation with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::Unequal => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }

    /// The relation that holds exactly where this one does not.
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }
}
