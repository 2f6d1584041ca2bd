//! LabelKind every bar that fits inside a given one, in an array indexed by the number of the bar.
//!
//! The bars are numbered so that a bite always lowers the number. Losses are rare, and a win has
//! few winning moves, so it is far cheaper to mark each bar that can move to a loss than to try
//! every move from every bar.

use lastmove_search::{
    Budget, ErrorKind, Goal, Lease, OwnSearch, Result, machine_is_full, too_large,
};
use lastmove_theory::UBig;

use super::bar::Bar;

/// Past this many rows and as many columns, there are over 10^12 bars to label.
const MAX_ROWS: usize = 1 << 20;
/// How many tables are kept. A sum needs one for each term until its moves have been listed.
const MAX_TABLES: usize = 4;
/// A table of this many bars takes no noticeable time to fill.
const MAX_BARS_OF_A_SMALL_TABLE: usize = 1 << 16;

/// The lengths of a bar's rows, unless there are more than `max_rows`. A length past `usize::MAX`
/// is capped, since no table holds such a bar.
fn rows_of(bar: &Bar, max_rows: usize) -> Option<Vec<usize>> {
    let height = usize::try_from(bar.height()).ok().filter(|&height| height <= max_rows)?;
    let length = |row: usize| usize::try_from(bar.length(&row.into())).unwrap_or(usize::MAX);
    Some((0..height).map(length).collect())
}

/// The rows of the bar or of its transpose, whichever has fewer.
fn fewest_rows(bar: &Bar) -> Result<Vec<usize>> {
    let transposed = (bar.height() > bar.width()).then(|| bar.transposed());
    rows_of(transposed.as_ref().unwrap_or(bar), MAX_ROWS).ok_or_else(|| {
        too_large(format!("the limit of {MAX_ROWS} squares on the shorter side was passed"))
    })
}

/// The bars inside `bound`, in lexicographic order of their rows.
struct Numbering {
    bound: Vec<usize>,
    /// `before[row][length]`: the ways to fill the rows from `row` on, with that one shorter than
    /// `length`. A bar's number is the sum of these over its rows.
    before: Vec<Vec<usize>>,
    lease: Lease,
}

impl Numbering {
    fn new(bound: Vec<usize>, budget: &Budget) -> Result<Self> {
        let mut lease = Lease::new(budget);
        let words = bound.iter().fold(0usize, |sum, &it| sum.saturating_add(it).saturating_add(8));
        lease.grow(words.saturating_mul(2 * size_of::<usize>()))?;
        let mut before: Vec<Vec<usize>> = Vec::new();
        for &longest in bound.iter().rev() {
            let mut counts = zeros(longest + 2)?;
            for length in 0..=longest {
                budget.poll()?;
                let tails = before.last().map_or(1, |next| next[(length + 1).min(next.len() - 1)]);
                counts[length + 1] = tails.saturating_add(counts[length]);
            }
            // No machine has room for so many, and the rows above could only add to them.
            if counts[longest + 1] == usize::MAX {
                lease.grow(usize::MAX)?;
                return Err(machine_is_full());
            }
            before.push(counts);
        }
        before.reverse();
        Ok(Self { bound, before, lease })
    }

    fn count(&self) -> usize {
        self.before[0][self.bound[0] + 1]
    }

    fn number(&self, rows: &[usize]) -> Option<usize> {
        let fits =
            rows.len() <= self.bound.len() && rows.iter().zip(&self.bound).all(|(a, b)| a <= b);
        fits.then(|| rows.iter().zip(&self.before).map(|(&length, before)| before[length]).sum())
    }

    fn unpack(&self, mut number: usize, rows: &mut [usize]) {
        for (length, before) in rows.iter_mut().zip(&self.before) {
            *length = before.partition_point(|&count| count <= number) - 1;
            number -= before[*length];
        }
    }

