//! The kernel for games in which no move splits a pile.

use std::collections::BTreeSet;

use crate::lanes::Lane;
use crate::meter::{Halt, Meter};
use crate::rules::{Leaves, Rules};

/// A range of so many amounts costs less as a sliding window than amount by amount.
const LONG_RANGE: usize = 32;
const WORK_OF_A_SLIDE: usize = 64;
/// What a value may cost in the counts, with their spare room, and in the marks.
const BYTES_OF_A_VALUE: usize = 6;
const BYTES_OF_AN_ABSENT_VALUE: usize = 12;

pub(crate) struct Taking {
    /// The amounts that are looked at one by one, ascending.
    single: Vec<usize>,
    /// The first and last amount of each long range, ascending.
    long: Vec<(usize, usize)>,
    windows: Windows,
    /// Whether a single amount reaches each value. All are false between piles.
    is_reached: Vec<bool>,
}

/// The values that the long ranges reach from one pile.
#[derive(Default)]
struct Windows {
    pile: usize,
    counts: Vec<u32>,
    /// The values whose count is 0.
    absent: BTreeSet<u32>,
}

impl Windows {
    fn add(&mut self, value: usize) {
        if value >= self.counts.len() {
            self.absent.extend(self.counts.len() as u32..value as u32);
            self.counts.resize(value + 1, 0);
        } else if self.counts[value] == 0 {
            self.absent.remove(&(value as u32));
        }
        self.counts[value] += 1;
    }

    fn remove(&mut self, value: usize) {
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.absent.insert(value as u32);
        }
    }

    /// Moves on by one pile, and returns the work.
    fn slide<L: Lane>(&mut self, long: &[(usize, usize)], values: &[L]) -> usize {
        self.pile += 1;
        let (pile, long) = (self.pile, &long[..long.partition_point(|it| it.0 < self.pile)]);
        for &(first, last) in long {
            self.add(values[pile - first].index());
            if last < pile - 1 {
                self.remove(values[pile - 1 - last].index());
            }
        }
        1 + long.len() * WORK_OF_A_SLIDE
    }

    fn unreached(&self) -> impl Iterator<Item = usize> {
        self.absent.iter().map(|&it| it as usize).chain(self.counts.len()..)
    }
}

impl Taking {
    pub(crate) fn new(rules: &Rules) -> Self {
        let (mut single, mut long) = (Vec::new(), Vec::new());
        for range in rules.amounts(Leaves::One).ranges() {
            let [first, last] =
                [range.start(), range.end()].map(|&it| usize::try_from(it).unwrap_or(usize::MAX));
            if last - first >= LONG_RANGE {
                long.push((first, last));
            } else {
                single.extend(first..=last);
            }
        }
        Self { single, long, windows: Windows::default(), is_reached: Vec::new() }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.single[..])
            + size_of_val(&self.long[..])
            + self.windows.counts.len().max(self.is_reached.len()) * BYTES_OF_A_VALUE
            + self.windows.absent.len() * BYTES_OF_AN_ABSENT_VALUE
    }

    pub(crate) fn run<L: Lane>(
        &mut self,
        rules: &Rules,
        values: &mut Vec<L>,
        end: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let whole = rules.amounts(Leaves::Nothing);
        let last_whole = whole.largest().unwrap_or(0);
        let mut usable = self.single.partition_point(|&it| it < values.len());
        for pile in values.len()..end {
            usable += usize::from(self.single.get(usable).is_some_and(|&it| it < pile));
            meter.work += 8 + 2 * usable;
            let can_empty = pile as u64 <= last_whole && whole.contains(pile as u64);
            let value = if self.long.is_empty() && usable < 63 {
                let options = self.single[..usable].iter().map(|it| values[pile - it].index());
                options.fold(u64::from(can_empty), |all, it| all | 1 << (it % 64)).trailing_ones()
                    as usize
            } else {
                // After a checkpoint the windows have far to go.
                while self.windows.pile < pile {
                    meter.work += self.windows.slide(&self.long, values);
                    meter.poll(pile, || self.memory())?;
                }
                self.mex(values, usable, can_empty)
            };
            if value > L::MAX {
                return Err(Halt::Overflow);
            }
            values.push(L::of(value));
            meter.poll(pile + 1, || self.memory())?;
        }
        Ok(())
    }

    fn mex<L: Lane>(&mut self, values: &[L], usable: usize, can_empty: bool) -> usize {
        // Each single amount, and taking all, can raise the mex by one unreached value.
        let bound = self.windows.counts.len() + usable + 2;
        self.is_reached.resize(bound.max(self.is_reached.len()), false);
        let is_reached = &mut self.is_reached[..bound];
        let options = self.single[..usable].iter().map(|it| values[values.len() - it].index());
        options.clone().for_each(|value| is_reached[value.min(bound - 1)] = true);
        is_reached[0] |= can_empty;
        let mex = self.windows.unreached().find(|&it| it == bound - 1 || !is_reached[it]);
        if bound <= 32 * usable {
            is_reached.fill(false);
        } else {
            options.chain([0]).for_each(|value| is_reached[value.min(bound - 1)] = false);
        }
        mex.expect("the unreached values have no end")
    }
}
