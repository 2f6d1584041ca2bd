use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::run::{LASTMOVE, isolated, run, run_words};

#[test]
fn known_positions_have_their_answers_and_every_move_leaves_a_loss() {
    for (arguments, expected) in [
        ("bash:3 12", json!({"winner": "second", "basis": "theorem", "moves": []})),
        ("bash:2 10^100", json!({"winner": "first", "grundy": "1"})),
        ("bash:3 4 4 4", json!({"winner": "second"})),
        ("bash:1e30 5e30", json!({"winner": "first", "grundy": "999999999999999999999999999996"})),
        ("bash:3 13 --misere", json!({"winner": "second", "grundy": null})),
        ("bash:3 5 6 --misere", json!({"winner": "first", "basis": "search"})),
        ("nim 3 6 9", json!({"winner": "first", "grundy": "12", "plies": null, "cost": null})),
        ("nim 15 22 19 10", json!({"winner": "second", "grundy": "0"})),
        ("nim 2^200 2^200 1", json!({"winner": "first", "grundy": "1"})),
        ("nim 0", json!({"winner": "second", "grundy": "0"})),
        ("nim _", json!({"winner": "second"})),
        ("nim [] --misere", json!({"winner": "first", "moves": []})),
        ("nim 3 5 1 --misere", json!({"winner": "first"})),
        ("nim 2 2 --misere", json!({"winner": "second"})),
        ("nim 0 1 --misere", json!({"winner": "second"})),
        ("nim 2 3 --plies", json!({"plies": 5, "basis": "search"})),
        ("nim 3 6 9 --method search --grundy", json!({"grundy": "12", "basis": "search"})),
        ("discard-nim 5 5 6 6 5 5", json!({"winner": "first", "cost": "21"})),
        ("discard-nim 5 5 6 6 5 5 --method search", json!({"cost": "21"})),
        ("discard-nim 0 0", json!({"winner": "second", "cost": null})),
        ("discard-nim second 1 2 3", json!({"winner": "first"})),
        ("ring 0", json!({"winner": "first", "moves": []})),
        ("ring 1", json!({"winner": "second"})),
        ("ring 01", json!({"winner": "first"})),
        ("ring 001011", json!({"winner": "second"})),
        ("ring 1011 --first right", json!({"winner": "first"})),
        ("ring 01011 --first right", json!({"winner": "second"})),
        ("ring 01 + nim 2 --misere", json!({"basis": "search"})),
        ("nim 3 4 + bash:3 7", json!({"winner": "first", "grundy": "4"})),
    ] {
        let answer = run(&format!("solve --json {arguments}"), "").json();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(answer[field], *value, "{arguments}: {field}");
        }
        for made in answer["moves"].as_array().unwrap() {
            let to = made["to"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
            let words: Vec<&str> = ["solve", "--json"].into_iter().chain(to).collect();
            assert_eq!(run_words(&words, "").json()["winner"], "second", "{words:?}");
        }
    }
}

