//! Solves a board region by region.
//!
//! A Grundy value takes every option, but the question "is the value n?" is settled by one option
//! that has it (Lemoine and Viennot). So the small regions are valued, and the largest is only
//! asked whether it cancels them. Each call covers two of at most 128 cells, so the stack is shallow.

use std::hash::Hash;

use foldhash::HashMap;
use lastmove_search::explain::{Block, MAX_ROWS, brief};
use lastmove_search::{Budget, Goal, Lease, OwnSearch, Result, Turn, machine_is_full, too_large};
use lastmove_theory::UBig;

use super::region::{Region, coverable};
use crate::board::{BLOCKED, Board, Cells, FREE, Grid, MAX_CELLS, Shape, Touch, tile};

/// Up to this many free cells, a region too wide for a bitboard is left to the generic search.
const MAX_GENERIC_CELLS: usize = 48;

/// What is known so far about the Grundy value of a region.
#[derive(Clone, Copy)]
struct ValueFacts {
    value: Option<u8>,
    /// Bit `n` is set if the value is known not to be `n`.
    ruled_out: u16,
}

impl ValueFacts {
    fn from_symmetry(region: Region) -> Self {
        let loses = region.loses_by_symmetry();
        Self { value: (loses == Some(true)).then_some(0), ruled_out: (loses == Some(false)).into() }
    }

    fn has(self, value: u32) -> Option<bool> {
        let ruled_out = self.ruled_out.unbounded_shr(value) & 1 == 1;
        self.value.map(|it| u32::from(it) == value).or(ruled_out.then_some(false))
    }

    fn rule_out(&mut self, value: u32) {
        self.ruled_out |= 1u16.unbounded_shl(value);
    }
}

/// A board, divided into its regions.
#[derive(Default)]
struct Pieces {
    /// Each region with its first cell, ordered so that the hardest to solve is last.
    regions: Vec<(Region, usize)>,
    /// The xor of the values of the regions that are too large for a bitboard but have a theorem.
    others: u32,
}

/// A transposition table of regions, whose memory is charged to the budget.
struct RegionTable<K> {
    known: HashMap<K, ValueFacts>,
    lease: Lease,
}

impl<K: Eq + Hash> RegionTable<K> {
    fn new(budget: &Budget) -> Self {
        Self { known: HashMap::default(), lease: Lease::new(budget) }
    }

    fn learn(&mut self, key: K, facts: ValueFacts, budget: &Budget) -> Result<()> {
        if self.known.len() == self.known.capacity() {
            // The table doubles, is at most 7/8 full, and lives beside the old one for a moment.
            let mut lease = Lease::new(budget);
            lease.grow(self.known.len() * 16 / 7 * (size_of::<(K, ValueFacts)>() + 1))?;
            self.known.try_reserve(1).map_err(|_| machine_is_full())?;
            self.lease = lease;
        }
        let kept = self.known.entry(key).or_insert(facts);
        kept.value = kept.value.or(facts.value);
        kept.ruled_out |= facts.ruled_out;
        Ok(())
    }
}

/// Splits a key in two, so that a table entry needs no padding and more of them fit in the cache.
fn halves(word: u64) -> (u32, u32) {
    (word as u32, (word >> 32) as u32)
}

pub struct RegionSearch {
    on_tile: RegionTable<(u32, u32)>,
    wider: RegionTable<Region>,
    has_answered: bool,
    budget: Budget,
}

impl RegionSearch {
    pub fn new(budget: &Budget) -> Self {
        let (on_tile, wider) = (RegionTable::new(budget), RegionTable::new(budget));
        Self { on_tile, wider, has_answered: false, budget: budget.clone() }
    }

    #[inline]
    fn facts(&self, region: Region) -> ValueFacts {
        let kept = match region.word() {
            Some(word) => self.on_tile.known.get(&halves(word)),
            None => self.wider.known.get(&region),
        };
        kept.copied().unwrap_or_else(|| ValueFacts::from_symmetry(region))
    }

    fn value(&mut self, region: Region) -> Result<u32> {
        let mut value = self.facts(region).value.map_or(0, u32::from);
        while !self.has_value(region, value)? {
            value += 1;
        }
        Ok(value)
    }

