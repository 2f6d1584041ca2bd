//! The split of values into rare and common ones.
//!
//! A value is rare if it has an even number of the bits of a mask. The xor of two common values is
//! then rare, so only a split with a rare part has a common value.

use crate::lanes::Lane;
use crate::rules::{Leaves, Rules};

/// The piles with rare values, under the mask that makes them fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rare {
    /// A value is rare if it has an even number of these bits.
    pub mask: u32,
    /// If set, it is the other way round for the piles with this remainder modulo 2.
    pub flipped: Option<u8>,
    /// How many of the computed piles from 1 on are rare.
    pub count: u64,
    /// The last of them.
    pub last_pile: u64,
    /// Its value.
    pub last_value: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask {
    pub(crate) bits: usize,
    /// The parity of the piles at which rare and common change places.
    pub(crate) flipped: Option<usize>,
}

impl Mask {
    #[inline]
    pub(crate) fn is_rare(self, pile: usize, value: usize) -> bool {
        (value & self.bits).count_ones().is_multiple_of(2) != (self.flipped == Some(pile % 2))
    }
}

/// How often each value has come, at even piles and at odd ones. The empty pile is left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Census {
    counts: Vec<[u32; 2]>,
    piles: usize,
}

impl Census {
    /// Counts the values that are new since the last call.
    pub(crate) fn update<L: Lane>(&mut self, values: &[L]) {
        for (pile, value) in values.iter().enumerate().skip(self.piles.max(1)) {
            if value.index() >= self.counts.len() {
                self.counts.resize((value.index() + 1).next_power_of_two(), [0; 2]);
            }
            self.counts[value.index()][pile % 2] += 1;
        }
        self.piles = values.len();
    }

    /// How often each value has come. Their number is a power of two.
    pub(crate) fn frequencies(&self) -> impl Iterator<Item = u32> {
        self.counts.iter().map(|[even, odd]| even + odd)
    }

    /// The mask with the fewest rare piles, and their number.
    pub(crate) fn best_mask(&self, rules: &Rules) -> (Mask, usize) {
        // The Walsh-Hadamard transform gives, for every mask at once, the rare less the common.
        let mut excess: Vec<_> = self.counts.iter().map(|it| it.map(i64::from)).collect();
        for half in (0..excess.len().max(1).ilog2()).map(|bit| 1 << bit) {
            for low in (0..excess.len()).filter(|it| it & half == 0) {
                let (a, b) = (excess[low], excess[low + half]);
                excess[low] = [a[0] + b[0], a[1] + b[1]];
                excess[low + half] = [a[0] - b[0], a[1] - b[1]];
            }
        }
        let (piles, flippable) = (self.piles.saturating_sub(1), flippable(rules));
        let mut best = (Mask::default(), piles);
        for (bits, excess) in excess.into_iter().enumerate() {
            for flipped in [None, flippable] {
                let signed = |at: usize| if flipped == Some(at) { -excess[at] } else { excess[at] };
                let rare = ((piles as i64 + signed(0) + signed(1)) / 2) as usize;
                if rare < best.1 {
                    best = (Mask { bits, flipped }, rare);
                }
            }
        }
        best
    }
}

/// If all splits take amounts of one parity, the piles of the other parity may be flipped: an odd
/// number of a pile and its two parts never are.
fn flippable(rules: &Rules) -> Option<usize> {
    let amounts = rules.amounts(Leaves::Two);
    let parity = amounts.largest()? % 2;
    let is_alike =
        amounts.ranges().iter().all(|it| it.start() == it.end() && it.end() % 2 == parity);
    is_alike.then_some(1 - parity as usize)
}

pub(crate) fn find<L: Lane>(rules: &Rules, values: &[L]) -> Option<Rare> {
    let mut census = Census::default();
    census.update(values);
    let (mask, count) = census.best_mask(rules);
    let last = (1..values.len()).rev().find(|&pile| mask.is_rare(pile, values[pile].index()))?;
    Some(Rare {
        mask: mask.bits as u32,
        flipped: mask.flipped.map(|it| it as u8),
        count: count as u64,
        last_pile: last as u64,
        last_value: values[last].index() as u32,
    })
}
