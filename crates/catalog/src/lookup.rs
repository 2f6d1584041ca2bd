//! From the words of a command to games and positions.

use std::collections::HashMap;
use std::rc::Rc;

use lastmove_notation::{EMPTY, did_you_mean, fold, quote};
use lastmove_search::parameter::MISERE;
use lastmove_search::{Budget, Context, Part, Position, Result, Ruleset, Turn, bad_input, message};

use crate::graphs::{Files, Graphs};
use crate::{ENTRIES, Entry};

/// Finds games by name. It gives one game for one name, so that their positions share tables.
#[derive(Default)]
pub struct Catalog {
    games: HashMap<String, Rc<dyn Ruleset>>,
    graphs: Graphs,
}

impl Catalog {
    /// A catalog in which a graph may be a file.
    pub fn with_files(files: Rc<dyn Files>, header: Option<bool>) -> Self {
        Self {
            graphs: Graphs { files: Some(files), header, ..Graphs::default() },
            ..Self::default()
        }
    }

    /// How many games it holds.
    pub fn size(&self) -> usize {
        self.games.len()
    }

    /// Whether a graph has been read from a file.
    pub fn has_read_a_file(&self) -> bool {
        self.graphs.has_read_a_file
    }

    fn game_on(&mut self, entry: &Entry, word: &str, budget: &Budget) -> Result<Rc<dyn Ruleset>> {
        let name = format!("{} {word}", entry.name());
        if let Some(game) = self.games.get(&name) {
            return Ok(Rc::clone(game));
        }
        let build = entry.on_graph.expect("the entry takes a graph");
        let game = build(self.graphs.get(entry, word, budget)?, budget).at(|| entry.usage)?;
        self.games.insert(name, Rc::clone(&game));
        Ok(game)
    }

    /// The game that a word such as `bash:3` names, or a name and a graph such as `graph a-b,b-c`.
    pub fn game(&mut self, word: &str, budget: &Budget) -> Result<Rc<dyn Ruleset>> {
        if let Some((entry, graph)) = split_graph(word) {
            return self.game_on(entry, graph, budget);
        }
        let word = fold(word);
        if let Some(game) = self.games.get(&*word) {
            return Ok(Rc::clone(game));
        }
        let entry = entry_named(&word)?;
        let parameters = word.split_once(':').map_or("", |(_, parameters)| parameters);
        let name = entry.name();
        if entry.usage != name && parameters.is_empty() {
            return Err(bad_input(format!(
                "{name} needs a parameter after a colon: write {}, as in `{}`",
                entry.usage, entry.example
            )));
        }
        if entry.usage == name && word.contains(':') {
            return Err(bad_input(format!(
                "{name} takes no parameter, but found {}; write it as in `{}`",
                quote(&word),
                entry.example
            )));
        }
        if entry.needs_graph() {
            let example = entry.example;
            let table = if entry.lists_starts { ", `table`" } else { "" };
            return Err(bad_input(format!(
                "expected a graph after {name}, which only `solve`{table}, `value` and `play` take, as in `solve {example}`"
            )));
        }
        let game = (entry.build)(parameters, budget).at(|| entry.usage)?;
        self.games.insert(word.into_owned(), Rc::clone(&game));
        Ok(game)
    }

    /// The position that `GAME POSITION [+ GAME POSITION]...` gives.
    pub fn position(&mut self, words: &[&str], turn: Turn, budget: &Budget) -> Result<Position> {
        Position::new(self.parts(words, budget)?, turn)
    }

    /// The terms of `GAME POSITION [+ GAME POSITION]...`.
    pub fn parts(&mut self, words: &[&str], budget: &Budget) -> Result<Vec<Rc<dyn Part>>> {
        words.split(|word| fold(word) == "+").map(|term| self.part(term, budget)).collect()
    }

    /// One term: a game and its position.
    pub fn part(&mut self, words: &[&str], budget: &Budget) -> Result<Rc<dyn Part>> {
        let [name, position @ ..] = words else {
            return Err(bad_input("expected a game and its position, as in `nim 3 4 + bash:3 7`"));
        };
        let (game, position) = match (entry_on_graph(name), position) {
            (Some(entry), [graph, rest @ ..]) if !(entry.is_own_position)(graph) => {
                match self.game_on(entry, graph, budget) {
                    // With nothing after it, the word is likelier to be a slip in a position.
                    Err(_)
                        if rest.is_empty()
                            && (entry.is_own_position)(EMPTY)
                            && graph.chars().all(char::is_alphanumeric) =>
                    {
                        (self.game(name, budget)?, position)
                    }
                    game => (game?, rest),
                }
            }
            _ => (self.game(name, budget)?, position),
        };
        // A game on a graph knows whether it needs more than the graph.
        if position.is_empty() && words.len() == 1 {
            let (name, example) = (game.name(), entry_named(name)?.example);
            return Err(bad_input(format!("expected a position after {name}, as in `{example}`")));
        }
        game.read(position, budget).at(|| game.name())
    }
}

/// The entry with just this name, if a graph must follow it.
pub fn entry_on_graph(name: &str) -> Option<&'static Entry> {
    let name = fold(name);
    ENTRIES.iter().find(|entry| entry.takes_graph() && entry.is_named(&name))
}

fn split_graph(name: &str) -> Option<(&'static Entry, &str)> {
    let (name, graph) = name.split_once(' ')?;
    Some((entry_on_graph(name)?, graph))
}

/// The entry of a game, named with or without its parameters or its graph.
pub fn entry_named(word: &str) -> Result<&'static Entry> {
    if let Some((entry, _)) = split_graph(word) {
        return Ok(entry);
    }
    let word = fold(word);
    let name = word.split(':').next().unwrap_or_default().replace('_', "-");
    let named = |name: &str| ENTRIES.iter().find(|entry| entry.is_named(name));
    named(&name).ok_or_else(|| {
        let normal = ["misere", "misère", "anti", "反常", "反"].iter().find_map(|mark| {
            let rest = name.strip_prefix(mark).or(name.strip_suffix(mark))?;
            named(rest.trim_matches('-'))
        });
        let names: Vec<&str> = ENTRIES.iter().map(Entry::name).collect();
        let advice = match normal {
            Some(entry) => message![format!("; did you mean `{}` with ", entry.usage), MISERE, "?"],
            None => did_you_mean(&name, &names).into(),
        };
        bad_input(message!["there is no game ", quote(&word), advice])
    })
}

/// The words of a line, or of arguments that were quoted together.
pub fn split_words(text: &str) -> Vec<&str> {
    if text.is_ascii() {
        return text.split_ascii_whitespace().collect();
    }
    // A no-break space stays inside its word, where it may turn out to group thousands.
    let breaks = |c: char| c.is_ascii_whitespace() || c == '\u{3000}';
    text.split(breaks).filter(|word| !word.is_empty()).collect()
}
