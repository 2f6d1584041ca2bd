//! Built-in games that are played by their rules files.

use serde_json::Value;

use crate::run::{Ran, Rules, lines, run};

fn by_proof(command: &str) -> Ran {
    run(&format!("{command} --method proof"), "")
}

#[test]
fn every_command_answers_alike_for_a_built_in_game_and_its_rules_file() {
    // The game, its flags, a huge position, the range's own flags, and where the mover loses.
    let cases = [
        ("bash:3", "", "10^100+1", "", "n%4==0"),
        ("bash:3", " --misere", "10^100+1", "", "n%4==1"),
        ("subtraction:1,3,4", "", "10^50+3", "", "n%7in(0,2)"),
        ("subtraction:1,3,4", " --misere", "10^50+3", "", "n%7in(1,3)"),
        ("octal:0.33", " --misere", "10^30", "", "n%3==1"),
        ("kayles", "", "10^30", "", "n==0"),
        ("wythoff", "", "10^40 10^40+7", "", "min(a,b)==floor_phi(abs(a-b))"),
        ("wythoff", " --misere", "10^40 10^40+7", "", "a+b==1"),
        ("nim", "", "10^40 10^41", " --piles 2", "xor(piles)==0"),
        ("nim", " --misere", "10^40 10^40", " --piles 2", "xor(piles)==(max(piles)<2)"),
        ("staircase", "", "10^40 5", " --piles 2", "piles[0]==0"),
    ];
    for (game, flags, position, range, losing) in cases {
        let rules = Rules::new(run(&format!("games {game} --rules"), "").answer());
        let questions = [
            (format!("solve @ {position}"), &["winner"][..]),
            (format!("table @ --from 10^18 --to 10^18+5{range}"), &["positions"]),
            (format!("count @ --to 10^30{range}"), &["losing", "positions"]),
            (format!("check @ --losing {losing}{range}"), &["status", "counterexample"]),
            (format!("law @{range}"), &["status", "losing"]),
        ];
        let value = (flags.is_empty() && !position.contains(' '))
            .then(|| (format!("value @ {position}"), &["value"][..]));
        for (question, fields) in questions.into_iter().chain(value) {
            let question = format!("{question}{flags} --json --time-limit 600");
            let [built_in, file] = [run(&question.replace('@', game), ""), rules.run(&question)]
                .map(|ran| {
                    serde_json::from_str::<Value>(&ran.out)
                        .unwrap_or_else(|_| panic!("{game}: {question}: {ran:?}"))
                });
            assert!(!file[fields[0]].is_null(), "{game}: {question}: {file}");
            fields.iter().for_each(|&it| assert_eq!(built_in[it], file[it], "{game}: {question}"));
        }
    }
}

#[test]
fn explain_names_the_strategies_of_every_command() {
    for (command, trace) in [
        ("solve nim 3 4", "theorem answered"),
        ("table subtraction:1,3,4 --misere --from 10^18 --to 10^18+2", "law search answered"),
        ("count wythoff --to 10^30", "law search answered"),
        ("check bash:3 --losing n%4==0", "law search answered"),
        ("law kayles", "period answered"),
    ] {
        let text = run(&format!("{command} --explain"), "").answer().replace('\n', " ");
        assert!(
            text.split_once("Strategies: ").is_some_and(|(_, rest)| rest.contains(trace)),
            "{command}: {text}"
        );
    }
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
