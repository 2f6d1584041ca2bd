//! Holds a program to its own way of answering.
//!
//! Many replies can mean a win: `Yes`, `Alice`, a winning move, a Grundy value. But one program uses
//! one of them, so a `1234` among `Yes` and `No` is a fault, though it could be a move.

use std::collections::HashSet;
use std::rc::Rc;

use lastmove_notation::quote;
use lastmove_search::{Outcome, Result};
use lastmove_solver::Question;
use lastmove_theory::{UBig, UnsignedAbs};

use crate::generator::values::numbers;
use crate::generator::{Case, Oracle};
use crate::verdicts::{Meaning, Reply};

/// The word that a program usually prints is taken from its first replies for an outcome, since a
/// fault may affect most of the larger positions.
const FIRST_REPLIES: u64 = 9;
/// A form of reply is an exception if another is this many times as common.
const RARITY: u64 = 20;
/// The same numbers for so many positions are suspect.
const MIN_REPEATS: u64 = 8;
/// How many winning moves are looked through for a program's numbers.
const MAX_MOVES: usize = 100;

/// The forms of the right replies so far.
#[derive(Default)]
pub struct Style(Vec<Tally>);

#[derive(PartialEq)]
struct Form {
    outcome: Outcome,
    /// Empty for a reply in numbers.
    word: String,
    extent: Extent,
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// A word alone, or `1`.
    Verdict,
    /// Other numbers, on one line.
    Numbers,
    /// More follows the word, or the first line.
    Continued,
}

struct Tally {
    form: Form,
    count: u64,
    /// How many of them were among the [`FIRST_REPLIES`].
    early: u64,
    /// All of them had the same numbers.
    is_constant: bool,
    lightest: Example,
}

/// A reply, and the run in which it was given.
#[derive(Clone)]
pub struct Example {
    pub run: Rc<[Case]>,
    pub index: usize,
    pub reply: Reply,
}

impl Example {
    pub fn case(&self) -> &Case {
        &self.run[self.index]
    }
}

impl Style {
    /// Takes note of a run whose replies are all right.
    pub fn note(&mut self, cases: &[Case], replies: &[Reply]) {
        let mut run: Option<Rc<[Case]>> = None;
        for (index, (case, reply)) in cases.iter().zip(replies).enumerate() {
            let extent = match reply.meaning {
                _ if !reply.rest.is_empty() => Extent::Continued,
                Some(Meaning::Move | Meaning::Score(_)) => Extent::Numbers,
                _ => Extent::Verdict,
            };
            let form = Form { outcome: case.outcome, word: reply.word.clone(), extent };
            let so_far: u64 = self.of(case.outcome).map(|it| it.count).sum();
            let early = u64::from(so_far < FIRST_REPLIES);
            let mut example = || {
                let run = Rc::clone(run.get_or_insert_with(|| cases.into()));
                Example { run, index, reply: reply.clone() }
            };
            let Some(tally) = self.0.iter_mut().find(|it| it.form == form) else {
                self.0.push(Tally {
                    form,
                    count: 1,
                    early,
                    is_constant: true,
                    lightest: example(),
                });
                continue;
            };
            (tally.count, tally.early) = (tally.count + 1, tally.early + early);
            tally.is_constant =
                tally.is_constant && reply.numbers() == tally.lightest.reply.numbers();
            if case.weight() < tally.lightest.case().weight() {
                tally.lightest = example();
            }
        }
    }

    fn of(&self, outcome: Outcome) -> impl Iterator<Item = &Tally> {
        self.0.iter().filter(move |it| it.form.outcome == outcome)
    }

    /// What the program prints for an outcome, if `Verdicts` could name that.
    pub fn word_for(&self, outcome: Outcome) -> Option<String> {
        let is_named = |it: &Tally| !it.form.word.is_empty() || it.form.extent == Extent::Verdict;
        let reply =
            &self.of(outcome).next().filter(|_| self.of(outcome).all(is_named))?.lightest.reply;
        let same_line = reply.rest.lines().next().unwrap_or_default();
        let is_move = !same_line.contains(char::is_alphabetic);
        let word = reply.text.strip_suffix(same_line).filter(|_| is_move);
        Some(word.unwrap_or(&reply.text).trim_end().into())
    }

