//! Hackenbush on a graph with coloured edges.

use std::rc::Rc;

use lastmove_notation::graph::{Graph, Vertex};
use lastmove_notation::{expected, fold, quote};
use lastmove_theory::Fusion;
use lastmove_values::{Store, ValueId};

use super::ENTRY;
use super::figure::{Edge, Figure, GROUND, figures};
use crate::adapters::may_take;
use crate::bush::{self, sorted, without_verb};
use crate::graphs::{CUT, lease, read_bush, write_bush};
use crate::prelude::*;

/// Each owner's letter, and the names of its colour.
const COLOURS: [(u8, &[&str]); 3] = [
    (b'l', &["blue", "b", "left", "l"]),
    (b'r', &["red", "r", "right"]),
    (b'e', &["green", "g", "either", "e"]),
];
const MAX_EDGES_OF_A_SMALL_FIGURE: usize = 8;
/// The approximate memory for each edge that finding and valuing the figures takes.
const BYTES_FOR_AN_EDGE: usize = 80;

pub struct Drawing {
    graph: Rc<Graph>,
    /// Sorted, as are the ends of each, so that repeated edges lie together.
    edges: Vec<Edge>,
    _lease: Lease,
}

/// A cut edge is an index into [`Drawing::edges`]. Of equal edges, the first ones are cut.
type Bush = bush::Bush<u32>;

fn is_cut(bush: &Bush, edge: usize) -> bool {
    bush.cut.binary_search(&(edge as u32)).is_ok()
}

fn owner_of(colour: &str) -> Option<u8> {
    COLOURS.iter().find(|(_, names)| names.contains(&&*fold(colour.trim()))).map(|it| it.0)
}

fn colour_of(owner: u8) -> &'static str {
    COLOURS.iter().find(|it| it.0 == owner).map_or("", |it| it.1[0])
}

impl Drawing {
    pub fn new(graph: Rc<Graph>, budget: &Budget) -> Result<Self> {
        let _lease =
            lease(BYTES_FOR_AN_EDGE * (graph.edges().len() + graph.vertex_count()), budget)?;
        let coloured = |(index, &ends): (usize, &[Vertex; 2])| {
            budget.poll()?;
            let label = graph.label(index);
            let owner = label.and_then(owner_of).ok_or_else(|| {
                let edge = brief(&graph.write_edge(ends));
                let has =
                    label.map_or("no colour".into(), |it| format!("the colour {}", quote(it)));
                bad_input(format!(
                    "the edge {edge} has {has}; make it blue (Left's), red (Right's) or green \
                     (either's), as in a-b:blue, or in a third column of a file"
                ))
            })?;
            Ok(Edge { ends: sorted(ends), owner })
        };
        let mut edges =
            graph.edges().iter().enumerate().map(coloured).collect::<Result<Vec<_>>>()?;
        edges.sort_unstable();
        Ok(Self { graph, edges, _lease })
    }

    fn figures(&self, bush: &Bush) -> Vec<(Figure, Vec<u32>)> {
        let fused =
            |it: Vertex| if bush.ground.binary_search(&it).is_ok() { GROUND } else { it + 1 };
        let edges = self.edges.iter().map(|edge| Edge { ends: edge.ends.map(fused), ..*edge });
        figures(&Vec::from_iter(edges), |edge| !is_cut(bush, edge))
    }

    fn standing(&self, bush: &Bush) -> Vec<usize> {
        let each = self.figures(bush).into_iter().flat_map(|(_, edges)| edges);
        let mut standing = Vec::from_iter(each.map(|edge| edge as usize));
        standing.sort_unstable();
        standing
    }

    fn charge_for_figures(&self, budget: &Budget) -> Result<()> {
        budget.spend_on(BYTES_FOR_AN_EDGE * self.edges.len())
    }

    /// The edges between two vertices.
    fn between(&self, ends: [Vertex; 2]) -> impl Iterator<Item = usize> {
        let first = self.edges.partition_point(|it| it.ends < sorted(ends));
        (first..self.edges.len()).take_while(move |&it| self.edges[it].ends == sorted(ends))
    }

    /// An edge by its ends, and by its colour too if they do not tell it from another.
    fn write_edge(&self, edge: usize) -> String {
        let Edge { ends, owner } = self.edges[edge];
        match self.between(ends).all(|other| self.edges[other].owner == owner) {
            true => self.graph.write_edge(ends),
            false => format!("{}:{}", self.graph.write_edge(ends), colour_of(owner)),
        }
    }

