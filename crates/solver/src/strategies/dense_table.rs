//! Goes through a whole range in a dense table, with no position object for each entry.

use lastmove_search::{Dense, ErrorKind, Labelling, NO_LABEL, Next, Result, Shortcut};

use super::{Reply, Strategy};
use crate::answer::Basis;
use crate::domain::Domain;
use crate::engine::{Engine, Method};
use crate::range::Positions;

pub(super) struct DenseTable;

impl Strategy for DenseTable {
    fn label_range(
        &self,
        engine: &mut Engine,
        positions: Positions<'_>,
        wants_values: bool,
        take: &mut Take<'_>,
    ) -> Result<Reply<Bulk>> {
        let Positions { game, domain, turn } = positions;
        let mut convention = game.convention();
        convention.misere |= turn.misere;
        let is_fit =
            domain.size() >= MIN_POSITIONS && !convention.scoring && engine.method != Method::Proof;
        let Some(mut bounds) = domain.small_bounds().filter(|_| is_fit) else {
            return Ok(Reply::Pass);
        };
        // Values give the outcomes too, where moves split.
        let outcomes = (!wants_values).then_some(Labelling::outcomes(convention.misere));
        let values = Shortcut::Grundy.is_sound(convention.into()).then_some(Labelling::Values);
        for labelling in outcomes.into_iter().chain(values) {
            if let Some((mut table, point)) =
                game.dense(domain.values(0), turn.mover, labelling, &engine.workspace)?
            {
                let axes = bounds.len();
                bounds.extend(point[axes..].iter().map(|&mover| (mover, mover)));
                if engine.fails_on_a_sample(positions)?
                    || !table.prepare(&bounds, !domain.is_filtered())?
                {
                    break;
                }
                let done = engine.read_off(&mut *table, domain, &bounds, axes - 1, take)?;

                let method = table.method().filter(|_| done == domain.size());
                return Ok((done > 0)
                    .then_some(Bulk { done, basis: Basis::Search, method })
                    .into());
            }
        }
        Ok(Reply::Pass)
    }
}

/// A smaller range is done before a table for it could be made.
const MIN_POSITIONS: u64 = 4096;
const SAMPLES: u64 = 8;
const STEPS_FOR_SAMPLES: u64 = 20_000;
const LONGEST_STRETCH: i64 = 4096;

/// Takes the first point of a stretch along the last axis, and its labels: [`NO_LABEL`] where the
/// filter leaves a position out.
pub(crate) type Take<'a> = dyn FnMut(&[i64], &[u32]) -> Result<()> + 'a;

/// How far a dense table went.
pub(crate) struct Bulk {
    /// How many positions, from the first, it has handed over.
    pub done: u64,
    /// `Theorem` if that is none, since the basis of the rest then stands alone.
    pub basis: Basis,
    pub method: Option<String>,
}

impl Default for Bulk {
    fn default() -> Self {
        Self { done: 0, basis: Basis::Theorem, method: None }
    }
}

impl Engine {
    /// Labels as much of a range as some strategy can at once. The caller solves the rest one by one.
    pub(crate) fn label_range(
        &mut self,
        positions: Positions<'_>,
        wants_values: bool,
        take: &mut Take<'_>,
    ) -> Result<Bulk> {
        let bulk = self.first_answer(&mut |strategy, engine, _| {
            strategy.label_range(engine, positions, wants_values, take)
        });
        bulk.map(Option::unwrap_or_default)
    }

    /// Compiled code skips some checks of types, which a few positions show as well as all would.
    fn fails_on_a_sample(&self, Positions { game, domain, turn }: Positions<'_>) -> Result<bool> {
        let list = |index| {
            let position = domain.position(game, &domain.values(index), turn, &self.budget)?;
            position
                .map(|it| it.each_move(&self.budget, |_, _| Ok(Next::Break(()))))
                .transpose()
                .map(drop)
        };
        let mut indices = (0..SAMPLES).chain([domain.size() / 2, domain.size() - 1]);
        match self.budget.try_within(STEPS_FOR_SAMPLES, || indices.try_for_each(list)) {
            Err(error) if error.kind() == ErrorKind::Rules => Ok(true),
            listed => listed.map(|_| false),
        }
    }

    pub(crate) fn read_off(
        &self,
        table: &mut dyn Dense,
        domain: &Domain,
        bounds: &[(i64, i64)],
        last: usize,
        take: &mut Take<'_>,
    ) -> Result<u64> {
        let (mut point, mut labels) = (Vec::from_iter(bounds.iter().map(|it| it.0)), Vec::new());
        let (mut done, size) = (0, domain.size());
        while done < size {
            let first = point[last];
            labels.resize(LONGEST_STRETCH.min(bounds[last].1 - first + 1) as usize, NO_LABEL);
            self.budget.set_share(done, size);
            self.budget.spend_on(8 * labels.len())?;
            table.recall(&point, last, &mut labels);
            if domain.is_filtered() || labels.contains(&NO_LABEL) {
                for (coordinate, label) in (first..).zip(&mut labels) {
                    point[last] = coordinate;
                    if !domain.admits(&point[..=last])? {
                        *label = NO_LABEL;
                    } else if *label == NO_LABEL {
                        // An error is met again position by position, where it can be told more fully.
                        let found = table.label(&point).or_else(|error| {
                            if error.kind() == ErrorKind::Rules { Ok(None) } else { Err(error) }
                        });
                        let Some(found) = found? else { return Ok(done) };
                        *label = found as u32;
                    }
                }
                point[last] = first;
            }
            take(&point[..=last], &labels)?;
            (done, point[last]) = (done + labels.len() as u64, first + labels.len() as i64);
            for axis in (1..=last).rev() {
                if point[axis] > bounds[axis].1 {
                    (point[axis], point[axis - 1]) = (bounds[axis].0, point[axis - 1] + 1);
                }
            }
        }
        Ok(done)
    }
}
