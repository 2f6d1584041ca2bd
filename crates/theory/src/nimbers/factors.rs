//! Factors of a nimber with given lengths, found by halving the field and not by trying each.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{
    half_width, halves, nim_inverse, nim_product, nim_square_root, quadratic_root, top_bit,
};

/// Visits each `u` and `v` with these lengths in bits, both above 0, whose nim product is `product`.
///
/// It calls `poll` between the trials that it cannot avoid, about half of which succeed.
pub fn nim_factors<E>(
    product: &UBig,
    [u_bits, v_bits]: [usize; 2],
    poll: &dyn Fn() -> Result<(), E>,
    visit: &mut dyn FnMut(&UBig, &UBig) -> Result<(), E>,
) -> Result<(), E> {
    if u_bits < v_bits {
        return nim_factors(product, [v_bits, u_bits], poll, &mut |v, u| visit(u, v));
    }
    if product.is_zero() || product.bit_len() > u_bits.next_power_of_two() {
        return Ok(());
    }
    if u_bits == 1 {
        return visit(&UBig::ONE, &UBig::ONE);
    }
    let half = half_width(u_bits);
    let (high, low) = halves(product, half);
    if v_bits <= half {
        // (u1 X + u0) v = u1 v X + u0 v, so only the upper half is bound by the lengths.
        return nim_factors(&high, [u_bits - half, v_bits], poll, &mut |u1, v| {
            visit(&(u1 << half | nim_product(&low, &inverse(v))), v)
        });
    }
    // u1 (X + s) v1 (X + t) = u1 v1 ((1 + s + t) X + T + s t), which gives s + t and s t.
    each_pair([u_bits - half, v_bits - half], |u1, v1| {
        poll()?;
        let scale = inverse(&nim_product(u1, v1));
        let sum = nim_product(&high, &scale) ^ UBig::ONE;
        for s in roots(&sum, &(nim_product(&low, &scale) ^ top_bit(half)), half) {
            let (u0, v0) = (nim_product(u1, &s), nim_product(v1, &(s ^ &sum)));
            visit(&(u1 << half | u0), &(v1 << half | v0))?;
        }
        Ok(())
    })
}

fn inverse(factor: &UBig) -> UBig {
    nim_inverse(factor).expect("a number with a length is not 0, nor is a product of such")
}

/// The numbers in the field of this width that, with another, have this sum and this product.
fn roots(sum: &UBig, product: &UBig, width: usize) -> Vec<UBig> {
    let Some(scale) = nim_inverse(&nim_product(sum, sum)) else {
        return vec![nim_square_root(product)];
    };
    let scaled = nim_product(product, &scale);
    if scaled.bit(width - 1) {
        return Vec::new();
    }
    let root = nim_product(sum, &quadratic_root(&scaled));
    vec![&root ^ sum, root]
}

/// Every pair with these lengths. Both vary from the start, since one value may fail with any other.
fn each_pair<E>(
    lengths: [usize; 2],
    mut visit: impl FnMut(&UBig, &UBig) -> Result<(), E>,
) -> Result<(), E> {
    let mut pair = lengths.map(top_bit);
    'counting: loop {
        visit(&pair[0], &pair[1])?;
        let digits = (0..lengths[0].max(lengths[1])).flat_map(|bit| [(0, bit), (1, bit)]);
        for (side, bit) in digits.filter(|&(side, bit)| bit + 1 < lengths[side]) {
            if !pair[side].bit(bit) {
                pair[side].set_bit(bit);
                continue 'counting;
            }
            pair[side].clear_bit(bit);
        }
        return Ok(());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::convert::Infallible;

    use super::*;

    #[test]
    fn finds_exactly_the_factors_that_trying_each_finds() {
        let lengths = (1..=6).flat_map(|u| (1..=6).map(move |v| [u, v]));
        for lengths in lengths.chain([[8, 5], [9, 2], [3, 10]]) {
            let numbers = |bits: usize| (1u32 << (bits - 1)..1 << bits).map(UBig::from);
            let mut expected: BTreeMap<UBig, Vec<[UBig; 2]>> = BTreeMap::new();
            for u in numbers(lengths[0]) {
                for v in numbers(lengths[1]) {
                    expected.entry(nim_product(&u, &v)).or_default().push([u.clone(), v]);
                }
            }
            for product in (0..300u32).map(UBig::from).chain(expected.keys().cloned()) {
                let mut found = Vec::new();
                let Ok(()) =
                    nim_factors::<Infallible>(&product, lengths, &|| Ok(()), &mut |u, v| {
                        found.push([u.clone(), v.clone()]);
                        Ok(())
                    });
                found.sort();
                assert_eq!(found, expected.get(&product).cloned().unwrap_or_default(), "{product}");
            }
        }
    }
}
