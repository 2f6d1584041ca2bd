//! The game and the positions that `table`, `count`, `check` and `law` range over, and formulas on them.

use std::rc::Rc;

use clap::Args;
use lastmove_logic::{EncodedValue, Logic, Supported, Symbol};
use lastmove_notation::{fold, read_integer, tokens};
use lastmove_rules::{Compile, Formula, Script};
use lastmove_search::{Budget, Context, Coordinate, Expressed, Kind, Result, Ruleset, Value};
use lastmove_solver::{Domain, Evaluate, Expression, Purpose, Range};

use crate::embedding::Host;
use crate::options::{Solving, count};
use crate::shelf::{self, Shelf};

#[derive(Args)]
pub struct Ranging {
    /// The largest number, or the longest string [default: enough to see a pattern]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    to: Option<String>,
    /// The least number, or the shortest string [default: 0]
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    from: Option<String>,
    /// How many piles a position has [default: 2 for a game on a list]
    #[arg(long, value_name = "K", value_parser = count, allow_negative_numbers = true)]
    pub piles: Option<usize>,
    /// The letters of the strings [default: a built-in game's own]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    alphabet: Option<String>,
    /// Take only the positions that satisfy this Python expression
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
}

/// A game, and a range of its positions.
pub struct Scope {
    pub game: Rc<dyn Ruleset>,
    pub range: Range,
    script: Option<Rc<Script>>,
    compile: Compile,
    host: Option<Rc<Host>>,
    budget: Budget,
}

impl Scope {
    pub fn new(game: &str, flags: &Ranging, solving: &Solving, budget: &Budget) -> Result<Self> {
        Self::on(solving.shelf()?.for_ranges(), game, flags, solving, budget)
    }

    pub fn on(
        mut shelf: Shelf,
        game: &str,
        flags: &Ranging,
        solving: &Solving,
        budget: &Budget,
    ) -> Result<Self> {
        let entry = shelf::built_in(game);
        if let Some(entry) = entry.filter(|it| it.needs_graph() && !it.lists_starts) {
            return Err(entry.unlisted());
        }
        let (game, script, is_file) =
            (shelf.game(game, budget)?, shelf.script(game).cloned(), shelf.is_file(game));
        if let Some(entry) = entry.filter(|_| game.coordinates().is_empty()) {
            return Err(entry.unlisted());
        }
        shelf.check_flags()?;
        let bound = |flag: &str, text: &Option<String>| {
            let number = text.as_ref().map(|it| read_integer(&fold(it.trim()), "a bound", budget));
            number.transpose().at(|| flag.into())
        };
        let letters = |alphabet| match is_file {
            true => Ok(exact_letters(alphabet)),
            false => tokens(alphabet).collect::<Result<String>>(),
        };
        let range = Range {
            from: bound("--from", &flags.from)?,
            to: bound("--to", &flags.to)?,
            piles: flags.piles,
            alphabet: flags.alphabet.as_deref().map(letters).transpose()?,
            filter: None,
            has_where: flags.filter.is_some(),
        };
        let (compile, host) = (solving.tuning().compile, solving.host.clone());
        let mut scope = Self { game, range, script, compile, host, budget: budget.clone() };
        let filter = flags.filter.as_ref().map(|it| scope.formula("--where", it, Formula::holds));
        scope.range.filter = filter.transpose()?;
        if let Some(own) = entry.and_then(|it| it.restriction) {
            let both = flags.filter.as_ref().map_or(own.into(), |it| format!("{own} and ({it}\n)"));
            scope.range.filter = Some(scope.formula("--where", &both, Formula::holds)?);
        }
        Ok(scope)
    }

    pub fn script(&self) -> Option<&Script> {
        self.script.as_deref()
    }

    /// A built-in game as its rules file, if it has one and a proof can read its positions.
    pub fn twin(&self, word: &str, solving: &Solving) -> Option<Rc<dyn Ruleset>> {
        let is_text = |it: &Coordinate| matches!(it.kind, Kind::Text { .. });
        if self.script.is_some() || self.game.coordinates().iter().any(is_text) {
            return None;
        }
        solving.shelf_of_rules(&[]).ok()?.game(word, &self.budget).ok()
    }

    pub fn domain(&self, purpose: Purpose) -> Result<Domain> {
        Domain::new(&self.game.coordinates(), self.range.clone(), purpose)
    }

    /// One domain for each length of list.
    pub fn domains(&self, purpose: Purpose) -> Result<Vec<Domain>> {
        Domain::of_each_length(&self.game.coordinates(), self.range.clone(), purpose)
    }

    /// The expression after `flag`, whose value `read` takes.
    pub fn formula<T: 'static>(
        &self,
        flag: &str,
        text: &str,
        read: fn(&Formula, &[Value], &Budget) -> Result<T>,
    ) -> Result<Expression<T>> {
        let (coordinates, budget) = (self.game.coordinates(), self.budget.clone());
        let names = self.range.variables(&coordinates);
        let lent = self.host.as_ref().map(|it| it.formula(text, (&names, &coordinates), &budget));
        let lent = lent.transpose()?.flatten();
        let (script, text) =
            lent.as_ref().map_or((self.script.as_ref(), text), |(it, call)| (Some(it), call));
        let formula = Formula::new(flag, text, &names, script, self.compile, &budget)?;
        Ok(Rc::new(Bound { formula, read, budget }))
    }
}

/// A formula, with all that it needs but the position.
struct Bound<T> {
    formula: Formula,
    read: fn(&Formula, &[Value], &Budget) -> Result<T>,
    budget: Budget,
}

impl<T> Evaluate<T> for Bound<T> {
    fn at(&self, values: &[Value]) -> Result<T> {
        (self.read)(&self.formula, values, &self.budget)
    }

    fn quickly(&self, point: &[i64]) -> Result<Option<i64>> {
        self.formula.quickly(point, &self.budget)
    }

    fn encode(
        &self,
        like: &[Value],
        numbers: &[Symbol],
        logic: &Logic,
    ) -> Result<Supported<EncodedValue>> {
        self.formula.encode(like, numbers, logic, &self.budget)
    }
}

/// A rules file tells `H` from `h`, and any sign may be a letter. Only in `a,b,c` are commas not.
fn exact_letters(alphabet: &str) -> String {
    let is_list = alphabet.split(',').all(|letter| letter.trim().chars().count() == 1);
    match is_list && alphabet.contains(',') {
        true => alphabet.split(',').map(str::trim).collect(),
        false => alphabet.into(),
    }
}
