//! Vertices in positions and moves.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use lastmove_search::explain::{brief, plural};
use lastmove_search::{Budget, Choices, Coordinate, Error, Result, Value, bad_input};

use super::names::Names;
use super::{Graph, Vertex};
use crate::{EMPTY, expected, fold, is_separator, quote};

impl Graph {
    /// The vertex that a person means: by its exact name, or else the only one so named in
    /// another spelling.
    pub fn vertex(&self, name: &str) -> Result<Vertex> {
        if let Some(vertex) = self.find(name) {
            return Ok(vertex);
        }
        let folded = plain(name);
        let mut alike = (0..).zip(self.names.all()).filter(|(_, own)| plain(own) == folded);
        match (alike.next(), alike.next()) {
            (Some((vertex, _)), None) => Ok(vertex),
            _ => Err(self.no_vertex(name)),
        }
    }

    /// The vertices that some words list. A name with a space or a comma in it is a word of its
    /// own, or stands in double quotes.
    pub fn read_vertices(&self, words: &[&str], budget: &Budget) -> Result<Vec<Vertex>> {
        if let Some(vertices) = words.iter().map(|word| self.find(word)).collect() {
            return Ok(vertices);
        }
        let text = words.join(" ");
        if let Some(vertex) = self.find(text.trim()) {
            return Ok(vec![vertex]);
        }
        if fold(text.trim()) == EMPTY {
            return Ok(Vec::new());
        }
        let read = |name: &str| {
            budget.poll()?;
            self.vertex(name).or_else(|error| self.find(name.trim_matches('\'')).ok_or(error))
        };
        split_names(&text).iter().map(|name| read(name)).collect()
    }

    /// A vertex as a word that reads back wherever it stands: its name, in quotes if need be.
    pub fn write_vertex(&self, vertex: Vertex) -> String {
        let name = self.name(vertex);
        let mut word = name.to_owned();
        if name.contains(is_separator) || fold(name) == "+" {
            word = in_quotes(name);
        }
        // Another vertex may have the quotes in its very name.
        while self.find(&word).is_some_and(|other| other != vertex) {
            word.push(',');
        }
        word
    }

    /// An edge as one word, `a-b`, which [`read_edges`](Self::read_edges) reads back.
    pub fn write_edge(&self, edge: [Vertex; 2]) -> String {
        let ends = edge.map(|end| self.name(end));
        ends.map(|it| if it.contains(parts_ends) { in_quotes(it) } else { it.into() }).join("-")
    }

    /// The pairs of vertices in a text such as `a-b,b-c` or `a b`, whether or not edges join them.
    pub fn read_edges(&self, text: &str) -> Result<Vec<[Vertex; 2]>> {
        let names = split(text, parts_ends);
        let (pairs, []) = names.as_chunks() else {
            return Err(expected("the two ends of each edge, as in a-b", text));
        };
        pairs.iter().map(|[a, b]| Ok([self.vertex(a)?, self.vertex(b)?])).collect()
    }

    /// The words `GAME GRAPH VERTEX...`, which [`read_vertices`](Self::read_vertices) reads back.
    pub fn write_position(&self, game: &str, vertices: &[Vertex]) -> Vec<String> {
        let mut words = vec![game.to_owned(), self.word.clone()];
        words.extend(vertices.iter().map(|&vertex| self.write_vertex(vertex)));
        if vertices.is_empty() {
            words.push(if self.find(EMPTY).is_some() { "[]" } else { EMPTY }.into());
        }
        words
    }

    /// The one coordinate of a game that starts at a vertex: its name.
    pub fn coordinates(self: &Rc<Self>) -> Vec<Coordinate> {
        let listing = Listing { graph: Rc::clone(self), order: OnceCell::new() };
        vec![Coordinate::among("vertex", Rc::new(listing))]
    }

