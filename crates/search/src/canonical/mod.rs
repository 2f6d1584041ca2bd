//! The values of partisan positions, and who wins a sum of them.

mod sum_search;
mod summands;
mod table;

use std::any::TypeId;
use std::cell::RefCell;

use foldhash::HashMap;
use lastmove_theory::{UBig, UnsignedAbs};
use lastmove_values::{Side, Store, ValueId};

use self::sum_search::{Standing, SumSearch};
pub use self::summands::{Sum, Summands};
use self::table::{RegionTable, Signed};
use crate::budget::Budget;
use crate::convention::{Outcome, Player, Turn, win_if};
use crate::engine::{Attempt, SearchAbort, Tables, Walk};
use crate::error::{ErrorKind, Result};
use crate::regions::Outlook;
use crate::value_store::{value_error, value_store};

/// How long the search for the winner goes on before the search for values has its first turn.
const FIRST_STEPS: u64 = 20_000;

/// A region of any game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Term {
    table: u32,
    region: Signed,
}

impl Term {
    fn negative(self) -> Self {
        Self { region: self.region.negative(), ..self }
    }
}

/// The values that have been found, and the regions that they belong to.
struct Ledger {
    store: Store,
    tables: Vec<RegionTable>,
    /// Which table is that of the game at an address, seen as a type of regions.
    indices: HashMap<(*const (), TypeId), u32>,
    integers: HashMap<i32, ValueId>,
}

impl Ledger {
    /// The index of the table for this key, which `new` makes if there is none.
    fn table(&mut self, key: (*const (), TypeId), new: &dyn Fn() -> RegionTable) -> u32 {
        *self.indices.entry(key).or_insert_with(|| {
            self.tables.push(new());
            self.tables.len() as u32 - 1
        })
    }

    fn integer(&mut self, integer: i32) -> Result<ValueId> {
        if let Some(&value) = self.integers.get(&integer) {
            return Ok(value);
        }
        let value = self.store.integer(integer).map_err(value_error)?;
        self.integers.insert(integer, value);
        Ok(value)
    }

    fn value(&mut self, Term { table, region }: Term) -> Attempt<ValueId> {
        self.tables[table as usize].value(region, &mut self.store)
    }

    /// The value, if it has been found or the region is small.
    fn cheap_value(&mut self, term: Term) -> Attempt<Option<ValueId>> {
        let table = &self.tables[term.table as usize];
        match table.recall(term.region, &mut self.store)? {
            None if table.outlook(term.region).is_none() => self.value(term).map(Some),
            known => Ok(known),
        }
    }

    fn total(&mut self, values: &[ValueId]) -> Result<ValueId> {
        values
            .iter()
            .try_fold(ValueId::ZERO, |sum, &value| self.store.add(sum, value))
            .map_err(value_error)
    }

    fn standing(
        &mut self,
        mut rest: ValueId,
        terms: impl Iterator<Item = Term>,
    ) -> Attempt<Standing> {
        let mut regions = Vec::new();
        for term in terms {
            match self.cheap_value(term)? {
                Some(value) => rest = self.store.add(rest, value)?,
                None => regions.push(term),
            }
        }
        cancel(&mut regions);
        Ok(Standing { rest, regions })
    }

    /// The outlook of a sum of large regions.
    fn outlook(&self, regions: &[Term]) -> Outlook {
        let each =
            regions.iter().filter_map(|it| self.tables[it.table as usize].outlook(it.region));
        each.fold(Outlook::default(), |sum, it| Outlook {
            longest: sum.longest + it.longest,
            at_least: sum.at_least + it.at_least,
            at_most: sum.at_most + it.at_most,
            estimate: sum.estimate + it.estimate,
        })
    }

    /// The longest play in a value before it is a number. The store bounds the recursion.
    fn height(&mut self, value: ValueId, known: &mut HashMap<ValueId, UBig>) -> Result<UBig> {
        if let Some(closed) = self.store.as_closed(value) {
            return Ok(&closed.star + (&closed.ups).unsigned_abs() * 2u8);
        }
        if let Some(height) = known.get(&value) {
            return Ok(height.clone());
        }
        let mut height = UBig::ZERO;
        for side in Side::BOTH {
            for option in self.store.options(value, side).map_err(value_error)? {
                height = height.max(self.height(option, known)? + 1u8);
            }
        }
        known.insert(value, height.clone());
        Ok(height)
    }
}

/// Sorts some regions, and leaves out each that stands beside its negative.
fn cancel(regions: &mut Vec<Term>) {
    if regions.len() < 2 {
        return;
    }
    regions.sort_unstable();
    let mut kept: usize = 0;
    for next in 0..regions.len() {
        if kept > 0 && regions[kept - 1] == regions[next].negative() {
            kept -= 1;
        } else {
            regions[kept] = regions[next];
            kept += 1;
        }
    }
    regions.truncate(kept);
}

/// The tables of values in a [`Workspace`](crate::Workspace). A [`Sum`] or a value that one gives
/// means nothing once the workspace is cleared.
pub struct CanonicalEvaluator {
    ledger: Ledger,
    sums: Tables<Standing>,
    budget: Budget,
}

