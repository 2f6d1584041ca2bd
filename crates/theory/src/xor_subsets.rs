//! Streams the subsets of a list that have some property under xor, without trying every subset.
//!
//! `poll` is called for each number put through a basis, so that the caller can stop long work.

use std::collections::BinaryHeap;

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::{XorBasis, each_count};

/// Visits the nonempty independent subsets of `values`, the largest sum first, as lists of indices.
///
/// `values` must be in descending order. Each subset costs one pass of a basis over them.
pub fn independent_sets<E>(
    values: &[UBig],
    poll: impl Fn() -> Result<(), E>,
    mut visit: impl FnMut(&[usize]) -> Result<(), E>,
) -> Result<(), E> {
    // Lawler's method. Independent sets form a matroid, so greed finds the best of any family that
    // requires some members and bans others. Every other set of the family lacks one of the best
    // set's members, and the first that it lacks sorts it into one of several smaller families.
    let mut visited: Vec<Best> = Vec::new();
    let mut waiting: BinaryHeap<(UBig, usize, usize)> = BinaryHeap::new();
    let mut best = Best::of(values, &[], Vec::new(), &poll)?;
    loop {
        if !best.members.is_empty() {
            visit(&best.members)?;
        }
        let sum: UBig = best.members.iter().map(|&index| &values[index]).sum();
        for lacking in best.required..best.members.len() {
            let mut sum = &sum - &values[best.members[lacking]];
            if let Some(substitute) = best.substitutes[lacking] {
                sum += &values[substitute];
            }
            waiting.push((sum, visited.len(), lacking));
        }
        visited.push(best);
        let Some((_, parent, lacking)) = waiting.pop() else {
            return Ok(());
        };
        let Best { members, banned, .. } = &visited[parent];
        let banned = [banned.as_slice(), &[members[lacking]]].concat();
        best = Best::of(values, &members[..lacking], banned, &poll)?;
    }
}

/// The independent set of the largest sum in one family.
struct Best {
    /// The required members come first.
    members: Vec<usize>,
    required: usize,
    banned: Vec<usize>,
    /// For each member, the largest value that could take its place.
    substitutes: Vec<Option<usize>>,
}

impl Best {
    fn of<E>(
        values: &[UBig],
        required: &[usize],
        banned: Vec<usize>,
        poll: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut open = vec![true; values.len()];
        for &index in required.iter().chain(&banned) {
            open[index] = false;
        }
        let full_rank = values.first().map_or(0, UBig::bit_len);
        let mut basis = XorBasis::default();
        let (mut members, mut substitutes) = (Vec::new(), Vec::new());
        let mut without_substitute = Vec::new();
        let others = (0..values.len()).filter(|&index| open[index]);
        for index in required.iter().copied().chain(others) {
            poll()?;
            match basis.insert(&values[index]) {
                Ok(()) => {
                    without_substitute.push(members.len());
                    members.push(index);
                    substitutes.push(None);
                }
                Err(circuit) => {
                    let served = without_substitute.extract_if(.., |&mut at| circuit.contains(at));
                    served.for_each(|at| substitutes[at] = Some(index));
                }
            }
            if basis.rank() == full_rank && without_substitute.is_empty() {
                break;
            }
        }
        Ok(Self { members, required: required.len(), banned, substitutes })
    }
}

/// Visits each way to choose up to `copies[i]` of each `values[i]` so that the xor is `target`.
///
/// A choice is given as the number taken of each value. The empty choice counts.
pub fn subsets_with_xor<E>(
    values: &[UBig],
    copies: &[usize],
    target: &UBig,
    poll: impl Fn() -> Result<(), E>,
    mut visit: impl FnMut(&[usize]) -> Result<(), E>,
) -> Result<(), E> {
    let mut basis = XorBasis::default();
    let (mut members, mut free) = (Vec::new(), Vec::new());
    for (index, value) in values.iter().enumerate() {
        poll()?;
        match basis.insert(value) {
            Ok(()) => members.push(index),
            Err(_) => free.push(index),
        }
    }
    if basis.express(target).is_none() {
        return Ok(());
    }
    // The values outside the basis are chosen freely. That fixes the parity of each member's count.
    let free_copies: Vec<usize> = free.iter().map(|&index| copies[index]).collect();
    let mut chosen = vec![0; values.len()];
    each_count(&free_copies, |counts| {
        let mut rest = target.clone();
        for (&index, &count) in free.iter().zip(counts) {
            chosen[index] = count;
            if count % 2 == 1 {
                rest ^= &values[index];
            }
        }
        let odd = basis.express(&rest).expect("the span is closed under xor");
        let parity = |at: usize| usize::from(odd.contains(at));
        let spare_pairs: Vec<usize> = (members.iter().enumerate())
            .map(|(at, &index)| (copies[index] - parity(at)) / 2)
            .collect();
        each_count(&spare_pairs, |pairs| {
            for (at, &index) in members.iter().enumerate() {
                chosen[index] = parity(at) + 2 * pairs[at];
            }
            visit(&chosen)
        })
    })
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    const GO_ON: Result<(), Infallible> = Ok(());

    fn random_values(random: &mut fastrand::Rng) -> (Vec<u32>, Vec<UBig>) {
        let mut values: Vec<u32> = (0..random.usize(..8)).map(|_| random.u32(..20)).collect();
        values.sort_by(|a, b| b.cmp(a));
        let big = values.iter().map(|&value| value.into()).collect();
        (values, big)
    }

    #[test]
    fn independent_sets_come_once_each_from_the_heaviest() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let (values, big) = random_values(&mut random);
            let chosen = |mask: u32| (0..values.len()).filter(move |i| mask >> i & 1 == 1);
            let xor = |mask| chosen(mask).fold(0, |x, i| x ^ values[i]);
            let independent = |&mask: &u32| (1..=mask).all(|s| s & !mask != 0 || xor(s) != 0);
            let expected: Vec<u32> = (1..1 << values.len()).filter(independent).collect();

            let mut found: Vec<u32> = Vec::new();
            let Ok(()) = independent_sets(
                &big,
                || GO_ON,
                |set| {
                    found.push(set.iter().map(|i| 1 << i).sum());
                    GO_ON
                },
            );
            let sum = |mask| chosen(mask).map(|i| values[i]).sum::<u32>();
            assert!(found.is_sorted_by(|&a, &b| sum(a) >= sum(b)), "{values:?}");
            found.sort();
            assert_eq!(found, expected, "{values:?}");
        }
    }

    #[test]
    fn subsets_with_a_given_xor_come_once_each() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let (values, big) = random_values(&mut random);
            let copies: Vec<usize> = values.iter().map(|_| random.usize(1..4)).collect();
            let target = random.u32(..20);
            let mut expected = Vec::new();
            let Ok(()) = each_count(&copies, |counts| {
                let odd = (0..counts.len()).filter(|&i| counts[i] % 2 == 1);
                if odd.fold(0, |x, i| x ^ values[i]) == target {
                    expected.push(counts.to_vec());
                }
                GO_ON
            });

            let mut found = Vec::new();
            let Ok(()) = subsets_with_xor(
                &big,
                &copies,
                &target.into(),
                || GO_ON,
                |counts| {
                    found.push(counts.to_vec());
                    GO_ON
                },
            );
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{values:?} {copies:?} {target}");
        }
    }
}
