//! A sequence as a dense table, which grows as it is read.

use lastmove_search::{Dense, NO_LABEL, Result};

use super::Heap;
use crate::domain::Shape;
use crate::engine::Engine;
use crate::range::Positions;
use crate::strategies::{Bulk, Take};

struct Row<'a> {
    heap: &'a Heap,
    end: u64,
}

impl Dense for Row<'_> {
    fn label(&mut self, point: &[i64]) -> Result<Option<i64>> {
        let (growth, pile) = (&self.heap.growth, point[0] as u64);
        growth.reach(&pile.into(), Some(self.end))?;
        Ok(growth.sequence().get(pile).map(i64::from))
    }

    fn recall(&self, first: &[i64], _: usize, labels: &mut [u32]) {
        let sequence = self.heap.growth.sequence();
        for (pile, label) in (first[0] as u64..).zip(labels) {
            *label = sequence.get(pile).unwrap_or(NO_LABEL);
        }
    }

    fn method(&self) -> Option<String> {
        Some(self.heap.method())
    }
}

impl Engine {
    /// Goes through a range of single piles, if their game has a sequence.
    pub(crate) fn label_by_sequence(
        &self,
        Positions { game, domain, turn }: Positions<'_>,
        take: &mut Take<'_>,
    ) -> Result<Option<Bulk>> {
        let bounds = domain.small_bounds().filter(|_| domain.shape() == Shape::Row);
        let Some(bounds) = bounds else { return Ok(None) };
        let Some((heap, [_, to])) = self.heap_over(game, domain, turn)? else { return Ok(None) };
        if heap.demands_period {
            heap.growth.prove()?;
        }
        let mut row = Row { heap: &heap, end: bounds[0].1 as u64 };
        let done = self.read_off(&mut row, domain, &bounds, 0, take)?;
        Ok(Some(Bulk { done, basis: heap.basis(&to), method: row.method() }))
    }
}
