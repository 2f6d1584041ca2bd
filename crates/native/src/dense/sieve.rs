//! Where moves are offsets, each loss marks the positions that can reach it, and the next one left loses.

use lastmove_search::{Budget, MeteredVec, Outcome, Result};

use super::cells::{Cells, FIRST_LABEL, WIN};
use super::grid::{Grid, holds};
use crate::operation::Bounds;
use crate::shapes::{Cuboid, Offsets};

pub struct Sieve {
    /// How far ahead of its target each move begins, from the nearest.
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
        self.distances.len()
    }

    /// Labels every cell up to `last`.
    pub fn advance(&mut self, cells: &Cells, last: usize) -> Result<()> {
        loop {
            self.next = cells.next_unknown(self.next);
            if self.next > last {
                return Ok(());
            }
            let (index, point) = (self.next, cells.grid.point(self.next));
            let is_loss = cells.grid.holds(&point) && self.loses(&point);
            cells.set(index, if is_loss { FIRST_LABEL } else { WIN });
            let marked = if is_loss { self.mark_from(cells, index, &point) } else { 0 };
            self.budget.set_share(index as u64, last as u64 + 1);
            self.budget.spend_on(4 * marked)?;
        }
    }

    /// For a position with no move to a loss.
    fn loses(&self, point: &[i64]) -> bool {
        let has_move = |it: &Offsets| it.moves.iter().any(|(_, sources)| holds(sources, point));
        !self.won.iter().any(|it| holds(it, point))
            && (self.lost.iter().any(|it| holds(it, point))
                || self.movable.as_ref().is_none_or(has_move))
    }

    /// Gives how many moves it looked at.
    fn mark_from(&self, cells: &Cells, index: usize, point: &[i64]) -> usize {
        let distances =
            &self.distances[..self.distances.partition_point(|it| index + it < cells.grid.size)];
        if let &[pile] = point {
            let reaching =
                distances.iter().zip(&*self.targets).filter(|(_, it)| it.0 <= pile && pile <= it.1);
            reaching.for_each(|(distance, _)| cells.mark_as_won(index + distance));
        } else {
            let reaching = distances
                .iter()
                .zip(self.targets.chunks(point.len()))
                .filter(|(_, it)| holds(it, point));
            reaching.for_each(|(distance, _)| cells.mark_as_won(index + distance));
        }
        distances.len()
    }
}
