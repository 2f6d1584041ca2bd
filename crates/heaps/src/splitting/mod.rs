//! The kernel for games that split piles.
//!
//! Only a split with a rare part has a common value, so marking those splits (`marks`, `ahead`) settles
//! every common value. A rare value below the mex must still be shown to be reached: nearly always by
//! the `sieve`, or else by a `scan`. No step is a guess, so a poor mask costs time and nothing else.

mod ahead;
mod marks;
mod plain;
mod scan;
mod sieve;

use std::ops::Range;

use self::ahead::Ahead;
use self::marks::{GROUP, Part, Row, below, mark_group};
use self::sieve::{BLOCK, Plan, Sieve};
use crate::lanes::Lane;
use crate::meter::{Halt, Meter};
use crate::rare::{Census, Mask};
use crate::rules::Rules;
use crate::vectors::Vectors;

/// Below this pile, looking at every option is quickest.
const FIRST_TUNED: usize = 128;
/// With fewer, the values are spread too thin for any to be common.
const PILES_FOR_EACH_VALUE: usize = 8;
/// How many splits a scan goes through in the time of one mark.
const SCANNED_IN_A_MARK: usize = 8;
const WORK_OF_A_SCAN: usize = 100;
const WORK_OF_A_PILE: usize = 40;
/// How far a scan looks for a split that can be a probe, before it tries the smallest parts.
const FIRST_SCAN: usize = 8192;
const FULL_ROW: u64 = u64::from_le_bytes([1; GROUP]);

