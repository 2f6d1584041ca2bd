//! Looks through the splits of a pile for one value.

use std::ops::Range;

use crate::lanes::Lane;

const CHUNK: usize = 256;

/// The first of `sizes` that, as one part of `rest`, makes a split with this value.
#[inline(always)]
pub(super) fn find<L: Lane>(
    values: &[L],
    rest: usize,
    sizes: Range<usize>,
    value: L,
) -> Option<usize> {
    let (small, large) =
        (&values[sizes.clone()], &values[rest + 1 - sizes.end..=rest - sizes.start]);
    let ((chunks, _), (_, others)) = (small.as_chunks::<CHUNK>(), large.as_rchunks::<CHUNK>());
    let mut passed = 0;
    for (chunk, other) in chunks.iter().zip(others.iter().rev()) {
        if has(chunk, other, value) {
            break;
        }
        passed += CHUNK;
    }
    let (small, large) = (&small[passed..], &large[..large.len() - passed]);
    for (chunk, other) in small.as_chunks::<32>().0.iter().zip(large.as_rchunks().1.iter().rev()) {
        if has(chunk, other, value) {
            break;
        }
        passed += 32;
    }
    (sizes.start + passed..sizes.end).find(|&size| values[size] ^ values[rest - size] == value)
}

/// It has no branch, so the compiler makes it of vector instructions.
#[inline(always)]
fn has<L: Lane, const N: usize>(small: &[L; N], large: &[L; N], value: L) -> bool {
    let mut least = L::of(L::MAX);
    for at in 0..N {
        least = least.min(small[at] ^ large[N - 1 - at] ^ value);
    }
    least == L::default()
}
