//! A built-in game that is played by its rules file, since only that can be proved from.

use std::any::Any;
use std::rc::Rc;

use lastmove_catalog::Entry;
use lastmove_notation::{EMPTY, read_integers};
use lastmove_rules::RulesFile;
use lastmove_search::explain::brief_list;
use lastmove_search::{
    Budget, Convention, Coordinate, Encodable, Kind, Labelling, Part, Placed, Player, Result,
    Ruleset, Value, Workspace, bad_input,
};

/// The built-in game reads and checks each position, and the file then plays it.
pub struct Twin {
    own: Rc<dyn Ruleset>,
    /// The file's game, in the coordinates of `own`.
    rules: Rc<dyn Ruleset>,
    /// See [`Entry::python_reads_words`].
    reader: Option<Rc<dyn Ruleset>>,
    /// A filter keeps out the values that are no position, and a proof still asks for their shape.
    is_filtered: bool,
    /// Whether those coordinates are the parameters of `start`.
    pub is_started: bool,
}

impl Twin {
    /// `is_for_ranges` says that the entry's restriction will be applied to the values.
    pub fn new(
        entry: &Entry,
        own: Rc<dyn Ruleset>,
        file: &RulesFile,
        is_for_ranges: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let started = file.started(budget)?;
        let is_started = started.is_some();
        let rules = started.unwrap_or_else(|| file.ruleset());
        let kinds = |game: &dyn Ruleset| {
            Vec::from_iter(game.coordinates().iter().map(|it| std::mem::discriminant(&it.kind)))
        };
        if kinds(&*own) != kinds(&*rules) {
            return Err(no_rules(entry));
        }
        let reader = entry.python_reads_words.then(|| file.ruleset());
        let is_filtered = is_for_ranges && entry.restriction.is_some();
        Ok(Self { own, rules, reader, is_filtered, is_started })
    }

    /// The coordinates that give exactly this part of the built-in game, if any do.
    fn values_of(&self, part: &dyn Part, budget: &Budget) -> Option<Vec<Value>> {
        let words = part.words();
        let words = Vec::from_iter(words[1..].iter().map(String::as_str));
        let numbers = || {
            let numbers = read_integers(&words, "a number", budget).ok()?;
            Some(Vec::from_iter(numbers.into_iter().map(Value::Integer)))
        };
        let kinds = Vec::from_iter(self.own.coordinates().into_iter().map(|it| it.kind));
        let values = match (&kinds[..], &words[..]) {
            ([Kind::Text { .. }], [EMPTY]) => vec![Value::Text(String::new())],
            ([Kind::Text { .. }], _) => vec![Value::Text(words.concat())],
            ([Kind::Number], [word]) if *word != EMPTY => numbers()?,
            ([_], _) => vec![Value::Tuple(numbers()?)],
            _ => numbers()?,
        };
        self.own.at(values.clone()).is_ok_and(|it| it.equals(part)).then_some(values)
    }

    /// The same position, in the file's game.
    pub fn carry(&self, part: &dyn Part, budget: &Budget) -> Result<Rc<dyn Part>> {
        if let Some(values) = self.values_of(part, budget) {
            return self.rules.at(values);
        }
        budget.poll_now()?;
        let words = part.words();
        match &self.reader {
            Some(it) => it.read(&Vec::from_iter(words[1..].iter().map(String::as_str)), budget),
            None => Err(bad_input(format!(
                "no proof covers a position such as `{}`; leave out --method proof",
                brief_list(words, " ")
            ))),
        }
    }
}

/// The refusal of a proof about a built-in game that has no rules file.
pub fn no_rules(entry: &Entry) -> lastmove_search::Error {
    bad_input(format!(
        "no law can be proved for {}, so `law` and --method proof do not take it; try `solve {}`",
        entry.name(),
        entry.example
    ))
}

impl Ruleset for Twin {
    fn name(&self) -> String {
        self.own.name()
    }

    fn convention(&self) -> Convention {
        self.rules.convention()
    }

    fn caveat(&self) -> Option<&'static str> {
        self.own.caveat()
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        self.own.coordinates()
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Rc<dyn Part>> {
        self.carry(&*self.own.read(words, budget)?, budget)
    }

    fn at(&self, values: Vec<Value>) -> Result<Rc<dyn Part>> {
        match values[..] {
            // The built-in game takes its letters in several spellings, and the file in one.
            [Value::Text(_)] => self.carry(&*self.own.at(values)?, &Budget::default()),
            _ if self.is_filtered => self.rules.at(values),
            _ => self.own.at(values.clone()).and_then(|_| self.rules.at(values)),
        }
    }

    fn write(&self, values: Vec<Value>) -> Result<Vec<String>> {
        self.own.write(values)
    }

    fn identity(&self) -> Rc<dyn Any> {
        self.rules.identity()
    }

    fn encodable(&self) -> Option<Rc<dyn Encodable>> {
        self.rules.encodable()
    }

    fn dense(
        &self,
        like: Vec<Value>,
        mover: Player,
        labelling: Labelling,
        workspace: &Workspace,
    ) -> Result<Option<Placed>> {
        self.rules.dense(like, mover, labelling, workspace)
    }
}
