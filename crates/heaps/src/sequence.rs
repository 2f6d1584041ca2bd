//! The values of a game's piles, computed on demand.

use std::fmt;

use crate::checkpoint::{self, CheckpointError};
use crate::lanes::{Lane, Lanes, with_lanes};
use crate::meter::{Halt, Meter};
use crate::period::{self, Finding, Period};
use crate::rare::{self, Rare};
use crate::rules::Rules;
use crate::splitting::Splitting;
use crate::taking::Taking;
use crate::vectors::Vectors;

const FEWEST_LANES: usize = 1024;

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

/// What computes the values. All that it holds can be made again from them.
enum Kernel {
    Taking(Taking),
    Splitting(Box<Splitting>),
}

impl Kernel {
    fn new(rules: &Rules, vectors: Vectors) -> Self {
        if rules.splits() {
            Self::Splitting(Box::new(Splitting::new(vectors)))
        } else {
            Self::Taking(Taking::new(rules))
        }
    }

    fn memory(&self) -> usize {
        match self {
            Self::Taking(kernel) => kernel.memory(),
            Self::Splitting(kernel) => kernel.memory(),
        }
    }
}

/// The Grundy values of single piles, from the empty one on.
pub struct Sequence {
    rules: Rules,
    lanes: Lanes,
    kernel: Kernel,
    threads: usize,
    /// The first pile with the largest value, and that value.
    largest: (u64, u32),
    period: Option<Period>,
    next_look: usize,
}

impl fmt::Debug for Sequence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = out.debug_struct("Sequence");
        out.field("rules", &self.rules).field("piles", &self.piles());
        out.field("period", &self.period).finish_non_exhaustive()
    }
}

impl Sequence {
    /// No more values than this are ever computed.
    pub const MAX_PILES: u64 = u32::MAX as u64;

    /// A sequence that knows only the empty pile, and grows on one thread.
    pub fn new(rules: Rules) -> Self {
        Self::with(rules, Lanes::Narrow(vec![0]))
    }

    fn with(rules: Rules, lanes: Lanes) -> Self {
        let kernel = Kernel::new(&rules, Vectors::best());
        let mut sequence =
            Self { rules, lanes, kernel, threads: 1, largest: (0, 0), period: None, next_look: 0 };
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

    /// Lets it grow on up to `threads` threads, with the feature `threads`. The values are the same.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = if cfg!(feature = "threads") { threads.max(1) } else { 1 };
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
        self.rules.bytes() + self.lanes.capacity() * self.lanes.width() + self.kernel.memory()
    }

    /// Computes values until [`get`](Self::get) knows `pile`, or there are [`Self::MAX_PILES`]. So with
    /// `u64::MAX` it goes on until a period is proved.
    ///
    /// An error from `watch` stops it. The values so far are kept, and a later call goes on from them.
    pub fn grow_to<E>(
        &mut self,
        pile: u64,
        mut watch: impl FnMut(Progress) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut failure = None;
        let mut watch = |progress| watch(progress).map_err(|error| failure = Some(error)).is_ok();
        let grown = self.grow(pile.min(Self::MAX_PILES - 1) as usize + 1, &mut watch);
        grown.map_err(|_| failure.expect("only the watcher stops the growth"))
    }

    fn grow(&mut self, piles: usize, watch: &mut dyn FnMut(Progress) -> bool) -> Result<(), Halt> {
        while self.period.is_none() && self.lanes.len() < piles {
            let known = self.lanes.len();
            if known == self.lanes.capacity() {
                let capacity = known.saturating_add(FEWEST_LANES.max(known / 4));
                self.meter(watch, capacity * self.lanes.width())
                    .tell(known, self.kernel.memory())?;
                with_lanes!(&mut self.lanes, values => values.reserve_exact(capacity - known));
            }
            let bytes = self.lanes.capacity() * self.lanes.width();
            let mut meter = self.meter(watch, bytes);
            let end = piles.min(self.next_look).min(self.lanes.capacity());
            let (rules, threads) = (&self.rules, self.threads);
            let ran = with_lanes!(&mut self.lanes, values => match &mut self.kernel {
                Kernel::Taking(kernel) => kernel.run(rules, values, end, &mut meter),
                Kernel::Splitting(kernel) => kernel.run(rules, values, end, threads, &mut meter),
            });
            self.take_in(known);
            let (known, held) = (self.lanes.len(), self.kernel.memory());
            if ran == Err(Halt::Overflow) {
                meter.tell(known, held + 2 * bytes)?;
                self.lanes.widen();
            } else {
                ran.and_then(|()| meter.tell(known, held))?;
            }
        }
        Ok(())
    }

    fn meter<'a>(&self, watch: &'a mut dyn FnMut(Progress) -> bool, lanes: usize) -> Meter<'a> {
        Meter::new(watch, self.rules.bytes() + lanes)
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Lasker's nim, whose values are known. Computing them all would take seconds.
    #[test]
    fn the_values_of_splits_outgrow_two_bytes() {
        let lasker = |pile: u32| [pile.saturating_sub(1), pile, pile, pile + 1][pile as usize % 4];
        let any = || [1..=u64::MAX].into_iter().collect();
        let rules = Rules::new(any(), any(), [0].into_iter().collect());
        let start = Lanes::Middle((0..65_530).map(|pile| lasker(pile) as u16).collect());
        let mut sequence = Sequence::with(rules, start);
        sequence.grow_to(65_550, |_| Ok::<_, ()>(())).unwrap();
        assert!((0..=65_550).all(|pile| sequence.get(pile.into()) == Some(lasker(pile))));
    }

    #[test]
    fn vector_instructions_agree_with_their_portable_twin() {
        let codes = ["0.6", "0.007", "0.376", "0.104", "4.045"].map(|it| Rules::octal(it).unwrap());
        for rules in codes.into_iter().chain([Rules::grundys_game()]) {
            let [portable, best] = [Vectors::PORTABLE, Vectors::best()].map(|vectors| {
                let kernel = Kernel::new(&rules, vectors);
                let mut sequence = Sequence { kernel, ..Sequence::new(rules.clone()) };
                sequence.grow_to(15_000, |_| Ok::<_, ()>(())).unwrap();
                sequence.checkpoint()
            });
            assert!(portable == best, "{rules:?}");
        }
    }
}
