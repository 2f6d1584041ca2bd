//! Who wins a sum whose large regions have no values yet.
//!
//! The sum is played as one game, in which every small region is replaced by its value. It is
//! negated after each move, so that Left is always to move and a position meets its negative.

use std::cell::RefCell;

use foldhash::HashMap;
use lastmove_values::{Side, ValueId};

use super::table::Signed;
use super::{Ledger, Term};
use crate::engine::{Attempt, SearchAbort};
use crate::error::{Error, Result};
use crate::game::{Flow, Game, Moves};
use crate::regions::Outlook;
use crate::value_store::value_error;

/// A sum with Left to move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    /// The value of all but the regions.
    pub rest: ValueId,
    /// The large regions, sorted.
    pub regions: Vec<Term>,
}

/// What is plain about a [`Standing`].
enum Prospect {
    Won,
    Lost,
    /// With a guess at the value.
    Open(f32),
}

pub(super) struct SumSearch<'a> {
    pub ledger: RefCell<&'a mut Ledger>,
    /// The left stop of each value met, roughly.
    pub stops: RefCell<HashMap<ValueId, f32>>,
}

impl Game for SumSearch<'_> {
    type Position = Standing;

    fn moves(&self, from: &Standing, moves: &mut Moves<'_, Standing>) -> Flow {
        let options = self.options(from).map_err(|abort| match abort {
            SearchAbort::Failed(error) => error,
            _ => Error::rules("a region of the game can repeat"),
        })?;
        options.into_iter().try_for_each(|(_, option)| moves.to(option))
    }
}

impl SumSearch<'_> {
    /// Whether Left wins, if that takes no search.
    pub fn settle(&self, standing: &Standing) -> Result<Option<bool>> {
        Ok(match self.prospect(&mut self.ledger.borrow_mut(), standing)? {
            Prospect::Won => Some(true),
            Prospect::Lost => Some(false),
            Prospect::Open(_) => None,
        })
    }

    /// The moves that might win, the likeliest first. Of one that plainly wins, only that is told.
    fn options(&self, from: &Standing) -> Attempt<Vec<(f32, Standing)>> {
        let ledger = &mut **self.ledger.borrow_mut();
        let mut options = Vec::new();
        let mut wins = |ledger: &mut Ledger, rest, regions: &mut dyn Iterator<Item = Term>| {
            let option = ledger.standing(rest, regions)?;
            Ok::<_, SearchAbort>(match self.prospect(ledger, &option)? {
                Prospect::Won => false,
                Prospect::Lost => true,
                Prospect::Open(estimate) => {
                    options.push((estimate, option));
                    false
                }
            })
        };
        let won = || Ok(vec![(0.0, Standing { rest: ValueId::ZERO, regions: Vec::new() })]);
        for option in ledger.store.options(from.rest, Side::Left)? {
            let rest = ledger.store.negate(option)?;
            if wins(ledger, rest, &mut from.regions.iter().map(|it| it.negative()))? {
                return won();
            }
        }
        let rest = ledger.store.negate(from.rest)?;
        for (index, &Term { table, region }) in from.regions.iter().enumerate() {
            let others = from.regions[..index].iter().chain(&from.regions[index + 1..]).copied();
            let moves = ledger.tables[table as usize].left_options(region)?;
            for leaves in moves.split_inclusive(|&it| it == Signed::END) {
                let leaves =
                    leaves[..leaves.len() - 1].iter().map(|&region| Term { table, region });
                if wins(ledger, rest, &mut leaves.chain(others.clone()).map(Term::negative))? {
                    return won();
                }
            }
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(options)
    }

    fn prospect(&self, ledger: &mut Ledger, standing: &Standing) -> Result<Prospect> {
        let Outlook { at_least, at_most, estimate, .. } = ledger.outlook(&standing.regions);
        // Whoever starts a game loses exactly if it is no better for them than 0.
        let mut loses_beside = |bound: i32| -> Result<bool> {
            let balance = ledger.integer(-bound)?;
            ledger.store.at_most(standing.rest, balance).map_err(value_error)
        };
        if loses_beside(at_most)? {
            return Ok(Prospect::Lost);
        }
        if !loses_beside(at_least)? {
            return Ok(Prospect::Won);
        }
        let mut stops = self.stops.borrow_mut();
        let stop = match stops.get(&standing.rest) {
            Some(&stop) => stop,
            None => {
                let sixteenths =
                    ledger.store.stops(standing.rest).map_err(value_error)?[0].scaled(4);
                *stops.entry(standing.rest).or_insert(sixteenths.to_f32().value() / 16.0)
            }
        };
        Ok(Prospect::Open(estimate + stop))
    }
}
