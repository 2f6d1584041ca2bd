//! Numbers a game's positions, so that each search is compiled once and not once for each game.

use std::hash::Hash;

use lastmove_theory::IBig;

use super::interner::Interner;
use super::{Attempt, Trail};
use crate::budget::Budget;
use crate::convention::{Outcome, Player, Turn};
use crate::error::Result;
use crate::game::{Game, Listing, Next, stream_rules};
use crate::memory::MeteredVec;

/// A position with a player to move. An impartial game has one node a position, a partisan game two.
pub(super) type Node = u32;

/// Takes the pieces that a move leaves, and the points that it scores.
type Sink<'a> = &'a mut dyn FnMut(&[Node], &IBig) -> Result<Next>;

/// Returns the value of a position for a mover, if it needs no search.
pub(crate) type Known<'a, P, V> = &'a dyn Fn(&P, Player) -> Result<Option<V>>;

/// A game as a search sees it. Its nodes have values of type `V`.
pub(super) trait Graph<V> {
    /// The node's value, if it needs no search.
    fn known(&self, node: Node) -> Result<Option<V>>;
    fn moves(&mut self, node: Node, sink: Sink<'_>) -> Result<Listing>;
}

/// A search, with the labels that it has given to nodes.
pub(super) trait Search<V> {
    /// `when_stuck` is the outcome where there is no move. A long search that fails sets `trail`.
    fn solve(
        &mut self,
        graph: &mut dyn Graph<V>,
        root: Node,
        when_stuck: Outcome,
        trail: &mut Option<Trail<Node>>,
    ) -> Attempt<V>;

    /// The node's value, if an earlier search found it.
    fn recall(&self, node: Node) -> Option<V>;
}

/// Adds default labels until the node has one.
#[inline]
pub(super) fn make_room<L: Default>(labels: &mut MeteredVec<L>, node: Node) -> Result<()> {
    while labels.len() <= node as usize {
        labels.push(L::default())?;
    }
    Ok(())
}

/// A search, and the positions that its nodes stand for.
pub(super) struct SearchTable<P, V> {
    interner: Interner<P>,
    search: Box<dyn Search<V>>,
}

impl<P: Clone + Eq + Hash, V> SearchTable<P, V> {
    pub fn new(search: Box<dyn Search<V>>, budget: &Budget) -> Self {
        Self { interner: Interner::new(budget), search }
    }

    #[inline(never)]
    pub fn solve(
        &mut self,
        game: &dyn Game<Position = P>,
        position: &P,
        turn: Turn,
        known: Known<'_, P, V>,
        trail: &mut Option<Trail<P>>,
    ) -> Attempt<V> {
        let partisan = game.convention().partisan;
        let root = node_of(self.interner.intern(game, position)?, turn.mover, partisan);
        let nodes = Nodes { game, interner: &mut self.interner, partisan, pieces: Vec::new() };
        let (mut graph, mut visited) = ((nodes, known), None);
        let value = self.search.solve(&mut graph, root, turn.when_stuck(), &mut visited);
        if let Some(visited) = visited {
            *trail = Some(graph.0.positions(visited));
        }
        value
    }

    pub fn recall(
        &mut self,
        game: &dyn Game<Position = P>,
        position: &P,
        mover: Player,
    ) -> Option<V> {
        let id = self.interner.find(game, position)?;
        self.search.recall(node_of(id, mover, game.convention().partisan))
    }
}

#[inline]
fn node_of(id: u32, mover: Player, partisan: bool) -> Node {
    if partisan { 2 * id + u32::from(mover == Player::Right) } else { id }
}

struct Nodes<'a, P> {
    game: &'a dyn Game<Position = P>,
    interner: &'a mut Interner<P>,
    partisan: bool,
    /// The pieces of one move, kept here so that a move does not allocate.
    pieces: Vec<Node>,
}

impl<P: Clone + Eq + Hash> Nodes<'_, P> {
    fn unpack(&self, node: Node) -> (&P, Player) {
        let mover = if self.partisan && node % 2 == 1 { Player::Right } else { Player::Left };
        (self.interner.position(node >> u32::from(self.partisan)), mover)
    }

    #[cold]
    fn positions(&self, trail: Trail<Node>) -> Trail<P> {
        trail.map(|node| self.unpack(node).0.clone())
    }

    #[inline(never)]
    fn moves(&mut self, node: Node, sink: Sink<'_>) -> Result<Listing> {
        let (position, mover) = self.unpack(node);
        // The moves add to the interner, so they are listed from a copy of the position.
        let (position, budget) = (position.clone(), self.interner.budget.clone());
        stream_rules(self.game, &position, mover, &budget, |made| {
            self.pieces.clear();
            for piece in made.pieces {
                let id = self.interner.intern(self.game, piece)?;
                self.pieces.push(node_of(id, mover.opponent(), self.partisan));
            }
            sink(&self.pieces, made.gain)
        })
    }
}

impl<P: Clone + Eq + Hash, V> Graph<V> for (Nodes<'_, P>, Known<'_, P, V>) {
    fn known(&self, node: Node) -> Result<Option<V>> {
        let (position, mover) = self.0.unpack(node);
        self.1(position, mover)
    }

    fn moves(&mut self, node: Node, sink: Sink<'_>) -> Result<Listing> {
        self.0.moves(node, sink)
    }
}
