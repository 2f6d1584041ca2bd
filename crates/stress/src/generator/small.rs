//! A few small positions, like the samples in a problem's statement.

use lastmove_search::{Outcome, Result};
use lastmove_theory::{IBig, UBig};

use super::oracle::{Attempt, Case, Oracle};
use super::sampler::Sampler;
use super::values::numbers;

/// Small cases that win and lose by turns. Zeros come last, since programs often fail on them.
pub fn small_cases(oracle: &mut Oracle, count: usize) -> Result<Vec<Case>> {
    let (domains, (from, to)) = (oracle.domains, oracle.domains[0].ends());
    let (mut sampler, mut cases) = (Sampler::new(1, from, from), Vec::<Case>::new());
    for draw in 0..2000usize {
        if cases.len() >= count && draw >= 400 {
            break;
        }
        // Where the filter takes few small positions, it looks ever further.
        let span = UBig::from(6 + draw / 40) << (draw.saturating_sub(400) / 20);
        sampler.top = to.clone().min(from + span);
        let domain = &domains[sampler.random.usize(..domains.len())];
        let values = sampler.position(domain, None, Sampler::uniform);
        if cases.iter().all(|case| case.values != values) {
            match oracle.attempt(values)? {
                Attempt::OutOfReach => break,
                attempt => cases.extend(attempt.case()),
            }
        }
    }
    cases.sort_by_cached_key(|case| {
        (numbers(&case.values).contains(&IBig::ZERO), case.weight() < 4.into())
    });
    let (mut wins, mut others): (Vec<_>, Vec<_>) =
        cases.into_iter().rev().partition(|case| case.outcome == Outcome::Win);
    let by_turns = (0..count).filter_map(|turn| match turn % 2 {
        0 => wins.pop().or_else(|| others.pop()),
        _ => others.pop().or_else(|| wins.pop()),
    });
    Ok(by_turns.collect())
}
