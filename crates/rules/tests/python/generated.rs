use fastrand::Rng;

use crate::cpython::compare;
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
