//! The golden ratio and the Fibonacci numbers, in exact integers.

use dashu_base::{BitTest, SquareRoot};
use dashu_int::UBig;

/// All the Fibonacci numbers from 1, 2 up that fit a word.
const FIBONACCI: [u64; 92] = {
    let (mut numbers, mut index) = ([1; 92], 2);
    numbers[1] = 2;
    while index < numbers.len() {
        numbers[index] = numbers[index - 1] + numbers[index - 2];
        index += 1;
    }
    numbers
};

/// `number` times the golden ratio, rounded down.
pub fn floor_phi(number: &UBig) -> UBig {
    match u64::try_from(number) {
        Ok(word) => floor_phi_of_word(word).into(),
        Err(_) => ((number.sqr() * 5u8).sqrt() + number) >> 1,
    }
}

/// [`floor_phi`] of a machine word.
#[inline]
pub fn floor_phi_of_word(number: u64) -> u128 {
    /// The golden ratio less one, times 2^64 and rounded down.
    const FRACTION: u128 = 0x9E37_79B9_7F4A_7C15;
    let n = u128::from(number);
    let low = n + ((n * FRACTION) >> 64);
    // That may be 1 short. m is below n times the ratio exactly when m² - mn - n² is negative, and
    // so near the ratio that difference is small, though its terms overflow.
    let difference = (low + 1).wrapping_mul(low + 1 - n).wrapping_sub(n * n);
    low + u128::from(difference.cast_signed() < 0)
}

/// A number as the one sum of Fibonacci numbers in which no two are neighbours.
pub struct Zeckendorf {
    /// A bit for each of 1, 2, 3, 5 and so on.
    digits: UBig,
}

impl Zeckendorf {
    /// Takes time quadratic in the number's length, and calls `poll` after each linear step.
    pub fn of<E>(number: &UBig, poll: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let (mut term, mut next, mut index) = (UBig::ONE, UBig::from(2u8), 0);
        while next <= *number {
            poll()?;
            term += &next;
            std::mem::swap(&mut term, &mut next);
            index += 1;
        }
        let (mut rest, mut digits) = (number.clone(), UBig::ZERO);
        for index in (0..=index).rev() {
            poll()?;
            if term <= rest {
                rest -= &term;
                digits.set_bit(index);
            }
            next -= &term;
            std::mem::swap(&mut term, &mut next);
        }
        Ok(Self { digits })
    }

    /// The terms, from the least.
    pub fn terms(&self) -> impl Iterator<Item = UBig> {
        let (mut term, mut next) = (UBig::ONE, UBig::ONE);
        (0..self.digits.bit_len()).filter_map(move |index| {
            term += &next;
            std::mem::swap(&mut term, &mut next);
            self.digits.bit(index).then(|| term.clone())
        })
    }

    /// How many terms there are.
    pub fn count(&self) -> usize {
        self.digits.count_ones()
    }
}

/// The least term of the number's [`Zeckendorf`] sum, and 0 for 0.
pub fn zeckendorf_low<E>(number: &UBig, poll: impl Fn() -> Result<(), E>) -> Result<UBig, E> {
    Ok(match u64::try_from(number) {
        Ok(word) => zeckendorf_low_of_word(word).into(),
        Err(_) => Zeckendorf::of(number, poll)?.terms().next().unwrap_or_default(),
    })
}

/// [`zeckendorf_low`] of a machine word.
#[inline]
pub fn zeckendorf_low_of_word(number: u64) -> u64 {
    // Each bit is worth less than one and a half Fibonacci numbers.
    let count = ((u64::BITS - number.leading_zeros()) as usize * 3 / 2 + 1).min(FIBONACCI.len());
    let mut rest = number;
    for &term in FIBONACCI[..count].iter().rev() {
        if term == rest {
            break;
        }
        rest = std::hint::select_unpredictable(term < rest, rest.wrapping_sub(term), rest);
    }
    rest
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    /// The Fibonacci numbers are where a multiple of the ratio comes nearest to an integer.
    fn words() -> impl Iterator<Item = u64> {
        let mut random = fastrand::Rng::with_seed(1);
        let scattered = (0..5000).map(move |_| random.u64(..) >> random.u32(..64));
        let hardest = FIBONACCI.into_iter().flat_map(|it| [it - 1, it, it + 1]);
        (0..2000).chain(hardest).chain(scattered).chain([u64::MAX])
    }

    #[test]
    fn floor_phi_lies_just_below_the_ratio() {
        let is_below = |m: &UBig, n: &UBig| m.sqr() <= m * n + n.sqr();
        for n in words().map(UBig::from).flat_map(|it| [it.pow(3), it]) {
            let floor = floor_phi(&n);
            assert!(is_below(&floor, &n) && !is_below(&(floor + 1u8), &n), "{n}");
        }
    }

    #[test]
    fn the_terms_add_up_and_are_not_neighbours() {
        let poll = || Ok::<(), Infallible>(());
        for n in words().map(UBig::from).flat_map(|it| [it.pow(2), it]) {
            let Ok(sum) = Zeckendorf::of(&n, poll);
            assert_eq!(sum.terms().sum::<UBig>(), n);
            assert!((&sum.digits & &sum.digits >> 1).is_zero(), "{n}");
            assert_eq!(zeckendorf_low(&n, poll), Ok(sum.terms().next().unwrap_or_default()));
        }
        let Ok(hundred) = Zeckendorf::of(&100u8.into(), poll);
        assert_eq!(Vec::from_iter(hundred.terms()), [3u8, 8, 89].map(UBig::from));
    }
}
