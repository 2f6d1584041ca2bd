//! Every game that a command can name: the catalog's, and those in rules files.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use lastmove_catalog::{
    Catalog, Entry, Files, entry_named, entry_on_graph, rules_file, split_words,
};
use lastmove_notation::{did_you_mean, expected, fold, quote};
use lastmove_rules::{RulesFile, Script, Setting, Tuning};
use lastmove_search::{Budget, Context, Part, Position, Result, Ruleset, Turn, Value, bad_input};

use crate::embedding::Host;
use crate::failure::remark;
use crate::input::{read_graph, read_python};
use crate::twin::{Twin, no_rules};

/// From this size, a misère pile is worth the look for a law.
const MIN_PILE_FOR_A_LAW: u32 = 1 << 22;

/// Gives one game for one name, so that their positions share tables.
pub struct Shelf {
    catalog: Catalog,
    files: BTreeMap<String, File>,
    settings: Vec<Setting>,
    /// How many of the last settings come from `--vary`. Only those may change a built-in game.
    varied: usize,
    wants_start: bool,
    tuning: Tuning,
    /// A built-in game is read from its rules file, since only that can be proved from.
    wants_rules: bool,
    /// But a take-and-break game stays as it is, since its period is proved without one.
    keeps_take_and_break: bool,
    /// Its games are for ranges of positions, and not for one that was typed.
    is_for_ranges: bool,
    /// The games that stand in for a large misère pile, by name; or `None` if the method allows none.
    stand_ins: Option<BTreeMap<String, Option<Twin>>>,
    header: Option<bool>,
    /// A program that has games of its own.
    pub host: Option<Rc<Host>>,
}

struct File {
    game: Rc<dyn Ruleset>,
    script: Rc<Script>,
    is_started: bool,
    is_built_in: bool,
}

impl Shelf {
    /// `settings` and `wants_start` are the flags that speak to rules files, and `header` to graphs.
    pub fn new(
        settings: &[String],
        wants_start: bool,
        tuning: Tuning,
        wants_rules: bool,
        header: Option<bool>,
    ) -> Result<Self> {
        let settings = settings.iter().map(|text| Setting::parse(text)).collect::<Result<_>>()?;
        Ok(Self {
            catalog: Catalog::with_files(Files {
                read: read_graph,
                note: |it| remark("note", it),
                header,
            }),
            files: BTreeMap::new(),
            settings,
            varied: 0,
            wants_start,
            tuning,
            wants_rules,
            keeps_take_and_break: false,
            is_for_ranges: false,
            stand_ins: None,
            header,
            host: None,
        })
    }

    /// The same shelf, for work on a range of positions and not on one that was typed.
    pub fn for_ranges(self) -> Self {
        Self { is_for_ranges: true, ..self }
    }

    pub fn varying(self, varied: usize) -> Self {
        Self { varied, ..self }
    }

    /// See [`within_reach`](Self::within_reach).
    pub fn with_stand_ins(self) -> Self {
        Self { stand_ins: Some(BTreeMap::new()), ..self }
    }

    pub fn keeping_take_and_break(self) -> Self {
        Self { keeps_take_and_break: true, ..self }
    }

    pub fn game(&mut self, word: &str, budget: &Budget) -> Result<Rc<dyn Ruleset>> {
        if let Some(file) = self.files.get(word) {
            return Ok(Rc::clone(&file.game));
        }
        if let Some(host) = &self.host
            && let Some((rules, wants_start)) =
                host.game(word, &self.settings, self.tuning, budget)?
        {
            return self.keep(word, &rules, wants_start, budget);
        }
        if is_path(word) {
            let text = read_python(word)?;
            let rules = RulesFile::load(word, &text, &self.settings, self.tuning, budget)?;
            return self.keep(word, &rules, self.wants_start, budget);
        }
        if !self.wants_rules {
            return self.catalog.game(word.trim(), budget);
        }
        let entry = entry_with_rules(word)?;
        let own = self.catalog.game(word.trim(), budget)?;
        if self.keeps_take_and_break && own.take_and_break().is_some() {
            return Ok(own);
        }
        let varied = &self.settings[self.settings.len() - self.varied..];
        let (twin, script) = self.twin(entry, own, varied, budget)?;
        let (is_started, game) = (twin.is_started, Rc::new(twin));
        let file = File { game: game.clone(), script, is_started, is_built_in: true };
        self.files.insert(word.into(), file);
        Ok(game)
    }