    /// The vertex at these [coordinates](Self::coordinates).
    pub fn vertex_at(&self, values: Vec<Value>) -> Result<Vertex> {
        let [name] = Value::unpack(values)?;
        self.vertex(&name.into_text()?)
    }

    /// Every vertex: by number if all are numbers, and otherwise as the input first names them.
    pub fn listed(&self) -> Vec<Vertex> {
        let numbered = (0..).zip(self.names.all()).map(|(it, name)| Some((name.parse().ok()?, it)));
        match numbered.collect::<Option<Vec<(i64, Vertex)>>>() {
            Some(mut numbered) => {
                numbered.sort_unstable();
                numbered.into_iter().map(|(_, vertex)| vertex).collect()
            }
            None => (0..self.vertex_count() as Vertex).collect(),
        }
    }

    /// A note on two vertices that may have been meant as one.
    pub(super) fn look_alikes(&self, budget: &Budget) -> Result<Option<String>> {
        // The plain spelling of each name that has another, and that name.
        let (mut spellings, mut names) = (Names::new(budget), Vec::new());
        for name in self.names.all() {
            budget.poll()?;
            let spelling = plain(name);
            if spelling == name {
                continue;
            }
            let earlier = names.get(spellings.add(&spelling)? as usize).copied();
            if let Some(other) = earlier.or(self.find(&spelling).map(|it| self.name(it))) {
                return Ok(Some(format!(
                    "{} and {} were read as two vertices",
                    quote(other),
                    quote(name)
                )));
            }
            names.push(name);
        }
        Ok(None)
    }

    fn no_vertex(&self, name: &str) -> Error {
        const MAX_NAMED: usize = 6;
        let listed = self.listed();
        let named = |vertices: &[Vertex]| {
            Vec::from_iter(vertices.iter().map(|&it| brief(&self.name(it)))).join(", ")
        };
        let known = match listed.len() {
            0 => "it has none".into(),
            1..=MAX_NAMED => format!("it has {}", named(&listed)),
            count => format!(
                "it has {}, ..., {}, with {}",
                named(&listed[..3]),
                named(&listed[count - 1..]),
                plural(self.edges.len(), "edge")
            ),
        };
        bad_input(format!("there is no vertex {} in the graph; {known}", quote(name)))
    }
}

/// A name without its letter case and width, and a whole number as `7` and not `007` or `7.0`.
fn plain(name: &str) -> Cow<'_, str> {
    let (whole, fraction) = name.split_once('.').unwrap_or((name, ""));
    let is_whole = !whole.is_empty()
        && whole.bytes().all(|it| it.is_ascii_digit())
        && fraction.bytes().all(|it| it == b'0');
    match is_whole {
        true => whole[whole.find(|it| it != '0').unwrap_or(whole.len() - 1)..].into(),
        false => fold(name),
    }
}

/// The vertices as a table lists them.
struct Listing {
    graph: Rc<Graph>,
    order: OnceCell<Vec<Vertex>>,
}

impl Choices for Listing {
    fn count(&self) -> usize {
        self.graph.vertex_count()
    }

    fn get(&self, index: usize) -> &str {
        self.graph.name(self.order.get_or_init(|| self.graph.listed())[index])
    }
}

/// The names in a text, with their letter case. Double quotes keep a name together.
pub fn split_names(text: &str) -> Vec<String> {
    split(text, is_separator)
}

fn parts_ends(letter: char) -> bool {
    is_separator(letter) || matches!(letter, '-' | '>' | '–' | '→')
}

fn in_quotes(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn split(text: &str, is_separator: fn(char) -> bool) -> Vec<String> {
    let (mut names, mut name, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => name.push('"'),
            '"' => is_quoted = !is_quoted,
            _ if is_quoted || !is_separator(letter) => name.push(letter),
            _ => names.extend((!name.is_empty()).then(|| std::mem::take(&mut name))),
        }
    }
    names.extend((!name.is_empty()).then_some(name));
    names
}
