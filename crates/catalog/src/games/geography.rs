//! Undirected vertex geography: walk a token to a vertex where it has not been.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use lastmove_notation::graph::{Graph, Vertex, split_names};
use lastmove_theory::{Digraph, Matching};

use crate::graphs::{cached, lease, read_step, starts, unlimited};
use crate::prelude::*;

pub(crate) const ENTRY: Entry = Entry {
    usage: "geography",
    chinese: &["无向图地理游戏", "地理游戏"],
    summary: "Walk a token along an undirected graph, never to a vertex twice",
    rules: "A token stands on a vertex of an undirected graph. A move takes it along an edge to a \
            vertex that it has not visited. Whoever cannot move loses.",
    position: "An undirected graph, then the vertices visited; the token is on the last. A graph is \
               a file (an edge list, or DOT), edges such as a-b,b-c, or path:N, cycle:N or grid:RxC.",
    theorem: "Remove the vertices that the token has left. The mover wins exactly when every maximum \
              matching covers the token's vertex, by always moving along a matched edge: an \
              unmatched vertex at the end of the walk would give a matching as large that misses the \
              start. The graph need not be bipartite. Grundy values and misère play go by search.",
    example: "geography a-b,b-c,c-a,c-d a",
    tested_as: &[
        "geography path:6",
        "geography cycle:5",
        "geography grid:3x3",
        "geography 1-2-3-1,3-4-5-6-4,2-2,1-2,5-7",
    ],
    tested_on: &["1", "2", "3", "5", "1 4", "5 4 1"],
    lists_starts: true,
    on_graph: Some(|graph, budget| Ok(erase(Geography::new(graph, budget)?))),
    ignores_labels: true,
    ..Entry::USUAL
};

/// The vertices visited. It is never empty, and the token is on the last.
type Walk = Vec<Vertex>;

struct Geography {
    graph: Rc<Graph>,
    neighbors: Digraph,
    /// The matching of the whole graph, which decides every start.
    whole: OnceCell<Rc<Matching>>,
    /// The last list of removed vertices, with the maximum matching of the rest.
    latest: RefCell<Option<(Vec<Vertex>, Rc<Matching>)>>,
    _lease: Lease,
}

impl Game for Geography {
    type Position = Walk;

    fn moves(&self, walk: &Walk, moves: &mut Moves<Walk>) -> Flow {
        self.options(walk).try_for_each(|next| moves.to(extended(walk, next)))
    }

    fn normalize(&self, walk: &mut Walk) {
        let behind = walk.len() - 1;
        walk[..behind].sort_unstable();
    }

    fn heap_bytes(&self, walk: &Walk) -> usize {
        size_of_val(&walk[..]) + 16
    }
}

fn extended(walk: &[Vertex], next: Vertex) -> Walk {
    [walk, &[next]].concat()
}

/// The token's vertex, and those behind it.
fn split(walk: &[Vertex]) -> (Vertex, &[Vertex]) {
    (walk[walk.len() - 1], &walk[..walk.len() - 1])
}

impl Geography {
    fn new(graph: Rc<Graph>, budget: &Budget) -> Result<Self> {
        let (vertices, edges) = (graph.vertex_count(), graph.edges());
        let bytes = Digraph::bytes_needed(vertices, edges.len());
        let _lease = lease(bytes + Matching::bytes_needed(vertices, edges.len()), budget)?;
        let both_ways = edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let neighbors = Digraph::new(vertices, both_ways, || budget.poll())?;
        Ok(Self { graph, neighbors, whole: OnceCell::new(), latest: RefCell::default(), _lease })
    }

    /// Where the token can go. A repeated edge gives its vertex again.
    fn options(&self, walk: &[Vertex]) -> impl Iterator<Item = Vertex> {
        let mut visited = walk.to_vec();
        visited.sort_unstable();
        let neighbors = self.neighbors.successors(split(walk).0).iter().copied();
        neighbors.filter(move |next| visited.binary_search(next).is_err())
    }

    fn distinct_options(&self, walk: &[Vertex]) -> Vec<Vertex> {
        let mut seen = HashSet::new();
        self.options(walk).filter(|&it| seen.insert(it)).collect()
    }

    fn matching_without(&self, removed: &[Vertex], budget: &Budget) -> Result<Rc<Matching>> {
        let find = || {
            let mut is_kept = vec![true; self.graph.vertex_count()];
            removed.iter().for_each(|&vertex| is_kept[vertex as usize] = false);
            budget.spend_on(64 * self.graph.edges().len())?;
            let edges = self.graph.edges().iter().map(|&[a, b]| (a, b));
            let edges = edges.filter(|&(a, b)| is_kept[a as usize] && is_kept[b as usize]);
            Matching::maximum(is_kept.len(), edges, || budget.poll()).map(Rc::new)
        };
        if removed.is_empty() {
            return cached(&self.whole, find).cloned();
        }
        let known = self.latest.take().filter(|(theirs, _)| theirs == removed);
        let matching = known.map_or_else(find, |(_, matching)| Ok(matching))?;
        self.latest.replace(Some((removed.to_vec(), Rc::clone(&matching))));
        Ok(matching)
    }