impl CanonicalEvaluator {
    pub(crate) fn new(budget: &Budget) -> Self {
        let ledger = Ledger {
            store: value_store(budget),
            tables: Vec::new(),
            indices: HashMap::default(),
            integers: HashMap::default(),
        };
        Self { ledger, sums: Tables::new(budget), budget: budget.clone() }
    }

    /// The store that holds its values.
    pub fn store(&mut self) -> &mut Store {
        &mut self.ledger.store
    }

    /// The canonical form of a sum, plus a nimber.
    pub fn value(&mut self, sum: &Sum, nimber: &UBig) -> Attempt<ValueId> {
        let (mut values, regions) = self.sort_out(sum)?;
        for region in regions {
            values.push(self.ledger.value(region)?);
        }
        values.push(self.ledger.store.nimber(nimber.clone())?);
        Ok(self.ledger.total(&values)?)
    }

    /// A nimber from which all give the same outcome beside a sum: no position in it equals them.
    pub fn remote(&mut self, sum: &Sum) -> Attempt<UBig> {
        let (values, regions) = self.sort_out(sum)?;
        let mut height = UBig::from(self.ledger.outlook(&regions).longest);
        let mut known = HashMap::default();
        for value in values {
            height += self.ledger.height(value, &mut known)?;
        }
        Ok(height + 1u8)
    }

    /// Whether `mover` wins a sum, plus a nimber. The search for the winner takes turns with the
    /// search for the large regions' values, since either may be far the quicker.
    pub fn wins(&mut self, sum: &Sum, nimber: &UBig, mover: Player) -> Attempt<bool> {
        let (budget, mut steps) = (self.budget.clone(), FIRST_STEPS);
        loop {
            let (mut values, regions) = self.sort_out(sum)?;
            if regions.is_empty() {
                values.push(self.ledger.store.nimber(nimber.clone())?);
                return Ok(self.wins_by_values(&values, mover)?);
            }
            let star =
                if nimber.is_zero() { UBig::ZERO } else { self.remote(sum)?.min(nimber.clone()) };
            values.push(self.ledger.store.nimber(star)?);
            if let Some(wins) =
                take_turn(&budget, steps, || self.sum_search(&values, &regions, mover))?
            {
                return Ok(wins);
            }
            // The value of a lone region is more than was asked for, so it gets a smaller share.
            let share = steps / regions.len().max(2) as u64;
            for region in regions {
                take_turn(&budget, share, || self.ledger.value(region))?;
            }
            steps = steps.saturating_mul(2);
        }
    }

    /// The values that are cheap to have, and the other regions.
    fn sort_out(&mut self, sum: &Sum) -> Attempt<(Vec<ValueId>, Vec<Term>)> {
        let (mut values, mut terms, mut regions) =
            (sum.values.clone(), sum.regions.clone(), Vec::new());
        cancel(&mut terms);
        for term in terms {
            match self.ledger.cheap_value(term)? {
                Some(value) => values.push(value),
                None => regions.push(term),
            }
        }
        Ok((values, regions))
    }

    /// Compares one half of the sum with the negative of the other, which is cheaper than adding.
    fn wins_by_values(&mut self, values: &[ValueId], mover: Player) -> Result<bool> {
        let (closed, open): (Vec<_>, Vec<_>) =
            values.iter().partition(|&&it| self.ledger.store.as_closed(it).is_some());
        let (half, other) = open.split_at(open.len() / 2);
        let (closed, half) = (self.ledger.total(&closed)?, self.ledger.total(half)?);
        let (other, store) = (self.ledger.total(other)?, &mut self.ledger.store);
        let one = store.add(closed, half).map_err(value_error)?;
        let other = store.negate(other).map_err(value_error)?;
        let (low, high) = if mover == Player::Left { (one, other) } else { (other, one) };
        Ok(!store.at_most(low, high).map_err(value_error)?)
    }

    fn sum_search(&mut self, values: &[ValueId], regions: &[Term], mover: Player) -> Attempt<bool> {
        let rest = self.ledger.total(values)?;
        let standing = match mover {
            Player::Left => self.ledger.standing(rest, regions.iter().copied())?,
            Player::Right => {
                let rest = self.ledger.store.negate(rest)?;
                self.ledger.standing(rest, regions.iter().map(|it| it.negative()))?
            }
        };
        let sum_search =
            SumSearch { ledger: RefCell::new(&mut self.ledger), stops: RefCell::default() };
        let known = |standing: &Standing, _| Ok(sum_search.settle(standing)?.map(win_if));
        let verdict =
            self.sums.verdict(&sum_search, &standing, Walk::Quick, Turn::default(), &known)?;
        Ok(verdict.outcome == Outcome::Win)
    }
}

/// Runs a search for some steps. It gives `None` if it needs more, and there is time for more.
pub fn take_turn<T>(
    budget: &Budget,
    steps: u64,
    search: impl FnOnce() -> Attempt<T>,
) -> Attempt<Option<T>> {
    match budget.within(steps, search) {
        Err(SearchAbort::Failed(error))
            if error.kind() == ErrorKind::GaveUp && !budget.is_spent() =>
        {
            Ok(None)
        }
        found => found.map(Some),
    }
}
