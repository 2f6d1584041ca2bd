//! Depth-first search inside a box, which labels only what a position needs, in any order.

use lastmove_search::{Budget, MeteredVec, Result};

use super::Exact;
use super::cells::{FIRST_LABEL, ON_PATH, UNKNOWN};
use super::visit::{Engine, Visit, Visitor};
use crate::code::{Ended, STEPS_FOR_A_POLL};
use crate::shapes::Cuboid;

/// A position's entry is its index, and in these low bits how often it has been visited.
const VISIT_BITS: u32 = 4;
const MAX_VISITS: u64 = (1 << VISIT_BITS) - 1;
const COST_OF_VISIT: usize = 32;
/// A deeper search gives way to a sweep, which needs no stack.
const MAX_DEPTH: usize = 1 << 16;

pub struct Descent {
    visitor: Visitor,
    /// The path, with the options that each of its positions has set aside above it.
    stack: MeteredVec<u64>,
    /// Of all searches so far, in cells read.
    cost: usize,
    budget: Budget,
}

/// How a search ended.
pub enum Reached {
    Label,
    /// It needs these positions, of which some are outside the box.
    Outside(Cuboid),
    /// It is going through so much of the box that a sweep would be quicker.
    SweepIsQuicker,
    /// A cycle, a draw or a position that no box holds.
    Obstacle,
}

impl Descent {
    pub fn new(budget: &Budget) -> Self {
        Self {
            visitor: Visitor::default(),
            stack: MeteredVec::new(budget),
            cost: 0,
            budget: budget.clone(),
        }
    }

    /// Labels survive a failure, and stay right.
    pub fn label(
        &mut self,
        engine: &Engine,
        exact: &dyn Exact,
        root: usize,
        may_yield: bool,
    ) -> Result<Reached> {
        self.stack.push((root as u64) << VISIT_BITS)?;
        let reached = self.search(engine, exact, may_yield.then_some(root));
        while let Some(entry) = self.stack.pop() {
            let index = (entry >> VISIT_BITS) as usize;
            if engine.cells.get(index) == ON_PATH {
                engine.cells.set(index, UNKNOWN);
            }
        }
        reached
    }

    fn search(
        &mut self,
        engine: &Engine,
        exact: &dyn Exact,
        sweep_cost: Option<usize>,
    ) -> Result<Reached> {
        let cells = &*engine.cells;
        while let Some(&entry) = self.stack.last() {
            let (index, visits) = ((entry >> VISIT_BITS) as usize, entry & MAX_VISITS);
            let cell = cells.get(index);
            if cell >= FIRST_LABEL {
                self.stack.pop();
                // After a loss, its parent has no need of the other options.
                while cell == FIRST_LABEL
                    && !cells.has_values
                    && self.stack.last().is_some_and(|it| it & MAX_VISITS == 0)
                {
                    self.stack.pop();
                }
                continue;
            }
            let point = cells.grid.point(index);
            cells.set(index, ON_PATH);
            // The moves are listed again at each visit, so the batch grows to keep that cost bounded.
            match self.visit(engine, exact, &point, 4 << (2 * visits))? {
                Visit::Labelled(label) => cells.label(index, &point, label),
                Visit::Lacking
                    if sweep_cost
                        .is_some_and(|cells| self.would_sweep_be_quicker(engine, cells)) =>
                {
                    return Ok(Reached::SweepIsQuicker);
                }
                Visit::Lacking if !self.visitor.needs.waiting.is_empty() => {
                    let top = self.stack.len() - 1;
                    self.stack[top] += u64::from(visits < MAX_VISITS);
                    let mut waiting = self.visitor.needs.waiting.iter().rev();
                    waiting
                        .try_for_each(|&option| self.stack.push((option as u64) << VISIT_BITS))?;
                }
                Visit::Lacking => {
                    return Ok(self
                        .visitor
                        .needs
                        .outside
                        .take()
                        .map_or(Reached::Obstacle, Reached::Outside));
                }
                _ => return Ok(Reached::Obstacle),
            }
        }
        Ok(Reached::Label)
    }

    /// Whether the search is deep, or has cost about what a sweep of this many cells would.
    fn would_sweep_be_quicker(&self, engine: &Engine, cells: usize) -> bool {
        let cost_of_cell = if engine.row_scan.is_some() { 1 } else { COST_OF_VISIT / 2 };
        self.stack.len() > MAX_DEPTH || self.cost > cells.saturating_mul(cost_of_cell)
    }

    fn visit(
        &mut self,
        engine: &Engine,
        exact: &dyn Exact,
        point: &[i64],
        room: usize,
    ) -> Result<Visit> {
        let (budget, mut failure) = (&self.budget, None);
        let work = std::mem::take(&mut self.visitor.needs.work);
        let cost = COST_OF_VISIT + work * usize::from(engine.row_scan.is_some());
        self.cost = self.cost.saturating_add(cost);
        budget.spend_on(8 * work)?;
        if engine.scan_row(point, 1) == 1 {
            return Ok(Visit::Labelled(1));
        }
        let began = budget.steps();
        let mut visit = self.visitor.visit(engine, point, room, &mut |origin| {
            let polled = budget.spend_on(64 * STEPS_FOR_A_POLL);
            failure = polled.err().map(|limit| exact.blame(limit, origin, point, began));
            failure.is_none()
        });
        if let Visit::Trapped = visit {
            visit = self.visitor.visit_listed(engine, room, &mut |sink| {
                exact.list(point, sink).unwrap_or_else(|error| {
                    failure = Some(error);
                    Ended::Stopped
                })
            });
        }
        failure.map_or(Ok(visit), Err)
    }
}
