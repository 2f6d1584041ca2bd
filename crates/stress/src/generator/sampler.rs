//! Random numbers, strings and positions: uniform ones, and those on which programs tend to fail.

use fastrand::Rng;
use lastmove_search::Value;
use lastmove_solver::Domain;
use lastmove_theory::{BitTest, IBig, UBig, UnsignedAbs};

/// The bits of signed and unsigned machine integers, and of the mantissas of `float` and `double`.
pub const WORD_SIZES: [usize; 12] = [7, 8, 15, 16, 24, 31, 32, 53, 63, 64, 127, 128];

/// Draws numbers from `from` to `top`.
pub struct Sampler {
    pub random: Rng,
    pub from: IBig,
    pub top: IBig,
}

impl Sampler {
    pub fn new(seed: u64, from: &IBig, top: &IBig) -> Self {
        Self { random: Rng::with_seed(seed), from: from.clone(), top: top.clone() }
    }

    pub fn span(&self) -> UBig {
        (&self.top - &self.from).unsigned_abs()
    }

    pub fn contains(&self, number: &IBig) -> bool {
        (&self.from..=&self.top).contains(&number)
    }

    /// True once in so many times.
    pub fn one_in(&mut self, times: u8) -> bool {
        self.random.u8(..times) == 0
    }

    /// A number from 0 to `most`.
    pub fn up_to(&mut self, most: &UBig) -> UBig {
        let bytes = Vec::from_iter((0..most.bit_len() / 8 + 8).map(|_| self.random.u8(..)));
        UBig::from_le_bytes(&bytes) % (most + 1u8)
    }

    pub fn uniform(&mut self) -> IBig {
        let offset = self.up_to(&self.span());
        &self.from + offset
    }

    /// A number whose count of digits is uniform.
    pub fn of_any_size(&mut self) -> IBig {
        let bits = self.random.usize(..=self.span().bit_len());
        let offset = self.up_to(&(UBig::ONE << bits).min(self.span()));
        &self.from + offset
    }

    /// One of the range's ends, or a number close to one.
    pub fn near_an_end(&mut self) -> IBig {
        let most = [0u8, 0, 2, 40][self.random.usize(..4)];
        let inward = self.up_to(&self.span().min(most.into()));
        if self.one_in(3) { &self.from + inward } else { &self.top - inward }
    }

    /// A number at or beside one of the [`Special`] kinds.
    pub fn special(&mut self) -> IBig {
        let size = if self.one_in(2) { self.uniform() } else { self.of_any_size() };
        let (sign, size) = size.into_parts();
        let special = Special::ALL[self.random.usize(..Special::ALL.len())].up_to(&size);
        let number = IBig::from_parts(sign, special) + self.random.i8(-1..=1);
        number.clamp(self.from.clone(), self.top.clone())
    }

    /// The exponent of a power of 2 that is at most `most`. It is usually a word's size.
    pub fn word_size(&mut self, most: &UBig) -> usize {
        let bits = most.bit_len().saturating_sub(1);
        match self.random.u8(..8) {
            0..3 if bits >= 32 => 32,
            3 if bits >= 64 => 64,
            ..7 => {
                let sizes = &WORD_SIZES[..WORD_SIZES.partition_point(|&it| it <= bits)];
                self.random.choice(sizes).copied().unwrap_or(bits)
            }
            _ => self.random.usize(..=bits),
        }
    }

    /// A multiple of a word's range, which that word would take for 0. It is at most `most`, unless
    /// that is 0.
    pub fn wraparound(&mut self, most: &UBig) -> IBig {
        let bits = self.word_size(most);
        let room = (most >> bits).max(UBig::ONE);
        let times = match self.random.u8(..4) {
            0 => UBig::ONE,
            1 => self.up_to(&(room.min(12u8.into()) - 1u8)) + 1u8,
            2 => self.up_to(&(room - 1u8)) + 1u8,
            // These keep the small remainders, which the rest of a law may well look at.
            _ => {
                let smooth = [720_720u32, 2520, 840, 60, 30, 12, 6].map(UBig::from);
                smooth.into_iter().find(|it| *it <= room).unwrap_or(UBig::ONE)
            }
        };
        (times << bits).into()
    }

    /// A position of the domain's shape, with each number and length from `draw`. Lists have
    /// `piles` numbers, if that is given.
    pub fn position(
        &mut self,
        domain: &Domain,
        piles: Option<usize>,
        mut draw: impl FnMut(&mut Self) -> IBig,
    ) -> Vec<Value> {
        let values = domain.values(0).into_iter().enumerate().map(|(index, value)| match value {
            Value::Integer(_) if domain.is_flag(index) => {
                Value::Integer(self.random.u8(..2).into())
            }
            Value::Integer(_) => Value::Integer(draw(self)),
            Value::Tuple(items) => Value::Tuple(
                (0..piles.unwrap_or(items.len())).map(|_| Value::Integer(draw(self))).collect(),
            ),
            Value::Text(_) => {
                let length = usize::try_from(draw(self)).unwrap_or(0);
                Value::Text(self.string(domain.letters(), length))
            }
        });
        values.collect()
    }

    /// Uniform letters, long runs, or a short pattern that repeats.
    fn string(&mut self, letters: &[char], length: usize) -> String {
        let period = if self.one_in(4) { self.random.usize(1..=4) } else { length };
        let run = if self.one_in(3) { self.random.usize(1..=length.max(1)) } else { 1 };
        let mut letter = self.random.choice(letters);
        let pattern = (0..period).filter_map(|_| {
            if self.random.usize(..run) == 0 {
                letter = self.random.choice(letters);
            }
            letter
        });
        Vec::from_iter(pattern).into_iter().cycle().take(length).collect()
    }
}

/// A kind of number that programs test for, often in floating point or by a table that is too short.
#[derive(Clone, Copy)]
pub enum Special {
    PowerOf(u8),
    Square,
    Cube,
    Triangular,
    Fibonacci,
}

impl Special {
    pub const ALL: [Self; 8] = [
        Self::PowerOf(2),
        Self::PowerOf(3),
        Self::PowerOf(5),
        Self::PowerOf(10),
        Self::Square,
        Self::Cube,
        Self::Triangular,
        Self::Fibonacci,
    ];

    /// The greatest number of this kind that is at most `most`, or close to that.
    pub fn up_to(self, most: &UBig) -> UBig {
        // Past every machine type, a larger one would only be slower to find.
        let most = most.clone().clamp(UBig::ONE, UBig::ONE << 512);
        match self {
            Self::PowerOf(base) => UBig::from(base).pow(most.ilog(&base.into())),
            Self::Square => most.nth_root(2).pow(2),
            Self::Cube => most.nth_root(3).pow(3),
            Self::Triangular => {
                let side = ((most * 8u8 + 1u8).nth_root(2) - 1u8) / 2u8;
                (&side + 1u8) * side / 2u8
            }
            Self::Fibonacci => {
                let (mut number, mut next) = (UBig::ZERO, UBig::ONE);
                while next <= most {
                    (number, next) = (next.clone(), number + next);
                }
                number
            }
        }
    }
}
