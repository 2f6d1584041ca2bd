//! `check --program` against the mistakes that contestants make, and against right programs that
//! look like them.

#![cfg(unix)]

use serde_json::json;

use crate::run::{Ran, Rules, isolated, run_words};

const ANSWER: &str = "[ $((n % 4)) = 0 ] && echo No || echo Yes";

fn check(arguments: &str, program: &str) -> Ran {
    let words = ["check", "--json", "--program", program].into_iter().chain(arguments.split(' '));
    run_words(&Vec::from_iter(words), "")
}

/// A program that reads lines of numbers, and says that the mover loses where `condition` holds.
fn losing_when(condition: &str) -> String {
    // `python3` may be a version manager's script, which is slow to start.
    let python = isolated("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    let python = Ran::from(python.unwrap()).answer().trim().to_owned();
    format!(
        "'{python}' -Sc '
import sys
from math import isqrt
from struct import pack, unpack
i32 = lambda x: (x + 2**31) % 2**32 - 2**31
u64 = lambda x: x % 2**64
f32 = lambda x: unpack(\"f\", pack(\"f\", x))[0]
for line in sys.stdin:
    p = list(map(int, line.split()))
    a, b, low, high = p[0], p[-1], min(p), max(p)
    k = high - low
    wythoff = (k + isqrt(5 * k * k)) // 2 == low
    print(\"No\" if ({condition}) else \"Yes\")'"
    )
}

#[track_caller]
fn assert_refuted(arguments: &str, conditions: &[&str]) {
    for condition in conditions {
        let ran = check(&format!("{arguments} --layout lines"), &losing_when(condition));
        assert!(ran.status == 1 && ran.out.contains("which says"), "{condition}: {ran:?}");
    }
}

fn each_line(body: &str) -> String {
    format!("while read n; do {body}; done")
}

#[test]
fn narrow_integers_are_caught() {
    assert_refuted(
        "wythoff --to 1e18",
        &[
            "(k + isqrt(u64(5 * k * k))) // 2 == low",
            "wythoff or i32(a - b) == 0 and i32(a) == 0",
            "a == b if u64(a * b) == 0 else wythoff",
            "wythoff or i32(a + b) == 0",
        ],
    );
    assert_refuted("nim --piles 2 --from 1 --to 1e18", &["i32(a ^ b) == 0", "u64(k * k) == 0"]);
    assert_refuted("bash:3 --to 1e18", &["a % 4 == 0 or a == 2**31 - 1"]);
}

#[test]
fn a_difference_in_32_bits_is_caught_beside_a_condition_on_remainders() {
    let pour = Rules::new(
        "def moves(a, b):
    yield from ((rest, b) for rest in range(a))
    yield from ((a, rest) for rest in range(b))
    yield from ((a - take, b - take) for take in (1, 2) if take <= min(a, b))
    if a:
        yield a - 1, b + 1
",
    );
    let program = losing_when("abs(i32(a - b)) <= 2 and b % 5 == 2 * a % 5");
    let flags = ["--to", "1e18", "--layout", "lines", "--time-limit", "600", "--json"];
    let words = [&["check", pour.path(), "--program", &program][..], &flags].concat();
    let found = run_words(&words, "").refutation();
    let pile =
        |index: usize| found["counterexample"][index].as_str().unwrap().parse::<i64>().unwrap();
    assert!((pile(0) - pile(1)).abs() > 1 << 31);
}

#[test]
fn floating_point_is_caught_where_it_first_fails() {
    assert_refuted("wythoff --to 1e9", &["int(k * ((1 + 5**0.5) / 2)) == low"]);
    assert_refuted("euclid --from 1 --to 2e9", &["a != b and high / low < (1 + 5**0.5) / 2"]);
    assert_refuted("nim --piles 2 --to 1e9", &["f32(a) == f32(b)"]);
}

#[test]
fn the_ends_of_the_range_and_the_neighbours_of_losses_are_tried() {
    assert_refuted(
        "nim --piles 2 --to 999999937",
        &["a == b != 999999937", "a == b or k == 999999937"],
    );
    let short_table = "a in (lambda f: [f.append(f[-2] + f[-1]) for _ in range(40)] and f)([1, 2])";
    assert_refuted("fibonacci-nim --from 2 --to 1e9", &[short_table]);
    assert_refuted("nim --piles 2 --to 1e18", &["k <= (low > 10**15)"]);
    assert_refuted(
        "nim --piles 2 --to 1e9 --where sum(piles)<=777777777",
        &["a == b or a + b == 777777777"],
    );
}

#[test]
fn a_right_program_holds_on_all_of_those() {
    // The limit only cuts short the positions in order, which come last.
    let right = check("wythoff --to 1e18 --time-limit 5", &losing_when("wythoff")).json();
    assert_eq!(right["status"], "holds");
}

#[test]
fn a_reply_out_of_style_is_a_counterexample() {
    for (odd_pile, odd_reply) in [
        (37, "echo 1234"),
        (1, "echo 1234"),
        (37, "echo 1"),
        (37, "echo Alice"),
        (36, "echo -1"),
        (37, "echo Yes 1234"),
        (37, "printf 'Yes\\n1\\n'"),
        (36, "printf 'No\\n1234\\n'"),
    ] {
        let answer = format!("if [ $n = {odd_pile} ]; then {odd_reply}; else {ANSWER}; fi");
        for program in [each_line(&answer), format!("read n; {answer}")] {
            let found = check("bash:3", &program).refutation();
            assert_eq!(found["counterexample"], json!([odd_pile.to_string()]), "{program}");
        }
    }
    for answer in [
        "[ $n = 37 ] && echo 1234 || echo $((n % 4 > 0))",
        &format!("[ $n -gt 30 ] && [ $((n % 4)) != 0 ] && echo $n || {{ {ANSWER}; }}"),
        &format!("{ANSWER}; echo 1234"),
    ] {
        assert_eq!(check("bash:3", &each_line(answer)).status, 1, "{answer}");
    }
    let given = each_line(&format!("{ANSWER}; [ $n != 37 ] || echo 1234"));
    assert_eq!(check("bash:3 --verdicts Yes,No", &given).status, 1);
}

#[test]
fn a_program_that_prints_its_moves_is_in_style() {
    for (game, answer) in [
        ("bash:3", "[ $((n % 4)) = 0 ] && echo No || echo Yes $((n - n % 4))"),
        ("bash:3", "[ $((n % 4)) = 0 ] && echo -1 || echo $((n % 4))"),
        ("bash:1", "[ $((n % 2)) = 0 ] && echo No || printf 'Yes\\n1\\n'"),
        // The winner of the empty pile has no move.
        (
            "bash:3 --misere",
            "[ $((n % 4)) = 1 ] && echo No || { echo Yes; [ $n = 0 ] || echo $(((n - 1) % 4)); }",
        ),
    ] {
        assert_eq!(check(game, &each_line(answer)).json()["status"], "holds", "{answer}");
    }
}

#[test]
fn a_fault_in_going_on_to_the_next_case_is_not_taken_for_a_layout() {
    for body in [
        "[ $((n % 4)) = 0 ] && echo No || { echo Yes; exit; }",
        "[ $((n % 4)) = 0 ] && printf No || printf Yes",
        &format!("[ $seen ] && sleep 60; seen=1; {ANSWER}"),
        &format!("[ $seen ] && exit 1; seen=1; {ANSWER}"),
    ] {
        assert_eq!(check("bash:3 --timeout 0.5", &each_line(body)).status, 1, "{body}");
    }
}

#[test]
fn a_hang_is_reported_even_if_the_time_ends_while_it_is_narrowed_down() {
    let program = each_line(&format!("[ $n = 37 ] && sleep 60; {ANSWER}"));
    let found = check("bash:3 --layout lines --timeout 2 --time-limit 3.9", &program).refutation();
    assert!(found["claimed"].as_str().unwrap().contains("did not end"));
    assert!(found["input"].as_str().unwrap().lines().any(|it| it == "37"));
}

#[test]
fn a_hang_is_found_deep_in_the_range_or_after_another_case() {
    let deep = each_line(&format!("[ $n = 15000 ] && sleep 60; {ANSWER}"));
    let found = check("bash:3 --to 20000 --layout lines --timeout 1", &deep).refutation();
    assert_eq!(found["counterexample"], json!(["15000"]));
    let after = each_line(&format!("[ $last$n = 4445 ] && sleep 60; last=$n; {ANSWER}"));
    let found = check("bash:3 --layout lines --timeout 0.5", &after).refutation();
    assert!(found["input"].as_str().unwrap().contains("44\n45\n"));
}

#[test]
fn a_slow_program_holds_and_its_timeout_is_reported() {
    let slow = each_line(&format!("sleep 0.1; {ANSWER}"));
    let held = check("bash:3 --to 15 --layout lines --timeout 1", &slow).json();
    assert_eq!(
        (&held["status"], &held["timeouts"][0]["layout"]),
        (&json!("holds"), &json!("lines"))
    );
}

#[test]
fn a_program_that_is_too_slow_for_the_range_is_refuted() {
    let linear = losing_when("sum(range(a // 100)) >= 0 and a % 4 == 0");
    let found = check("bash:3 --to 1e18 --layout lines --timeout 1", &linear).refutation();
    assert!(found["claimed"].as_str().unwrap().contains("did not end"));
}

#[test]
fn a_right_program_is_not_given_a_wrong_layout() {
    let with_count = "read n; [ $((n % 4)) = 0 ] && printf 'No\\n0\\n' || printf 'Yes\\n1\\n'";
    assert_eq!(check("bash:3 --to 20", with_count).json()["layout"], "single");
    let until_zeros = "while :; do read a b || sleep 60; [ \"$a $b\" = '0 0' ] && exit
        [ \"$a\" = \"$b\" ] && echo No || echo Yes; done";
    let held = check("nim --piles 2 --from 1 --to 5 --timeout 1", until_zeros).json();
    assert_eq!(held["layout"], "lines-0");
    assert_eq!(held["timeouts"][0]["layout"], "t-counted");
}

#[test]
fn a_limit_while_the_layout_is_sought_is_no_error() {
    let held = check("bash:3 --timeout 60 --time-limit 0.5", "sleep 60").json();
    assert!(held["stopped"].is_string() && held["positions"] == "0" && held["layout"].is_null());
}

#[test]
fn the_layout_costs_few_starts() {
    let starts = |program: &str| {
        let log = tempfile::NamedTempFile::new().unwrap();
        let program = format!("echo >> '{}'; {program}", log.path().display());
        check("examples/contests/arc072d.py --verdicts Alice,Brown --to 3", &program).json();
        log.as_file().metadata().unwrap().len()
    };
    assert!(starts("python3 examples/contests/arc072d_solution.py") <= 16 + 4);
}

#[test]
fn nothing_that_the_program_started_outlives_it() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe").display().to_string();
    assert!(isolated("mkfifo").arg(&pipe).status().unwrap().success());
    // The pipe ends when the last process that holds it has gone.
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || std::fs::read_to_string(pipe).unwrap()
    });
    let program = format!("exec 3> '{pipe}'; (sleep 30; echo alive >&3) & read n; {ANSWER}");
    check("bash:3 --to 0 --layout single", &program).json();
    assert_eq!(reader.join().unwrap(), "");
}

#[test]
fn a_long_range_costs_few_starts_and_a_limit_on_the_cases_is_no_fault() {
    let starts = |most_cases: usize| {
        let log = Rules::new("");
        let answer =
            format!("NR > {most_cases} {{ exit 1 }} {{ print $1 % 4 ? \"Yes\" : \"No\" }}");
        let program = format!("echo >> '{}'; awk '{answer}'", log.path());
        let held = check("bash:3 --to 60000 --layout lines --timeout 20", &program).json();
        assert_eq!((&held["status"], &held["checked_to"]), (&json!("holds"), &json!("60000")));
        std::fs::read_to_string(log.path()).unwrap().lines().count()
    };
    assert!(starts(60_000) < 30);
    assert!(starts(1000) > 60);
}
