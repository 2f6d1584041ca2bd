//! Retrograde analysis: build the graph that play can reach, then label it backwards from its ends.
//!
//! A position is won once some option is lost, and lost once every option is won. Labels are passed
//! back in order of their plies, so the winner hurries and the loser delays. What is never labelled
//! is a draw; that is said only when the whole graph is there.

use std::hash::Hash;

use super::nodes::{Node, Nodes};
use super::{Attempt, Snag, Verdict};
use crate::budget::Budget;
use crate::convention::{Outcome, Player, Turn};
use crate::error::{Result, too_large};
use crate::game::{Game, Listing, Next, stream_rules};
use crate::memory::MeteredVec;

#[derive(Clone, Copy, Default)]
struct Entry {
    reached: bool,
    /// A win or a loss, once it is certain.
    verdict: Option<Verdict>,
    /// How many of its moves are not yet known to lose.
    open_moves: u32,
    /// The head of its list of incoming edges. A drawn node's list is never read, and may be stale.
    last_edge: Option<u32>,
}

struct Edge {
    from: Node,
    previous: Option<u32>,
}

/// The nodes of earlier questions are closed under moves, so their labels are final. A new question
/// adds only what is new.
pub(super) struct Retrograde<P> {
    nodes: Nodes<P, Entry>,
    budget: Budget,
}

impl<P: Clone + Eq + Hash> Retrograde<P> {
    pub fn new(budget: &Budget) -> Self {
        Self { nodes: Nodes::new(budget), budget: budget.clone() }
    }

    pub fn recall<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        mover: Player,
    ) -> Option<Verdict> {
        let entry = self.nodes.find(game, position, mover)?;
        let drawn = Verdict::at_once(Outcome::Draw);
        entry.reached.then(|| entry.verdict.unwrap_or(drawn))
    }

    pub fn solve<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        turn: Turn,
    ) -> Attempt<Verdict> {
        if let Some(verdict) = self.recall(game, position, turn.mover) {
            return Ok(verdict);
        }
        // A half-built graph would read as draws, so it is put back only on success.
        let mut graph = Graph {
            nodes: std::mem::replace(&mut self.nodes, Nodes::new(&self.budget)),
            edges: MeteredVec::new(&self.budget),
            ends: MeteredVec::new(&self.budget),
            budget: &self.budget,
        };
        let root = graph.nodes.add(game, position, turn.mover)?;
        graph.explore(game, root, turn.when_stuck())?;
        graph.label_backwards()?;
        self.nodes = graph.nodes;
        Ok((self.nodes[root].verdict).unwrap_or(Verdict::at_once(Outcome::Draw)))
    }
}

struct Graph<'a, P> {
    nodes: Nodes<P, Entry>,
    edges: MeteredVec<Edge>,
    /// The plies and node of each labelled position that the new ones can move to, or end at.
    ends: MeteredVec<(u32, Node)>,
    budget: &'a Budget,
}

impl<P: Clone + Eq + Hash> Graph<'_, P> {
    fn explore<G: Game<Position = P>>(
        &mut self,
        game: &G,
        root: Node,
        when_stuck: Outcome,
    ) -> Attempt<()> {
        let mut unexplored = MeteredVec::new(self.budget);
        self.nodes[root].reached = true;
        unexplored.push(root)?;
        while let Some(node) = unexplored.pop() {
            let (position, mover) = self.nodes.unpack(game, node);
            let listing = stream_rules(game, &position, mover, self.budget, |made| {
                let [piece] = made.pieces else {
                    return Ok(Next::Break(()));
                };
                let option = self.nodes.add(game, piece, mover.opponent())?;
                if !std::mem::replace(&mut self.nodes[option].reached, true) {
                    unexplored.push(option)?;
                }
                self.add_edge(node, option)?;
                Ok(Next::Continue(()))
            })?;
            let outcome = match listing {
                Listing::Stopped => return Err(Snag::Split),
                Listing::Over(outcome) => outcome,
                Listing::Complete if self.nodes[node].open_moves == 0 => when_stuck,
                Listing::Complete => continue,
            };
            if outcome != Outcome::Draw {
                self.nodes[node].verdict = Some(Verdict::at_once(outcome));
                self.ends.push((0, node))?;
            }
        }
        Ok(())
    }

    fn add_edge(&mut self, from: Node, to: Node) -> Result<()> {
        let edge = u32::try_from(self.edges.len() + 1)
            .map_err(|_| too_large("retrograde analysis holds at most 2^32 moves"))?;
        self.nodes[from].open_moves += 1;
        let previous = self.nodes[to].last_edge.replace(edge - 1);
        if let (None, Some(verdict)) = (previous, self.nodes[to].verdict) {
            self.ends.push((verdict.plies, to))?;
        }
        self.edges.push(Edge { from, previous })
    }

    fn label_backwards(&mut self) -> Result<()> {
        // The ends and the queue are each in order of plies, so the next node heads one of them.
        self.ends.sort_unstable_by(|a, b| b.cmp(a));
        let mut queue: MeteredVec<(u32, Node)> = MeteredVec::new(self.budget);
        let mut served = 0;
        loop {
            let node = match (self.ends.last(), queue.get(served)) {
                (None, None) => return Ok(()),
                (Some(&end), queued) if queued.is_none_or(|queued| end.0 <= queued.0) => {
                    self.ends.pop();
                    end.1
                }
                _ => {
                    served += 1;
                    queue[served - 1].1
                }
            };
            self.pass_back(node, &mut queue)?;
        }
    }

    /// Tells the positions that can move to `node` its label, and queues those that it decides.
    fn pass_back(&mut self, node: Node, queue: &mut MeteredVec<(u32, Node)>) -> Result<()> {
        let verdict = self.nodes[node].verdict;
        let made = verdict.expect("only labelled nodes wait").backed_up();
        let mut next_edge = self.nodes[node].last_edge.take();
        while let Some(edge) = next_edge {
            self.budget.poll()?;
            let Edge { from, previous } = self.edges[edge as usize];
            next_edge = previous;
            let entry = &mut self.nodes[from];
            entry.open_moves -= 1;
            if entry.verdict.is_none() && (made.outcome == Outcome::Win || entry.open_moves == 0) {
                entry.verdict = Some(made);
                queue.push((made.plies, from))?;
            }
        }
        Ok(())
    }
}