#[test]
fn a_position_may_be_typed_or_pasted_in_any_way() {
    let clean = run("solve nim 3 6 9 + ring 0110 --misere --first right", "").answer();
    for words in [
        &["SOLVE", "Nim", "03,6,9", "+", "RING", "0110", "--MISERE", "--First", "Right"][..],
        &["solve", "nim", "[3, 6, 9]", "+", "ring", "[0, 1, 1, 0]", "--misère", "--first=right"],
        &[
            "solve",
            "--misere",
            "ｎｉｍ",
            "３，６，９",
            "＋",
            "ring",
            "０１１０",
            "--first",
            "right",
        ],
        &["solve", "nim 3 6 9 + ring '0110'\r", "--misere", "--first", "right"],
    ] {
        assert_eq!(run_words(words, "").answer(), clean, "{words:?}");
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (arguments, phrases) in [
        ("nim 3 -4", &["`-4`", "from 0 up"][..]),
        ("nim 3.5", &["`3.5`", "whole number"]),
        ("nim 3 x", &["`x`", "expected a pile"]),
        ("nim 1,000,000", &["`1,000`"]),
        ("nim 100 000", &["`100_000`", "`100 0`"]),
        ("nim", &["expected a position"]),
        ("nim 3 +", &["expected a game"]),
        ("nim 3 bash:3 4", &["`bash:3`"]),
        ("nim:3 4", &["no parameter"]),
        ("bash:0 5", &["at least 1"]),
        ("bash 5", &["bash:M"]),
        ("ring 0120", &["`2`", "place 3"]),
        ("ring 01 10", &["one ring"]),
        ("nimm 3", &["`nimm`", "did you mean `nim`"]),
        ("anti-nim 3", &["`nim` with --misere"]),
        ("nim 3 --misere --grundy", &["no Grundy value in misère play"]),
        ("nim 3 + ring 01", &["--misere"]),
        ("nim 3 --explian", &["--explain"]),
        ("nim 3 --time-limit 0", &["above 0"]),
        ("nim 3 --memory-limit lots", &["500MB"]),
        ("nim 3 --verdicts Yes", &["Yes,No"]),
    ] {
        run(&format!("solve {arguments}"), "").refused(2, phrases);
    }
}

#[test]
fn a_limit_is_named_with_the_way_past_it() {
    for (arguments, phrases) in [
        ("nim 9^999999999999", &["2000000 digits"][..]),
        ("bash:3 1e18 1e18 --misere --memory-limit 5MB", &["5 MB", "misère sum", "--memory-limit"]),
        ("nim 1e9 1e9 --method search --time-limit 0.05", &["0.05 s", "--time-limit"]),
    ] {
        run(&format!("solve {arguments}"), "").refused(3, phrases);
    }
}

#[test]
fn max_moves_bounds_the_list_and_the_plain_answer_stays_short() {
    let count = |flags: &str| {
        let answer = run(&format!("solve nim 1 1 1 1 1 --json{flags}"), "").json();
        answer["moves"].as_array().unwrap().len()
    };
    assert_eq!(
        ["", " --max-moves 0", " --max-moves 4", " --max-moves all"].map(count),
        [3, 0, 4, 5]
    );
    for position in ["nim 1 1 1 1 1", "nim 2 2", "discard-nim 1 2 3 4", "ring 0", "bash:3 1e100"] {
        let lines = run(&format!("solve {position}"), "").answer().lines().count();
        assert!((3..=4).contains(&lines), "{position}");
    }
}

#[test]
fn explanations_use_the_positions_own_numbers() {
    let long = format!("nim{} 1e70000", " 2 2".repeat(500));
    for (position, phrase) in [
        ("nim 7 7", "mirror strategy"),
        ("bash:3 5 5", "mirror strategy"),
        ("nim 3 6 9", "9 xor 12 = 5"),
        ("nim 1 1 5 --misere", "down to 1"),
        ("bash:4 23", "23 = 4 * 5 + 3"),
        ("discard-nim 3 5 6", "3 = 6 xor 5"),
        ("ring 0010111", "4 runs"),
        ("ring 01010111", "leaving ring 0101011."),
        ("ring 0", "reconstructed"),
        ("ring 01 + ring 01", "reconstructed"),
        (&long, "pile 1001"),
    ] {
        let text = run(&format!("solve --explain {position}"), "").answer();
        assert!(text.contains(phrase) && text.lines().count() < 40, "{text:.2000}");
    }
}

#[test]
fn every_game_has_a_page_with_a_solved_example() {
    for game in run("games --json", "").json()["games"].as_array().unwrap() {
        let page = run(&format!("games {}", game["name"].as_str().unwrap()), "").answer();
        let solved = run(&format!("solve {}", game["example"].as_str().unwrap()), "").answer();
        assert!(page.ends_with(&solved), "{page}");
    }
    assert!(run("games RING", "").answer().contains("reconstructed"));
    run("games rong", "").refused(2, &["did you mean `ring`"]);
}

#[test]
fn completions_offer_the_commands_games_and_problems() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}"), "").answer().contains("misere"), "{shell}");
    }
    let script = run("completions zsh", "").answer();
    assert!(script.contains("discard-nim") && script.contains("P14059"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for format in ["text", "csv", "json"] {
        let mut command = isolated(LASTMOVE);
        command.args(["table", "bash:3", "--to", "200000", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
