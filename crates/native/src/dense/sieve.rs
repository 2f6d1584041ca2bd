//! Where moves are offsets, each loss marks the positions that can reach it, and the next one left loses.

use lastmove_search::{Budget, MeteredVec, Outcome, Result};

use super::cells::{Cells, FIRST_LABEL};
use super::grid::{Grid, holds};
use crate::operation::Bounds;
use crate::shapes::{Cuboid, Offsets};

pub struct Sieve {
    /// How far ahead of its target each move begins, from the nearest, while that is in the box.
    distances: MeteredVec<usize>,
    /// For each move and axis, the bounds of the positions that it leads to.
    targets: MeteredVec<Bounds>,
    /// Where the mover wins without a winning move.
    won: Vec<Cuboid>,
    lost: Vec<Cuboid>,
    /// In misère play, the positions that have a move.
    movable: Option<Offsets>,
    /// Every cell before this has its label.
    next: usize,
    offsets: usize,
    budget: Budget,
}

impl Sieve {
    /// `None` unless every move stays in the box and leads to an earlier cell, and nothing is drawn.
    pub fn new(
        mut offsets: Offsets,
        grid: &Grid,
        misere: bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (mut distances, mut targets) = (MeteredVec::new(budget), MeteredVec::new(budget));
        offsets.moves.sort_unstable_by_key(|(offset, _)| grid.distance(offset).wrapping_neg());
        for (offset, sources) in offsets.moves.iter() {
            for ((&offset, sources), bounds) in offset.iter().zip(sources).zip(&grid.bounds) {
                let reached = (sources.0.saturating_add(offset), sources.1.saturating_add(offset));
                if reached.0 < bounds.0 || reached.1 > bounds.1 {
                    return Ok(None);
                }
                targets.push(reached)?;
            }
            let Ok(distance @ 1..) = usize::try_from(-grid.distance(offset)) else {
                return Ok(None);
            };
            distances.push(distance)?;
        }
        let ended = |outcome| {
            Vec::from_iter(
                offsets.endings.iter().filter(|it| it.1 == outcome).map(|it| it.0.clone()),
            )
        };
        let (won, lost, drawn) = (ended(Outcome::Win), ended(Outcome::Loss), ended(Outcome::Draw));
        let movable = misere.then_some(offsets);
        Ok(drawn.is_empty().then(|| Self {
            offsets: distances.len(),
            distances,
            targets,
            won,
            lost,
            movable,
            next: 0,
            budget: budget.clone(),
        }))
    }

    pub fn offsets(&self) -> usize {
        self.offsets
    }

    /// Labels every cell up to `last`.
    pub fn advance(&mut self, cells: &Cells, last: usize) -> Result<()> {
        let (grid, mut work) = (&cells.grid, 0);
        loop {
            self.next = cells.next_unknown(self.next);
            if self.next > last {
                return Ok(());
            }
            work += match grid.bounds[..] {
                [(least, _)] => self.label_next(cells, &[least + self.next as i64]),
                _ => self.label_next(cells, &grid.point(self.next)),
            };
            if work > 4096 {
                self.budget.set_share(self.next as u64, last as u64 + 1);
                self.budget.spend_on(4 * std::mem::take(&mut work))?;
            }
        }
    }

    /// Gives about how many moves it looked at.
    #[inline(always)]
    fn label_next(&mut self, cells: &Cells, point: &[i64]) -> usize {
        let index = self.next;
        if !cells.grid.holds(point) || !self.loses(point) {
            cells.mark_as_won(index);
            return 8;
        }
        cells.set(index, FIRST_LABEL);
        while self.distances.last().is_some_and(|it| index + it >= cells.grid.size) {
            self.distances.pop();
        }
        for (distance, targets) in self.distances.iter().zip(self.targets.chunks_exact(point.len()))
        {
            if holds(targets, point) {
                cells.mark_as_won(index + distance);
            }
        }
        8 + self.distances.len()
    }

    /// For a position with no move to a loss.
    #[inline]
    fn loses(&self, point: &[i64]) -> bool {
        let has_move = |it: &Offsets| it.moves.iter().any(|(_, sources)| holds(sources, point));
        !self.won.iter().any(|it| holds(it, point))
            && (self.lost.iter().any(|it| holds(it, point))
                || self.movable.as_ref().is_none_or(has_move))
    }
}
