use std::hash::Hash;
use std::ops::{Index, IndexMut};

use super::interner::Interner;
use crate::budget::Budget;
use crate::convention::Player;
use crate::error::Result;
use crate::game::Game;
use crate::memory::MeteredVec;

/// A position with a player to move. An impartial game has one node a position, a partisan game two.
pub(super) type Node = u32;

/// A label for each node that a search has met.
pub(super) struct Nodes<P, L> {
    interner: Interner<P>,
    labels: MeteredVec<L>,
}

impl<P: Clone + Eq + Hash, L: Default> Nodes<P, L> {
    pub fn new(budget: &Budget) -> Self {
        Self { interner: Interner::new(budget), labels: MeteredVec::new(budget) }
    }

    /// Finds the node, or adds it with the default label.
    #[inline]
    pub fn add<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        mover: Player,
    ) -> Result<Node> {
        let node = Self::node(game, self.interner.intern(game, position)?, mover);
        while self.labels.len() <= node as usize {
            self.labels.push(L::default())?;
        }
        Ok(node)
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn find<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        mover: Player,
    ) -> Option<&L> {
        let node = Self::node(game, self.interner.find(game, position)?, mover);
        self.labels.get(node as usize)
    }

    /// A copy of the node's position, since its moves will add to the table, and who moves there.
    pub fn unpack<G: Game<Position = P>>(&self, game: &G, node: Node) -> (P, Player) {
        let (id, mover) = match game.convention().partisan {
            true => (node / 2, [Player::Left, Player::Right][node as usize % 2]),
            false => (node, Player::Left),
        };
        (self.interner.position(id).clone(), mover)
    }

    #[inline]
    fn node<G: Game>(game: &G, id: u32, mover: Player) -> Node {
        match game.convention().partisan {
            true => 2 * id + u32::from(mover == Player::Right),
            false => id,
        }
    }
}

impl<P, L> Index<Node> for Nodes<P, L> {
    type Output = L;

    fn index(&self, node: Node) -> &L {
        &self.labels[node as usize]
    }
}

impl<P, L> IndexMut<Node> for Nodes<P, L> {
    fn index_mut(&mut self, node: Node) -> &mut L {
        &mut self.labels[node as usize]
    }
}
