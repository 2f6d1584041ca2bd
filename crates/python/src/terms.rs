//! The positions in an answer, as data that can be asked about again.

use lastmove_notation::EMPTY;
use lastmove_rules::RulesFile;
use lastmove_search::{Kind, Part, Player, Position, Value};
use lastmove_solver::Answer;
use lastmove_theory::IBig;

use crate::convert::Values;

/// The terms of a position, and who is to move.
pub type Reached = (Vec<Term>, &'static str);

/// Whether the game has rules in Python, its name, and its position as words and as the arguments of a call.
pub type Term = (bool, String, Vec<String>, Values);

pub fn positions(answer: &Answer) -> Vec<Reached> {
    let describe = |position: &Position| {
        // A built-in game may have been played by its rules file, so the part that was asked about decides.
        let parts = position.parts().iter().zip(answer.position.parts());
        let terms =
            parts.flat_map(|(part, asked)| terms_of(&**part, asked.is_encodable())).collect();
        (terms, if position.turn().mover == Player::Left { "left" } else { "right" })
    };
    let reached = answer.moves.iter().chain(&answer.cycle).map(|made| &made.to);
    [&answer.position].into_iter().chain(reached).map(describe).collect()
}

fn terms_of(part: &dyn Part, is_python: bool) -> Vec<Term> {
    let kinds = Vec::from_iter(part.ruleset().coordinates().into_iter().map(|it| it.kind));
    if !is_python {
        let is_text = kinds.iter().any(|it| matches!(it, Kind::Text { .. }));
        let term = |words: &[String]| {
            (false, words[0].clone(), words[1..].to_vec(), guessed(&words[1..], is_text))
        };
        return part.words().split(|word| word == "+").map(term).collect();
    }
    let term = |part: &dyn Part| {
        let values = (0..part.pieces())
            .flat_map(|piece| RulesFile::arguments(part, piece).unwrap_or_default());
        (true, part.name(), part.words().split_off(1), Values(values.collect()))
    };
    match part.pieces() > 1 && kinds != [Kind::Number] {
        true => (0..part.pieces()).map(|piece| term(&*part.only(piece))).collect(),
        false => vec![term(part)],
    }
}

/// A word is a number if it is written as one, in a game that is not played on strings.
pub fn guessed(words: &[String], is_text: bool) -> Values {
    let value = |word: &String| match word.parse::<IBig>() {
        Ok(number) if !is_text && number.to_string() == *word => Some(Value::Integer(number)),
        _ if word == EMPTY => is_text.then(|| Value::Text(String::new())),
        _ => Some(Value::Text(word.clone())),
    };
    Values(words.iter().filter_map(value).collect())
}
