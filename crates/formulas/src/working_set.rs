//! The few samples on which terms are compared.

use crate::samples::Samples;

/// A subset of the working set, with a bit for each of its rows.
pub type Mask = u128;

const FIRST_SMALL: usize = 10;
const FIRST_OF_EACH_LABEL: usize = 20;

pub struct WorkingSet {
    pub rows: Vec<usize>,
}

impl WorkingSet {
    /// The smallest rows, and as many with the label 0 as without, however rare either is.
    pub fn new(samples: &Samples) -> Self {
        let mut set = Self { rows: samples.smallest.iter().copied().take(FIRST_SMALL).collect() };
        let (zero, other): (Vec<_>, Vec<_>) =
            (0..samples.rows()).partition(|&row| samples.labels[row] == 0);
        let rare_is_zero = zero.len() < other.len();
        for (class, is_rare) in [(zero, rare_is_zero), (other, !rare_is_zero)] {
            for (turn, index) in scattered(class.len()).take(FIRST_OF_EACH_LABEL).enumerate() {
                set.add(class[index]);
                // A near miss rules out more than a row picked at random does.
                if is_rare && turn % 2 == 0 {
                    let beside = if turn % 4 == 0 { 1 } else { samples.rows() - 1 };
                    set.add((class[index] + beside) % samples.rows());
                }
            }
        }
        set
    }

    /// Adds a row, evicting the oldest if the set is full. The smallest rows are never evicted.
    pub fn add(&mut self, row: usize) {
        if !self.rows.contains(&row) {
            if self.rows.len() == Mask::BITS as usize {
                self.rows.remove(FIRST_SMALL);
            }
            self.rows.push(row);
        }
    }

    pub fn select(&self, test: impl Fn(usize) -> bool) -> Mask {
        mask_of(self.rows.iter().map(|&row| test(row)))
    }
}

#[inline]
pub fn mask_of(bits: impl DoubleEndedIterator<Item = bool>) -> Mask {
    bits.rfold(0, |mask, bit| mask << 1 | Mask::from(bit))
}

/// The places of the bits that are set.
pub fn members(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(place)
    })
}

/// Each number below `count` once, in an order that follows no pattern a game would have.
pub fn scattered(count: usize) -> impl Iterator<Item = usize> {
    let span = count.next_power_of_two();
    let half = span.trailing_zeros() / 2 + 1;
    // Each of the three steps permutes the numbers below a power of two.
    let shuffle = move |index: usize| {
        let mixed = index.wrapping_mul(0x9E37_79B9).wrapping_add(0x7F4A_7C15) & (span - 1);
        (mixed ^ mixed >> half).wrapping_mul(0x85EB_CA6B) & (span - 1)
    };
    (0..span).map(shuffle).filter(move |&index| index < count)
}
