use std::borrow::Borrow;
use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use std::str::FromStr;

use lastmove_notation::{fold, read_natural};
use lastmove_search::{Budget, Error, Value};
use lastmove_theory::{
    BitTest, Integer, UBig, from_public, nim_inverse, nim_product, nim_square_root, to_public,
};

/// A nimber of any size: the value of a pile of Nim. It prints as `*5`, and is ordered by its pile.
///
/// Nimbers form a field. The sum is xor, so each is its own negative, and the product gives the
/// values of coin-turning games on a grid. A product's time grows as the length to the power 1.6.
///
/// ```
/// use lastmove::Nimber;
///
/// let [two, three, four] = [2u8, 3, 4].map(Nimber::from);
/// assert_eq!(&two + &three, Nimber::ONE);
/// assert_eq!(&four * &four, Nimber::from(6u8));
/// assert_eq!(two.inverse(), Some(three));
///
/// let huge: Nimber = "10^100".parse()?;
/// assert_eq!(&huge * &four / huge, four);
/// assert_eq!(four.to_string(), "*4");
/// # Ok::<(), lastmove::Error>(())
/// ```
///
/// # Panics
///
/// Division by [`ZERO`](Self::ZERO) panics. [`inverse`](Self::inverse) does not.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(pub(crate) UBig);

impl Nimber {
    /// The value of a lost game.
    pub const ZERO: Self = Self(UBig::ZERO);
    /// The value of a pile of one.
    pub const ONE: Self = Self(UBig::ONE);

    /// The nimber whose product with this one is [`ONE`](Self::ONE). Only zero has none.
    pub fn inverse(&self) -> Option<Self> {
        nim_inverse(&self.0).map(Self)
    }

    /// The product of `exponent` copies.
    ///
    /// ```
    /// # use lastmove::Nimber;
    /// // The nimbers below 16 form a field of their own.
    /// assert_eq!(Nimber::from(9u8).pow(15), Nimber::ONE);
    /// ```
    #[must_use]
    pub fn pow(&self, exponent: u128) -> Self {
        (0..exponent.bit_len()).rev().fold(Self::ONE, |power, bit| {
            let square = &power * &power;
            if exponent.bit(bit) { square * self } else { square }
        })
    }

    /// The one nimber whose square is this one.
    ///
    /// ```
    /// # use lastmove::Nimber;
    /// assert_eq!(Nimber::from(6u8).sqrt().to_u64(), Some(4));
    /// ```
    #[must_use]
    pub fn sqrt(&self) -> Self {
        Self(nim_square_root(&self.0))
    }

    /// The size of the pile, if it fits. [`Integer::from`] takes any size.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

macro_rules! from_primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Nimber {
            fn from(pile: $primitive) -> Self {
                Self(pile.into())
            }
        }
    )*};
}
from_primitives!(u8 u16 u32 u64 u128 usize);

impl From<Nimber> for Integer {
    fn from(nimber: Nimber) -> Self {
        to_public(nimber.0)
    }
}

/// A Grundy value as a nimber. A negative number is refused.
///
/// ```
/// use lastmove::{Nimber, Solver};
///
/// let answer = Solver::new().solve(&"turning-corners 5,9".parse()?)?;
/// let value = Nimber::try_from(answer.grundy().unwrap())?;
/// assert_eq!(value, Nimber::from(5u8) * Nimber::from(9u8));
/// # Ok::<(), lastmove::Error>(())
/// ```
impl TryFrom<Integer> for Nimber {
    type Error = Error;

    fn try_from(pile: Integer) -> Result<Self, Error> {
        Value::Integer(from_public(pile)).into_natural().map(Self)
    }
}

/// Reads `*5`, `*`, or a number as the command does, such as `5` or `10^100`.
impl FromStr for Nimber {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = fold(text.trim());
        let pile = if text == "*" { "1" } else { text.strip_prefix('*').unwrap_or(&text) };
        read_natural(pile, "a nimber", &Budget::default()).map(Self)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("*{}", self.0))
    }
}

impl fmt::Debug for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn sum(a: &UBig, b: &UBig) -> UBig {
    a ^ b
}

fn quotient(a: &UBig, b: &UBig) -> UBig {
    nim_product(a, &nim_inverse(b).expect("attempt to divide by the nimber 0"))
}

/// An operator on nimbers and on references to them, with its assigning form.
macro_rules! operator {
    ($name:ident $method:ident, $assign:ident $assigning:ident, $apply:ident) => {
        operator!($name $method, $assign $assigning, $apply, Nimber);
        operator!($name $method, $assign $assigning, $apply, &Nimber);
    };
    ($name:ident $method:ident, $assign:ident $assigning:ident, $apply:ident, $other:ty) => {
        impl $name<$other> for &Nimber {
            type Output = Nimber;

            fn $method(self, other: $other) -> Nimber {
                Nimber($apply(&self.0, &other.0))
            }
        }

        impl $name<$other> for Nimber {
            type Output = Self;

            fn $method(self, other: $other) -> Self {
                (&self).$method(other)
            }
        }

        impl $assign<$other> for Nimber {
            fn $assigning(&mut self, other: $other) {
                *self = (&*self).$method(other);
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, sum);
operator!(Sub sub, SubAssign sub_assign, sum);
operator!(Mul mul, MulAssign mul_assign, nim_product);
operator!(Div div, DivAssign div_assign, quotient);

impl Neg for Nimber {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl<T: Borrow<Self>> Sum<T> for Nimber {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
    }
}

impl<T: Borrow<Self>> Product<T> for Nimber {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor.borrow())
    }
}
