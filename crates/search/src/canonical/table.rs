//! The values of one game's regions, by depth-first search on a stack of its own.

use std::any::Any;
use std::rc::Rc;

use lastmove_values::{Store, ValueId};

use crate::budget::Budget;
use crate::convention::Player;
use crate::engine::{Attempt, Interner, SearchAbort};
use crate::error::{Result, too_large};
use crate::memory::MeteredVec;
use crate::regions::{Leaves, Outlook, Regions, Sign};
use crate::value_store::value_error;

const SIGN_BITS: u32 = 2;

/// A region of a table, or its negative: the region's number, and then a [`Sign`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Signed(u32);

impl Signed {
    /// Follows the regions of each move in a list of moves.
    pub const END: Self = Self(0);

    fn id(self) -> usize {
        (self.0 >> SIGN_BITS) as usize
    }

    fn is_minus(self) -> bool {
        self.0 & 3 == Sign::Minus as u32
    }

    pub fn negative(self) -> Self {
        Self(self.0 & !3 | (self.0 & 1) << 1 | self.0 >> 1 & 1)
    }
}

#[derive(Clone, Copy)]
enum State {
    Unvisited,
    OnPath,
    Valued(ValueId),
}

/// A region whose options are being valued. They lie at the top of the stack of moves.
#[derive(Clone, Copy)]
struct Frame {
    id: usize,
    /// Where Left's moves begin, and where Right's do.
    starts: [usize; 2],
    /// The regions before this one have their values.
    next: usize,
}

/// A game's numbered regions, without their type.
trait NumberedRegions: Any {
    fn len(&self) -> usize;
    /// The value that a theorem gives.
    fn value(&self, id: usize, store: &mut Store) -> Result<Option<ValueId>>;
    fn outlook(&self, id: usize) -> Option<Outlook>;
    /// Appends the regions that each move leaves, with [`Signed::END`] after each move.
    fn push_moves(&mut self, id: usize, mover: Player, to: &mut MeteredVec<Signed>) -> Result<()>;
}

struct TypedRegions<R: Regions> {
    game: Rc<R>,
    interner: Interner<R::Region>,
}

impl<R: Regions> TypedRegions<R> {
    #[inline]
    fn enter(&mut self, mut region: R::Region) -> Result<Signed> {
        let sign = self.game.orient(&mut region);
        let id = self.interner.intern_normalized(region, |it| self.game.heap_bytes(it))?;
        if id > u32::MAX >> SIGN_BITS {
            return Err(too_large("there are too many regions to number"));
        }
        Ok(Signed(id << SIGN_BITS | sign as u32))
    }
}

impl<R: Regions> NumberedRegions for TypedRegions<R> {
    fn len(&self) -> usize {
        self.interner.len()
    }

    fn value(&self, id: usize, store: &mut Store) -> Result<Option<ValueId>> {
        self.game.value(self.interner.position(id as u32), store, &self.interner.budget)
    }

    fn outlook(&self, id: usize) -> Option<Outlook> {
        self.game.outlook(self.interner.position(id as u32))
    }

    fn push_moves(&mut self, id: usize, mover: Player, to: &mut MeteredVec<Signed>) -> Result<()> {
        let (game, region) = (Rc::clone(&self.game), self.interner.position(id as u32).clone());
        game.options(&region, mover, &mut MoveList { regions: self, moves: to })
    }
}

struct MoveList<'a, R: Regions> {
    regions: &'a mut TypedRegions<R>,
    moves: &'a mut MeteredVec<Signed>,
}

impl<R: Regions> Leaves<R::Region> for MoveList<'_, R> {
    #[inline]
    fn add(&mut self, regions: impl IntoIterator<Item = R::Region>) -> Result<()> {
        self.budget().poll()?;
        for region in regions {
            self.moves.push(self.regions.enter(region)?)?;
        }
        self.moves.push(Signed::END)
    }

    fn budget(&self) -> &Budget {
        &self.regions.interner.budget
    }
}

pub(super) struct RegionTable {
    regions: Box<dyn NumberedRegions>,
    /// By region. Those past its end are unvisited.
    states: MeteredVec<State>,
    path: MeteredVec<Frame>,
    moves: MeteredVec<Signed>,
    /// The values of the options of the frame that is being finished.
    options: MeteredVec<ValueId>,
}

