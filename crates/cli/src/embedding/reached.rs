//! The positions in an answer, as data that can be asked about again.

use lastmove_notation::EMPTY;
use lastmove_search::{Kind, Part, Position, Value};
use lastmove_solver::{Answer, Counterexample};
use lastmove_theory::IBig;

use super::Host;

/// One game of a sum, at its position.
pub struct Term {
    /// The game's place among those that the host lent, unless it is built in.
    pub lent: Option<usize>,
    /// The game's name.
    pub name: String,
    /// The position as the command reads it.
    pub words: Vec<String>,
    /// The position as the arguments of a call.
    pub values: Vec<Value>,
}

pub fn positions(answer: &Answer, host: &Host) -> Vec<Vec<Term>> {
    let reached = answer.moves.iter().chain(&answer.cycle).map(|made| &made.to);
    [&answer.position].into_iter().chain(reached).map(|it| terms(it, host)).collect()
}

pub fn counterexample(wrong: &Counterexample, host: &Host) -> Vec<Value> {
    match host.wants_start() {
        true => guessed(&wrong.words, false),
        false => terms(&wrong.answer.position, host).into_iter().flat_map(|it| it.values).collect(),
    }
}

fn terms(position: &Position, host: &Host) -> Vec<Term> {
    position.parts().iter().flat_map(|part| terms_of(&**part, host)).collect()
}

fn terms_of(part: &dyn Part, host: &Host) -> Vec<Term> {
    let kinds = Vec::from_iter(part.ruleset().coordinates().into_iter().map(|it| it.kind));
    let Some((place, rules)) = host.owner(part) else {
        let is_text = kinds.iter().any(|it| matches!(it, Kind::Text { .. }));
        let term = |words: &[String]| {
            let (name, words) = (words[0].clone(), words[1..].to_vec());
            Term { lent: None, name, values: guessed(&words, is_text), words }
        };
        return part.words().split(|word| word == "+").map(term).collect();
    };
    let term = |part: &dyn Part| Term {
        lent: Some(place),
        name: part.name(),
        words: part.words().split_off(1),
        values: (0..part.pieces())
            .flat_map(|piece| rules.arguments(part.values(piece).unwrap_or_default()))
            .collect(),
    };
    match part.pieces() > 1 && kinds != [Kind::Number] {
        true => (0..part.pieces()).map(|piece| term(&*part.only(piece))).collect(),
        false => vec![term(part)],
    }
}

/// A word is a number if it is written as one, in a game that is not played on strings.
fn guessed(words: &[String], is_text: bool) -> Vec<Value> {
    let value = |word: &String| match word.parse::<IBig>() {
        Ok(number) if !is_text && number.to_string() == *word => Some(Value::Integer(number)),
        _ if word == EMPTY => is_text.then(|| Value::Text(String::new())),
        _ => Some(Value::Text(word.clone())),
    };
    words.iter().filter_map(value).collect()
}
