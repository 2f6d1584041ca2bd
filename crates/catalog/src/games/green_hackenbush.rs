//! Green Hackenbush: cut an edge, and whatever is no longer joined to the ground falls.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use lastmove_notation::expected;
use lastmove_notation::graph::{Graph, Vertex};
use lastmove_theory::{Fusion, Junction, joined_to};

use crate::bush::{self, sorted, without_verb};
use crate::graphs::{CUT, cached, lease, read_bush, unlimited, write_bush};
use crate::prelude::*;

pub(crate) const ENTRY: Entry = Entry {
    usage: "green-hackenbush",
    chinese: &["删边游戏"],
    summary: "Cut an edge of a graph; what no longer hangs on the ground falls",
    rules: "Some vertices of an undirected graph are the ground. A move cuts an edge, and every edge \
            that is no longer joined to the ground goes with it. Whoever cannot move loses. Loops \
            and repeated edges count.",
    position: "An undirected graph, then the ground vertices, and then `cut` and any edges that are \
               gone, as in `a cut b-c`. A graph is a file (an edge list, or DOT), edges such as \
               a-b,b-c, or path:N, cycle:N or grid:RxC.",
    theorem: "By the fusion principle the vertices of a cycle may be made one, and so may those of \
              the ground; each edge of the cycle becomes a loop, worth 1. That leaves a tree. By the \
              colon principle, an edge that carries the value x is worth x + 1, and what meets at a \
              vertex adds by xor. The Grundy value is that of the ground. Misère play goes by search.",
    example: "green-hackenbush a-b,b-c,c-a,c-d,d-e a",
    tested_as: &[
        "green-hackenbush path:5",
        "green-hackenbush cycle:4",
        "green-hackenbush 1-2-3-1,3-4,4-4,1-2",
        "green-hackenbush 1-2-3-4-2,3-5,6-7",
    ],
    tested_on: &["1", "2", "1 4", "3 cut 2-3", "empty"],
    lists_starts: true,
    on_graph: Some(|graph, budget| {
        let bytes = Fusion::bytes_needed(graph.vertex_count(), graph.edges().len());
        let _lease = lease(bytes + size_of_val(graph.edges()), budget)?;
        Ok(erase(Hackenbush {
            graph,
            latest: RefCell::default(),
            by_ground: OnceCell::new(),
            _lease,
        }))
    }),
    ignores_labels: true,
    ..Entry::USUAL
};

/// The two ends of an edge.
type Edge = [Vertex; 2];

/// The ends of each cut edge are sorted, and repeated edges are not told apart.
type Bush = bush::Bush<Edge>;

struct Hackenbush {
    graph: Rc<Graph>,
    /// The last position to which the fusion principle was applied, with the result.
    latest: RefCell<Option<(Bush, Rc<Fusion>)>>,
    /// The value of the whole graph with each vertex as its ground.
    by_ground: OnceCell<Vec<u32>>,
    _lease: Lease,
}

impl Game for Hackenbush {
    type Position = Bush;

    fn moves(&self, bush: &Bush, moves: &mut Moves<Bush>) -> Flow {
        moves.shared_budget().spend_on(8 * size_of_val(self.graph.edges()))?;
        // Edges at the ground come first: they need no search, and often one move is enough.
        let is_on_ground =
            |edge: &Edge| edge.iter().any(|end| bush.ground.binary_search(end).is_ok());
        let mut give = |edge| moves.to(bush.without(sorted(edge)));
        self.uncut(bush).iter().copied().filter(is_on_ground).try_for_each(&mut give)?;
        self.standing(bush).filter(|edge| !is_on_ground(edge)).try_for_each(give)
    }

    /// Forgets the cuts in parts that have fallen.
    fn normalize(&self, bush: &mut Bush) {
        if bush.cut.len() > 1 {
            let is_grounded = self.grounded(bush, &self.uncut(bush));
            bush.cut.retain(|&[a, b]| is_grounded[a as usize] || is_grounded[b as usize]);
        }
    }

    fn heap_bytes(&self, bush: &Bush) -> usize {
        size_of_val(&bush.cut[..]) + 16
    }
}