    fn twin(
        &self,
        entry: &Entry,
        own: Rc<dyn Ruleset>,
        settings: &[Setting],
        budget: &Budget,
    ) -> Result<(Twin, Rc<Script>)> {
        let name = own.name();
        let text = rules_file(entry, &name, budget)?;
        let rules = RulesFile::load(&name, &text, settings, self.tuning, budget)?;
        Ok((Twin::new(entry, own, &rules, self.is_for_ranges, budget)?, Rc::clone(rules.script())))
    }

    fn keep(
        &mut self,
        word: &str,
        rules: &RulesFile,
        wants_start: bool,
        budget: &Budget,
    ) -> Result<Rc<dyn Ruleset>> {
        let started = if wants_start { rules.started(budget)? } else { None };
        let (script, is_started) = (Rc::clone(rules.script()), started.is_some());
        let game = started.unwrap_or_else(|| rules.ruleset());
        let file = File { game: Rc::clone(&game), script, is_started, is_built_in: false };
        self.files.insert(word.into(), file);
        Ok(game)
    }

    /// The names in a rules file that [`game`](Self::game) has read.
    pub fn script(&self, word: &str) -> Option<&Rc<Script>> {
        self.files.get(word).map(|file| &file.script)
    }

    /// Whether [`game`](Self::game) has read it from rules of the user's, which have their own notation.
    pub fn is_file(&self, word: &str) -> bool {
        self.files.get(word).is_some_and(|file| !file.is_built_in)
    }

    /// The position that `GAME POSITION [+ GAME POSITION]...` gives.
    pub fn position(&mut self, words: &[&str], turn: Turn, budget: &Budget) -> Result<Position> {
        let terms = words.split(|word| fold(word) == "+");
        let parts = terms.map(|term| self.part(term, budget)).collect::<Result<_>>()?;
        self.within_reach(Position::new(parts, turn)?, budget)
    }

    /// The same position. One large misère pile of a take-and-break game without splits goes to the
    /// game's rules file: Grundy values do not decide it, but a law of that file can.
    pub fn within_reach(&mut self, position: Position, budget: &Budget) -> Result<Position> {
        let (Some(known), Some(piece)) = (&self.stand_ins, position.lone_piece()) else {
            return Ok(position);
        };
        let own = piece.ruleset();
        let is_large = |values: Vec<Value>| matches!(&values[..], [Value::Integer(it)] if *it >= MIN_PILE_FOR_A_LAW.into());
        if own.take_and_break().is_none_or(|rules| rules.splits())
            || !piece.values(0).is_some_and(is_large)
        {
            return Ok(position);
        }
        let name = own.name();
        // Some games have too many amounts for a file. They are left to search.
        let made = (!known.contains_key(&name))
            .then(|| self.twin(entry_named(&name).ok()?, own, &[], budget).ok());
        let known = self.stand_ins.get_or_insert_default();
        match known.entry(name).or_insert(made.flatten().map(|it| it.0)) {
            Some(twin) => Position::new(vec![twin.carry(piece, budget)?], position.turn()),
            None => Ok(position),
        }
    }

    fn part(&mut self, words: &[&str], budget: &Budget) -> Result<Rc<dyn Part>> {
        match words {
            [name, position @ ..] if self.is_file(name) || is_path(name) => {
                let game = self.game(name, budget)?;
                if position.is_empty() && !game.coordinates().is_empty() {
                    let names = Vec::from_iter(game.coordinates().into_iter().map(|it| it.name));
                    let names = names.join(", ");
                    return Err(bad_input(format!("expected a position after {name}: {names}")));
                }
                let part = game.read(position, budget);
                let is_located = part.as_ref().is_err_and(|it| it.to_string().contains(*name));
                if is_located { part } else { part.at(|| game.name()) }
            }
            [name, position @ ..] if self.wants_rules => {
                // A bad position is refused as it is under any other method.
                self.catalog.part(words, budget)?;
                self.game(name, budget)?.read(position, budget)
            }
            _ => self.catalog.part(words, budget),
        }
    }