    /// The edges that some words list, each with its owner if they give its colour.
    fn read_edges(&self, words: &[&str]) -> Result<Vec<([Vertex; 2], Option<u8>)>> {
        let (mut edges, mut plain) = (Vec::new(), Vec::new());
        let text = words.join(" ");
        for word in text.split_inclusive([' ', ',']).chain([":"]) {
            let halves = word.trim_end_matches([' ', ',']).rsplit_once(':');
            match halves.map(|(edge, colour)| (edge, owner_of(colour), word == ":")) {
                Some((edge, owner @ Some(_), _) | (edge, owner, true)) => {
                    plain.push(edge);
                    let read = self.graph.read_edges(&std::mem::take(&mut plain).concat())?;
                    let last = read.len();
                    edges
                        .extend((1..).zip(read).map(|(at, it)| (it, owner.filter(|_| at == last))));
                }
                _ => plain.push(word),
            }
        }
        Ok(edges)
    }

    /// Finds the edge with these ends and this owner that is not yet cut and that the mover may cut.
    fn find_edge(
        &self,
        bush: &Bush,
        (ends, owner): ([Vertex; 2], Option<u8>),
        mover: Option<Player>,
    ) -> Result<usize> {
        let refuse = |why: &str| {
            Err(bad_input(format!("the edge {} {why}", brief(&self.graph.write_edge(ends)))))
        };
        let owner_at = |edge: usize| self.edges[edge].owner;
        let mut meant = Vec::from_iter(
            self.between(ends).filter(|&it| owner.is_none_or(|own| own == owner_at(it))),
        );
        if meant.is_empty() {
            return refuse(if owner.is_some() {
                "is not in the graph with that colour"
            } else {
                "is not in the graph"
            });
        }
        meant.retain(|&edge| !is_cut(bush, edge));
        if meant.is_empty() {
            return refuse("is already cut");
        }
        meant.retain(|&edge| mover.is_none_or(|mover| may_take(mover, owner_at(edge))));
        match meant[..] {
            [] => refuse("is the opponent's"),
            [first, .., last] if owner_at(first) != owner_at(last) => {
                refuse("is there in more than one colour; add which, as in a-b:green")
            }
            [first, ..] => Ok(first),
        }
    }
}

impl Game for Drawing {
    type Position = Bush;

    fn moves(&self, bush: &Bush, moves: &mut Moves<Bush>) -> Flow {
        self.charge_for_figures(moves.shared_budget())?;
        let (mover, mut standing) = (moves.mover(), self.standing(bush));
        standing.retain(|&edge| may_take(mover, self.edges[edge].owner));
        standing.dedup_by_key(|edge| self.edges[*edge]);
        standing.into_iter().try_for_each(|edge| moves.to(bush.without(edge as u32)))
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.partisan()
    }

    /// Marks every fallen edge as cut, since the two play the same.
    fn normalize(&self, bush: &mut Bush) {
        let standing = self.standing(bush);
        let is_gone = |edge: &usize| standing.binary_search(edge).is_err();
        bush.cut = (0..self.edges.len()).filter(is_gone).map(|edge| edge as u32).collect();
    }

    fn heap_bytes(&self, _: &Bush) -> usize {
        size_of::<u32>() * self.edges.len()
    }
}

impl Theorem for Drawing {
    fn claim(&self, _: &Bush, _: Turn) -> String {
        "the colon principle: an edge's value follows from the value of what it carries".into()
    }

    fn summands(game: &Rc<Self>, bush: &Bush, sum: &mut Summands<'_>) -> Result<()> {
        let budget = sum.budget().clone();
        game.charge_for_figures(&budget)?;
        sum.add_value(|_| Ok(ValueId::ZERO))?;
        game.figures(bush).into_iter().try_for_each(|(figure, _)| match figure.is_red_blue_tree() {
            true => sum.add_value(|store| figure.value_of_tree(store, &budget)),
            false => sum.add_regions(game, [figure]),
        })
    }

    fn explain(&self, _: &Bush, _: Turn) -> Vec<Block> {
        vec![Block::text(
            "Work down from the leaves, adding what meets at a vertex. A blue edge that carries the \
             number x is worth (x + n) / 2^(n - 1), for the least n from 1 up that makes x + n more \
             than 1. A red edge is the same with the signs reversed.",
        )]
    }

    /// Among red-blue trees, the cut that loses least.
    fn stall(&self, bush: &Bush, moves: &mut Moves<Bush>) -> Flow {
        let (budget, mut best) = (moves.shared_budget(), None);
        self.charge_for_figures(budget)?;
        for (figure, edges) in self.figures(bush).iter().filter(|it| it.0.is_red_blue_tree()) {
            let cut = figure.best_cut(moves.mover(), budget)?.map(|(cost, at)| (cost, edges[at]));
            best = best.into_iter().chain(cut).min();
        }
        best.map_or(Ok(()), |(_, edge)| moves.to(bush.without(edge)))
    }
}

