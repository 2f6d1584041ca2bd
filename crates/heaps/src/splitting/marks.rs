//! Marks the options that have a listed part, for a group of piles at once.

use crate::lanes::Lane;
use crate::rules::{Leaves, Rules};

/// The piles that are marked together.
pub(super) const GROUP: usize = 8;

/// For one value, and each pile of a group: 1 if the pile has an option of that value, or else 0.
pub(super) type Row = [u8; GROUP];

/// A pile that a split may leave.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) size: u32,
    pub(super) value: u32,
}

/// The amounts that a split may take, up to `most`.
pub(super) fn amounts(rules: &Rules, most: usize) -> Vec<usize> {
    rules.amounts(Leaves::Two).up_to(most as u64).map(|it| it as usize).collect()
}

/// How many of the ascending `parts` are smaller than `size`.
#[inline(always)]
pub(super) fn below(parts: &[Part], size: usize) -> usize {
    match parts.last() {
        Some(last) if last.size as usize >= size => {
            parts.partition_point(|it| (it.size as usize) < size)
        }
        _ => parts.len(),
    }
}

/// Marks for the group from pile `first`. Each other part must be a known pile, and not empty.
///
/// The table has a row for all that a lane can hold, which spares a check of each index.
#[inline(never)]
pub(super) fn mark_group<L: Lane>(
    table: &mut [Row],
    values: &[L],
    first: usize,
    amounts: &[usize],
    parts: &[Part],
) {
    let table = &mut table[..=L::MAX];
    for amount in amounts {
        for part in parts {
            let others = &values[first - amount - part.size as usize..][..GROUP];
            let value = L::of(part.value as usize).index();
            for (pile, other) in others.iter().enumerate() {
                table[other.index() ^ value][pile] = 1;
            }
        }
    }
}