/// Each bit of the index as a byte.
const SPREAD: [u64; 256] = {
    let (mut spread, mut bits) = ([0; 256], 1);
    while bits < 256 {
        spread[bits] = spread[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    spread
};

/// Whether a table can have a row for all that the lane holds.
fn fits_table<L: Lane>() -> bool {
    L::MAX <= u16::MAX.into()
}

pub(crate) struct Splitting {
    vectors: Vectors,
    census: Census,
    /// A power of two above every value, and so above every option.
    size: usize,
    /// One more than the largest value at the last renewal. A mex is seldom higher.
    usual: usize,
    /// `None` while every option is looked at.
    mask: Option<Mask>,
    /// The piles with rare values, ascending. Under the empty mask all are rare, and none is listed.
    rare: Vec<Part>,
    /// The mask and the planes are chosen again at this pile, or with this many rare ones.
    renew_at: (usize, usize),
    sieve: Sieve,
    table: Vec<Row>,
    /// The values that some pile of the group is not yet known to reach, ascending.
    open: Vec<u16>,
    second_thread_bytes: usize,
}

impl Splitting {
    pub(crate) fn new(vectors: Vectors) -> Self {
        Self {
            vectors,
            census: Census::default(),
            size: 1,
            usual: 0,
            mask: None,
            rare: Vec::new(),
            renew_at: (0, 0),
            sieve: Sieve::default(),
            table: Vec::new(),
            open: Vec::new(),
            second_thread_bytes: 0,
        }
    }

    pub(crate) fn memory(&self) -> usize {
        // A value has its counts, and twice as much while a mask is chosen.
        let by_value = self.size * 32 + size_of_val(&self.table[..]);
        by_value
            + self.rare.capacity() * size_of::<Part>()
            + self.sieve.memory()
            + self.second_thread_bytes
    }

    /// Computes values up to `end` at most. It returns early when its tables are to be renewed.
    pub(crate) fn run<L: Lane>(
        &mut self,
        rules: &Rules,
        values: &mut Vec<L>,
        end: usize,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if values.len() >= self.renew_at.0 || self.rare.len() >= self.renew_at.1 {
            self.renew(rules, values, meter)?;
        }
        let end = end.min(self.renew_at.0);
        let amounts = &marks::amounts(rules, end - 1)[..];
        let Some(mask) = self.mask.filter(|_| fits_table::<L>()) else {
            return self.run_plainly(rules, amounts, values, end, meter);
        };
        if self.table.len() <= L::MAX {
            meter.tell(values.len(), self.memory() + (L::MAX + 1) * GROUP)?;
            self.table = vec![[0; GROUP]; L::MAX + 1];
        }
        let cost = ahead::cost::<L>(values.len()..end, amounts, &self.rare, self.size);
        if let Some(bytes) = cost.filter(|_| threads > 1) {
            meter.tell(values.len(), self.memory() + bytes)?;
            self.second_thread_bytes = bytes;
        }
        let ran = std::thread::scope(|scope| {
            let start = || Ahead::start(scope, values, end, amounts, self.size);
            let ahead = (self.second_thread_bytes > 0).then(start).flatten();
            let (vectors, mut run) =
                (self.vectors, Run { rules, amounts, mask, values, ahead, meter });
            vectors.run(
                #[inline(always)]
                || self.run_tuned(&mut run, end),
            )
        });
        self.second_thread_bytes = 0;
        ran
    }

    fn renew<L: Lane>(
        &mut self,
        rules: &Rules,
        values: &[L],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let known = values.len();
        self.census.update(values);
        let frequencies: Vec<_> = self.census.frequencies().collect();
        self.size = frequencies.len().max(1);
        self.usual = frequencies.iter().rposition(|&it| it > 0).map_or(0, |it| it + 1);
        let is_tuned =
            fits_table::<L>() && known >= FIRST_TUNED.max(PILES_FOR_EACH_VALUE * self.size);
        let best = is_tuned.then(|| self.census.best_mask(rules));
        let until = FIRST_TUNED.max(known.saturating_add(known / 2));
        meter.work += known + self.size;
        if let Some((mask, rare)) = best {
            let plan = Plan::new(frequencies, known, until);
            let held = self.memory() - self.sieve.memory() + self.sieve.probe_memory();
            let listed = if self.mask == Some(mask) { 0 } else { rare * size_of::<Part>() };
            meter.tell(known, held + plan.memory() + listed)?;
            self.sieve.renew(plan, |value| mask.is_rare(0, value) || mask.is_rare(1, value));
            self.open.resize(self.size + 1, 0);
            if self.mask != Some(mask) {
                self.rare = Vec::new();
                (1..known).for_each(|pile| self.list(mask, pile, values[pile].index()));
            }
        } else {
            (self.sieve, self.rare) = Default::default();
        }
        self.mask = best.map(|(mask, _)| mask);
        self.renew_at = (until, self.rare.len() * 3 / 2 + 64);
        Ok(())
    }

    #[inline(always)]
    fn list(&mut self, mask: Mask, pile: usize, value: usize) {
        if mask.is_rare(pile, value) && mask != Mask::default() {
            self.rare.push(Part { size: pile as u32, value: value as u32 });
        }
    }

    /// Appends a value, and says whether the tables still serve.
    #[inline(always)]
    fn push<L: Lane>(&mut self, values: &mut Vec<L>, value: usize) -> Result<bool, Halt> {
        if value > L::MAX {
            return Err(Halt::Overflow);
        }
        if let Some(mask) = self.mask {
            self.list(mask, values.len(), value);
        }
        values.push(L::of(value));
        if value >= self.size {
            self.renew_at.0 = 0;
        }
        Ok(value < self.size && self.rare.len() < self.renew_at.1)
    }

    fn run_plainly<L: Lane>(
        &mut self,
        rules: &Rules,
        amounts: &[usize],
        values: &mut Vec<L>,
        end: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut is_reached = vec![false; self.size];
        for pile in values.len()..end {
            is_reached.fill(false);
            let mut mark = |value: usize| is_reached[value] = true;
            meter.work += WORK_OF_A_PILE + plain::mark_unsplit(rules, values, &mut mark);
            for amount in amounts.iter().take_while(|&&it| it < pile) {
                meter.work += plain::mark_splits(rules, values, pile - amount, &mut mark);
                meter.poll(pile, || self.memory())?;
            }
            let mex = is_reached.iter().position(|it| !it).unwrap_or(self.size);
            meter.poll(pile, || self.memory())?;
            if !self.push(values, mex)? {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run_tuned<L: Lane>(&mut self, run: &mut Run<L>, end: usize) -> Result<(), Halt> {
        while run.values.len() < end {
            run.meter.work += self.sieve.sift(run.values);
            let first = run.values.len() / GROUP * GROUP;
            let marked = self.mark_far(run, first);
            let open = self.find_open(first);
            for pile in run.values.len()..end.min(first + GROUP) {
                self.mark_near(run, marked.clone());
                let mex = self.mex(run, open);
                if !self.push(run.values, mex)? {
                    return Ok(());
                }
                run.meter.poll(pile + 1, || self.memory())?;
            }
        }
        Ok(())
    }

    /// Starts the table of a group with the rare parts that suit all its piles, and says which those are.
    #[inline(always)]
    fn mark_far<L: Lane>(&mut self, run: &mut Run<L>, first: usize) -> Range<usize> {
        let bound = first.saturating_sub(run.amounts.last().copied().unwrap_or(0)).max(GROUP);
        let near = self.rare.iter().take_while(|part| (part.size as usize) < GROUP).count();
        let far = near..below(&self.rare, bound);
        let table = &mut self.table[..self.size];
        let done = run.ahead.as_mut().and_then(|it| it.take(first, run.values, &self.rare, table));
        let done = done.filter(|it| !it.is_empty()).unwrap_or_else(|| {
            table.fill([0; GROUP]);
            far.end..far.end
        });
        for parts in [far.start..done.start, done.end..far.end] {
            if !parts.is_empty() {
                mark_group(&mut self.table, run.values, first, run.amounts, &self.rare[parts]);
            }
        }
        run.meter.work += GROUP * WORK_OF_A_PILE + self.size;
        far
    }

    /// Adds what the sieve knows to the table, lists the usual values that are still open, and counts them.
    #[inline(always)]
    fn find_open(&mut self, first: usize) -> usize {
        let (mut count, open, rows) = (0, &mut self.open[..], self.table[..self.usual].iter_mut());
        for (value, (row, hits)) in rows.zip(self.sieve.group(first)).enumerate() {
            let reached = u64::from_le_bytes(*row) | SPREAD[usize::from(hits)];
            *row = reached.to_le_bytes();
            open[count] = value as u16;
            count += usize::from(reached != FULL_ROW);
        }
        count
    }

    /// Marks for the next pile what could not be `marked` for its group.
    #[inline(always)]
    fn mark_near<L: Lane>(&mut self, run: &mut Run<L>, marked: Range<usize>) {
        let (values, table) = (&run.values[..], &mut self.table[..=L::MAX]);
        let (pile, lane) = (values.len(), values.len() % GROUP);
        for amount in run.amounts.iter().take_while(|&&it| it < pile) {
            let rest = pile - amount;
            for parts in [&self.rare[..marked.start], &self.rare[marked.end..]] {
                for part in parts.iter().take_while(|it| (it.size as usize) < rest) {
                    let other = values[rest - part.size as usize];
                    table[(other ^ L::of(part.value as usize)).index()][lane] = 1;
                }
            }
        }
        run.meter.work += self.rare.len() * run.amounts.len();
        run.meter.work += plain::mark_unsplit(run.rules, values, |value| table[value][lane] = 1);
    }

    #[inline(always)]
    fn mex<L: Lane>(&mut self, run: &mut Run<L>, open: usize) -> usize {
        let (pile, lane) = (run.values.len(), run.values.len() % GROUP);
        // The marks and the sieve let two parts be equal, which may only seem to reach 0.
        if run.rules.is_unequal() {
            let mut reaches_zero = false;
            plain::mark_unsplit(run.rules, run.values, |value| reaches_zero |= value == 0);
            if !reaches_zero && self.scan(run, 0).is_none() {
                return 0;
            }
            self.table[0][lane] = 1;
        }
        let started = run.meter.work;
        let (mut listed, mut unusual) = (0..open, self.usual..self.size);
        loop {
            let (table, open) = (&self.table[..=L::MAX], &self.open[..]);
            let is_open = |&value: &usize| table[L::of(value).index()][lane] == 0;
            let next = listed.by_ref().map(|at| usize::from(open[at])).find(is_open);
            let Some(value) = next.or_else(|| unusual.find(is_open)) else { return self.size };
            if !run.mask.is_rare(pile, value) {
                return value;
            }
            if self.sieve.has_hit(pile, value) {
                continue;
            }
            if run.meter.work - started > pile / 2 * run.amounts.len() {
                return self.mex_of_all(run);
            }
            let before = run.meter.work;
            let Some(split) = self.scan(run, value) else { return value };
            self.sieve.learn(run.values, split, run.meter.work - before);
        }
    }

    /// For a pile whose scans have cost as much as this does.
    #[cold]
    fn mex_of_all<L: Lane>(&mut self, run: &mut Run<L>) -> usize {
        let (pile, lane) = (run.values.len(), run.values.len() % GROUP);
        let table = &mut self.table[..=L::MAX];
        for amount in run.amounts.iter().take_while(|&&it| it < pile) {
            let mark = |value: usize| table[value][lane] = 1;
            run.meter.work += plain::mark_splits(run.rules, run.values, pile - amount, mark);
        }
        table[..self.size].iter().position(|row| row[lane] == 0).unwrap_or(self.size)
    }

    /// The smaller and the larger part of a split of the next pile that has this value.
    ///
    /// The amounts take turns, on ever longer stretches, since one of them may never reach it.
    #[inline(always)]
    fn scan<L: Lane>(&self, run: &mut Run<L>, value: usize) -> Option<(usize, usize)> {
        let pile = run.values.len();
        let (mut sizes, mut next) = (BLOCK..BLOCK + FIRST_SCAN, 1..BLOCK);
        loop {
            for amount in run.amounts.iter().take_while(|&&it| it < pile) {
                let rest = pile - amount;
                let sizes = sizes.start..sizes.end.min(plain::smaller_parts(run.rules, rest).end);
                if sizes.is_empty() {
                    break;
                }
                let found = scan::find(run.values, rest, sizes.clone(), L::of(value));
                let scanned = found.unwrap_or(sizes.end) - sizes.start;
                run.meter.work += WORK_OF_A_SCAN + scanned / SCANNED_IN_A_MARK;
                if let Some(small) = found {
                    return Some((small, rest - small));
                }
            }
            if next.start > pile / 2 {
                return None;
            }
            let start = sizes.end.max(next.end);
            (sizes, next) = (next, start..2 * start);
        }
    }
}

/// What stays the same from one renewal to the next, or belongs to the caller.
struct Run<'a, 'b, L> {
    rules: &'a Rules,
    /// Those that a split may take, ascending.
    amounts: &'a [usize],
    mask: Mask,
    values: &'a mut Vec<L>,
    ahead: Option<Ahead<L>>,
    meter: &'a mut Meter<'b>,
}
