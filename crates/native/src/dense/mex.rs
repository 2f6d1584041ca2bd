//! The least value that no move reaches.
//!
//! Marking a move's value costs a store, but looking for one value goes through many moves at a time.
//! So of a long ray only the first moves are marked, and the rest are searched for each value missing.

#![expect(unsafe_code, reason = "vector instructions read plain words, not atomics")]

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::cells::{Cells, FIRST_LABEL};
use super::find::{Lane, find};

const FIRST_MARKED: usize = 768;
const MIN_MARKED: usize = 64;
/// How many moves are searched in the time that one is marked.
const SEARCH_GAIN: usize = 128;
const MAX_BYTES: usize = 1 << 24;

/// The values seen at one position. The last place takes every value that is too large.
pub struct Marks {
    stamps: Vec<u32>,
    stamp: u32,
    /// The values of the first cells, for as long as they fit. Bytes are searched four times as fast.
    bytes: Vec<u8>,
}

/// Moves whose pieces all have their values: for each piece, its next cell and the way to the one after.
pub struct Span {
    pub pieces: SmallVec<[(usize, isize); 2]>,
    pub count: usize,
}

impl Default for Marks {
    fn default() -> Self {
        Self { stamps: vec![0; 1024], stamp: 0, bytes: Vec::new() }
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
    #[cfg(feature = "jit")]
    pub fn raw(&mut self) -> (*mut u32, usize, usize) {
        (self.stamps.as_mut_ptr(), self.stamps.len() - 1, self.stamp as usize)
    }

    #[inline]
    pub fn mark(&mut self, values: impl Iterator<Item = u32>) {
        let (stamp, stamps) = (self.stamp, &mut self.stamps[..]);
        let Some(last) = stamps.len().checked_sub(1) else { return };
        values.for_each(|value| stamps[last.min(value as usize)] = stamp);
    }

    /// `None` if there were too few places. There are then more, and the moves must be marked again.
    pub fn mex(&mut self, cells: &Cells, spans: &mut [Span]) -> Option<u32> {
        for span in spans.iter_mut() {
            self.mark_first(
                if span.stretches().is_some() { FIRST_MARKED } else { span.count },
                span,
                cells,
            );
        }
        while self.bytes.len() < cells.grid.size.min(MAX_BYTES)
            && let Ok(value) = u8::try_from(cells.get(self.bytes.len()).value())
        {
            self.bytes.push(value);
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
                if let Some(searched) = self.search(span, cells, value) {
                    // Marking as long as the search took keeps the total within twice the best.
                    self.mark_first(MIN_MARKED + searched / SEARCH_GAIN, span, cells);
                    value += 1;
                    continue 'values;
                }
            }
            return Some(value as u32);
        }
    }

    fn search(&self, span: &Span, cells: &Cells, value: usize) -> Option<usize> {
        let (first, second) = span.stretches().expect("the other spans are marked whole");
        match (self.bytes.get(first.clone()), self.bytes.get(second.clone())) {
            (Some(first), Some(second)) => find(first, second, value.try_into().ok()?),
            _ => find(settled(&cells.words[first]), settled(&cells.words[second]), value as u32),
        }
    }

    fn mark_first(&mut self, most: usize, span: &mut Span, cells: &Cells) {
        let count = most.min(span.count);
        match span
            .stretches()
            .map(|(first, second)| (settled(&cells.words[first]), settled(&cells.words[second])))
        {
            Some((first, [])) if span.pieces[0].1 < 0 => {
                self.mark(first.iter().rev().take(count).map(|it| it - FIRST_LABEL))
            }
            Some((first, [])) => self.mark(first[..count].iter().map(|it| it - FIRST_LABEL)),
            Some((first, second)) => self.mark(
                first[..count].iter().zip(second.iter().rev()).map(|(a, b)| a.value() ^ b.value()),
            ),
            None if let [(one, step), (other, other_step)] = span.pieces[..] => {
                let value = |index: usize, moves: isize| {
                    cells.words[index.wrapping_add_signed(moves)].load(Relaxed).value()
                };
                self.mark(
                    (0..count as isize)
                        .map(|moves| value(one, moves * step) ^ value(other, moves * other_step)),
                )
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
    fn stretches(&self) -> Option<(Range<usize>, Range<usize>)> {
        let (forwards, backwards) =
            (|index| index..index + self.count, |index| index + 1 - self.count..index + 1);
        Some(match self.pieces[..] {
            _ if self.count == 0 => return None,
            [(index, 1)] => (forwards(index), 0..0),
            [(index, -1)] => (backwards(index), 0..0),
            [(up, 1), (down, -1)] | [(down, -1), (up, 1)] => (forwards(up), backwards(down)),
            _ => return None,
        })
    }
}

fn settled(cells: &[AtomicU32]) -> &[u32] {
    // SAFETY: the two types have one layout, and a cell with a value is never written again.
    unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
}