impl RegionTable {
    pub fn new<R: Regions>(game: Rc<R>, budget: &Budget) -> Self {
        Self {
            regions: Box::new(TypedRegions { game, interner: Interner::new(budget) }),
            states: MeteredVec::new(budget),
            path: MeteredVec::new(budget),
            moves: MeteredVec::new(budget),
            options: MeteredVec::new(budget),
        }
    }

    pub fn enter<R: Regions>(&mut self, region: R::Region) -> Result<Signed> {
        let regions = (&mut *self.regions as &mut dyn Any).downcast_mut::<TypedRegions<R>>();
        regions.expect("the tables are indexed by type").enter(region)
    }

    /// Gives each new region a state.
    fn add_states(&mut self) -> Result<()> {
        (self.states.len()..self.regions.len()).try_for_each(|_| self.states.push(State::Unvisited))
    }

    fn descend(&mut self, id: usize, store: &mut Store) -> Result<()> {
        if let Some(value) = self.regions.value(id, store)? {
            self.states[id] = State::Valued(value);
            return Ok(());
        }
        let start = self.moves.len();
        self.regions.push_moves(id, Player::Left, &mut self.moves)?;
        let starts = [start, self.moves.len()];
        self.regions.push_moves(id, Player::Right, &mut self.moves)?;
        self.add_states()?;
        self.path.push(Frame { id, starts, next: start })?;
        self.states[id] = State::OnPath;
        Ok(())
    }

    fn search(&mut self, root: usize, store: &mut Store) -> Attempt<()> {
        self.add_states()?;
        self.descend(root, store)?;
        while let Some(frame) = self.path.last_mut() {
            let Some(&region) = self.moves.get(frame.next) else {
                let frame = *frame;
                self.states[frame.id] = State::Valued(self.finish(frame, store)?);
                self.moves.truncate(frame.starts[0]);
                self.path.pop();
                continue;
            };
            frame.next += 1;
            match self.states[region.id()] {
                _ if region == Signed::END => {}
                State::Valued(_) => {}
                State::OnPath => return Err(SearchAbort::Cycle),
                State::Unvisited => self.descend(region.id(), store)?,
            }
        }
        Ok(())
    }

    fn finish(&mut self, frame: Frame, store: &mut Store) -> Result<ValueId> {
        let (mut sum, mut of_left) = (ValueId::ZERO, 0);
        self.options.truncate(0);
        for at in frame.starts[0]..self.moves.len() {
            if self.moves[at] == Signed::END {
                self.options.push(std::mem::take(&mut sum))?;
                of_left += usize::from(at < frame.starts[1]);
                continue;
            }
            let value = self.recall(self.moves[at], store)?.expect("the options have their values");
            sum = store.add(sum, value).map_err(value_error)?;
        }
        let (left, right) = self.options.split_at(of_left);
        store.make(left, right).map_err(value_error)
    }

    /// The value. Whatever was valued before a failure stays right.
    pub fn value(&mut self, region: Signed, store: &mut Store) -> Attempt<ValueId> {
        if let None | Some(State::Unvisited) = self.states.get(region.id()) {
            let searched = self.search(region.id(), store);
            while let Some(frame) = self.path.pop() {
                self.states[frame.id] = State::Unvisited;
            }
            self.moves.truncate(0);
            searched?;
        }
        Ok(self.recall(region, store)?.expect("the search has valued its root"))
    }

    /// The value, if it has been found.
    #[inline]
    pub fn recall(&self, region: Signed, store: &mut Store) -> Result<Option<ValueId>> {
        Ok(match self.states.get(region.id()).copied().unwrap_or(State::Unvisited) {
            State::Valued(value) if region.is_minus() => {
                Some(store.negate(value).map_err(value_error)?)
            }
            State::Valued(value) => Some(value),
            _ => None,
        })
    }

    pub fn outlook(&self, region: Signed) -> Option<Outlook> {
        let outlook = self.regions.outlook(region.id())?;
        Some(if region.is_minus() { outlook.negative() } else { outlook })
    }

    /// The regions that each of Left's moves leaves, with [`Signed::END`] after each move.
    pub fn left_options(&mut self, region: Signed) -> Result<Vec<Signed>> {
        let mover = if region.is_minus() { Player::Right } else { Player::Left };
        let listed = self.regions.push_moves(region.id(), mover, &mut self.moves);
        let seen = |it: &Signed| if region.is_minus() { it.negative() } else { *it };
        let options = listed.map(|()| self.moves.iter().map(seen).collect());
        self.moves.truncate(0);
        options
    }
}
