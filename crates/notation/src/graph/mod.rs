//! Graphs as people give them: in a file, inline, or by the name of a family.

mod arrows;
mod dot;
mod edge_list;
mod formats;
mod inline;
mod lines;
mod names;
mod numbered;
#[cfg(test)]
mod tests;
mod vertices;

use lastmove_search::Message;
use lastmove_search::{Budget, Context, MeteredVec, Result, too_large};

use self::names::Names;
pub use self::vertices::split_names;

/// A vertex, numbered from 0 in the order in which the input first names it.
pub type Vertex = u32;

/// The most vertices in a graph.
pub const MAX_VERTICES: usize = 50_000_000;
/// The most edges in a graph.
pub const MAX_EDGES: usize = 200_000_000;

/// Whether the first line of an edge list is a header, where the user says so.
pub type Header = Option<bool>;

/// Whether an edge leads one way or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From its first end to its second.
    Directed,
    /// Both ways.
    Undirected,
}

const NO_LABEL: u32 = u32::MAX;

/// Named vertices, and edges in the order given, with their loops and repeats.
pub struct Graph {
    word: String,
    names: Names,
    edges: MeteredVec<[Vertex; 2]>,
    /// The distinct labels, and which of them each edge has, up to the last edge that has one.
    labels: Names,
    label_of: MeteredVec<u32>,
    direction: Option<Direction>,
    /// The indexes of the edges that lead both ways in a directed graph.
    two_way: MeteredVec<u32>,
    header: Header,
    notes: Vec<Message>,
}

impl Graph {
    fn new(word: &str, budget: &Budget) -> Self {
        Self {
            word: word.into(),
            names: Names::new(budget),
            edges: MeteredVec::new(budget),
            labels: Names::new(budget),
            label_of: MeteredVec::new(budget),
            direction: None,
            two_way: MeteredVec::new(budget),
            header: None,
            notes: Vec::new(),
        }
    }

    /// The graph that a word gives by itself: `a-b,b-c`, `path:N`, `cycle:N` or `grid:RxC`.
    /// There is none if the word can only be the path of a file.
    pub fn from_word(word: &str, budget: &Budget) -> Result<Option<Self>> {
        inline::read(word, budget)
    }

    /// The graph in the text of a file: an edge list, an adjacency list, DOT, DIMACS or Matrix Market.
    pub fn from_file(path: &str, text: &str, header: Header, budget: &Budget) -> Result<Self> {
        let mut graph = Self { header, ..Self::new(path, budget) };
        formats::read(&mut graph, text, budget).at(|| path)?;
        let note = graph.look_alikes(budget)?;
        graph.notes.extend(note.map(Message::from));
        Ok(graph)
    }

    /// The word that gives this graph on the command line.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// Each parameter, with its value, that a question needs beside the [word](Self::word).
    pub fn flags(&self) -> Vec<[String; 2]> {
        let flag = |header| ["header", if header { "yes" } else { "no" }].map(str::to_owned);
        Vec::from_iter(self.header.map(flag))
    }

    /// What the user must be told about how the graph was read.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.names.len()
    }

    /// Every edge, from its first end to its second.
    pub fn edges(&self) -> &[[Vertex; 2]] {
        &self.edges
    }

    /// The label of the edge at this index: a third column, DOT's `color` or else its `label`, or
    /// the end of `a-b:red`.
    pub fn label(&self, edge: usize) -> Option<&str> {
        self.label_of.get(edge).filter(|&&it| it != NO_LABEL).map(|&it| self.labels.name(it))
    }

    /// Whether any edge has a [label](Self::label).
    pub fn has_labels(&self) -> bool {
        !self.label_of.is_empty()
    }

    /// What the input itself says, by arrows or by its format.
    pub fn direction(&self) -> Option<Direction> {
        self.direction
    }

    /// The edges that the input says lead back as well, each from its second end to its first.
    pub fn back_edges(&self) -> impl Iterator<Item = [Vertex; 2]> + Clone {
        let all = if self.direction == Some(Direction::Undirected) { self.edges() } else { &[] };
        let some = self.two_way.iter().map(|&index| &self.edges[index as usize]);
        all.iter().chain(some).map(|&[from, to]| [to, from])
    }

    /// A vertex's name, exactly as the input has it.
    pub fn name(&self, vertex: Vertex) -> &str {
        self.names.name(vertex)
    }

    /// The vertex with exactly this name.
    pub fn find(&self, name: &str) -> Option<Vertex> {
        self.names.find(name)
    }

    fn add_edge(&mut self, edge: [Vertex; 2]) -> Result<()> {
        if self.edges.len() == MAX_EDGES {
            return Err(too_large(format!("a graph has at most {MAX_EDGES} edges")));
        }
        self.edges.push(edge)
    }

    fn set_label(&mut self, edge: usize, label: &str) -> Result<()> {
        if !label.is_empty() {
            self.make_room_for_labels(edge + 1)?;
            self.label_of[edge] = self.labels.add(label)?;
        }
        Ok(())
    }

    fn make_room_for_labels(&mut self, edges: usize) -> Result<()> {
        (self.label_of.len()..edges).try_for_each(|_| self.label_of.push(NO_LABEL))
    }

    /// Drops the other edges. None may be [two-way](Self::two_way).
    fn keep_edges(&mut self, is_kept: impl Fn([Vertex; 2]) -> bool) {
        let (mut edges, mut labels) = (0, 0);
        for index in 0..self.edges.len() {
            if is_kept(self.edges[index]) {
                self.edges[edges] = self.edges[index];
                edges += 1;
                if index < self.label_of.len() {
                    self.label_of[labels] = self.label_of[index];
                    labels += 1;
                }
            }
        }
        self.edges.truncate(edges);
        self.label_of.truncate(labels);
    }

    /// Renumbers edges and vertices as if the last edge had been read first.
    fn put_last_edge_first(&mut self) -> Result<()> {
        self.edges.rotate_right(1);
        let count = self.edges.len() as u32;
        self.two_way.iter_mut().for_each(|index| *index = (*index + 1) % count);
        if self.has_labels() {
            self.make_room_for_labels(self.edges.len())?;
            self.label_of.rotate_right(1);
        }
        for end in [1, 0] {
            let moved = self.edges[0][end];
            self.names.put_first(moved);
            for vertex in self.edges.as_flattened_mut() {
                *vertex = names::after_putting_first(*vertex, moved);
            }
        }
        Ok(())
    }
}
