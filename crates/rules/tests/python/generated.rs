use fastrand::Rng;

use crate::containers::{container_program, float_sum_program};
use crate::cpython::{compare, compare_or_refuse};
use crate::grammar::{expression_program, statement_program};
use crate::templates::seeded;

fn programs(count: usize, make: fn(&mut Rng) -> String) -> Vec<String> {
    let mut random = seeded();
    (0..count).map(|_| make(&mut random)).collect()
}

#[test]
fn random_expressions_mean_what_they_do_in_cpython() {
    let with_values = compare(&programs(6000, expression_program));
    assert!(with_values > 5000, "only {with_values} ran to their end");
}

#[test]
fn random_statements_mean_what_they_do_in_cpython() {
    let with_values = compare(&programs(2000, statement_program));
    assert!(with_values > 1400, "only {with_values} ran to their end");
}

#[test]
fn aliases_and_half_used_iterators_mean_what_they_do_in_cpython() {
    let tally = compare_or_refuse(&programs(4000, container_program));
    assert!(tally.values > 2400, "only {} ran to their end", tally.values);
    assert!(
        tally.refusals.len() < 120,
        "{} were refused:\n{}",
        tally.refusals.len(),
        tally.refusals[0]
    );
}

#[test]
fn a_sum_of_floats_is_cpythons_or_is_refused() {
    let tally = compare_or_refuse(&programs(3000, float_sum_program));
    assert!(tally.values > 2000, "only {} had a value", tally.values);
    // Only with all three ways of adding at hand can each refusal be seen to be needed.
    if std::env::var("LASTMOVE_PYTHONS").is_ok_and(|it| it.split(',').count() >= 5) {
        assert_eq!(tally.refusals, [""; 0]);
    }
}