impl Regions for Drawing {
    type Region = Figure;

    fn options(
        &self,
        Figure(edges): &Figure,
        mover: Player,
        leaves: &mut impl Leaves<Figure>,
    ) -> Result<()> {
        (0..edges.len()).filter(|&cut| may_take(mover, edges[cut].owner)).try_for_each(|cut| {
            leaves.budget().spend_on(BYTES_FOR_AN_EDGE * edges.len())?;
            leaves.add(figures(edges, |edge| edge != cut).into_iter().map(|(figure, _)| figure))
        })
    }

    fn value(
        &self,
        figure: &Figure,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<Option<ValueId>> {
        let count = figure.0.len();
        Ok(Some(match figure.sole_owner() {
            Some(b'e') => {
                let ends = Vec::from_iter(figure.0.iter().map(|edge| edge.ends));
                store
                    .nimber(Fusion::new(count + 1, &ends, &[GROUND], || budget.poll())?.value())
                    .map_err(value_error)?
            }
            Some(owner) => store
                .integer(if owner == b'l' { count as i64 } else { -(count as i64) })
                .map_err(value_error)?,
            None if figure.is_tree() => figure.value_of_tree(store, budget)?,
            None => return Ok(None),
        }))
    }

    fn outlook(&self, figure @ Figure(edges): &Figure) -> Option<Outlook> {
        let most = |player| edges.iter().filter(|edge| may_take(player, edge.owner)).count() as u32;
        let is_known = || figure.sole_owner().is_some() || figure.is_red_blue_tree();
        (edges.len() > MAX_EDGES_OF_A_SMALL_FIGURE && !is_known()).then(|| Outlook {
            longest: edges.len() as u32,
            ..Outlook::of_moves(most(Player::Left), most(Player::Right))
        })
    }
}

impl Notation for Drawing {
    fn name(&self) -> String {
        format!("{} {}", ENTRY.usage, self.graph.word())
    }

    fn flags(&self) -> Vec<[String; 2]> {
        self.graph.flags()
    }

    fn write(&self, bushes: &[Bush]) -> Vec<String> {
        let Bush { ground, cut } = &bushes[0];
        let cut = cut.iter().map(|&edge| self.write_edge(edge as usize));
        write_bush(&self.graph, ENTRY.usage, ground, cut.collect())
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<Bush>> {
        let (ground, cut) = read_bush(&self.graph, words, budget)?;
        let mut bush = Bush { ground, cut: Vec::new() };
        for edge in self.read_edges(cut)? {
            bush = bush.without(self.find_edge(&bush, edge, None)? as u32);
        }
        Ok(vec![bush])
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        self.graph.coordinates()
    }

    fn at(&self, values: Vec<Value>) -> Result<Bush> {
        Bush::at(&self.graph, values)
    }

    fn values(&self, bush: &Bush) -> Option<Vec<Value>> {
        bush.values(&self.graph)
    }

    fn say(&self, from: &Bush, to: &[Bush], _: Option<usize>) -> String {
        format!("{CUT} {}", self.write_edge(from.cut_to(&to[0]) as usize))
    }

    fn read_move(&self, bushes: &[Bush], mover: Player, text: &str) -> Result<(usize, Vec<Bush>)> {
        let [named] = self.read_edges(&[without_verb(text)])?[..] else {
            return Err(expected("one edge, such as a-b", text));
        };
        let edge = self.find_edge(&bushes[0], named, Some(mover))?;
        if !self.standing(&bushes[0]).contains(&edge) {
            let edge = brief(&self.write_edge(edge));
            return Err(bad_input(format!("the edge {edge} is not joined to the ground")));
        }
        Ok((0, vec![bushes[0].without(edge as u32)]))
    }

    fn move_syntax(&self, _: &[Bush]) -> String {
        "the edge to cut, as its two ends (Left cuts blue, Right red, and either green)".into()
    }

    fn picture(&self, bushes: &[Bush]) -> Vec<Block> {
        let standing = self.standing(&bushes[0]);
        let rows = standing.iter().map(|&edge| {
            let Edge { ends, owner } = self.edges[edge];
            [brief(&self.graph.write_edge(ends)), colour_of(owner).into()]
        });
        vec![Block::table(["edge", "colour"], standing.len(), rows)]
    }
}
