//! From a word to the graph that it gives, and what the games on a graph share.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use lastmove_notation::graph::{Direction, Graph, Header, Vertex};
use lastmove_notation::{expected, fold, quote};
use lastmove_search::explain::brief;
use lastmove_search::{Budget, Lease, Limits, Message, Result, bad_input, message};

use crate::Entry;

/// What the catalog needs from a program that has files.
pub trait Files {
    /// The text of the file at a path and its share of the memory, or `None` if there is no such file.
    fn read(&self, path: &str) -> Result<Option<(String, Lease)>>;

    /// Tells the user how a graph was read.
    fn note(&self, note: Message);
}

/// Reads each graph once.
#[derive(Default)]
pub(crate) struct Graphs {
    pub files: Option<Rc<dyn Files>>,
    /// Whether the first line of an edge list is a header.
    pub header: Header,
    pub read: HashMap<String, Rc<Graph>>,
    pub has_read_a_file: bool,
}

impl Graphs {
    /// The graph for a game of `entry`.
    pub fn get(&mut self, entry: &Entry, word: &str, budget: &Budget) -> Result<Rc<Graph>> {
        if !self.read.contains_key(word) {
            let graph = Rc::new(self.load(word, budget)?);
            self.read.insert(word.into(), graph);
        }
        let (graph, game) = (Rc::clone(&self.read[word]), entry.name());
        let note = |note: &str| {
            self.files
                .iter()
                .for_each(|files| files.note(format!("{}: {note}", brief(&word)).into()));
        };
        match (graph.direction(), entry.is_directed) {
            (Some(Direction::Directed), false) => {
                note(&format!("{game} ignores the direction of an edge"))
            }
            (Some(Direction::Undirected), true) => {
                note("the graph is undirected, so each edge leads both ways")
            }
            _ => {}
        }
        if entry.ignores_labels
            && let Some(label) = (0..graph.edges().len()).find_map(|it| graph.label(it))
        {
            note(&format!("{game} ignores the labels of edges, such as {}", quote(label)));
        }
        Ok(graph)
    }

    fn load(&mut self, word: &str, budget: &Budget) -> Result<Graph> {
        const FORMS: &str = "edges such as a-b,b-c, or path:N, cycle:N or grid:RxC";
        if let Some(files) = &self.files
            && let Some((text, _lease)) = files.read(word)?
        {
            self.has_read_a_file = true;
            let graph = Graph::from_file(word, &text, self.header, budget)?;
            graph.notes().iter().for_each(|note| files.note(message![word, ": ", note.clone()]));
            return Ok(graph);
        }
        Graph::from_word(word, budget)?.ok_or_else(|| {
            let word = quote(word);
            bad_input(match self.files {
                Some(_) => format!("there is no file {word}; a graph is a file, {FORMS}"),
                None => {
                    format!("only a solver with a host reads a file such as {word}; give {FORMS}")
                }
            })
        })
    }
}

/// The vertices after a graph, which are `what` the position needs.
pub(crate) fn starts(
    graph: &Graph,
    words: &[&str],
    what: &str,
    budget: &Budget,
) -> Result<Vec<Vertex>> {
    if words.is_empty() {
        return Err(bad_input(format!(
            "expected {what} after the graph; `lastmove table` answers for every vertex"
        )));
    }
    graph.read_vertices(words, budget)
}

/// A typed step along an edge: `b`, `a b`, `a-b` or `move from a to b`. It may not say from where.
pub(crate) fn read_step(graph: &Graph, names: &[String]) -> Result<(Option<Vertex>, Vertex)> {
    let is = |name: &str, words: &[&str]| words.contains(&&*fold(name));
    let has_verb = names.len() > 1 && is(&names[0], &["move", "go"]);
    let (from, to) = match &names[usize::from(has_verb)..] {
        [step]
            if graph.find(step).is_none()
                && let Ok(&[[from, to]]) = graph.read_edges(step).as_deref() =>
        {
            return Ok((Some(from), to));
        }
        [to] => (None, to),
        [word, to] if is(word, &["to"]) => (None, to),
        [from, to] => (Some(from), to),
        [from, word, to] if is(word, &["to", "->", "-"]) => (Some(from), to),
        [first, from, word, to] if is(first, &["from"]) && is(word, &["to"]) => (Some(from), to),
        _ => return Err(expected("the vertex to move to", &names.join(" "))),
    };
    Ok((from.map(|from| graph.vertex(from)).transpose()?, graph.vertex(to)?))
}

/// What `find` gives, which is kept once it has succeeded.
pub(crate) fn cached<T>(cell: &OnceCell<T>, find: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => find().map(|found| cell.get_or_init(|| found)),
    }
}

/// Room for what a game works out about its graph.
pub(crate) fn lease(bytes: usize, budget: &Budget) -> Result<Lease> {
    let mut lease = Lease::new(budget);
    lease.grow(bytes).map(|()| lease)
}

/// For an explanation, which at most repeats the work that gave its answer.
pub(crate) fn unlimited() -> Budget {
    Budget::new(Limits { time: Duration::MAX, ..Limits::default() })
}

/// In Hackenbush, the word between the ground and the edges that are gone.
pub(crate) const CUT: &str = "cut";

/// The words `GAME GRAPH GROUND... cut EDGE...`.
pub(crate) fn write_bush(
    graph: &Graph,
    game: &str,
    ground: &[Vertex],
    cut: Vec<String>,
) -> Vec<String> {
    let mut words = graph.write_position(game, ground);
    // Only as the first word is `cut` taken for a vertex.
    for word in words.iter_mut().skip(3).filter(|word| fold(word) == CUT) {
        *word = format!("\"{word}\"");
    }
    words.extend((!cut.is_empty()).then(|| CUT.into()));
    words.extend(cut);
    words
}

/// The ground vertices that some words give, sorted, and the words for the edges that are gone.
pub(crate) fn read_bush<'a, 'b>(
    graph: &Graph,
    words: &'a [&'b str],
    budget: &Budget,
) -> Result<(Rc<[Vertex]>, &'a [&'b str])> {
    let marker = (1..words.len().saturating_sub(1)).find(|&at| fold(words[at]) == CUT);
    let (ground, cut) = marker.map_or((words, &[][..]), |at| (&words[..at], &words[at + 1..]));
    let mut ground = starts(graph, ground, "the ground vertices", budget)?;
    ground.sort_unstable();
    ground.dedup();
    Ok((ground.into(), cut))
}
