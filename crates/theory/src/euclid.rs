//! Euclid's algorithm on huge numbers, in pieces short enough for a time limit to stop it.
//!
//! The first quotients depend only on the leading bits. So those bits are reduced on their own, and
//! the steps that did it are applied to the whole numbers as one matrix. Every such matrix can be
//! inverted in integers, so the divisor stays the same even where the last quotient was a little off.

use dashu_base::{BitTest, DivRem, ExtendedGcd, Gcd, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// The library's quadratic method takes about a millisecond on numbers of this many bits.
const SHORT_BITS: usize = 1 << 15;
/// Fewer bits than this are removed one division at a time.
const MIN_LEAP: usize = 32;

/// Is told the bits of the numbers in each piece of work, and may stop it.
type Poll<'a, E> = &'a dyn Fn(usize) -> Result<(), E>;

/// The greatest common divisor, which is 0 only if both are.
pub fn polled_gcd<E>(a: UBig, b: UBig, poll: Poll<'_, E>) -> Result<UBig, E> {
    let [a, b] = match a.bit_len().min(b.bit_len()) > SHORT_BITS {
        true => {
            let mut rows = [vec![a.into()], vec![b.into()]];
            shorten(&mut rows, SHORT_BITS, poll)?;
            rows.map(|row| (&row[0]).unsigned_abs())
        }
        false => [a, b],
    };
    Ok(if a.is_zero() { b } else { a.gcd(b) })
}

/// The number below `modulus` whose product with `number` leaves 1, if there is one. The modulus is not 0.
pub fn inverse_modulo<E>(
    number: &UBig,
    modulus: &UBig,
    poll: Poll<'_, E>,
) -> Result<Option<UBig>, E> {
    // In each row, the first entry is the second times `number`, up to a multiple of the modulus.
    let mut rows =
        [vec![modulus.clone().into(), IBig::ZERO], vec![number.clone().into(), IBig::ONE]];
    shorten(&mut rows, SHORT_BITS, poll)?;
    let [a, b] = &rows;
    let (divisor, of_a, of_b) = (&a[0]).gcd_ext(&b[0]);
    Ok(divisor
        .is_one()
        .then(|| (of_a * &a[1] + of_b * &b[1]).rem_euclid(IBig::from(modulus.clone()))))
}

/// Combines the two rows until the second begins with a number of at most `bits`.
fn shorten<E>(rows: &mut [Vec<IBig>; 2], bits: usize, poll: Poll<'_, E>) -> Result<(), E> {
    put_in_order(rows);
    while rows[1][0].bit_len() > bits {
        let length = rows[0][0].bit_len();
        poll(length)?;
        let leap = (length - bits).min(length / 4);
        if leap >= MIN_LEAP {
            let top = |row: &[IBig]| &row[0] >> (length - 2 * leap);
            let mut steps = [
                vec![top(&rows[0]), IBig::ONE, IBig::ZERO],
                vec![top(&rows[1]), IBig::ZERO, IBig::ONE],
            ];
            shorten(&mut steps, leap + 2, poll)?;
            *rows = steps.map(|step| {
                rows[0].iter().zip(&rows[1]).map(|(a, b)| &step[1] * a + &step[2] * b).collect()
            });
            put_in_order(rows);
        }
        if rows[1][0].bit_len() > bits {
            let [larger, smaller] = rows;
            let (times, rest) = (&larger[0]).div_rem(&smaller[0]);
            larger[0] = rest;
            larger.iter_mut().zip(&*smaller).skip(1).for_each(|(a, b)| *a -= &times * b);
            rows.swap(0, 1);
        }
    }
    Ok(())
}

/// Makes the rows begin with numbers from 0 up, the larger first.
fn put_in_order(rows: &mut [Vec<IBig>; 2]) {
    for row in rows.iter_mut().filter(|row| row[0] < IBig::ZERO) {
        row.iter_mut().for_each(|entry| *entry = -std::mem::take(entry));
    }
    if rows[0][0] < rows[1][0] {
        rows.swap(0, 1);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn they_agree_with_the_plain_methods() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number =
            |bytes| UBig::from_le_bytes(&Vec::from_iter((0..bytes).map(|_| random.u8(..))));
        let go_on = |_| Ok::<(), ()>(());
        for [a, b, common] in [
            [5000, 5000, 0],
            [9000, 4500, 3],
            [10, 20, 5000],
            [0, 6000, 0],
            [3, 2, 0],
            [6000, 1, 0],
        ] {
            let common = number(common) + 1u8;
            let (a, b) = (number(a) * &common, (number(b) + 1u8) * &common);
            for a in [&a + 1u8, &b - 1u8, b.clone(), a] {
                let divisor = (&a).gcd(&b);
                let inverse = inverse_modulo(&(&a % &b), &b, &go_on).unwrap();
                assert_eq!(inverse.is_some(), divisor.is_one());
                assert!(inverse.is_none_or(|it| it < b && it * &a % &b == UBig::ONE % &b));
                assert_eq!(polled_gcd(a, b.clone(), &go_on), Ok(divisor));
            }
        }
    }

    #[test]
    fn a_poll_stops_the_work() {
        let polls = Cell::new(0);
        let stop = |_| if polls.replace(polls.get() + 1) < 100 { Ok(()) } else { Err("stop") };
        let (a, b) = (UBig::from(3u8).pow(100_000), UBig::from(5u8).pow(70_000));
        assert_eq!(polled_gcd(a, b, &stop), Err("stop"));
    }
}