    /// Refuses a flag that none of the games has taken, since the answer would ignore it.
    pub fn check_flags(&self) -> Result<()> {
        if self.header.is_some() && !self.catalog.has_read_a_file() {
            return Err(bad_input("--header is for a graph in a file"));
        }
        let files = Vec::from_iter(self.files.keys().map(String::as_str)).join(" or ");
        if self.wants_start && !self.files.values().any(|file| file.is_started) {
            return Err(bad_input(match self.files.is_empty() {
                true => "--start is for a rules file with a function `start`".into(),
                false => format!("--start needs a function `start`, and there is none in {files}"),
            }));
        }
        let settable = || self.files.values().filter(|file| !file.is_built_in || self.varied > 0);
        let constants = settable().flat_map(|file| file.script.constants());
        let constants = Vec::from_iter(constants.map(String::as_str));
        let mut names = self.settings.iter().map(Setting::name);
        let Some(name) = names.find(|name| !constants.contains(name)) else { return Ok(()) };
        let advice = match name {
            _ if settable().next().is_none() => {
                return Err(bad_input(
                    "--set is for a rules file; a built-in game takes its parameter after a colon, as in bash:3",
                ));
            }
            "MISERE" => "; use --misere".into(),
            _ if constants.is_empty() => {
                "; only a name assigned at the top level can be set".into()
            }
            _ => did_you_mean(name, &constants),
        };
        Err(bad_input(format!("--set: there is no constant {} in {files}{advice}", quote(name))))
    }
}

/// The name of the game in `table GAME [GRAPH]`.
pub fn game_name(game: &str, graph: Option<&str>) -> Result<String> {
    match graph {
        None => Ok(game.into()),
        Some(graph) if entry_on_graph(game).is_some() => Ok(format!("{game} {graph}")),
        Some(word) => Err(expected("only a game, as a table lists its positions itself", word)),
    }
}

/// Refuses any words after the game of `count`, `check` or `law`.
pub fn only_game<'a>(game: &'a str, rest: &[String]) -> Result<&'a str> {
    let Some(word) = rest.first() else { return Ok(game) };
    Err(match entry_on_graph(game) {
        Some(entry) if entry.lists_starts => bad_input(format!(
            "this command takes no graph; `table` says who wins from each start, and `solve` takes one position, as in `solve {}`",
            entry.example
        )),
        Some(entry) => entry.unlisted(),
        None => expected("only a game, as --from and --to give the positions", word),
    })
}

/// The entry of the game, if it is built in.
pub fn built_in(word: &str) -> Option<&'static Entry> {
    entry_named(word.trim()).ok().filter(|_| !is_path(word))
}

fn entry_with_rules(word: &str) -> Result<&'static Entry> {
    let entry = entry_named(word.trim())?;
    if entry.has_rules_file() { Ok(entry) } else { Err(no_rules(entry)) }
}

/// A catalog name wins over a file that happens to have it: `./nim` is the file.
pub fn is_path(word: &str) -> bool {
    let is_python = word.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("py"));
    let is_on_graph = word.split_once(' ').is_some_and(|(name, _)| entry_on_graph(name).is_some());
    is_python && (!is_on_graph || Path::new(word).is_file())
        || entry_named(word.trim()).is_err()
            && (word.contains(['/', '\\']) || Path::new(word).is_file())
}

/// The words of a position, whether or not the shell kept some of them together.
pub fn words<'a>(game: Option<&'a str>, position: &'a [String]) -> Vec<&'a str> {
    let (mut words, mut is_of_file) = (Vec::new(), false);
    for argument in game.into_iter().chain(position.iter().map(String::as_str)) {
        if words.last().is_none_or(|last: &&str| fold(last) == "+") {
            // A path may have spaces, and so may a string that is its position.
            is_of_file = is_path(argument) && !is_whole_term(argument);
            // So may a graph's path, and the name of a vertex.
            is_of_file |= entry_on_graph(argument).is_some();
        }
        // An empty argument is a position with nothing in it, where no argument is a mistake.
        match is_of_file || argument.is_empty() {
            true => words.push(argument),
            false => words.extend(split_words(argument)),
        }
    }
    words
}

/// Whether an argument such as `games/wythoff.py 3 5` holds more than a path.
fn is_whole_term(argument: &str) -> bool {
    let begins_with_game = |first: &str| Path::new(first).is_file() || entry_named(first).is_ok();
    matches!(split_words(argument)[..], [first, _, ..] if begins_with_game(first))
        && !Path::new(argument).exists()
}
