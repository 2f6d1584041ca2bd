//! The cycle that a draw shows.

use serde_json::{Value, json};

use crate::run::{Rules, run, run_words};

#[test]
fn a_draw_shows_the_move_that_was_mistyped() {
    let text = "def moves(a, b):\n    if a: yield a - 1, b\n    if b: yield a, b\n";
    let rules = Rules::new(text);
    assert!(rules.run("solve @ 3 4").answer().contains("3 4 -> 3 4, a cycle of 1 move."));
    let cycle = json!([{"say": "go to 3 4", "to": [rules.path(), "3", "4"]}]);
    assert_eq!(rules.run("solve @ 3 4 --json").json()["cycle"], cycle);
}

#[test]
fn a_cycle_keeps_to_drawn_positions() {
    // The shorter cycle b-c is decided by the dead end d.
    for method in ["auto", "search"] {
        let graph = "s-c,s-x,b-c,c-b,c-d,x-y,y-c,y-z,z-x";
        let answer = run(&format!("solve graph {graph} s --json --method {method}"), "").json();
        let stops = answer["cycle"].as_array().unwrap().iter().map(|it| &it["to"][2]);
        assert_eq!(Vec::from_iter(stops), ["y", "z", "x"]);
    }
}

#[test]
fn sums_splits_and_partisan_games_show_cycles() {
    let split = Rules::new(
        "from lastmove import split\ndef moves(n):\n    if n > 1: yield split(5 - n, 0)\n",
    );
    let partisan = Rules::new("def left(n): yield 1 - n\ndef right(n): yield n\n");
    for (ran, length) in [
        (run("solve graph cycle:3 1 + nim 2 --json", ""), 3),
        (run("solve graph cycle:500 1 --misere --json", ""), 500),
        (split.run("solve @ 3 --json"), 2),
        (partisan.run("solve @ 0 --json"), 4),
    ] {
        let answer = ran.json();
        let cycle = answer["cycle"].as_array().unwrap();
        assert_eq!(cycle.len(), length);
        let to = cycle[0]["to"].as_array().unwrap().iter().filter_map(Value::as_str);
        let words = Vec::from_iter(["solve", "--json"].into_iter().chain(to));
        assert_eq!(run_words(&words, "").json()["winner"], "draw");
    }
}

#[test]
fn a_tie_has_no_cycle() {
    let text = "def moves(n):\n    yield n - 1\ndef result(n):\n    if n == 0: return 'draw'\n";
    for answer in [Rules::new(text).run("solve @ 3 --json"), run("solve ends 2 2 --json", "")] {
        let answer = answer.json();
        assert_eq!((&answer["winner"], answer.get("cycle")), (&json!("draw"), None));
    }
}