    fn give_winning_moves(&self, walk: &Walk, moves: &mut Moves<Walk>) -> Flow {
        let ((token, behind), budget) = (split(walk), moves.shared_budget());
        let mate = self.matching_without(behind, budget)?.mate(token);
        mate.into_iter().try_for_each(|mate| moves.to(extended(walk, mate)))?;
        // Only the other moves need a second matching.
        for next in self.options(walk).filter(|&next| Some(next) != mate) {
            if self.matching_without(walk, budget)?.can_miss(next) {
                moves.to(extended(walk, next))?;
            }
        }
        Ok(())
    }

    fn brief(&self, vertex: Vertex) -> String {
        brief(&self.graph.name(vertex))
    }
}

impl Theorem for Geography {
    fn claim(&self, _: &Walk, _: Turn) -> String {
        "the matching theorem: the mover wins exactly when every maximum matching covers the token"
            .into()
    }

    fn outcome(&self, walk: &Walk, turn: Turn, budget: &Budget) -> Result<Option<Outcome>> {
        if turn.misere {
            return Ok(None);
        }
        let (token, behind) = split(walk);
        Ok(Some(win_if(!self.matching_without(behind, budget)?.can_miss(token))))
    }

    fn winning_moves(&self, walk: &Walk, _: Turn, moves: &mut Moves<Walk>) -> Listed {
        Ok(self.give_winning_moves(walk, moves))
    }

    fn explain(&self, walk: &Walk, _: Turn) -> Vec<Block> {
        let (token, behind) = split(walk);
        let Ok(matching) = self.matching_without(behind, &unlimited()) else { return Vec::new() };
        let (name, size) = (self.brief(token), matching.size());
        let pairs = (0..self.graph.vertex_count() as Vertex).filter_map(|vertex| {
            let mate = matching.mate(vertex).filter(|&mate| vertex < mate)?;
            Some(self.graph.write_edge([vertex, mate]))
        });
        let graph = match behind {
            [] => "the graph".into(),
            _ => format!(
                "the graph without {}",
                brief_list(behind.iter().map(|&it| self.graph.name(it)), ", ")
            ),
        };
        let idea = format!(
            "A matching is a set of edges that share no vertex. A largest one in {graph} has {}: {}.",
            plural(size, "edge"),
            brief_list(pairs, ", ")
        );
        let verdict = match matching.mate(token).filter(|_| !matching.can_miss(token)) {
            Some(mate) => format!(
                "Without {name} the largest has only {}, so every maximum matching covers {name}. \
                 The mover goes to its partner {}, and from then on to the partner of wherever the \
                 opponent goes. There always is one: otherwise swapping the edges of the walk would \
                 give a matching as large that misses {name}.",
                size - 1,
                self.brief(mate)
            ),
            None => format!(
                "There is one as large that misses {name}. The opponent takes that one, and goes to \
                 the partner of wherever the mover goes. There always is one: otherwise swapping \
                 the edges of the walk would give a larger matching. So the mover loses."
            ),
        };
        vec![Block::Text(idea), Block::Text(verdict)]
    }
}

impl Notation for Geography {
    fn name(&self) -> String {
        format!("{} {}", ENTRY.usage, self.graph.word())
    }

    fn flags(&self) -> Vec<[String; 2]> {
        self.graph.flags()
    }

    fn write(&self, walks: &[Walk]) -> Vec<String> {
        self.graph.write_position(ENTRY.usage, &walks.concat())
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<Walk>> {
        let walk = starts(&self.graph, words, "the vertex of the token", budget)?;
        let mut seen = HashSet::new();
        match walk.iter().find(|&&vertex| !seen.insert(vertex)) {
            Some(&again) => Err(bad_input(format!("{} is visited twice", self.brief(again)))),
            None if walk.is_empty() => Err(bad_input("expected the vertex of the token")),
            None => Ok(vec![walk]),
        }
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        self.graph.coordinates()
    }

    fn at(&self, values: Vec<Value>) -> Result<Walk> {
        Ok(vec![self.graph.vertex_at(values)?])
    }

    fn values(&self, walk: &Walk) -> Option<Vec<Value>> {
        (walk.len() == 1).then(|| vec![Value::Text(self.graph.name(walk[0]).into())])
    }

    fn say(&self, _: &Walk, to: &[Walk], _: Option<usize>) -> String {
        format!("move to {}", self.graph.write_vertex(split(&to[0]).0))
    }

    fn read_move(&self, walks: &[Walk], _: Player, text: &str) -> Result<(usize, Vec<Walk>)> {
        let (walk, token) = (&walks[0], split(&walks[0]).0);
        let (from, to) = read_step(&self.graph, &split_names(text))?;
        let (here, there) = (self.brief(token), self.brief(to));
        Err(bad_input(if from.is_some_and(|from| from != token) {
            format!("the token is on {here}")
        } else if walk.contains(&to) {
            format!("{there} has been visited")
        } else if !self.neighbors.successors(token).contains(&to) {
            format!("no edge joins {here} to {there}")
        } else {
            return Ok((0, vec![extended(walk, to)]));
        }))
    }

    fn move_syntax(&self, _: &[Walk]) -> String {
        "the vertex to move to".into()
    }

    fn picture(&self, walks: &[Walk]) -> Vec<Block> {
        let options = self.distinct_options(&walks[0]).into_iter().map(|it| self.graph.name(it));
        let row = [self.brief(split(&walks[0]).0), brief_list(options, ", ")];
        vec![Block::table(["token on", "can move to"], 1, [row].into_iter())]
    }
}
