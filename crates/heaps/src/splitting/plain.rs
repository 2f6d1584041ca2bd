//! Goes through every option of a pile.

use std::ops::Range;

use crate::lanes::Lane;
use crate::rules::{Leaves, Rules};

/// Marks the values of the options of the next pile that leave at most one pile. Returns the work.
#[inline(always)]
pub(super) fn mark_unsplit<L: Lane>(
    rules: &Rules,
    values: &[L],
    mut mark: impl FnMut(usize),
) -> usize {
    let (pile, mut work) = (values.len(), 0);
    if rules.amounts(Leaves::Nothing).largest() >= Some(pile as u64)
        && rules.amounts(Leaves::Nothing).contains(pile as u64)
    {
        mark(0);
    }
    for range in rules.amounts(Leaves::One).ranges() {
        if *range.start() >= pile as u64 {
            break;
        }
        let (least, most) = (*range.start() as usize, (pile as u64 - 1).min(*range.end()) as usize);
        values[pile - most..=pile - least].iter().for_each(|it| mark(it.index()));
        work += most - least + 1;
    }
    work
}

/// The sizes that the smaller part can have when `rest` is split.
#[inline(always)]
pub(super) fn smaller_parts(rules: &Rules, rest: usize) -> Range<usize> {
    1..(rest + 2 - usize::from(rules.is_unequal())) / 2
}

/// Marks the values of the splits of `rest`. Returns the work.
#[inline(always)]
pub(super) fn mark_splits<L: Lane>(
    rules: &Rules,
    values: &[L],
    rest: usize,
    mut mark: impl FnMut(usize),
) -> usize {
    let count = smaller_parts(rules, rest).len();
    for (&small, &large) in values[1..][..count].iter().zip(values[rest - count..rest].iter().rev())
    {
        mark((small ^ large).index());
    }
    count + 1
}
