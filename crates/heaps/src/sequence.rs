//! The values of a game's piles, computed on demand.

use crate::checkpoint::{self, CheckpointError};
use crate::lanes::{Lane, Lanes, with_lanes};
use crate::period::{self, Finding, Period};
use crate::rare::{self, Rare};
use crate::rules::Rules;

/// What a growing sequence tells its watcher: every few milliseconds, and before it takes more memory.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The values computed so far.
    pub piles: u64,
    /// The work since the last report, in steps of some tens of nanoseconds.
    pub steps: u64,
    /// All the bytes that the sequence will hold if the watcher lets it go on.
    pub memory: usize,
}

/// The Grundy values of single piles, from the empty one on.
#[derive(Debug)]
pub struct Sequence {
    rules: Rules,
    lanes: Lanes,
    threads: usize,
    /// The first pile with the largest value, and that value.
    largest: (u64, u32),
    period: Option<Period>,
    next_look: usize,
}

impl Sequence {
    /// No more values than this are ever computed.
    pub const MOST_PILES: u64 = u32::MAX as u64;

    /// A sequence that knows only the empty pile, and grows on one thread.
    pub fn new(rules: Rules) -> Self {
        Self::with(rules, Lanes::Narrow(vec![0]))
    }

    fn with(rules: Rules, lanes: Lanes) -> Self {
        let mut sequence =
            Self { rules, lanes, threads: 1, largest: (0, 0), period: None, next_look: 0 };
        sequence.take_in(0);
        sequence
    }

    /// Goes on from a [`checkpoint`](Self::checkpoint) of the same game.
    pub fn resume(rules: Rules, checkpoint: &[u8]) -> Result<Self, CheckpointError> {
        checkpoint::read(&rules, checkpoint).map(|lanes| Self::with(rules, lanes))
    }

    /// The game and the values so far, as the contents of a file.
    pub fn checkpoint(&self) -> Vec<u8> {
        checkpoint::write(&self.rules, &self.lanes)
    }

    /// Lets it grow on up to `threads` threads. The values do not depend on that.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// The game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many values are computed: those of the piles below this.
    pub fn piles(&self) -> u64 {
        self.lanes.len() as u64
    }

    /// The value of `pile`, if it is computed or follows from a proved period.
    #[inline]
    pub fn get(&self, pile: u64) -> Option<u32> {
        let pile = match self.period {
            Some(Period { preperiod, period, .. }) if pile >= self.piles() => {
                preperiod + (pile - preperiod) % period
            }
            _ => pile,
        };
        self.lanes.get(usize::try_from(pile).ok()?)
    }

    /// The period, once it is proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The first pile with the largest value so far, and that value.
    pub fn largest(&self) -> (u64, u32) {
        self.largest
    }

    /// The rare values so far, if the game splits piles and has any. This reads every value.
    pub fn rare(&self) -> Option<Rare> {
        self.rules.splits().then(|| with_lanes!(&self.lanes, it => rare::find(&self.rules, it)))?
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.rules.bytes() + self.lanes.capacity() * self.lanes.width()
    }

    /// Computes values until [`get`](Self::get) knows `pile`, or there are [`Self::MOST_PILES`]. So with
    /// `u64::MAX` it goes on until a period is proved.
    ///
    /// An error from `watch` stops it. The values so far are kept, and a later call goes on from them.
    pub fn grow_to<E>(
        &mut self,
        pile: u64,
        mut watch: impl FnMut(Progress) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut steps = 0;
        while self.period.is_none() && self.piles() <= pile.min(Self::MOST_PILES - 1) {
            let (known, largest) = (self.lanes.len(), self.largest.1 as usize);
            if steps > 1 << 16 || known == self.lanes.capacity() {
                watch(Progress {
                    piles: self.piles(),
                    steps: steps / 16,
                    memory: 2 * self.memory(),
                })?;
                steps = 0;
            }
            let value = with_lanes!(&self.lanes, it => crate::taking::next(&self.rules, it, largest, &mut steps));
            if value as u64 >> (8 * self.lanes.width()) != 0 {
                self.lanes.widen();
            }
            with_lanes!(&mut self.lanes, it => it.push(Lane::of(value)));
            self.take_in(known);
        }
        Ok(())
    }

    /// Notes what the values from pile `first` on show.
    fn take_in(&mut self, first: usize) {
        with_lanes!(&self.lanes, values => {
            for (pile, value) in values.iter().enumerate().skip(first) {
                if value.index() > self.largest.1 as usize {
                    self.largest = (pile as u64, value.index() as u32);
                }
            }
            if values.len() >= self.next_look {
                match period::look(&self.rules, values) {
                    Finding::Proved(period) => self.period = Some(period),
                    Finding::NotBefore(piles) => self.next_look = piles,
                }
            }
        });
    }
}
