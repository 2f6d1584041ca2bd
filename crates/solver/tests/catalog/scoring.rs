//! Holds every scoring game to plain recursion over its moves.

use std::collections::{BTreeSet, HashMap};

use lastmove_catalog::Catalog;
use lastmove_search::{Budget, Next, Outcome, Position, Turn};
use lastmove_solver::{Basis, Engine, Method, Question};
use lastmove_theory::{IBig, UBig};

use crate::every_game::{chosen_games, samples};
use crate::naive::legal_moves;
use crate::rules_as_stated::solve;

type Scores = HashMap<Position, IBig>;

/// Each position one move away, with the most that a move there is worth.
fn worths(position: &Position, known: &mut Scores) -> Scores {
    let mut worths = Scores::new();
    let listed = position.each_move(&Budget::default(), |place, step| {
        let to = position.after_step(place, step);
        let worth = step.gain() - naive_score(&to, known);
        let best = worths.entry(to).or_insert_with(|| worth.clone());
        *best = worth.max(best.clone());
        Ok(Next::Continue(()))
    });
    listed.unwrap();
    worths
}

fn naive_score(position: &Position, known: &mut Scores) -> IBig {
    if !known.contains_key(position) {
        let score = worths(position, known).into_values().max().unwrap_or_default();
        known.insert(position.clone(), score);
    }
    known[position].clone()
}

#[test]
fn every_scoring_game_agrees_with_naive_search() {
    let (budget, mut catalog) = (Budget::default(), Catalog::default());
    let question = Question { max_moves: Some(usize::MAX), explain: true, ..Question::default() };
    for game in chosen_games().filter(|game| game.convention().scoring) {
        let mut known = Scores::new();
        for part in samples(&*game, &mut fastrand::Rng::with_seed(5)) {
            naive_score(&Position::new(vec![part], Turn::default()).unwrap(), &mut known);
        }
        let mut solvers = [Method::Auto, Method::Search].map(|it| Engine::new(&budget, it));
        for (position, score) in known.clone() {
            let (words, worths) = (position.words(), worths(&position, &mut known));
            let wins = worths.iter().filter(|(_, worth)| **worth > IBig::ZERO);
            let wins: BTreeSet<_> = wins.map(|(to, _)| to.words()).collect();
            for engine in &mut solvers {
                budget.restart();
                let answer = engine.solve(&position, question).unwrap();
                assert_eq!((answer.score, answer.basis), (Some(score.clone()), Basis::Search));
                assert_eq!(answer.outcome == Outcome::Win, score > IBig::ZERO, "{words:?}");
                assert_eq!(answer.outcome == Outcome::Draw, score.is_zero(), "{words:?}");
                assert_eq!(BTreeSet::from_iter(answer.moves.iter().map(|it| it.to.words())), wins);
                assert!(answer.moves.is_sorted_by_key(|it| -&worths[&it.to]), "{words:?}");
                assert!(!answer.explanation.is_empty());
                let best = engine.best_move(&position).unwrap();
                assert_eq!(best.map(|it| &worths[&it.to]), worths.values().max(), "{words:?}");
            }
            let borrowed = Vec::from_iter(words.iter().map(String::as_str));
            assert_eq!(
                catalog.position(&borrowed, position.turn(), &budget).unwrap().words(),
                words
            );
            for made in legal_moves(&position) {
                let typed = position.parts()[0].read_move(position.turn().mover, &made.say);
                assert!(position.after(0, typed.unwrap()) == made.to, "{words:?}: {}", made.say);
            }
        }
    }
}

#[test]
fn ends_agrees_with_a_table_of_all_stretches() {
    let mut random = fastrand::Rng::with_seed(8);
    for round in 0..600 {
        let (spread, scale) = ([1, 3, 1000][round % 3], UBig::from(7u8).pow(round % 2 * 60));
        let row: Vec<IBig> = (0..random.usize(1..40))
            .map(|_| IBig::from(random.i32(-spread..=spread)) * &scale + random.i32(0..2))
            .collect();
        let mut scores = vec![IBig::ZERO; row.len() + 1];
        for length in 1..=row.len() {
            for start in 0..=row.len() - length {
                let left = &row[start] - &scores[start + 1];
                scores[start] = left.max(&row[start + length - 1] - &scores[start]);
            }
        }
        let text = row.iter().fold("ends".to_owned(), |text, number| format!("{text} {number}"));
        assert_eq!(solve(&text, Turn::default()).score.as_ref(), Some(&scores[0]), "{text}");
    }
}

#[test]
fn an_end_is_taken_by_its_side_or_its_number() {
    let typed = |row: &str, text| {
        let part = Catalog::default().part(&["ends", row], &Budget::default()).unwrap();
        part.read_move(Default::default(), text).ok().map(|left| left.words()[1..].join(" "))
    };
    for text in ["right", "R", "-3", "take the right end for -3 points"] {
        assert_eq!(typed("4 5 -3", text).unwrap(), "4 5", "{text}");
    }
    for text in ["", "5", "left -3", "left right", "middle"] {
        assert_eq!(typed("4 5 -3", text), None, "{text}");
    }
    assert_eq!(typed("4 5 6 4", "4"), None);
    assert_eq!(typed("empty", "left"), None);
}
