//! Rules files that are take-and-break games, and some that nearly are, held to the interpreter.

use std::collections::BTreeSet;

use crate::run::{Rules, lines};

const INTERPRETED: &str = "--compile never --method search";

fn rules(body: &str) -> Rules {
    let body = body.replace('\n', "\n    ");
    Rules::new(format!("from lastmove import split\n\ndef moves(n):\n    {body}\n"))
}

/// Holds values and winning moves to the interpreter, and says whether the shape was found.
fn is_recognised(body: &str) -> bool {
    let rules = rules(body);
    // The first pile is large enough for the shape to be looked for, and the others then use it.
    let piles: String =
        [260, 259].into_iter().chain(0..40).map(|it| format!("{it} {}\n", it % 3)).collect();
    let [fast, plain] = ["--method auto", INTERPRETED].map(|flags| {
        let answers =
            rules.run_on(&format!("solve @ --batch --json --max-moves all {flags}"), &piles);
        Vec::from_iter(answers.answer().lines().map(|line| {
            let answer: serde_json::Value = serde_json::from_str(line).unwrap();
            let moves = answer["moves"].as_array().unwrap().iter().map(ToString::to_string);
            (answer["grundy"].to_string(), BTreeSet::from_iter(moves))
        }))
    });
    assert_eq!(fast, plain, "{body}");
    rules.run("count @ --to 256 --explain --json").answer().contains("take-and-break")
}

#[test]
fn a_shape_is_found_however_it_is_spelt() {
    for body in [
        "for k in (1, 2):\n  for i in range(n - k + 1):\n    yield split(i, n - k - i)",
        "return [split(i, n - i - k) for i in range(n) for k in (1, 2) if i + k <= n]",
        "for i in range(1, (n + 1) // 2):\n  yield split(i, n - i)",
        "for i in range(1, n):\n  if 2 * i != n:\n    yield split(n - i, i)",
        "a, b = 1, n - 1\nwhile a < b:\n  yield split(b, a)\n  a += 1\n  b -= 1",
        "for i in range(n):\n  yield split(max(i - 1, 0), max(n - i - 2, 0))",
        "if n > 1:\n  yield n - 1\nfor i in range(1, n - 1):\n  yield split(i, n - 1 - i)",
        "if n == 3:\n  yield split()\nfor i in range(1, n // 2 + 1):\n  yield split(i, n - i)",
    ] {
        assert!(is_recognised(body), "{body}");
    }
}

#[test]
fn a_near_miss_is_not_taken_for_one() {
    let kayles = |test: &str| {
        format!(
            "for k in (1, 2):\n  for i in range(n - k + 1):\n    if {test}:\n      yield split(i, n - k - i)"
        )
    };
    for body in [
        kayles("n != 37"),
        kayles("n != 10**20"),
        kayles("i != 5 and n - k - i != 5"),
        kayles("i < 1000"),
        kayles("k == 1 or n % 2 == 0"),
        kayles("k == 1 or 2 * i != n - k"),
        kayles("True") + "\nif n == 10**20:\n  yield 1 // (n - 10**20)",
        kayles("True") + "\nif n > 10**20:\n  yield n - 3",
        kayles("True") + "\nif n == 10**20:\n  yield -1",
        kayles("True") + "\nif n == 10**20:\n  yield n",
        kayles("True") + "\nif n > 4:\n  yield split(1, 1, n - 4)",
        kayles("True") + "\nif n > 4:\n  yield split(n - 2, n - 2)",
        "for i in range(2, (n + 1) // 2):\n  yield split(i, n - i)".into(),
        "for i in range(1, n):\n  if abs(n - 2 * i) > 1:\n    yield split(i, n - i)".into(),
    ] {
        assert!(!is_recognised(&body), "{body}");
    }
}

#[test]
fn random_codes_are_read_back() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..6 {
        let digits = [4 * random.u8(..2), random.u8(..8), random.u8(4..8), random.u8(..8)];
        let mut body = String::from("pass");
        for (k, digit) in digits.into_iter().enumerate() {
            let end =
                [format!("n - {k}"), format!("(n - {k}) // 2 + 1")][random.usize(..2)].clone();
            let one = [format!("n - {k}"), format!("split(0, n - {k})")][random.usize(..2)].clone();
            for (bit, lines) in [
                (1, format!("\nif n == {k}:\n  yield 0")),
                (2, format!("\nif n > {k}:\n  yield {one}")),
                (4, format!("\nfor i in range(1, {end}):\n  yield split(n - {k} - i, i)")),
            ] {
                body += if digit & bit != 0 { &lines } else { "" };
            }
        }
        assert!(is_recognised(&body), "{body}");
    }
}

#[test]
fn a_rules_file_has_the_period_of_its_game() {
    let long = rules("return [n - k for k in (10, 40, 121, 161) if k <= n]");
    let law = long.run("law @ --json").json();
    assert_eq!([&law["status"], &law["preperiod"], &law["period"]], ["proved", "2509", "61291"]);
    let answer = long.run("solve @ 10^100 --json --grundy").json();
    let built_in = long.run("solve subtraction:10,40,121,161 10^100 --json").json();
    assert_eq!([&answer["basis"], &answer["grundy"]], [&built_in["basis"], &built_in["grundy"]]);

    // Its list of moves could never be built.
    let kayles = rules("return [split(i, n - i - k) for k in (1, 2) for i in range(n - k + 1)]");
    let played = kayles
        .run_on(
            "play @ 10^30",
            &lines("5 + 999999999999999999999999999991/5 + 999999999999999999999999999993/hint"),
        )
        .answer();
    assert!(played.matches("not a legal").count() == 1 && played.contains("I split"), "{played}");
}