    fn has_value(&mut self, region: Region, value: u32) -> Result<bool> {
        // A value is at most the length of the longest game.
        if value > region.size() / 2 {
            return Ok(false);
        }
        let mut facts = self.facts(region);
        if let Some(known) = facts.has(value) {
            return Ok(known);
        }
        let mut has_it = !self.can_move_to(region, value, &mut facts)?;
        for lower in (0..value).filter(|&lower| facts.has(lower).is_none()) {
            has_it = has_it && !self.has_value(region, lower)?;
        }
        if has_it {
            facts.value = Some(value as u8)
        } else {
            facts.rule_out(value)
        }
        match region.word() {
            Some(word) => self.on_tile.learn(halves(word), facts, &self.budget)?,
            None => self.wider.learn(region, facts, &self.budget)?,
        }
        Ok(has_it)
    }

    /// Whether some move leaves this value. Each known value of an option is ruled out on the way.
    fn can_move_to(&mut self, region: Region, value: u32, facts: &mut ValueFacts) -> Result<bool> {
        let mut open = Vec::with_capacity(2 * region.size() as usize);
        for domino in region.dominoes() {
            self.budget.poll()?;
            let (largest, others) = match (region.shape, region.cells ^ domino) {
                // With a constant shape and one word, `split` compiles to a few instructions.
                (tile::SHAPE, free) => self.split(tile::SHAPE, (free as u64).into())?,
                (shape, free) => self.split(shape, free)?,
            };
            let option =
                largest.map_or(ValueFacts { value: Some(0), ruled_out: 0 }, |it| self.facts(it));
            if let Some(known) = option.value {
                facts.rule_out(u32::from(known) ^ others);
            }
            let wanted = value ^ others;
            match (option.has(wanted), largest) {
                (Some(true), _) => return Ok(true),
                (None, Some(largest)) => {
                    // The fewer values that are still open, the likelier the wanted one is.
                    let open_values = option.ruled_out.count_zeros();
                    open.push((
                        largest.difficulty() + 2 * wanted + 4 * open_values,
                        largest,
                        wanted,
                    ));
                }
                _ => {}
            }
        }
        // The options that look cheapest go first.
        open.sort_unstable();
        for (_, largest, wanted) in open {
            if self.has_value(largest, wanted)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The largest region of some free cells, and the xor of the others' values.
    #[inline(always)]
    fn split(&mut self, shape: Shape, free: Cells) -> Result<(Option<Region>, u32)> {
        let (mut largest, mut others): (Cells, u32) = (0, 0);
        for mut cells in shape.regions(coverable(shape, free), Touch::Sides) {
            if cells.count_ones() > largest.count_ones() {
                std::mem::swap(&mut cells, &mut largest);
            }
            others ^= match cells.count_ones() {
                0 => 0,
                2 | 3 => 1,
                _ => self.value(Region::new(shape, cells))?,
            };
        }
        Ok(match largest.count_ones() {
            0 => (None, 0),
            2 | 3 => (None, others ^ 1),
            _ => (Some(Region::new(shape, largest)), others),
        })
    }

    /// Divides a board into regions. Returns `None` if the generic search should take it instead.
    fn pieces(&self, grid: &Grid) -> Result<Option<Pieces>> {
        let (mut pieces, mut unseen) = (Pieces::default(), grid.clone());
        self.budget.spend_on(8 * grid.cells.len())?;
        for first in 0..grid.cells.len() {
            let Some(part) = take_region(&mut unseen, first) else { continue };
            self.budget.spend_on(part.cells.len())?;
            if let Some(board) = Board::of(&part) {
                pieces.regions.push((Region::new(board.shape, board.free), first));
            } else if let Some(value) = super::known_value(&part) {
                pieces.others ^= value;
            } else if grid.cells.iter().filter(|&&cell| cell == FREE).count() <= MAX_GENERIC_CELLS {
                return Ok(None);
            } else {
                return Err(too_large(format!(
                    "a region that spans {}x{} is past the limit of {MAX_CELLS} cells",
                    part.rows, part.columns
                )));
            }
        }
        pieces.regions.sort_by_key(|(region, _)| region.difficulty());
        Ok(Some(pieces))
    }

    fn total(&mut self, pieces: &Pieces) -> Result<u32> {
        self.has_answered = true;
        let mut regions = pieces.regions.iter();
        regions.try_fold(pieces.others, |xor, &(region, _)| Ok(xor ^ self.value(region)?))
    }

    /// The region's value, if it is known without further search.
    fn recall(&self, region: Region) -> Option<u32> {
        if region.size() <= 3 { Some(1) } else { self.facts(region).value.map(u32::from) }
    }
}

/// Removes the region that contains the cell `first` from the grid, and returns it in its bounding
/// rectangle. Returns `None` for a covered or isolated cell.
fn take_region(grid: &mut Grid, first: usize) -> Option<Grid> {
    if std::mem::replace(&mut grid.cells[first], BLOCKED) != FREE {
        return None;
    }
    let (mut found, mut next) = (vec![(first / grid.columns, first % grid.columns)], 0);
    while let Some(&(row, column)) = found.get(next) {
        next += 1;
        for &(down, right) in Touch::Sides.directions() {
            let row = row.wrapping_add_signed(down.into());
            let column = column.wrapping_add_signed(right.into());
            if row < grid.rows
                && column < grid.columns
                && std::mem::replace(&mut grid.cells[row * grid.columns + column], BLOCKED) == FREE
            {
                found.push((row, column));
            }
        }
    }
    let (top, left) = (found.iter().map(|it| it.0).min()?, found.iter().map(|it| it.1).min()?);
    let rows = found.iter().map(|it| it.0 - top + 1).max()?;
    let columns = found.iter().map(|it| it.1 - left + 1).max()?;
    let mut cells = vec![BLOCKED; rows * columns];
    found.iter().for_each(|(row, column)| cells[(row - top) * columns + column - left] = FREE);
    (found.len() > 1).then_some(Grid { rows, columns, cells })
}

/// The value that a goal asks for, unless play is misère. No board has the value `u32::MAX`.
fn target(goal: Goal<'_>) -> Option<u32> {
    match goal {
        Goal::Loss(turn) => (!turn.misere).then_some(0),
        Goal::Value(value) => Some(u32::try_from(value).unwrap_or(u32::MAX)),
    }
}

impl OwnSearch<Grid> for RegionSearch {
    fn method(&self) -> Option<&'static str> {
        self.has_answered.then_some("Grundy values of regions, up to reflection and rotation")
    }

    fn meets(&mut self, grid: &Grid, goal: Goal<'_>) -> Result<Option<bool>> {
        let Some(target) = target(goal) else { return Ok(None) };
        let Some(mut pieces) = self.pieces(grid)? else { return Ok(None) };
        let largest = pieces.regions.pop();
        let wanted = target ^ self.total(&pieces)?;
        largest.map_or(Ok(wanted == 0), |(region, _)| self.has_value(region, wanted)).map(Some)
    }

    fn recalls(&self, grid: &Grid, goal: Goal<'_>) -> bool {
        target(goal).is_some_and(|target| {
            let Ok(Some(Pieces { regions, others })) = self.pieces(grid) else { return false };
            let total = regions.iter().try_fold(others, |xor, it| Some(xor ^ self.recall(it.0)?));
            total == Some(target)
        })
    }

    fn grundy(&mut self, grid: &Grid) -> Result<Option<UBig>> {
        self.pieces(grid)?.map(|pieces| Ok(self.total(&pieces)?.into())).transpose()
    }

    fn explain(&self, grid: &Grid, turn: Turn) -> Result<Vec<Block>> {
        let pieces = if turn.misere { None } else { self.pieces(grid)? };
        let Some(Pieces { regions, others }) = pieces.filter(|it| it.regions.len() > 1) else {
            return Ok(Vec::new());
        };
        let known = regions.iter().filter_map(|it| self.recall(it.0)).fold(others, |a, b| a ^ b);
        let rows = regions.iter().rev().take(MAX_ROWS).map(|&(region, first)| {
            let board = Board { shape: region.shape, free: region.cells, ..Board::default() };
            let value = self.recall(region).map_or(format!("not {known}"), |it| it.to_string());
            [grid.name(first), brief(&board.crop(board.free)), value]
        });
        let mut blocks = vec![
            Block::text(
                "No domino joins two regions, so the board is their sum, and it loses exactly when \
                 their Grundy values xor to 0.",
            ),
            Block::table(["region at", "shape", "value"], regions.len(), rows),
        ];
        blocks.extend(
            (others != 0).then(|| Block::Text(format!("The long strips xor to {others}."))),
        );
        Ok(blocks)
    }
}