    /// The lightest reply that is out of style, with the end of the sentence "The program ...".
    pub fn deviation(&self, oracle: &mut Oracle) -> Result<Option<(Example, String)>> {
        let mut found = Vec::new();
        for tally in &self.0 {
            if let Some(why) = self.objection(tally, oracle)? {
                let printed = quote(&tally.lightest.reply.in_full());
                found.push((tally.lightest.clone(), format!("printed {printed}, {why}")));
            }
        }
        Ok(found.into_iter().min_by_key(|(example, _)| example.case().weight()))
    }

    fn objection(&self, tally: &Tally, oracle: &mut Oracle) -> Result<Option<String>> {
        let Tally { form, lightest, .. } = tally;
        let unlike = |usual: &Tally| {
            let such = match form.outcome {
                Outcome::Win => "wins",
                Outcome::Loss => "losses",
                Outcome::Draw => "draws",
            };
            let usual = quote(&usual.lightest.reply.in_full());
            Some(format!("though for other {such} it prints {usual}"))
        };
        let rank = |it: &&Tally| {
            let same_word = self.of(form.outcome).filter(|other| other.form.word == it.form.word);
            (same_word.map(|it| it.early).sum::<u64>(), !it.form.word.is_empty(), it.count)
        };
        let usual = self.of(form.outcome).max_by_key(rank).unwrap_or(tally);
        if usual.form.word != form.word {
            return Ok(unlike(usual));
        }
        let is_rare = tally.count * RARITY <= usual.count;
        let bare = self.of(form.outcome).find(|it| {
            !form.word.is_empty() && it.form.word == form.word && it.form.extent == Extent::Verdict
        });
        // Where the game is over, the winner has no move to print.
        let bare = match bare {
            Some(bare) if form.extent == Extent::Continued || is_rare => {
                let has_moves = !is_over(bare.lightest.case(), oracle)?;
                Some(bare).filter(|it| has_moves || it.count >= MIN_REPEATS * RARITY)
            }
            _ => None,
        };
        let is_repeated = tally.is_constant && tally.count >= MIN_REPEATS;
        Ok(match bare {
            Some(_) if is_rare => unlike(usual),
            _ if bare.is_none() && !is_rare && !is_repeated => None,
            _ if makes_sense(lightest, oracle)? => None,
            Some(bare) => unlike(bare),
            None if is_rare => unlike(usual),
            None => Some("and it prints those numbers whatever the position is".into()),
        })
    }
}

fn is_over(case: &Case, oracle: &mut Oracle) -> Result<bool> {
    let ending = oracle.optional(|oracle| case.position.ending(&oracle.budget))?;
    Ok(ending.flatten().is_some())
}

/// Whether each number of a reply could be part of a winning move, or a fact about the position.
fn makes_sense(example: &Example, oracle: &mut Oracle) -> Result<bool> {
    let (case, printed) = (example.case(), example.reply.numbers());
    if printed.is_empty() {
        return Ok(true);
    }
    let mut ask = |question| oracle.optional(|it| it.engine.solve(&case.position, question));
    let Some(answer) = ask(Question { max_moves: Some(MAX_MOVES), ..Question::default() })? else {
        return Ok(true);
    };
    let facts = Question { max_moves: Some(0), ..Question::default() };
    let own = numbers(&case.values);
    // A pile's index may count from 0 or from 1.
    let mut known: HashSet<UBig> = (0..=own.len().max(1)).map(UBig::from).collect();
    known.insert(answer.moves.len().into());
    known.extend(ask(Question { grundy: true, ..facts })?.and_then(|it| it.grundy));
    known.extend(ask(Question { plies: true, ..facts })?.and_then(|it| it.plies).map(UBig::from));
    known.extend(own.iter().chain(&answer.score).map(UnsignedAbs::unsigned_abs));
    for step in &answer.moves {
        let words = format!("{} {}", step.say, step.to.short_words().join(" "));
        for number in crate::verdicts::numbers_in(&words) {
            known.extend(own.iter().map(|before| (before - &number).unsigned_abs()));
            known.insert(number);
        }
    }
    Ok(printed.iter().all(|it| known.contains(it)))
}