impl Hackenbush {
    fn uncut(&self, bush: &Bush) -> Cow<'_, [Edge]> {
        if bush.cut.is_empty() {
            return self.graph.edges().into();
        }
        // For repeated edges, counts the cuts applied so far, at the index of the first equal cut.
        let mut made = vec![0; bush.cut.len() + 1];
        let is_kept = |edge: &Edge| {
            let first = bush.cut.partition_point(|it| *it < sorted(*edge));
            let is_cut = bush.cut.get(first + made[first]) == Some(&sorted(*edge));
            made[first] += usize::from(is_cut);
            !is_cut
        };
        self.graph.edges().iter().copied().filter(is_kept).collect()
    }

    /// Whether each vertex is still joined to the ground.
    fn grounded(&self, bush: &Bush, uncut: &[Edge]) -> Vec<bool> {
        joined_to(self.graph.vertex_count(), uncut, &bush.ground)
    }

    /// The edges that can be cut.
    fn standing(&self, bush: &Bush) -> impl Iterator<Item = Edge> {
        let uncut = self.uncut(bush);
        let is_grounded = self.grounded(bush, &uncut);
        (0..uncut.len())
            .map(move |index| uncut[index])
            .filter(move |it| is_grounded[it[0] as usize])
    }

    fn fuse(&self, bush: &Bush, budget: &Budget) -> Result<Rc<Fusion>> {
        let fusion = match self.latest.take().filter(|(latest, _)| latest == bush) {
            Some((_, fusion)) => fusion,
            None => {
                budget.spend_on(8 * size_of_val(self.graph.edges()))?;
                let (vertices, uncut) = (self.graph.vertex_count(), self.uncut(bush));
                Rc::new(Fusion::new(vertices, &uncut, &bush.ground, || budget.poll())?)
            }
        };
        self.latest.replace(Some((bush.clone(), Rc::clone(&fusion))));
        Ok(fusion)
    }

    fn cuts_to(&self, bush: &Bush, target: u32, budget: &Budget) -> Result<Vec<Edge>> {
        let uncut = self.uncut(bush);
        let cuts = self.fuse(bush, budget)?.cuts_to(&uncut, target, || budget.poll())?;
        Ok(cuts.into_iter().map(|index| uncut[index as usize]).collect())
    }

    fn reasoning(&self, bush: &Bush, budget: &Budget) -> Result<Vec<Block>> {
        let (fusion, uncut) = (self.fuse(bush, budget)?, self.uncut(bush));
        let Junction { loops, bridges } = fusion.at_ground(&uncut);
        let parity = if loops % 2 == 0 { "even" } else { "odd" };
        let fused = (loops > 0).then(|| {
            [
                format!("{} on cycles", plural(loops, "edge")),
                (loops % 2).to_string(),
                format!("an {parity} number of loops"),
            ]
        });
        let count = usize::from(fused.is_some()) + bridges.len();
        let bridges = bridges.iter().map(|&(edge, load)| {
            let edge = brief(&self.graph.write_edge(uncut[edge as usize]));
            [edge, (load + 1).to_string(), format!("it carries {load}")]
        });
        let verdict = match (fusion.value(), self.cuts_to(bush, 0, budget)?.first()) {
            (value, Some(&edge)) => {
                let edge = brief(&self.graph.write_edge(sorted(edge)));
                format!("These xor to {value}. Cutting {edge} leaves 0, so the mover wins.")
            }
            (_, None) => "These xor to 0, so the mover loses.".into(),
        };
        Ok(vec![
            Block::text(
                "Fuse the ground into one vertex, and likewise each cycle, whose edges become loops \
                 worth 1 each. In the tree that is left, an edge is worth 1 more than the xor of what \
                 it carries. At the ground there meet:",
            ),
            Block::table(["edge", "worth", "why"], count, fused.into_iter().chain(bridges)),
            Block::Text(verdict),
        ])
    }

    /// Refuses a cut of an edge that the graph lacks, or has fewer times.
    fn check_cuts(&self, cut: &[Edge]) -> Result<()> {
        let mut counts: HashMap<Edge, usize> = cut.iter().map(|&edge| (edge, 0)).collect();
        for edge in self.graph.edges().iter().map(|&edge| sorted(edge)) {
            if cut.binary_search(&edge).is_ok() {
                *counts.entry(edge).or_default() += 1;
            }
        }
        let Some(run) = cut.chunk_by(|a, b| a == b).find(|run| run.len() > counts[&run[0]]) else {
            return Ok(());
        };
        let edge = brief(&self.graph.write_edge(run[0]));
        Err(bad_input(match counts[&run[0]] {
            0 => format!("there is no edge {edge} in the graph"),
            _ => format!("the edge {edge} is already cut"),
        }))
    }
}

