//! Makes a large counterexample smaller, while the program still fails on it.

use lastmove_search::{Result, Value};
use lastmove_solver::Domain;
use lastmove_theory::{BitTest, IBig};

use crate::generator::Oracle;
use crate::generator::values::{numbers, with_numbers};
use crate::program::{Fault, Program};

const MAX_RUNS: usize = 500;
/// Each of these costs the whole timeout.
const MAX_TIMEOUTS: usize = 2;
/// How many candidates share a run, where the layout allows it.
const CANDIDATES_AT_ONCE: usize = 32;

/// `fault` stays a true fault throughout, so a limit may end this at any point.
pub fn shrink(program: &mut Program, oracle: &mut Oracle, fault: &mut Fault) -> Result<()> {
    let (feed, mut runs, mut timeouts) = (fault.feed, 0, 0);
    'smaller: while let [case] = &fault.cases[..]
        && runs < MAX_RUNS
        && timeouts < MAX_TIMEOUTS
    {
        let at_once = if fault.is_timeout { 1 } else { program.cases_at_once(feed) };
        let lighter = lighter_than(&case.values, &oracle.domains[0]);
        for candidates in lighter.chunks(at_once.min(CANDIDATES_AT_ONCE)) {
            let mut cases = Vec::new();
            for values in candidates.iter().filter(|it| feed.can_hold(it)) {
                cases.extend(oracle.attempt(values.clone())?.case());
            }
            if cases.len() > 1 {
                runs += 1;
                match program.try_on(feed, &cases)?.fault {
                    None => cases.clear(),
                    Some(failed) if failed.culprit.is_some() => cases = vec![failed.case().clone()],
                    Some(_) => {}
                }
            }
            for case in cases.chunks(1) {
                runs += 1;
                if let Some(smaller) = program.try_on(feed, case)?.fault {
                    timeouts += usize::from(smaller.is_timeout);
                    *fault = smaller;
                    continue 'smaller;
                }
                // Near a case that is too slow, the others are slow too.
                if fault.is_timeout {
                    return Ok(());
                }
            }
            if runs >= MAX_RUNS {
                break;
            }
        }
        break;
    }
    Ok(())
}

/// Lighter positions, the boldest steps first.
fn lighter_than(values: &[Value], domain: &Domain) -> Vec<Vec<Value>> {
    let (own, from) = (numbers(values), domain.ends().0);
    let bits = own.iter().map(|it| (it - from).bit_len()).max().unwrap_or(0);
    // A loss often stays one only if all its numbers change together.
    let mut lists = vec![Vec::from_iter(own.iter().map(|number| from + (number - from) / 2u8))];
    for bit in (0..bits).rev() {
        let step = IBig::ONE << bit;
        lists.push(own.iter().map(|number| number & !&step).collect());
        lists.push(own.iter().map(|number| number - &step).collect());
        for index in 0..own.len() {
            let mut lowered = own.clone();
            lowered[index] -= &step;
            lists.push(lowered);
        }
    }
    lists.dedup();
    lists.retain(|list| *list != own);
    let lowered = lists.into_iter().map(|list| with_numbers(values, list));
    let mut all = Vec::from_iter(shorter_than(values, domain).into_iter().chain(lowered));
    all.retain(|it| Domain::weight(it) <= Domain::weight(values));
    all
}

fn shorter_than(values: &[Value], domain: &Domain) -> Vec<Vec<Value>> {
    let mut all = Vec::new();
    for (index, value) in values.iter().enumerate() {
        let shorter: Vec<Value> = match value {
            Value::Tuple(items) if Some(items.len()) > domain.piles() => {
                without_each(items).map(Value::Tuple).collect()
            }
            Value::Text(text) => {
                let letters = Vec::from_iter(text.chars());
                without_each(&letters).map(|it| Value::Text(String::from_iter(it))).collect()
            }
            _ => Vec::new(),
        };
        all.extend(
            shorter.into_iter().map(|it| [&values[..index], &[it], &values[index + 1..]].concat()),
        );
    }
    all.dedup();
    all
}

fn without_each<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).map(|index| [&items[..index], &items[index + 1..]].concat())
}
