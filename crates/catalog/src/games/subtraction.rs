//! Subtraction games: take one of a set of amounts from a pile.

use std::ops::RangeInclusive;

use lastmove_heaps::{Amounts, Rules};
use lastmove_notation::{expected, quote, read_natural, read_tokens};

use crate::prelude::*;
use crate::take_and_break::{HEAP_ENTRY, game};

pub(crate) const ENTRY: Entry = Entry {
    usage: "subtraction:S",
    chinese: &["减法游戏"],
    summary: "Take one of the amounts in S from a pile; whoever cannot move loses",
    rules: "A move takes one of the amounts in S from a pile. S is a list such as 1,3,4, in which \
            10-20 stands for every amount from 10 to 20. Whoever cannot move loses.",
    theorem: "A pile's Grundy value depends only on the max(S) values before it. So once that many \
              values in a row have come again, all later ones repeat. lastmove computes values \
              until that happens, and then answers at any size.",
    example: "subtraction:1,3,4 10^18",
    tested_as: &["subtraction:1,3,4", "subtraction:2", "subtraction:2,4,7", "subtraction:3,5-16"],
    tested_on: &["0", "1", "2", "3", "4", "5", "6", "7", "30", "9 8", "4 0 4", "empty"],
    python: Some(include_str!("subtraction.py")),
    in_python: |list, budget| {
        let amounts = read(list, budget)?;
        if amounts.up_to(u64::MAX).nth(MAX_IN_PYTHON).is_some() {
            return Err(too_large(format!("a rules file lists at most {MAX_IN_PYTHON} amounts")));
        }
        let items = write(&amounts, |first, last| format!("*range({first}, {})", last + 1));
        Ok(format!("[{}]", items.join(", ")))
    },
    build: |list, budget| {
        let amounts = read(list, budget)?;
        if amounts.largest().is_none() {
            return Err(expected("at least one amount", list));
        }
        let items = write(&amounts, |first, last| format!("{first}-{last}"));
        game(format!("subtraction:{}", items.join(",")), Rules::subtraction(amounts))
    },
    ..HEAP_ENTRY
};

const LARGEST_AMOUNT: u64 = 10u64.pow(18);
/// A longer run of amounts is written by its ends.
const LONGEST_LISTED: u64 = 10;
const MAX_IN_PYTHON: usize = 100_000;

fn read(list: &str, budget: &Budget) -> Result<Amounts> {
    read_tokens(&[list])?.iter().map(|token| read_range(token, budget)).collect()
}

/// `7`, `3-9` or `3..9`. In `2^10-1` the minus belongs to the number.
fn read_range(token: &str, budget: &Budget) -> Result<RangeInclusive<u64>> {
    let is_plain = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let dashed = token.split_once('-').filter(|(first, last)| is_plain(first) && !last.is_empty());
    let (first, last) = token.split_once("..").or(dashed).unwrap_or((token, token));
    let (first, last) = (read_amount(first, budget)?, read_amount(last, budget)?);
    if first > last {
        return Err(bad_input(format!("the range {} runs backwards", quote(token))));
    }
    Ok(first..=last)
}

fn read_amount(text: &str, budget: &Budget) -> Result<u64> {
    match u64::try_from(read_natural(text, "an amount", budget)?) {
        Ok(0) => Err(expected("an amount of at least 1", text)),
        Ok(amount @ ..=LARGEST_AMOUNT) => Ok(amount),
        _ => Err(too_large(format!("an amount is at most 10^18, but found {}", quote(text)))),
    }
}

fn write(amounts: &Amounts, run: fn(u64, u64) -> String) -> Vec<String> {
    let each = amounts.ranges().iter().flat_map(|range| match range.end() - range.start() {
        ..LONGEST_LISTED => range.clone().map(|amount| amount.to_string()).collect(),
        _ => vec![run(*range.start(), *range.end())],
    });
    each.collect()
}
