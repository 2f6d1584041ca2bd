//! `check --program`, on solutions written for the shell.

#![cfg(unix)]

use serde_json::json;

use crate::run::{Ran, run_words};

/// A right answer for `bash:3` at `$n`.
const ANSWER: &str = "[ $((n % 4)) = 0 ] && echo No || echo Yes";
/// A right answer for `nim` at the piles `$p`.
const NIM: &str = "x=0; for n in $p; do x=$((x ^ n)); done; [ $x = 0 ] && echo Bob || echo Alice";

fn check(arguments: &str, program: &str) -> Ran {
    let words = ["check", "--json", "--program", program].into_iter().chain(arguments.split(' '));
    run_words(&Vec::from_iter(words), "")
}

#[test]
fn the_layout_is_found_and_a_right_program_holds() {
    let programs = [
        ("bash:3", "single", format!("read n; {ANSWER}")),
        ("bash:3", "lines", format!("while read n; do {ANSWER}; done")),
        ("bash:3", "lines-0", format!("while read n && [ $n != 0 ]; do {ANSWER}; done")),
        (
            "bash:3",
            "t-lines",
            format!(
                "read t; for i in $(seq $t); do read n; printf 'Case #%d: ' $i; {ANSWER}; done"
            ),
        ),
        ("nim", "single", format!("read p; {NIM}")),
        ("nim", "single-counted", format!("read k; read p; {NIM}")),
        ("nim", "counted", format!("while read k; do read p; {NIM}; done | tr '\\n' ' '")),
        ("nim", "counted-0", format!("while read k && [ $k != 0 ]; do read p; {NIM}; done")),
        ("nim", "t-counted", format!("read t; for i in $(seq $t); do read k; read p; {NIM}; done")),
    ];
    for (game, layout, program) in programs {
        let check = check(&format!("{game} --to 3"), &program).json();
        assert_eq!(
            (&check["status"], &check["layout"]),
            (&json!("holds"), &json!(layout)),
            "{program}"
        );
    }
}

#[test]
fn verdicts_are_understood_or_asked_for() {
    let saying = |win: &str, loss: &str| {
        format!("read n; {}", ANSWER.replace("Yes", win).replace("No", loss))
    };
    let usual = [
        ("FIRST", "second"),
        ("1", "0"),
        ("'The first player wins.'", "'First loses'"),
        ("'WIN\n3 1'", "lose"),
    ];
    for (win, loss) in usual {
        assert_eq!(check("bash:3 --to 9", &saying(win, loss)).json()["status"], "holds", "{win}");
    }
    let strange = saying("'Stan wins'", "'Ollie wins'");
    check("bash:3", &strange).refused(2, &["`Ollie wins`", "--verdicts"]);
    assert_eq!(check("bash:3 --to 9 --verdicts Stan,Ollie", &strange).json()["status"], "holds");
    assert_eq!(check("bash:3", &saying("No", "Yes")).refutation()["counterexample"], json!(["0"]));
    check("bash:3", "./no-such-program").refused(2, &["could not be started"]);
}

#[test]
fn a_crash_a_hang_or_a_flood_is_a_counterexample() {
    for (mishap, told) in [
        ("kill -KILL $$", "crashed"),
        ("sleep 60", "did not end"),
        ("head -c 20000000 /dev/zero", "printing"),
        ("exit", "no answer"),
    ] {
        let program = format!("while read n; do [ $n = 37 ] && {mishap}; {ANSWER}; done");
        let ran = check("bash:3 --timeout 1 --layout lines", &program);
        assert!(ran.out.contains(told), "{ran:?}");
        assert_eq!(ran.refutation()["counterexample"], json!(["37"]));
    }
}

#[test]
fn a_large_failure_is_found_and_shrunk() {
    let narrow = format!("while read n; do [ $n -ge 2147483648 ] && n=1; {ANSWER}; done");
    assert_eq!(
        check("bash:3 --to 1e18", &narrow).refutation()["counterexample"],
        json!(["2147483648"])
    );
}

#[test]
fn state_that_leaks_between_cases_is_shown_with_few_of_them() {
    let leaky = format!("x=0; while read p; do {}; done", NIM.replace("x=0; ", ""));
    let found = check("nim --layout lines", &leaky).refutation();
    assert_eq!(found["input"].as_str().unwrap().lines().count(), 2);
}

#[test]
fn a_fault_that_needs_a_second_case_is_not_hidden_by_another_layout() {
    let sticky =
        "read t; w=No; for i in $(seq $t); do read n; [ $((n % 4)) = 0 ] || w=Yes; echo $w; done";
    assert_eq!(check("bash:3", sticky).refutation()["layout"], "t-lines");
    let leaky = format!("x=0; while read k; do read p; {}; done", NIM.replace("x=0; ", ""));
    assert_eq!(check("nim", &leaky).refutation()["layout"], "counted");
}

#[test]
fn a_right_program_is_not_refuted_for_its_range_or_for_printing_its_move() {
    assert_eq!(
        check("bash:3 --to 1e6 --where n>=5000", &format!("while read n; do {ANSWER}; done"))
            .json()["status"],
        "holds"
    );
    for program in [
        "read n; echo $((n % 4))",
        "read n; [ $((n % 4)) = 0 ] && echo lose || printf '%d 1\\n%d\\n' $((n % 4)) $n",
    ] {
        assert_eq!(check("bash:3 --to 20", program).json()["status"], "holds", "{program}");
    }
    check("bash:3", "read n; [ $((n % 4)) = 0 ] && echo 2 || echo 1").refused(2, &["--verdicts"]);
}

#[test]
fn long_lists_and_the_ends_of_machine_integers_are_tried() {
    let each = |body: &str| format!("while read p; do {body}; done");
    let four_piles = each(&NIM.replace("in $p", "in $(set -- $p; echo $1 $2 $3 $4)"));
    assert_eq!(
        check("nim --to 1", &four_piles).refutation()["counterexample"].as_array().unwrap().len(),
        5
    );
    let narrow = each(&NIM.replace("x ^ n", "x ^ n % 4294967296"));
    assert_eq!(
        check("nim --from 1 --to 1e18", &narrow).refutation()["counterexample"],
        json!(["4294967296"])
    );
    assert_eq!(
        check("nim --from 1 --to 1e18 --piles 30", &each(&NIM.replace("x ^ n", "x ^ n % 1024")))
            .status,
        1
    );
}

#[test]
fn the_tutorials_program_fails_on_an_empty_pile() {
    let program = "python3 examples/flawed_p4279.py";
    assert_eq!(check("nim --misere --from 1 --to 4", program).json()["status"], "holds");
    assert_eq!(
        check("nim --misere", program).refutation()["counterexample"].as_array().unwrap()[0],
        "0"
    );
}
