//! Retrograde analysis: build the graph that play can reach, then label it backwards from its ends.
//!
//! A position is won once some option is lost, and lost once every option is won. Labels are passed
//! back in order of their plies, so the winner hurries and the loser delays. What is never labelled
//! is a draw; that is said only when the whole graph is there.

use std::hash::Hash;

use super::nodes::{Node, Nodes};
use super::{Attempt, SearchAbort, Trail, Verdict};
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
    /// The last part of a graph that decided a position. Only its wins and losses mean anything.
    near: Nodes<P, Entry>,
    budget: Budget,
}

impl<P: Clone + Eq + Hash> Retrograde<P> {
    pub fn new(budget: &Budget) -> Self {
        Self { nodes: Nodes::new(budget), near: Nodes::new(budget), budget: budget.clone() }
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
        trail: &mut Option<Trail<P>>,
    ) -> Attempt<Verdict> {
        if let Some(verdict) = self.recall(game, position, turn.mover) {
            return Ok(verdict);
        }
        // A half-built graph would read as draws, so it is put back only on success.
        let known = std::mem::replace(&mut self.nodes, Nodes::new(&self.budget));
        let mut graph = Graph::new(known, &self.budget);
        let root = graph.nodes.add(game, position, turn.mover)?;
        graph.explore(game, root, turn.when_stuck(), usize::MAX).inspect_err(|_| {
            let found = |index: usize| graph.nodes.unpack(game, root + index as Node).0;
            *trail = super::trail(graph.nodes.len() - root as usize, found).or(trail.take());
        })?;
        graph.label_backwards()?;
        self.nodes = graph.nodes;
        Ok((self.nodes[root].verdict).unwrap_or(Verdict::at_once(Outcome::Draw)))
    }

    pub fn recall_near<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        mover: Player,
    ) -> Option<Verdict> {
        self.near.find(game, position, mover)?.verdict
    }

    /// A position whose moves were not listed never gets a label, so each label given is certain.
    pub fn solve_near<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: &P,
        turn: Turn,
    ) -> Attempt<Verdict> {
        let mut most: usize = 16;
        loop {
            let mut graph = Graph::new(Nodes::new(&self.budget), &self.budget);
            let root = graph.nodes.add(game, position, turn.mover)?;
            let is_whole = graph.explore(game, root, turn.when_stuck(), most)?;
            graph.label_backwards()?;
            if let Some(verdict) =
                graph.nodes[root].verdict.or(is_whole.then(|| Verdict::at_once(Outcome::Draw)))
            {
                self.near = graph.nodes;
                return Ok(verdict);
            }
            most = most.saturating_mul(4);
        }
    }
}

struct Graph<'a, P> {
    nodes: Nodes<P, Entry>,
    edges: MeteredVec<Edge>,
    /// The plies and node of each labelled position that the new ones can move to, or end at.
    ends: MeteredVec<(u32, Node)>,
    budget: &'a Budget,
}

impl<'a, P: Clone + Eq + Hash> Graph<'a, P> {
    fn new(nodes: Nodes<P, Entry>, budget: &'a Budget) -> Self {
        Self { nodes, edges: MeteredVec::new(budget), ends: MeteredVec::new(budget), budget }
    }

    /// Lists the moves of the `most` nearest positions, and says whether those were all.
    fn explore<G: Game<Position = P>>(
        &mut self,
        game: &G,
        root: Node,
        when_stuck: Outcome,
        most: usize,
    ) -> Attempt<bool> {
        let mut reached = MeteredVec::new(self.budget);
        self.nodes[root].reached = true;
        reached.push(root)?;
        for index in 0..most {
            let Some(&node) = reached.get(index) else { return Ok(true) };
            let (position, mover) = self.nodes.unpack(game, node);
            let listing = stream_rules(game, &position, mover, self.budget, |made| {
                let [piece] = made.pieces else {
                    return Ok(Next::Break(()));
                };
                let option = self.nodes.add(game, piece, mover.opponent())?;
                if !std::mem::replace(&mut self.nodes[option].reached, true) {
                    reached.push(option)?;
                }
                self.add_edge(node, option)?;
                Ok(Next::Continue(()))
            })?;
            let outcome = match listing {
                Listing::Stopped => return Err(SearchAbort::Split),
                Listing::Over(outcome) => outcome,
                Listing::Complete if self.nodes[node].open_moves == 0 => when_stuck,
                Listing::Complete => continue,
            };
            if outcome != Outcome::Draw {
                self.nodes[node].verdict = Some(Verdict::at_once(outcome));
                self.ends.push((0, node))?;
            }
        }
        Ok(false)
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