impl Theorem for Hackenbush {
    fn claim(&self, _: &Bush, _: Turn) -> String {
        "the colon and fusion principles: the mover loses exactly on the value 0".into()
    }

    fn grundy(&self, bush: &Bush, budget: &Budget) -> Result<Option<UBig>> {
        // Once a second ground is asked about, one pass answers for all of them.
        let has_other_ground =
            self.latest.borrow().as_ref().is_some_and(|it| it.0.ground != bush.ground);
        if let ([ground], []) = (&bush.ground[..], &bush.cut[..])
            && (has_other_ground || self.by_ground.get().is_some())
        {
            let (vertices, edges) = (self.graph.vertex_count(), self.graph.edges());
            let by_ground = cached(&self.by_ground, || {
                Fusion::value_from_each(vertices, edges, || budget.poll())
            })?;
            return Ok(Some(by_ground[*ground as usize].into()));
        }
        Ok(Some(self.fuse(bush, budget)?.value().into()))
    }

    fn moves_to_grundy(&self, bush: &Bush, target: &UBig, moves: &mut Moves<Bush>) -> Listed {
        let Ok(target) = u32::try_from(target) else { return Ok(Ok(())) };
        let cuts = self.cuts_to(bush, target, moves.shared_budget()).map_err(Into::into);
        Ok(cuts.and_then(|cuts| {
            cuts.into_iter().try_for_each(|it| moves.to(bush.without(sorted(it))))
        }))
    }

    fn explain(&self, bush: &Bush, _: Turn) -> Vec<Block> {
        self.reasoning(bush, &unlimited()).unwrap_or_default()
    }

    fn explain_grundy(&self, _: &Bush) -> String {
        "the colon and fusion principles".into()
    }
}

impl Notation for Hackenbush {
    fn name(&self) -> String {
        format!("{} {}", ENTRY.usage, self.graph.word())
    }

    fn flags(&self) -> Vec<[String; 2]> {
        self.graph.flags()
    }

    fn write(&self, bushes: &[Bush]) -> Vec<String> {
        let Bush { ground, cut } = &bushes[0];
        let cut = cut.iter().map(|&edge| self.graph.write_edge(edge));
        write_bush(&self.graph, ENTRY.usage, ground, cut.collect())
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<Bush>> {
        let (ground, cut) = read_bush(&self.graph, words, budget)?;
        let mut cut =
            Vec::from_iter(self.graph.read_edges(&cut.join(" "))?.into_iter().map(sorted));
        cut.sort_unstable();
        self.check_cuts(&cut)?;
        Ok(vec![Bush { ground, cut }])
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
        format!("{CUT} {}", self.graph.write_edge(from.cut_to(&to[0])))
    }

    fn read_move(&self, bushes: &[Bush], _: Player, text: &str) -> Result<(usize, Vec<Bush>)> {
        let [edge] = self.graph.read_edges(without_verb(text))?[..] else {
            return Err(expected("one edge, such as a-b", text));
        };
        let (bush, next) = (&bushes[0], bushes[0].without(sorted(edge)));
        self.check_cuts(&next.cut)?;
        if !self.grounded(bush, &self.uncut(bush))[edge[0] as usize] {
            let edge = brief(&self.graph.write_edge(edge));
            return Err(bad_input(format!("the edge {edge} is not joined to the ground")));
        }
        Ok((0, vec![next]))
    }

    fn move_syntax(&self, _: &[Bush]) -> String {
        "the edge to cut, as its two ends".into()
    }

    fn picture(&self, bushes: &[Bush]) -> Vec<Block> {
        let edges = brief_list(self.standing(&bushes[0]).map(|it| self.graph.write_edge(it)), ", ");
        vec![Block::Text(format!(
            "Standing: {}.",
            if edges.is_empty() { "nothing" } else { &edges }
        ))]
    }
}
