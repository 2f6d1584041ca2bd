//! Built-in games that are played by their rules files.

use lastmove_catalog::ENTRIES;

use crate::run::{Ran, lines, run};

fn by_proof(command: &str) -> Ran {
    run(&format!("{command} --method proof"), "")
}

#[test]
fn a_proof_agrees_with_the_default_or_is_refused() {
    let mut agreed = 0;
    for entry in ENTRIES {
        let game = entry.example.split(' ').next().unwrap();
        let questions = [
            (format!("solve {} --max-moves 0", entry.example), &["winner"][..]),
            (format!("count {game} --to 4"), &["losing", "positions"]),
        ];
        for (command, fields) in questions {
            let proved = by_proof(&format!("{command} --json --time-limit 0.5"));
            if proved.status != 0 {
                assert!([2, 3].contains(&proved.status) && proved.out.is_empty(), "{proved:?}");
                assert!(!proved.err.contains("--alphabet"), "{proved:?}");
                continue;
            }
            let (proved, usual) = (proved.json(), run(&format!("{command} --json"), "").json());
            fields.iter().for_each(|&it| assert_eq!(proved[it], usual[it], "{command}"));
            agreed += 1;
        }
    }
    assert!(agreed > 0);
}

#[test]
fn a_bad_position_is_refused_alike_under_any_method() {
    for position in ["silver-dollar 2 2", "chomp 2 5", "nim -1 2", "ring 012", "kayles -1", "nim"] {
        let command = format!("solve {position}");
        by_proof(&command).refused(2, &[&run(&command, "").err]);
    }
    for (layout, input) in [("lines", "2 2\n"), ("counted", "2\n2 2\n")] {
        run(&format!("solve silver-dollar --batch --layout {layout} --method proof"), input)
            .refused(2, &["line"]);
    }
}

#[test]
fn a_position_keeps_its_meaning() {
    for (position, winner) in [
        ("fibonacci-nim 20", "first"),
        ("fibonacci-nim 21", "second"),
        ("fibonacci-nim 20 1", "second"),
        ("fibonacci-nim 20 2", "first"),
        ("chomp 2x5", "first"),
    ] {
        assert_eq!(by_proof(&format!("solve {position} --json")).json()["winner"], winner);
    }
    let count = by_proof("count fibonacci-nim --to 20 --json").json();
    assert_eq!([&count["losing"], &count["positions"]], ["7", "21"]);
    for position in ["discard-nim second 1 2", "turning-corners 4,4 2,3"] {
        by_proof(&format!("solve {position}")).refused(2, &["leave out --method proof"]);
    }
    for ran in [by_proof("solve hackenbush lr"), by_proof("table cram"), run("law cram", "")] {
        ran.refused(2, &["no law can be proved for"]);
    }
}

#[test]
fn a_law_on_strings_has_the_letters_of_its_game() {
    for game in ["ring", "ruler", "turning-turtles", "mock-turtles"] {
        let law = run(&format!("law {game} --to 4"), "").answer();
        assert!(!law.contains(": ,"), "{law}");
    }
    let law = run("law mock-turtles --to 4", "").answer();
    assert!(law.contains("positions: empty, T"), "{law}");
}

#[test]
fn fibonacci_nim_is_counted_by_its_law() {
    // 0, and the 86 distinct Fibonacci numbers from 1 to 10^18.
    assert_eq!(run("count fibonacci-nim --to 10^18 --json", "").json()["losing"], "87");
}

#[test]
fn a_large_misere_pile_without_splits_is_answered() {
    // Both games repeat with a period that divides 21, and 10^18 leaves 1.
    for game in ["subtraction:1,3,4", "octal:0.33"] {
        let batch = |input| run(&format!("solve {game} --misere --batch"), lines(input)).answer();
        assert_eq!(batch("10^18/1000000000000000001"), batch("43/44"));
        let answer = run(&format!("solve {game} 10^18 --misere --json"), "").json();
        assert_eq!([&answer["winner"], &answer["basis"]], ["second", "proof"]);
    }
}

#[test]
fn no_setting_changes_a_built_in_game_behind_its_name() {
    for command in
        ["solve bash:3 10 --method proof", "count bash:3 --to 9 --method proof", "law bash:3"]
    {
        run(&format!("{command} --set M=4"), "").refused(2, &["--set is for a rules file"]);
    }
}