    /// A bit for each bar, which is set if it wins.
    fn outcomes(&mut self, misere: bool, budget: &Budget) -> Result<Vec<u32>> {
        let count = self.count();
        self.lease.grow(count / 8)?;
        let mut wins: Vec<u32> = zeros(count / 32 + 1)?;
        if misere {
            set(&mut wins, self.before[0][1]);
        }
        let (mut rows, mut stack) = (self.bound.clone(), Vec::new());
        // Bar 0 is empty. No bite leaves it, since the corner is never eaten.
        let mut lost = 0;
        while let Some(next) = first_unset(&wins, lost + 1).filter(|&next| next < count) {
            lost = next;
            budget.spend_on(size_of_val(&rows[..]))?;
            self.unpack(lost, &mut rows);
            for (row, &kept) in rows.iter().enumerate() {
                let above = if row == 0 { usize::MAX } else { rows[row - 1] };
                stack.extend((above > kept).then_some((row, above, lost)));
                // Mark as won every bar from which a bite at this row and column leaves the lost one.
                while let Some((row, above, number)) = stack.pop() {
                    let (before, longest) = (&self.before[row], above.min(self.bound[row]));
                    if kept == 0 {
                        set_range(&mut wins, number + before[1], number + before[longest + 1]);
                        continue;
                    }
                    budget.spend_on(16 * (longest - kept))?;
                    let goes_on = rows.get(row + 1) == Some(&kept) && self.bound[row + 1] > kept;
                    for length in kept + 1..=longest {
                        let won = number + before[length] - before[kept];
                        set(&mut wins, won);
                        if goes_on {
                            stack.push((row + 1, length, won));
                        }
                    }
                }
            }
        }
        Ok(wins)
    }

    /// The Grundy value of each bar.
    fn values(&mut self, budget: &Budget) -> Result<Vec<u32>> {
        let (count, squares) = (self.count(), self.bound.iter().sum::<usize>());
        self.lease.grow(count.saturating_mul(size_of::<u32>()))?;
        let (mut values, mut rows): (Vec<u32>, _) = (zeros(count)?, self.bound.clone());
        // For each value, the last bar that could move to it.
        let mut reached_from: Vec<usize> = zeros(squares + 1)?;
        // For each column, how far a bite there lowers the number.
        let mut drops: Vec<usize> = zeros(self.bound[0])?;
        for number in 1..count {
            budget.spend_on(2 * squares)?;
            self.unpack(number, &mut rows);
            drops[..rows[0]].fill(0);
            for (row, (&length, before)) in rows.iter().zip(&self.before).enumerate().rev() {
                let columns = drops[..length].iter_mut().zip(before).skip(usize::from(row == 0));
                for (drop, kept) in columns {
                    *drop += before[length] - kept;
                    reached_from[values[number - *drop] as usize] = number;
                }
            }
            values[number] = reached_from.iter().take_while(|&&from| from == number).count() as u32;
        }
        Ok(values)
    }
}

fn zeros<T: Clone + Default>(count: usize) -> Result<Vec<T>> {
    // Asking first turns a refusal into an error. `vec!` then gets pages that are not yet touched.
    Vec::<T>::new().try_reserve_exact(count).map_err(|_| machine_is_full())?;
    Ok(vec![T::default(); count])
}

fn set(bits: &mut [u32], index: usize) {
    bits[index / 32] |= 1 << (index % 32);
}

fn set_range(bits: &mut [u32], start: usize, end: usize) {
    let from = |index: usize| u32::MAX << (index % 32);
    match &mut bits[start / 32..=end / 32] {
        [first, whole @ .., last] => {
            *first |= from(start);
            whole.fill(u32::MAX);
            *last |= !from(end);
        }
        only => only[0] |= from(start) & !from(end),
    }
}

