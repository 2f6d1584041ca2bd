//! Guesses a short [`Expression`] that fits labelled positions, by enumerative synthesis.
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
mod evaluate;
mod exceptions;
pub mod expression;
mod formula;
mod grammar;
mod logic;
mod periods;
mod python;
mod samples;
mod search;
mod values;
mod work;
mod working_set;

use lastmove_search::{Budget, Coordinate, Result, Value};

pub use crate::expression::Expression;
use crate::expression::{Function, Node};
use crate::samples::Samples;
use crate::search::Goal;

/// `n % 2 == lowbit(m)` is short, but obscure. A condition without these functions is preferred,
/// even if it is [`PLAIN_EXTRA_LETTERS`] longer.
const RARE: [Function; 3] = [Function::Lowbit, Function::FloorPhi, Function::ZeckendorfLow];
const PLAIN_EXTRA_LETTERS: usize = 24;
/// The units of work for finding such a condition.
const PLAIN_ALLOWANCE: usize = 4_000_000;

/// The variables and built-ins that a formula may use.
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
) -> Result<Option<Expression>> {
    let find = |vocabulary: &Vocabulary, allowance| {
        let samples = Samples::read(vocabulary, samples, budget)?;
        search::run(&samples, Goal::Condition, effort, allowance, budget)
    };
    let Some(shortest) = find(vocabulary, effort.allowance())? else { return Ok(None) };
    if !shortest
        .contains(&|node| matches!(node, Node::Call(function, _) if RARE.contains(function)))
    {
        return Ok(Some(shortest));
    }
    let mut without_rare = vocabulary.clone();
    without_rare.shadowed.extend(RARE.map(|function| function.name().to_owned()));
    let max_length = shortest.to_string().len() + PLAIN_EXTRA_LETTERS;
    let is_better = |plain: &Expression| {
        !plain.contains(&works_on_bits) && plain.to_string().len() <= max_length
    };
    Ok(find(&without_rare, PLAIN_ALLOWANCE)?.filter(is_better).or(Some(shortest)))
}

/// A condition that works on bits is no plainer than one with `lowbit`.
fn works_on_bits(node: &Node) -> bool {
    match node {
        Node::Binary(operator, ..) => operator.is_bitwise(),
        Node::Call(function, _) => matches!(function, Function::BitCount | Function::BitLength),
        _ => false,
    }
}

/// Looks for a term that equals the label of every sample, as [`find_condition`] does.
pub fn find_value(
    vocabulary: &Vocabulary,
    samples: &[(Vec<Value>, i64)],
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Expression>> {
    let samples = Samples::read(vocabulary, samples, budget)?;
    search::run(&samples, Goal::Value, effort, effort.allowance(), budget)
}
