//! The field of nimbers, at any size. The sum is xor.
//!
//! The numbers of 1, 2, 4, 8... bits each form a field. In one of `2h` bits, a number is `a1 X + a0`
//! with `X = 2^h` and halves of `h` bits, and `X X = X + T`, where `T` is the top bit of a half.

mod factors;
mod word;

use dashu_base::BitTest;
use dashu_int::UBig;

pub use factors::nim_factors;

/// The nim product. Its time grows as the length to the power 1.6.
pub fn nim_product(a: &UBig, b: &UBig) -> UBig {
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        return word::product(a, b).into();
    }
    let (short, long) = if a < b { (a, b) } else { (b, a) };
    if short.is_zero() {
        return UBig::ZERO;
    }
    let half = half_width(long.bit_len());
    let ((a1, a0), (b1, b0)) = (halves(long, half), halves(short, half));
    let (low, high) = (nim_product(&a0, &b0), nim_product(&a1, &b1));
    let upper = if b1.is_zero() {
        nim_product(&a1, &b0)
    } else {
        nim_product(&(a0 ^ a1), &(b0 ^ b1)) ^ &low
    };
    upper << half | low ^ nim_product(&high, &top_bit(half))
}

/// The number whose nim product with `a` is 1. Only 0 has none.
pub fn nim_inverse(a: &UBig) -> Option<UBig> {
    if a.bit_len() <= 1 {
        return a.is_one().then_some(UBig::ONE);
    }
    // The product with the conjugate, which has X + 1 for X, lies in the field of the halves.
    let conjugate = a ^ a >> half_width(a.bit_len());
    Some(nim_product(&conjugate, &nim_inverse(&nim_product(a, &conjugate))?))
}

/// The one number whose nim product with itself is `a`.
pub fn nim_square_root(a: &UBig) -> UBig {
    if a.bit_len() <= 1 {
        return a.clone();
    }
    let half = half_width(a.bit_len());
    let (a1, a0) = halves(a, half);
    nim_square_root(&a1) << half | nim_square_root(&(a0 ^ nim_product(&a1, &top_bit(half))))
}

/// The even `z` with `z z + z = a`. It lies in a field exactly when `a` is below that field's top bit.
fn quadratic_root(a: &UBig) -> UBig {
    if a.is_zero() {
        return UBig::ZERO;
    }
    let half = half_width(a.bit_len() + 1);
    let (a1, a0) = halves(a, half);
    let mut z1 = quadratic_root(&a1);
    let mut rest = a0 ^ nim_product(&(a1 ^ &z1), &top_bit(half));
    if rest.bit(half - 1) {
        z1 ^= UBig::ONE;
        rest.clear_bit(half - 1);
    }
    z1 << half | quadratic_root(&rest)
}

/// Half the width of the least field that has numbers of this length.
fn half_width(bits: usize) -> usize {
    bits.next_power_of_two() / 2
}

fn halves(a: &UBig, half: usize) -> (UBig, UBig) {
    let (low, high) = a.clone().split_bits(half);
    (high, low)
}

fn top_bit(width: usize) -> UBig {
    UBig::ONE << (width - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mex;

    #[test]
    fn small_products_are_as_defined() {
        const SIDE: usize = 48;
        let (mut table, mut mex) = ([[0u32; SIDE]; SIDE], Mex::default());
        for (x, y) in (0..SIDE * SIDE).map(|cell| (cell / SIDE, cell % SIDE)) {
            let corners = (0..x).flat_map(|a| (0..y).map(move |b| (a, b)));
            let options = corners.map(|(a, b)| table[a][y] ^ table[x][b] ^ table[a][b]);
            table[x][y] = mex.of(&Vec::from_iter(options)) as u32;
            assert_eq!(nim_product(&x.into(), &y.into()), table[x][y].into(), "{x} {y}");
        }
    }

    /// With the laws of a field, these two rules fix every product.
    #[test]
    fn a_fermat_power_squares_to_three_halves_and_multiplies_smaller_numbers_plainly() {
        for power in (0..11).map(|level| UBig::ONE << (1 << level)) {
            assert_eq!(nim_product(&power, &power), &power * 3u8 / 2u8);
            let smaller = &power * 5u8 / 7u8;
            assert_eq!(nim_product(&power, &smaller), power * smaller);
        }
    }

    #[test]
    fn the_laws_of_a_field_hold_at_every_width() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..600 {
            let [a, b, c] = [(); 3].map(|()| {
                let bytes = 1 << random.u32(..7);
                UBig::from_le_bytes(&Vec::from_iter((0..bytes).map(|_| random.u8(..))))
            });
            let ab = nim_product(&a, &b);
            assert_eq!(ab, nim_product(&b, &a));
            assert_eq!(nim_product(&ab, &c), nim_product(&a, &nim_product(&b, &c)));
            assert_eq!(nim_product(&a, &(&b ^ &c)), ab ^ nim_product(&a, &c));
            let one = nim_inverse(&a).map(|inverse| nim_product(&a, &inverse));
            assert_eq!(one, (!a.is_zero()).then_some(UBig::ONE));
            assert_eq!(nim_square_root(&nim_product(&a, &a)), a);
            let root = quadratic_root(&a);
            assert_eq!(nim_product(&root, &root) ^ root, a);
        }
    }
}
