//! Memoised depth-first search on a stack of its own.
//!
//! A stream of moves cannot be paused, and must not be collected. So a visit streams the moves only
//! until it has set aside a batch of unlabelled options, labels those, and streams again. The batch
//! grows with each visit, which keeps the repeated work within a constant factor.

use lastmove_theory::IBig;

use super::nodes::{Graph, Node, Search, make_room};
use super::{Attempt, SearchAbort, Trail};
use crate::budget::Budget;
use crate::convention::Outcome;
use crate::error::Result;
use crate::game::{Listing, Next};
use crate::memory::MeteredVec;

const FIRST_BATCH: u32 = 8;
const BATCH_GROWTH: u32 = 4;

/// How a position's label follows from the labels of its options.
pub(super) trait Fold {
    /// A value, packed small for the table.
    type Label: Copy;
    type Value;
    /// Whether a move may leave other than one piece.
    const ADDS_PIECES: bool = false;

    fn pack(&mut self, value: Self::Value) -> Result<Self::Label>;
    fn unpack(&self, label: Self::Label) -> Self::Value;

    /// The position's label, if this one option decides it.
    fn settled_by(&self, _option: Self::Label) -> Option<Self::Label> {
        None
    }

    /// Starts on a position, forgetting any moves added so far.
    fn begin(&mut self);
    fn add_move(&mut self, pieces: &[Self::Label], gain: &IBig) -> Result<()>;
    /// The label after every move. `otherwise` is the outcome if there was none.
    fn finish(&mut self, otherwise: Outcome) -> Result<Self::Label>;
}

#[derive(Clone, Copy, Default)]
enum State<L> {
    #[default]
    Unvisited,
    OnPath,
    Labelled(L),
}

#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    /// How many options it may set aside on its next visit.
    batch: u32,
    /// How many entries of `waiting` belong to the frames below.
    waiting_below: usize,
}

pub(super) struct DepthFirst<F: Fold> {
    states: MeteredVec<State<F::Label>>,
    fold: F,
    path: MeteredVec<Frame>,
    /// The options that the frames have set aside.
    waiting: MeteredVec<Node>,
    /// The labels of one move's pieces.
    pieces: Vec<F::Label>,
    budget: Budget,
}

impl<F: Fold> Search<F::Value> for DepthFirst<F> {
    /// Labels survive a failure, and stay right.
    fn solve(
        &mut self,
        graph: &mut dyn Graph<F::Value>,
        root: Node,
        when_stuck: Outcome,
        trail: &mut Option<Trail<Node>>,
    ) -> Attempt<F::Value> {
        make_room(&mut self.states, root)?;
        let label = self.label(graph, root, when_stuck);
        if let Err(SearchAbort::Failed(_)) = label {
            *trail = super::trail(self.path.len(), |depth| self.path[depth].node);
        }
        while let Some(frame) = self.path.pop() {
            self.states[frame.node as usize] = State::Unvisited;
        }
        self.waiting.truncate(0);
        Ok(self.fold.unpack(label?))
    }

    fn recall(&self, node: Node) -> Option<F::Value> {
        match *self.states.get(node as usize)? {
            State::Labelled(label) => Some(self.fold.unpack(label)),
            _ => None,
        }
    }
}

impl<F: Fold> DepthFirst<F> {
    pub fn new(fold: F, budget: &Budget) -> Self {
        Self {
            states: MeteredVec::new(budget),
            fold,
            path: MeteredVec::new(budget),
            waiting: MeteredVec::new(budget),
            pieces: Vec::new(),
            budget: budget.clone(),
        }
    }

    fn label(
        &mut self,
        graph: &mut dyn Graph<F::Value>,
        root: Node,
        when_stuck: Outcome,
    ) -> Attempt<F::Label> {
        if let State::Labelled(label) = self.states[root as usize] {
            return Ok(label);
        }
        self.descend(root)?;
        loop {
            self.budget.poll()?;
            let frame = *self.path.last().expect("the root is the last frame to go");
            let label = match self.waiting[frame.waiting_below..].last() {
                Some(&option) => self.take_up(option)?,
                None => self.visit(graph, frame, when_stuck)?,
            };
            if let Some(label) = label {
                self.states[frame.node as usize] = State::Labelled(label);
                self.waiting.truncate(frame.waiting_below);
                self.path.pop();
                if self.path.is_empty() {
                    return Ok(label);
                }
            }
        }
    }

    fn descend(&mut self, node: Node) -> Result<()> {
        self.path.push(Frame { node, batch: FIRST_BATCH, waiting_below: self.waiting.len() })?;
        self.states[node as usize] = State::OnPath;
        Ok(())
    }

    /// Works on an option that the top frame set aside. Gives the frame's label if that settles it.
    fn take_up(&mut self, option: Node) -> Result<Option<F::Label>> {
        if let State::Labelled(label) = self.states[option as usize] {
            self.waiting.pop();
            return Ok(self.fold.settled_by(label));
        }
        self.descend(option)?;
        Ok(None)
    }

    /// Streams the top frame's moves. Gives its label, or else sets some options aside.
    fn visit(
        &mut self,
        graph: &mut dyn Graph<F::Value>,
        frame: Frame,
        when_stuck: Outcome,
    ) -> Attempt<Option<F::Label>> {
        if frame.batch == FIRST_BATCH
            && let Some(value) = graph.known(frame.node)?
        {
            return Ok(Some(self.fold.pack(value)?));
        }
        let (mut settled, mut splits, mut cycles) = (None, false, false);
        let set_aside = |waiting: &[Node]| waiting.len() - frame.waiting_below;
        self.fold.begin();
        let listing = graph.moves(frame.node, &mut |pieces, gain| {
            if !F::ADDS_PIECES && pieces.len() != 1 {
                splits = true;
                return Ok(Next::Break(()));
            }
            self.pieces.clear();
            for &option in pieces {
                make_room(&mut self.states, option)?;
                match self.states[option as usize] {
                    State::Labelled(label) => {
                        settled = self.fold.settled_by(label);
                        self.pieces.push(label);
                    }
                    State::Unvisited => self.waiting.push(option)?,
                    State::OnPath => cycles = true,
                }
            }
            let set_aside = set_aside(&self.waiting);
            if settled.is_some() || set_aside >= frame.batch as usize {
                return Ok(Next::Break(()));
            }
            if set_aside == 0 && !cycles {
                self.fold.add_move(&self.pieces, gain)?;
            }
            Ok(Next::Continue(()))
        })?;
        if splits {
            return Err(SearchAbort::Split);
        }
        if settled.is_some() {
            return Ok(settled);
        }
        if set_aside(&self.waiting) == 0 {
            // Until now another option might have won, and then the cycle would not have mattered.
            if cycles {
                return Err(SearchAbort::Cycle);
            }
            let otherwise = match listing {
                Listing::Over(outcome) => outcome,
                _ => when_stuck,
            };
            return Ok(Some(self.fold.finish(otherwise)?));
        }
        // The stack hands them back last first, and the game gave its best guess first.
        self.waiting[frame.waiting_below..].reverse();
        let top = self.path.len() - 1;
        self.path[top].batch = frame.batch.saturating_mul(BATCH_GROWTH);
        Ok(None)
    }
}
