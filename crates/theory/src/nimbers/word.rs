//! Nim products in a machine word: logarithms for a byte, and then three doublings.

mod bits8 {
    /// Its powers are all the bytes but 0.
    const GENERATOR: u8 = 18;
    /// Any sum with this logarithm lands among the zeros at the end of the powers.
    const LOG_OF_ZERO: u16 = 511;

    static TABLES: ([u16; 256], [u8; 1024]) = {
        let (mut logs, mut powers, mut power, mut log) = ([LOG_OF_ZERO; 256], [0; 1024], 1, 0);
        while log < 255 {
            (logs[power as usize], powers[log], powers[log + 255]) = (log as u16, power, power);
            (power, log) = (by_halves(power, GENERATOR, 8), log + 1);
        }
        (logs, powers)
    };

    const fn by_halves(a: u8, b: u8, bits: u32) -> u8 {
        if bits == 1 {
            return a & b;
        }
        let half = bits / 2;
        let (a1, a0, b1, b0) = (a >> half, a % (1 << half), b >> half, b % (1 << half));
        let (low, high) = (by_halves(a0, b0, half), by_halves(a1, b1, half));
        (by_halves(a0 ^ a1, b0 ^ b1, half) ^ low) << half
            | low ^ by_halves(high, 1 << (half - 1), half)
    }

    #[inline]
    pub fn product(a: u8, b: u8) -> u8 {
        let (logs, powers) = &TABLES;
        powers[usize::from(logs[usize::from(a)] + logs[usize::from(b)]) % powers.len()]
    }

    #[inline]
    pub fn times_top_bit(a: u8) -> u8 {
        product(a, 1 << 7)
    }
}

macro_rules! doubled {
    ($name:ident: $whole:ty, $inner:ident: $half:ty) => {
        mod $name {
            use super::$inner as half;

            #[inline]
            fn halves(a: $whole) -> ($half, $half) {
                ((a >> <$half>::BITS) as $half, a as $half)
            }

            #[inline]
            fn joined(high: $half, low: $half) -> $whole {
                <$whole>::from(high) << <$half>::BITS | <$whole>::from(low)
            }

            #[inline]
            pub fn product(a: $whole, b: $whole) -> $whole {
                let ((a1, a0), (b1, b0)) = (halves(a), halves(b));
                let (low, high) = (half::product(a0, b0), half::product(a1, b1));
                joined(half::product(a0 ^ a1, b0 ^ b1) ^ low, low ^ half::times_top_bit(high))
            }

            #[inline]
            pub fn times_top_bit(a: $whole) -> $whole {
                let (a1, a0) = halves(a);
                joined(half::times_top_bit(a1 ^ a0), half::times_top_bit(half::times_top_bit(a1)))
            }
        }
    };
}

doubled!(bits16: u16, bits8: u8);
doubled!(bits32: u32, bits16: u16);
doubled!(bits64: u64, bits32: u32);

pub fn product(a: u64, b: u64) -> u64 {
    if b == 1 << 63 { bits64::times_top_bit(a) } else { bits64::product(a, b) }
}
