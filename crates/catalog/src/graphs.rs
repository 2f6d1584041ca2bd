//! From a word to the graph that it gives.

use std::collections::HashMap;
use std::rc::Rc;

use lastmove_notation::graph::{Direction, Graph, Header};
use lastmove_notation::quote;
use lastmove_search::explain::brief;
use lastmove_search::{Budget, Lease, Result, bad_input};

use crate::Entry;

/// What the catalog needs from a program that has files.
#[derive(Clone, Copy)]
pub struct Files {
    /// The text of the file at a path and its share of the memory, or `None` if there is no such file.
    pub read: fn(&str, &Budget) -> Result<Option<(String, Lease)>>,
    /// Tells the user how a file was read.
    pub note: fn(&str),
    /// Whether the first line of an edge list is a header.
    pub header: Header,
}

/// Reads each graph once.
#[derive(Default)]
pub(crate) struct Graphs {
    pub files: Option<Files>,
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
        let note = match (graph.direction(), entry.is_directed) {
            (Some(Direction::Directed), false) => {
                format!("{game} ignores the direction of an edge")
            }
            (Some(Direction::Undirected), true) => {
                "the graph is undirected, so each edge leads both ways".into()
            }
            _ => return Ok(graph),
        };
        self.files.inspect(|files| (files.note)(&format!("{}: {note}", brief(&word))));
        Ok(graph)
    }

    fn load(&mut self, word: &str, budget: &Budget) -> Result<Graph> {
        const FORMS: &str = "edges such as a-b,b-c, or path:N, cycle:N or grid:RxC";
        if let Some(files) = self.files
            && let Some((text, _lease)) = (files.read)(word, budget)?
        {
            self.has_read_a_file = true;
            let graph = Graph::from_file(word, &text, files.header, budget)?;
            graph.notes().iter().for_each(|note| (files.note)(&format!("{word}: {note}")));
            return Ok(graph);
        }
        Graph::from_word(word, budget)?.ok_or_else(|| {
            let word = quote(word);
            bad_input(match self.files {
                Some(_) => format!("there is no file {word}; a graph is a file, {FORMS}"),
                None => format!("only the command reads a file such as {word}; give {FORMS}"),
            })
        })
    }
}
