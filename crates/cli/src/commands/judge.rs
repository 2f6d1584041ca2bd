//! Contest problems in their judges' formats. Nothing is printed until the whole input has passed.

use std::io::{Read, Write};
use std::time::Duration;

use clap::Args;
use lastmove_catalog::games::nim::Tally;
use lastmove_catalog::games::{discard_nim, nim, ring};
use lastmove_notation::{did_you_mean, fold, quote};
use lastmove_search::{Budget, Context, Player, Result, bad_input};
use lastmove_theory::UBig;

use crate::failure::Done;
use crate::flags::{Resources, Suggested};
use crate::input::{Cases, Sink, standard_input};

#[derive(Args)]
pub struct Judge {
    /// The problem's number on Luogu
    #[arg(value_parser = Suggested(PROBLEMS.iter().map(|problem| problem.name).collect()))]
    pub problem: String,
    #[command(flatten)]
    pub resources: Resources,
}

type Input = Cases<Box<dyn Read>>;

pub struct Problem {
    pub name: &'static str,
    answer: fn(Input, &Budget, &mut dyn Write) -> Done,
}

pub const PROBLEMS: &[Problem] = &[
    Problem {
        name: "P2197",
        answer: |input, _, out| {
            each_case(input, ["Yes", "No"], |input| nim_wins(input, false), out)
        },
    },
    Problem { name: "P1247", answer: first_winning_move },
    Problem { name: "P4301", answer: cheapest_discard },
    Problem {
        name: "P4279",
        answer: |input, _, out| {
            each_case(input, ["John", "Brother"], |input| nim_wins(input, true), out)
        },
    },
    Problem {
        name: "P14059",
        answer: |input, _, out| each_case(input, ["Robin", "Sunday"], robin_wins, out),
    },
];

pub fn run(judge: &Judge, out: &mut dyn Write) -> Done {
    let name = fold(judge.problem.trim());
    let number = name.strip_prefix('p').unwrap_or(&name);
    let Some(problem) = PROBLEMS.iter().find(|problem| problem.name[1..] == *number) else {
        let names: Vec<&str> = PROBLEMS.iter().map(|problem| problem.name).collect();
        let advice = did_you_mean(&name, &names);
        return Err(
            bad_input(format!("there is no problem {}{advice}", quote(&judge.problem))).into()
        );
    };
    // The work is about linear in the input, whose pace is not ours.
    let budget = Budget::new(judge.resources.limits(Duration::MAX));
    (problem.answer)(Cases::new(standard_input()?, &budget), &budget, out)
}

/// T cases, each answered with one of two words.
fn each_case(
    mut input: Input,
    [won, lost]: [&str; 2],
    mut first_wins: impl FnMut(&mut Input) -> Result<bool>,
    out: &mut dyn Write,
) -> Done {
    // A bit for each case, so that millions of small cases take little memory too.
    let (cases, mut wins) = (input.number_of_cases()?, Vec::<u8>::new());
    for case in 0..cases {
        if case % 8 == 0 {
            wins.push(0);
        }
        wins[(case / 8) as usize] |= u8::from(first_wins(&mut input)?) << (case % 8);
    }
    input.finish()?;
    let lines = [format!("{lost}\n"), format!("{won}\n")];
    for case in 0..cases {
        out.write_all(lines[usize::from(wins[(case / 8) as usize] >> (case % 8) & 1)].as_bytes())?;
    }
    Ok(())
}

impl Sink for Tally {
    #[inline]
    fn small(&mut self, pile: u64) -> Result<()> {
        self.add_small(pile);
        Ok(())
    }

    fn large(&mut self, pile: UBig) -> Result<()> {
        self.add(&pile);
        Ok(())
    }
}

fn nim_wins(input: &mut Input, misere: bool) -> Result<bool> {
    let mut tally = Tally::default();
    input.count("pile")?;
    input.piles_into(&mut tally)?;
    Ok(tally.wins(misere))
}

fn robin_wins(input: &mut Input) -> Result<bool> {
    input.count("piece")?;
    let text = input.string()?;
    let pieces = ring::read_pieces(&text).at(|| format!("line {}", input.scanner().line()))?;
    Ok(ring::Census::of(pieces, Player::Left).wins())
}

fn one_list(mut input: Input) -> Result<Vec<UBig>> {
    input.count("pile")?;
    let piles = input.piles()?;
    input.finish().and(Ok(piles))
}

fn first_winning_move(input: Input, _: &Budget, out: &mut dyn Write) -> Done {
    let mut piles = one_list(input)?;
    let Some((index, left)) = nim::reductions(&piles, &UBig::ZERO).next() else {
        return Ok(writeln!(out, "lose")?);
    };
    writeln!(out, "{} {}", &piles[index] - &left, index + 1)?;
    piles[index] = left;
    for (index, pile) in piles.iter().enumerate() {
        write!(out, "{pile}{}", if index + 1 < piles.len() { ' ' } else { '\n' })?;
    }
    Ok(())
}

fn cheapest_discard(input: Input, budget: &Budget, out: &mut dyn Write) -> Done {
    match discard_nim::cheapest_discard(&one_list(input)?, budget)? {
        Some(cost) => writeln!(out, "{cost}")?,
        None => writeln!(out, "-1")?,
    }
    Ok(())
}
