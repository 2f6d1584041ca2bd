//! From positions to the terms of a sum.

use std::any::TypeId;
use std::hash::Hash;
use std::rc::Rc;

use lastmove_values::{Store, ValueId};

use super::Term;
use super::table::RegionTable;
use crate::budget::Budget;
use crate::convention::Player;
use crate::error::Result;
use crate::game::{Game, Next, stream_rules};
use crate::regions::{Leaves, Regions, Sign};
use crate::workspace::Workspace;

/// Some partisan pieces, as values and regions of an [`CanonicalEvaluator`](super::CanonicalEvaluator).
#[derive(Clone, Default)]
pub struct Sum {
    pub(super) values: Vec<ValueId>,
    pub(super) regions: Vec<Term>,
    is_searched: bool,
}

impl Sum {
    /// Whether any of it is left to search, and not given by a theorem.
    pub fn is_searched(&self) -> bool {
        self.is_searched
    }
}

/// Takes what a position is the sum of.
pub struct Summands<'a> {
    pub(crate) workspace: &'a mut Workspace,
    pub(crate) sum: &'a mut Sum,
    pub(crate) is_given: bool,
}

impl Summands<'_> {
    /// A value that a theorem gives.
    pub fn add_value(&mut self, value: impl FnOnce(&mut Store) -> Result<ValueId>) -> Result<()> {
        self.is_given = true;
        self.sum.values.push(value(self.workspace.evaluator().store())?);
        Ok(())
    }

    /// Regions that are to be searched.
    pub fn add_regions<R: Regions>(
        &mut self,
        game: &Rc<R>,
        regions: impl IntoIterator<Item = R::Region>,
    ) -> Result<()> {
        self.enter(Rc::as_ptr(game).cast(), || Rc::clone(game), regions)
    }

    /// The budget.
    pub fn budget(&self) -> &Budget {
        self.workspace.budget()
    }

    /// A position that is to be searched by its rules alone.
    #[inline(never)]
    pub(crate) fn add_whole<P: Clone + Eq + Hash + 'static>(
        &mut self,
        game: Rc<dyn Game<Position = P>>,
        position: &P,
    ) -> Result<()> {
        let by_rules = || Rc::new(ByRules(Rc::clone(&game)));
        self.enter(Rc::as_ptr(&game).cast(), by_rules, [position.clone()])
    }

    fn enter<R: Regions>(
        &mut self,
        address: *const (),
        game: impl Fn() -> Rc<R>,
        regions: impl IntoIterator<Item = R::Region>,
    ) -> Result<()> {
        (self.is_given, self.sum.is_searched) = (true, true);
        let evaluator = self.workspace.evaluator();
        let new = || RegionTable::new(game(), &evaluator.budget);
        let index = evaluator.ledger.table((address, TypeId::of::<R>()), &new);
        let table = &mut evaluator.ledger.tables[index as usize];
        for region in regions {
            evaluator.budget.poll()?;
            self.sum.regions.push(Term { table: index, region: table.enter::<R>(region)? });
        }
        Ok(())
    }
}

/// Any game, with its positions for regions. Search finds out if one can repeat.
struct ByRules<P>(Rc<dyn Game<Position = P>>);

impl<P: Clone + Eq + Hash + 'static> Regions for ByRules<P> {
    type Region = P;

    fn options(&self, position: &P, mover: Player, leaves: &mut impl Leaves<P>) -> Result<()> {
        let listing = stream_rules(&*self.0, position, mover, &leaves.budget().clone(), |made| {
            leaves.add(made.pieces.iter().cloned()).map(Next::Continue)
        });
        listing.map(drop)
    }

    fn orient(&self, position: &mut P) -> Sign {
        self.0.normalize(position);
        Sign::Plus
    }

    fn heap_bytes(&self, position: &P) -> usize {
        self.0.heap_bytes(position)
    }
}
