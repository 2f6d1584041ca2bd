//! Guesses a short Python expression that fits labelled positions.
//!
//! Terms are listed from the cheapest up on a small working set of samples, and of those that agree
//! on it only the first is kept. A formula that fits the working set is tried on all the samples,
//! and the ones that it gets wrong join the set. Labels that repeat along one number are read off
//! directly. The result fits every sample, and is only a guess about any other position.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod arithmetic;
mod atoms;
mod bank;
mod exceptions;
mod expression;
mod grammar;
mod logic;
mod periods;
mod python;
mod search;
mod table;
mod values;
mod work;
mod working_set;

use lastmove_search::{Budget, Coordinate, Result, Value};

use crate::search::Goal;
use crate::table::Table;

/// `n % 2 == lowbit(m)` is short, but a riddle. A formula without these is better even if it is longer.
const RARE: [&str; 3] = ["lowbit", "floor_phi", "zeckendorf_low"];
/// A formula on bits is no plainer than one with `lowbit`.
const ON_BITS: [&str; 4] = ["^", "&", "|", "bit_"];
const PLAIN_EXTRA_LETTERS: usize = 24;
const PLAIN_ALLOWANCES: (usize, usize) = (4_000_000, 1_000_000);

/// What a formula may speak of.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// The parts of a position. A number or a flag is a `Value::Integer`, a list is a
    /// `Value::Tuple` of any number of integers, and a text is a `Value::Text`.
    pub coordinates: Vec<Coordinate>,
    /// How many of the last coordinates are parameters of the game, as `M` is in
    /// `n % (M + 1) == 0`. Divisors and moduli are made of these and of literals.
    pub parameters: usize,
    /// Names that the rules file has taken, so that the built-in of that name must not be used.
    pub shadowed: Vec<String>,
}

/// How hard to look. Work is counted rather than timed, so every run gives the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Gives up within about 20 ms.
    Quick,
    /// Gives up within about 1.5 s.
    Thorough,
}

/// Looks for a condition that has the label of every sample as its truth value.
///
/// A sample is ignored if it holds a number beyond 64 bits or does not suit the vocabulary. The
/// only errors are those of `budget`.
pub fn find_condition(
    vocabulary: &Vocabulary,
    samples: &[(Vec<Value>, bool)],
    effort: Effort,
    budget: &Budget,
) -> Result<Option<String>> {
    let find = |vocabulary: &Vocabulary, allowances| {
        find(
            &Table::read(vocabulary, samples, budget)?,
            Goal::Condition,
            (effort, allowances),
            budget,
        )
    };
    let Some(shortest) = find(vocabulary, effort.allowances())? else { return Ok(None) };
    if !RARE.iter().any(|name| shortest.contains(name)) {
        return Ok(Some(shortest));
    }
    let shadowed = vocabulary.shadowed.iter().cloned().chain(RARE.map(String::from)).collect();
    let plain = find(&Vocabulary { shadowed, ..vocabulary.clone() }, PLAIN_ALLOWANCES)?;
    let plain = plain.filter(|it| !ON_BITS.iter().any(|sign| it.contains(sign)));
    Ok(plain.filter(|it| it.len() <= shortest.len() + PLAIN_EXTRA_LETTERS).or(Some(shortest)))
}

/// Looks for a term that equals the label of every sample, as [`find_condition`] does.
pub fn find_value(
    vocabulary: &Vocabulary,
    samples: &[(Vec<Value>, i64)],
    effort: Effort,
    budget: &Budget,
) -> Result<Option<String>> {
    find(
        &Table::read(vocabulary, samples, budget)?,
        Goal::Value,
        (effort, effort.allowances()),
        budget,
    )
}

fn find(
    table: &Table,
    goal: Goal,
    effort: (Effort, (usize, usize)),
    budget: &Budget,
) -> Result<Option<String>> {
    Ok(search::run(table, goal, effort, budget)?.map(|found| python::write(&found, table)))
}
