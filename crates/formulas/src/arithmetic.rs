//! Python's arithmetic on 64 bits. `None` stands for an overflow or an exception.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    /// `abs(x - y)`.
    Distance,
}

impl Operator {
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

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::Xor | Self::BitAnd | Self::BitOr)
    }

    /// The built-in that it is written with.
    pub fn built_in(self) -> Option<&'static str> {
        match self {
            Self::Min => Some("min"),
            Self::Max => Some("max"),
            Self::Distance => Some("abs"),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Lowbit,
    FloorPhi,
    ZeckendorfLow,
    BitCount,
    BitLength,
}

impl Function {
    /// The value at `x`. Negative numbers are refused, since nothing could be proved about them.
    #[inline]
    pub fn apply(self, x: i64) -> Option<i64> {
        let natural = u64::try_from(x).ok()?;
        match self {
            Self::Lowbit => Some(x & -x),
            Self::FloorPhi => floor_phi(natural),
            Self::ZeckendorfLow => Some(zeckendorf_low(x)),
            Self::BitCount => Some(x.count_ones().into()),
            Self::BitLength => Some((i64::BITS - x.leading_zeros()).into()),
        }
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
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

fn floor_phi(x: u64) -> Option<i64> {
    /// The golden ratio less one, times 2^64.
    const FRACTION: u128 = 0x9E37_79B9_7F4A_7C15;
    let x = u128::from(x);
    // x times the ratio is at least 1 / 3x from an integer, which is more than the error here.
    let product = if x < 1 << 30 {
        x + ((x * FRACTION) >> 64)
    } else {
        (x + (x * x).checked_mul(5)?.isqrt()) / 2
    };
    product.try_into().ok()
}

/// All the Fibonacci numbers from 1, 2 up that fit.
const FIBONACCI: [i64; 91] = {
    let (mut numbers, mut index) = ([1; 91], 2);
    numbers[1] = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

fn zeckendorf_low(x: i64) -> i64 {
    // Each bit is worth less than one and a half Fibonacci numbers.
    let count = ((i64::BITS - x.leading_zeros()) as usize * 3 / 2 + 1).min(FIBONACCI.len());
    let mut rest = x;
    for &term in FIBONACCI[..count].iter().rev() {
        if term == rest {
            break;
        }
        rest -= if term < rest { term } else { 0 };
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_phi_agrees_with_the_square_root() {
        let mut random = fastrand::Rng::with_seed(1);
        let scattered = (0..10_000).map(|_| random.i64(0..1 << 31));
        for x in (0..1000).chain(FIBONACCI[..80].iter().copied()).chain(scattered) {
            let exact = (i128::from(x) + (5 * i128::from(x).pow(2)).isqrt()) / 2;
            assert_eq!(Function::FloorPhi.apply(x).map(i128::from), Some(exact));
        }
        assert_eq!(Function::FloorPhi.apply(i64::MAX), None);
    }

    #[test]
    fn zeckendorf_low_is_the_last_greedy_term() {
        for x in (0..5000).chain(FIBONACCI).chain([i64::MAX]) {
            let (mut rest, mut last) = (x, 0);
            while let Some(&term) = FIBONACCI.iter().rfind(|&&term| term <= rest) {
                (rest, last) = (rest - term, term);
            }
            assert_eq!(zeckendorf_low(x), last, "{x}");
        }
    }
}
