//! A second thread, which marks the options with a large rare part for the next stretch of piles.
//!
//! Nobody waits for it. It has its own copy of the values, works from the end of the stretch back, and
//! turns to the next stretch as soon as there is one. The first thread marks whatever has not arrived.
//! So the two share the work evenly, and a second thread that gets no core costs next to nothing.

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::{Builder, Scope};

use super::marks::{GROUP, Part, Row, below, mark_group};
use crate::lanes::Lane;

const STRETCH: usize = 256;
/// The piles whose marks are sent together.
const BATCH: usize = 32;
/// The least part whose partner is known a stretch ahead.
const MIN_PART: usize = 2 * STRETCH;
/// With fewer marks for each pile, the messages cost more than they save.
const FEWEST_MARKS: usize = 400;
/// With more values, the marks on their way take too much memory.
const MAX_VALUES: usize = 8192;
/// About the work of starting a thread.
const WORK_OF_A_START: usize = 1 << 20;

/// What has become known since the last job.
struct Job<L> {
    values: Vec<L>,
    parts: Vec<Part>,
}

struct Batch {
    first: usize,
    /// Those of the rare parts that are marked.
    parts: Range<usize>,
    /// The tables of its groups, one after another.
    rows: Vec<Row>,
}

pub(super) struct Ahead<L> {
    jobs: Sender<Job<L>>,
    batches: Receiver<Batch>,
    arrived: Vec<Batch>,
    values_sent: usize,
    parts_sent: usize,
}

/// The bytes that a second thread needs for the piles up to `end`, if it is worth starting.
pub(super) fn cost<L>(
    piles: Range<usize>,
    amounts: &[usize],
    parts: &[Part],
    size: usize,
) -> Option<usize> {
    let marks = (parts.len() - below(parts, MIN_PART)) * amounts.len();
    let saved = marks.saturating_mul(piles.len().saturating_sub(2 * STRETCH));
    let is_worthwhile = marks >= FEWEST_MARKS && saved > WORK_OF_A_START + 4 * piles.start;
    (is_worthwhile && size <= MAX_VALUES)
        .then(|| piles.end * size_of::<L>() + 2 * size_of_val(parts) + 3 * STRETCH * size)
}

impl<L: Lane> Ahead<L> {
    /// `None` if the system has no thread to give. The values must stay below `size`.
    pub(super) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        values: &[L],
        end: usize,
        amounts: &'scope [usize],
        size: usize,
    ) -> Option<Self> {
        let ((jobs, inbox), (outbox, batches)) = (channel(), channel());
        let mut copy = Vec::with_capacity(end);
        copy.extend_from_slice(values);
        Builder::new()
            .spawn_scoped(scope, move || work(copy, amounts, size, &inbox, &outbox))
            .ok()?;
        Some(Self { jobs, batches, arrived: Vec::new(), values_sent: values.len(), parts_sent: 0 })
    }

    /// Fills `table` for the group from `first` if its marks are there, and says of which parts.
    pub(super) fn take(
        &mut self,
        first: usize,
        values: &[L],
        parts: &[Part],
        table: &mut [Row],
    ) -> Option<Range<usize>> {
        if values.len().is_multiple_of(STRETCH) {
            let job = Job {
                values: values[self.values_sent..].to_vec(),
                parts: parts[self.parts_sent..].to_vec(),
            };
            (self.values_sent, self.parts_sent) = (values.len(), parts.len());
            self.jobs.send(job).ok()?;
        }
        if first.is_multiple_of(BATCH) {
            self.arrived.extend(self.batches.try_iter());
            self.arrived.retain(|batch| batch.first >= first);
        }
        let batch = self.arrived.iter().find(|batch| batch.first == first / BATCH * BATCH)?;
        table.copy_from_slice(&batch.rows[first % BATCH / GROUP * table.len()..][..table.len()]);
        Some(batch.parts.clone())
    }
}

/// It ends when the first thread hangs up.
fn work<L: Lane>(
    mut values: Vec<L>,
    amounts: &[usize],
    size: usize,
    jobs: &Receiver<Job<L>>,
    batches: &Sender<Batch>,
) -> Option<()> {
    let (mut parts, mut table) = (Vec::new(), vec![[0; GROUP]; L::MAX + 1]);
    let mut left = 0..0;
    loop {
        let job = if left.is_empty() { Ok(jobs.recv().ok()?) } else { jobs.try_recv() };
        match job {
            Ok(job) => {
                values.extend(job.values);
                parts.extend(job.parts);
                left = values.len() + STRETCH..values.len() + 2 * STRETCH;
            }
            Err(TryRecvError::Disconnected) => return None,
            Err(TryRecvError::Empty) => {
                left.end -= BATCH;
                let bound = left.start.saturating_sub(*amounts.last()?).max(MIN_PART);
                let far = below(&parts, MIN_PART)..below(&parts, bound);
                let mut rows = Vec::with_capacity(BATCH / GROUP * size);
                for first in (left.end..left.end + BATCH).step_by(GROUP) {
                    table[..size].fill([0; GROUP]);
                    mark_group(&mut table, &values, first, amounts, &parts[far.clone()]);
                    rows.extend_from_slice(&table[..size]);
                }
                batches.send(Batch { first: left.end, parts: far, rows }).ok()?;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whole sequences cannot show this, since on a busy machine no batch need arrive in time.
    #[test]
    fn what_arrives_is_the_marks_of_the_parts_that_it_names() {
        let (mut random, known, size, amounts) =
            (fastrand::Rng::with_seed(1), 4 * STRETCH, 256, [0, 3]);
        let values: Vec<_> = (0..known + 2 * STRETCH).map(|_| random.u8(..)).collect();
        let part = |size: usize| Part { size: size as u32, value: values[size].into() };
        let parts: Vec<_> = (1..known).step_by(7).map(part).collect();
        std::thread::scope(|scope| {
            let mut ahead =
                Ahead::start(scope, &values[..10], values.len(), &amounts, size).unwrap();
            let mut table = vec![[0; GROUP]; size];
            assert_eq!(ahead.take(known, &values[..known], &parts, &mut table), None);
            let awaited = STRETCH / BATCH - ahead.arrived.len();
            ahead.arrived.extend(ahead.batches.iter().take(awaited));
            for first in (known + STRETCH..values.len()).step_by(GROUP) {
                // One value past the start of the group, so that no further job is sent.
                let done = ahead.take(first, &values[..=first], &parts, &mut table).unwrap();
                assert_eq!(done, below(&parts, MIN_PART)..parts.len());
                let mut expected = vec![[0; GROUP]; size];
                mark_group(&mut expected, &values, first, &amounts, &parts[done]);
                assert_eq!(table, expected);
            }
        });
    }
}
