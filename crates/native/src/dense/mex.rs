//! The least value that no move reaches.
//!
//! Marking a move's value costs a store, but looking for one value goes through many moves at a time.
//! So of a long ray only the first moves are marked, and the rest are searched for each value missing.

#![expect(unsafe_code, reason = "vector instructions are chosen at run time, and read plain words")]

use std::sync::atomic::AtomicU32;

use smallvec::SmallVec;

use super::cells::{Cells, FIRST_LABEL};

const FIRST_MARKED: usize = 512;
/// How many moves are searched in the time that one is marked.
const SEARCH_GAIN: usize = 16;
const CHUNK: usize = 128;

/// The values seen at one position. The last place takes every value that is too large.
pub struct Marks {
    stamps: Vec<u32>,
    stamp: u32,
}

/// Moves whose pieces all have their values: for each piece, its next cell and the way to the one after.
pub struct Span {
    pub pieces: SmallVec<[(usize, isize); 2]>,
    pub count: usize,
}

impl Default for Marks {
    fn default() -> Self {
        Self { stamps: vec![0; 1024], stamp: 0 }
    }
}

impl Marks {
    /// Forgets every mark.
    pub fn begin(&mut self) {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.stamps.fill(0);
            1
        });
    }

    /// For compiled code: the stamps, the last place among them, and the stamp to write.
    pub fn raw(&mut self) -> (*mut u32, usize, usize) {
        (self.stamps.as_mut_ptr(), self.stamps.len() - 1, self.stamp as usize)
    }

    #[inline]
    fn mark(&mut self, values: impl Iterator<Item = u32>) {
        let (stamp, stamps) = (self.stamp, &mut self.stamps[..]);
        let Some(last) = stamps.len().checked_sub(1) else { return };
        values.for_each(|value| stamps[last.min(value as usize)] = stamp);
    }

    /// `None` if there were too few places. There are then more, and the moves must be marked again.
    pub fn mex(&mut self, cells: &Cells, spans: &mut [Span]) -> Option<u32> {
        for span in spans.iter_mut() {
            self.mark_first(
                if span.slices(cells).is_some() { FIRST_MARKED } else { span.count },
                span,
                cells,
            );
        }
        let mut value = 0;
        'values: loop {
            let Some(skipped) =
                self.stamps[value..self.stamps.len() - 1].iter().position(|it| *it != self.stamp)
            else {
                self.stamps.resize(2 * self.stamps.len(), 0);
                return None;
            };
            value += skipped;
            for span in spans.iter_mut().filter(|span| span.count > 0) {
                let (first, second) = span.slices(cells).expect("the other spans are marked whole");
                if let Some(searched) = find(first, second, value as u32) {
                    // Marking as long as the search took keeps the total within twice the best.
                    self.mark_first(CHUNK + searched / SEARCH_GAIN, span, cells);
                    value += 1;
                    continue 'values;
                }
            }
            return Some(value as u32);
        }
    }

    fn mark_first(&mut self, most: usize, span: &mut Span, cells: &Cells) {
        let count = most.min(span.count);
        match span.slices(cells) {
            Some((first, [])) if span.pieces[0].1 < 0 => {
                self.mark(first.iter().rev().take(count).map(|it| it - FIRST_LABEL))
            }
            Some((first, [])) => self.mark(first[..count].iter().map(|it| it - FIRST_LABEL)),
            Some((first, second)) => {
                self.mark(first[..count].iter().zip(second.iter().rev()).map(|(a, b)| sum(*a, *b)))
            }
            None => self.mark((0..count as isize).map(|moves| {
                let cells = span
                    .pieces
                    .iter()
                    .map(|&(index, stride)| cells.get(index.wrapping_add_signed(moves * stride)));
                cells.fold(0, |total, cell| total ^ (cell - FIRST_LABEL))
            })),
        }
        span.count -= count;
        span.pieces.iter_mut().for_each(|(index, stride)| {
            *index = index.wrapping_add_signed(count as isize * *stride)
        });
    }
}

impl Span {
    /// The cells of a piece that runs along a row; or of two, of which the second is read backwards.
    fn slices<'a>(&self, cells: &'a Cells) -> Option<(&'a [u32], &'a [u32])> {
        let forwards = |index: usize| settled(&cells.words[index..index + self.count]);
        let backwards = |index: usize| settled(&cells.words[index + 1 - self.count..=index]);
        Some(match self.pieces[..] {
            _ if self.count == 0 => return None,
            [(index, 1)] => (forwards(index), &[]),
            [(index, -1)] => (backwards(index), &[]),
            [(up, 1), (down, -1)] | [(down, -1), (up, 1)] => (forwards(up), backwards(down)),
            _ => return None,
        })
    }
}

fn settled(cells: &[AtomicU32]) -> &[u32] {
    // SAFETY: the two types have one layout, and a cell with a value is never written again.
    unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
}

#[inline(always)]
fn sum(a: u32, b: u32) -> u32 {
    a.wrapping_sub(FIRST_LABEL) ^ b.wrapping_sub(FIRST_LABEL)
}

/// About how many moves were searched before one had this value.
fn find(first: &[u32], second: &[u32], value: u32) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(first: &[u32], second: &[u32], value: u32) -> Option<usize> {
            find_portably(first, second, value)
        }
        // SAFETY: the processor has just said that it has these instructions.
        return unsafe { with_avx2(first, second, value) };
    }
    find_portably(first, second, value)
}

/// Within a chunk there is no early exit, so that the compiler uses vectors.
#[inline(always)]
fn find_portably(first: &[u32], second: &[u32], value: u32) -> Option<usize> {
    let ((chunks, rest), (other_rest, others)) =
        (first.as_chunks::<CHUNK>(), second.as_rchunks::<CHUNK>());
    let alone =
        |cells: &[u32]| cells.iter().map(|it| it ^ (value + FIRST_LABEL)).fold(1, u32::min) == 0;
    let paired = |a: &[u32], b: &[u32]| {
        a.iter().zip(b.iter().rev()).map(|(a, b)| sum(*a, *b) ^ value).fold(1, u32::min) == 0
    };
    for (number, chunk) in chunks.iter().enumerate() {
        if if second.is_empty() {
            alone(chunk)
        } else {
            paired(chunk, &others[others.len() - 1 - number])
        } {
            return Some(number * CHUNK);
        }
    }
    (if second.is_empty() { alone(rest) } else { paired(rest, other_rest) }).then_some(first.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_search_agrees_with_its_twin_and_with_a_plain_loop() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 1..300 {
            let [a, b] = [(); 2].map(|()| Vec::from_iter((0..length).map(|_| random.u32(2..400))));
            let value = random.u32(..400);
            let paired = a.iter().zip(b.iter().rev()).any(|(a, b)| (a - 2) ^ (b - 2) == value);
            for (second, truth) in [(&b[..], paired), (&[], a.contains(&(value + 2)))] {
                assert_eq!(find(&a, second, value).is_some(), truth);
                assert_eq!(find_portably(&a, second, value).is_some(), truth);
            }
        }
    }
}
