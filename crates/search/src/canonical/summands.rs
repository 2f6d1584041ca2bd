//! From positions to the terms of a sum.

use std::rc::Rc;

use lastmove_values::{Store, ValueId};

use super::Term;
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
    pub(crate) fn add_whole<G: Game + 'static>(
        &mut self,
        game: &Rc<G>,
        position: &G::Position,
    ) -> Result<()> {
        self.enter(
            Rc::as_ptr(game).cast(),
            || Rc::new(ByRules(Rc::clone(game))),
            [position.clone()],
        )
    }

    fn enter<R: Regions>(
        &mut self,
        address: *const (),
        game: impl FnOnce() -> Rc<R>,
        regions: impl IntoIterator<Item = R::Region>,
    ) -> Result<()> {
        (self.is_given, self.sum.is_searched) = (true, true);
        let evaluator = self.workspace.evaluator();
        let (index, table) = evaluator.ledger.table(address, game, &evaluator.budget);
        for region in regions {
            evaluator.budget.poll()?;
            self.sum.regions.push(Term { table: index, region: table.enter(region)? });
        }
        Ok(())
    }
}

/// Any game, with its positions for regions. Search finds out if one can repeat.
struct ByRules<G>(Rc<G>);

impl<G: Game + 'static> Regions for ByRules<G> {
    type Region = G::Position;

    fn options(
        &self,
        position: &G::Position,
        mover: Player,
        leaves: &mut impl Leaves<G::Position>,
    ) -> Result<()> {
        let listing = stream_rules(&*self.0, position, mover, &leaves.budget().clone(), |made| {
            leaves.add(made.pieces.iter().cloned()).map(Next::Continue)
        });
        listing.map(drop)
    }

    fn orient(&self, position: &mut G::Position) -> Sign {
        self.0.normalize(position);
        Sign::Plus
    }

    fn heap_bytes(&self, position: &G::Position) -> usize {
        self.0.heap_bytes(position)
    }
}