fn first_unset(bits: &[u32], from: usize) -> Option<usize> {
    let (mut index, mut wanted) = (from / 32, u32::MAX << (from % 32));
    while wanted & !bits.get(index)? == 0 {
        (index, wanted) = (index + 1, u32::MAX);
    }
    Some(32 * index + (wanted & !bits[index]).trailing_zeros() as usize)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LabelKind {
    Outcomes { misere: bool },
    Values,
}

/// The label of every bar in a numbering.
struct BarTable {
    kind: LabelKind,
    numbering: Numbering,
    labels: Vec<u32>,
}

impl BarTable {
    /// The value, or 1 for a win and 0 for a loss.
    fn label(&self, rows: &[usize]) -> Option<u32> {
        let number = self.numbering.number(rows)?;
        Some(match self.kind {
            LabelKind::Outcomes { .. } => self.labels[number / 32] >> (number % 32) & 1,
            LabelKind::Values => self.labels[number],
        })
    }
}

pub struct Sieve {
    /// In the order in which they were made.
    tables: Vec<BarTable>,
    budget: Budget,
}

impl Sieve {
    pub fn new(budget: &Budget) -> Self {
        Self { tables: Vec::new(), budget: budget.clone() }
    }

    fn recall(&self, bar: &Bar, kind: LabelKind) -> Option<u32> {
        self.tables.iter().filter(|table| table.kind == kind).find_map(|table| {
            let label = |bar: &Bar| table.label(&rows_of(bar, table.numbering.bound.len())?);
            label(bar).or_else(|| label(&bar.transposed()))
        })
    }

    fn label(&mut self, rows: &[usize], kind: LabelKind) -> Result<u32> {
        let known = |tables: &[BarTable]| {
            tables.iter().filter(|table| table.kind == kind).find_map(|table| table.label(rows))
        };
        if let Some(label) = known(&self.tables) {
            return Ok(label);
        }
        let table = match self.make_table(rows, kind) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit && !self.tables.is_empty() => {
                self.tables.clear();
                self.make_table(rows, kind)?
            }
            made => made?,
        };
        self.tables.retain(|old| old.kind != kind || table.label(&old.numbering.bound).is_none());
        if self.tables.len() == MAX_TABLES {
            self.tables.remove(0);
        }
        self.tables.push(table);
        Ok(known(&self.tables).expect("the new table holds the bar that it was made for"))
    }

    fn make_table(&self, rows: &[usize], kind: LabelKind) -> Result<BarTable> {
        let mut numbering = Numbering::new(rows.to_vec(), &self.budget)?;
        // Questions tend to come about similar bars, so also cover the last table if that is cheap.
        if let Some(last) = self.tables.iter().rfind(|table| table.kind == kind) {
            let last = &last.numbering.bound;
            let longer = |row| rows.get(row).max(last.get(row)).copied();
            let union = Numbering::new((0..).map_while(longer).collect(), &self.budget)?;
            if union.count() / 4 <= numbering.count().max(MAX_BARS_OF_A_SMALL_TABLE) {
                numbering = union;
            }
        }
        let labels = match kind {
            LabelKind::Outcomes { misere } => numbering.outcomes(misere, &self.budget)?,
            LabelKind::Values => numbering.values(&self.budget)?,
        };
        Ok(BarTable { kind, numbering, labels })
    }
}

impl OwnSearch<Bar> for Sieve {
    fn method(&self) -> Option<&'static str> {
        (!self.tables.is_empty()).then_some("a table of the bars that fit inside this one")
    }

    fn meets(&mut self, bar: &Bar, goal: Goal<'_>) -> Result<Option<bool>> {
        let (Goal::Loss(turn), Some(_)) = (goal, bar.last_square()) else { return Ok(None) };
        let kind = LabelKind::Outcomes { misere: turn.misere };
        if let Some(label) = self.recall(bar, kind) {
            return Ok(Some(label == 0));
        }
        // Each bite from the lower rows wins for at most one length of the first row. So some length
        // up to `enough` loses, and a longer first row wins by being cut to that length.
        let mut rows = fewest_rows(bar)?;
        let enough =
            (rows[1..].iter().chain(rows.get(1))).fold(2, |sum, it| it.saturating_add(sum));
        let is_long = rows[0] > enough;
        rows[0] = rows[0].min(enough);
        Ok(Some(self.label(&rows, kind)? == 0 && !is_long))
    }

    fn recalls(&self, bar: &Bar, goal: Goal<'_>) -> bool {
        match goal {
            Goal::Loss(turn) => {
                self.recall(bar, LabelKind::Outcomes { misere: turn.misere }) == Some(0)
            }
            Goal::Value(value) => {
                self.recall(bar, LabelKind::Values).is_some_and(|it| *value == it.into())
            }
        }
    }

    fn grundy(&mut self, bar: &Bar) -> Result<Option<UBig>> {
        Ok(Some(match self.recall(bar, LabelKind::Values) {
            Some(value) => value.into(),
            None if bar.last_square().is_none() => UBig::ZERO,
            None => self.label(&fewest_rows(bar)?, LabelKind::Values)?.into(),
        }))
    }
}
