use std::io::{Read, Write};

use lastmove_catalog::entry_named;
use lastmove_notation::fold;
use lastmove_render::value::{Valuation, write_text};
use lastmove_render::{json, plot};
use lastmove_search::{
    Budget, Context, Position, Result, Turn, bad_input, value_error, value_store,
};
use lastmove_solver::Solver;
use lastmove_values::{Dyadic, MAX_TEXT, Store, ValueId};

use crate::arguments::Value;
use crate::failure::{Done, remark};
use crate::input::{standard_input, unreadable};
use crate::output::{Destination, picture_format};
use crate::progress;
use crate::shelf::{Shelf, words};

/// Stands for the dash that begins an expression, so that it is not taken for a flag.
pub const MINUS: char = '−';

pub fn run(arguments: &Value, out: &mut dyn Write) -> Done {
    let picture = match &arguments.plot {
        Some(path) => Some((picture_format(path)?, Destination::open(path)?)),
        None => None,
    };
    let piped = if arguments.sum == ["-"] { Some([read_input()?]) } else { None };
    let sum = piped.as_ref().map_or(&arguments.sum[..], |text| text);
    let Found { mut store, value, cooled_by, other } = find(arguments, sum)?;
    let valuation = Valuation::new(&mut store, value, cooled_by, other)?;
    if let Some((format, file)) = picture {
        file.fill(&plot::thermograph(&valuation, format)?)?;
    }
    progress::erase();
    Ok(if arguments.json {
        json::write_value(out, &valuation)
    } else {
        write_text(out, &valuation)
    }?)
}

/// The value of a sum, and those that the flags give.
pub struct Found {
    pub store: Store,
    pub value: ValueId,
    cooled_by: Option<Dyadic>,
    other: Option<ValueId>,
}

pub fn find(arguments: &Value, sum: &[String]) -> Result<Found> {
    let solving = &arguments.solving;
    if solving.turn().misere {
        return Err(bad_input(
            "values are for normal play; `solve --misere` says who wins in misère play",
        ));
    }
    let budget = solving.budget();
    let mut valuer = Valuer {
        store: value_store(&budget),
        solver: solving.solver(&budget),
        shelf: solving.shelf()?,
        turn: solving.turn(),
        budget,
    };
    // Every text is read before any search, so that a slip in one costs no wait.
    let sum = valuer.read(sum)?;
    let other = arguments.compare.as_ref().map(|text| valuer.read(std::slice::from_ref(text)));
    let other = other.transpose().at(|| "--compare".into())?;
    let cooled_by = arguments.cool.as_ref().map(|text| valuer.temperature(text));
    let cooled_by = cooled_by.transpose().at(|| "--cool".into())?;
    valuer.shelf.check_flags()?;

    let value = valuer.evaluate(sum)?;
    let other = other.map(|other| valuer.evaluate(other)).transpose()?;
    Ok(Found { store: valuer.store, value, cooled_by, other })
}

/// Whether a word begins an expression, and not a game or the path of one.
pub fn is_expression(word: &str) -> bool {
    let word = fold(word.trim());
    let first = word.split_whitespace().next().unwrap_or_default();
    let is_path = word.ends_with(".py")
        || first.ends_with(".py")
        || ["./", "../", ".\\", "/", "\\", "~"].iter().any(|start| word.starts_with(start));
    let name = word.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_name = !matches!(name.trim_start_matches('v'), "" | "tiny" | "miny");
    !is_path && !is_name && entry_named(first).is_err()
}

fn read_input() -> Result<String> {
    // No character takes more than four bytes, so a text that is cut short here is refused later.
    let mut bytes = Vec::new();
    standard_input()?.take(4 * MAX_TEXT as u64 + 4).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A sum that has been read: its expressions are worked out, and its games are not.
struct Sum {
    known: ValueId,
    games: Option<Position>,
}

struct Valuer {
    /// Apart from the solver's, whose values last only until its next question.
    store: Store,
    solver: Solver,
    shelf: Shelf,
    turn: Turn,
    budget: Budget,
}

impl Valuer {
    fn read(&mut self, arguments: &[String]) -> Result<Sum> {
        let is_plus = |word: &str| fold(word) == "+";
        let (mut expressions, mut games) = (Vec::new(), Vec::new());
        for term in arguments.split(|word| is_plus(word)) {
            // One argument may hold a whole sum that begins with a game.
            let words = match term.first().is_none_or(|first| is_expression(first)) {
                true => term.iter().map(String::as_str).collect(),
                false => words(None, term),
            };
            for term in words.split(|word| is_plus(word)) {
                match term.first().is_none_or(|first| is_expression(first)) {
                    true => expressions.push(term.join(" ").replace(MINUS, "-")),
                    false => games.push(term.to_vec()),
                }
            }
        }
        if expressions.len() + games.len() > 1 && expressions.iter().any(String::is_empty) {
            return Err(bad_input("expected a game or a value on each side of +"));
        }
        let known = match expressions.is_empty() {
            true => ValueId::ZERO,
            false => self.expression(&expressions.join(" + "))?,
        };
        let games = (!games.is_empty())
            .then(|| self.shelf.position(&games.join(&"+"), self.turn, &self.budget));
        Ok(Sum { known, games: games.transpose()? })
    }

    fn expression(&mut self, text: &str) -> Result<ValueId> {
        let reading = self.store.read(text).map_err(value_error)?;
        reading.notes.iter().for_each(|note| remark("note", note));
        Ok(reading.value)
    }

    fn temperature(&mut self, text: &str) -> Result<Dyadic> {
        let value = self.expression(&text.replace(MINUS, "-"))?;
        let number = self.store.as_number(value).filter(|it| **it >= Dyadic::ZERO);
        number.cloned().ok_or_else(|| bad_input("expected a number from 0 up, such as 1 or 3/4"))
    }

    fn evaluate(&mut self, sum: Sum) -> Result<ValueId> {
        let Some(position) = sum.games else { return Ok(sum.known) };
        let value = self.solver.value_of(&position)?;
        let value = self.store.import(self.solver.store(), value).map_err(value_error)?;
        self.store.add(value, sum.known).map_err(value_error)
    }
}
