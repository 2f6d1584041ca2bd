//! Take-and-break games, held to a plain mex over their codes.

use serde_json::{Value, json};

use crate::run::{lines, run, run_words};

/// The values of the piles up to `last`.
pub fn plain_values(code: &str, last: usize) -> Vec<usize> {
    let mut values: Vec<usize> = Vec::new();
    for pile in 0..=last {
        let mut seen = vec![false; 2 * values.iter().max().unwrap_or(&0) + 2];
        for (taken, digit) in code.replace('.', "").bytes().enumerate().take(pile + 1) {
            let rest = pile - taken;
            seen[0] |= digit & 1 != 0 && rest == 0;
            if digit & 2 != 0 && rest > 0 {
                seen[values[rest]] = true;
            }
            for part in (1..rest).filter(|_| digit & 4 != 0) {
                seen[values[part] ^ values[rest - part]] = true;
            }
        }
        values.push(seen.iter().position(|it| !it).unwrap());
    }
    values
}

pub fn bfile(values: &[usize]) -> String {
    values.iter().enumerate().map(|(pile, value)| format!("{pile} {value}\n")).collect()
}

fn solve_reached(made: &Value) -> Value {
    let to = made["to"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    run_words(&Vec::from_iter(["solve", "--json"].into_iter().chain(to)), "").json()
}

const PERIODIC: [&str; 7] = ["0.77", "0.07", "0.131", "4.3", "0.15", "0.3033", "0.44"];

#[test]
fn each_named_game_is_its_code_by_every_method() {
    let named = [
        ("kayles", "0.77"),
        ("dawsons-chess", "0.137"),
        ("dawsons-kayles", "0.07"),
        ("officers", "0.6"),
        ("treblecross", "0.007"),
        ("octal:.77", "0.77"),
        ("subtraction:4,1,3", "0.3033"),
        ("subtraction:2-4", "0.0333"),
    ];
    for (name, code) in named {
        for method in ["auto", "search"] {
            let table = format!("table {name} --to 600 --grundy --format bfile --method {method}");
            assert_eq!(run(&table, "").answer(), bfile(&plain_values(code, 600)), "{table}");
        }
    }
}

#[test]
fn a_law_has_the_least_period_and_formulas_that_check_accepts() {
    for code in PERIODIC {
        let (law, values) =
            (run(&format!("law octal:{code} --json"), "").json(), plain_values(code, 900));
        let repeats = |period: &usize| values[500..900 - period] == values[500 + period..900];
        let period = (1..).find(repeats).unwrap();
        let preperiod =
            (0..500).rfind(|&at| values[at] != values[at + period]).map_or(0, |it| it + 1);
        assert_eq!(
            [&law["status"], &law["preperiod"], &law["period"]],
            [&json!("proved"), &json!(preperiod.to_string()), &json!(period.to_string())],
            "{code}"
        );
        for kind in ["losing", "grundy"] {
            let Some(formula) = law[kind].as_str() else { continue };
            let (game, flag) = (format!("octal:{code}"), format!("--{kind}"));
            run_words(&["check", &game, &flag, formula, "--method", "search"], "").answer();
        }
    }
}

#[test]
fn without_a_proof_a_law_says_how_far_it_went() {
    let (law, values) = (run("law officers --to 900 --json", "").json(), plain_values("0.6", 900));
    let largest = values.iter().max().unwrap();
    let pile = values.iter().position(|it| it == largest).unwrap();
    assert_eq!([&law["status"], &law["checked_to"]], ["none", "900"]);
    assert_eq!(law["largest"], json!({"pile": pile.to_string(), "value": largest.to_string()}));
    let rare: usize = law["last_rare"]["pile"].as_str().unwrap().parse().unwrap();
    assert_eq!(law["last_rare"]["value"], values[rare].to_string());
    // Kayles repeats from 71 on, which a table that ends at 150 suggests and does not prove.
    let early = run("law kayles --to 150 --json", "").json();
    assert!(early["status"] == "none" && early.get("period").is_none(), "{early}");
    let cut = run("law grundys-game --time-limit 0.2", "").answer();
    assert!(cut.contains("No period was proved") && cut.contains("time limit"), "{cut}");
}

#[test]
fn a_period_gives_every_winning_move_that_search_does() {
    for code in PERIODIC {
        let piles: String = (500..530).map(|pile| format!("{pile} {}\n", pile % 7)).collect();
        let answers = ["auto", "search"].map(|method| {
            let solve =
                format!("solve octal:{code} --batch --json --max-moves all --method {method}");
            run(&solve, &piles).answer()
        });
        assert_eq!(answers[0].replace("\"proof\"", "\"search\""), answers[1], "{code}");
        assert!(!answers[0].contains("\"search\""), "{code}");
    }
}

#[test]
fn a_huge_pile_has_its_move() {
    let positions =
        ["kayles 10^100", "octal:4.3 10^100 7", "dawsons-chess 10^100 + nim 2 + kayles 10^19"];
    for position in positions {
        let answer = run(&format!("solve {position} --json --explain"), "").json();
        assert_eq!([&answer["winner"], &answer["basis"]], ["first", "proof"], "{position}");
        for made in answer["moves"].as_array().unwrap() {
            assert_eq!(solve_reached(made)["winner"], "second", "{made}");
        }
    }
    // 10^100 leaves 4 modulo 12, as 100 does.
    let value = plain_values("0.77", 100)[100].to_string();
    assert_eq!(run("solve kayles 10^100 --json", "").json()["grundy"], value);
    let played = run("play kayles 10^30", lines("take 1 split 5/hint")).answer();
    assert!(played.contains("I take") && !played.contains("not a legal"), "{played}");
}

#[test]
fn the_basis_says_whether_a_period_was_used() {
    let basis = |command: &str| run(&format!("{command} --json"), "").json()["basis"].clone();
    for command in ["solve kayles", "count kayles --to", "table kayles --to"] {
        assert_eq!(basis(&format!("{command} 100")), "search");
        assert_eq!(basis(&format!("{command} 300")), "proof");
        assert_eq!(basis(&format!("{command} 300 --method search")), "search");
        assert_eq!(basis(&format!("{command} 5 --method proof")), "proof");
    }
}

#[test]
fn counts_agree_with_the_values() {
    for code in PERIODIC.into_iter().chain(["0.6"]) {
        let values = plain_values(code, 700);
        for (from, to) in [(0, 700), (3, 40), (401, 655)] {
            let count = |flags: &str| {
                run(&format!("count octal:{code} --from {from} --to {to} --json {flags}"), "")
                    .json()
            };
            let lost = || (from..=to).filter(|&pile| values[pile] == 0);
            let (linear, square) = (count("--sum 3*n+2"), count("--sum n*n --where n%2==1"));
            assert_eq!(linear["losing"], lost().count().to_string(), "{code}");
            assert_eq!(linear["sum"], lost().map(|it| 3 * it + 2).sum::<usize>().to_string());
            assert_eq!(square["sum"], lost().map(|it| it % 2 * it * it).sum::<usize>().to_string());
            let range = &values[from..=to];
            let pairs = range.iter().map(|a| range.iter().filter(|&b| a == b).count());
            assert_eq!(count("--piles 2")["losing"], pairs.sum::<usize>().to_string(), "{code}");
        }
    }
    // The automata reach the same count by another proof.
    let huge = |flags: &str| {
        run(&format!("count dawsons-kayles --to 10^100 --sum n --json{flags}"), "").json()
    };
    assert_eq!(huge(""), huge(" --where n>=0"));
}

#[test]
fn what_is_out_of_reach_ends_with_3() {
    run("solve officers 10^15 --time-limit 0.2", "")
        .refused(3, &["time limit", "no period proved"]);
    run("count treblecross --to 10^100 --time-limit 0.2", "").refused(3, &["time limit"]);
    run("solve grundys-game 10^100", "").refused(3, &["no theorem can prove a period"]);
    run("solve kayles 10^100 --method search", "").refused(3, &["uses no period"]);
    run("solve subtraction:10^9 10^10 --memory-limit 100KB", "").refused(3, &["memory limit"]);
    let cut = run("table officers --to 10^12 --format bfile --time-limit 0.3", "");
    assert!(cut.status == 3 && cut.err.contains("time limit"), "{}", cut.err);
    if let Some((last, _)) = cut.out.lines().last().and_then(|it| it.split_once(' ')) {
        assert!(cut.err.contains(&format!("incomplete: it ends at {last}\n")), "{}", cut.err);
    }
}

#[test]
fn a_malformed_game_is_refused_by_its_fault() {
    for (game, fault) in [
        ("octal:0.79", "`9`"),
        ("octal:0.7z", "`z`"),
        ("octal:2.7", "`2`"),
        ("octal:.", "needs digits"),
        ("subtraction:1,0", "at least 1"),
        ("subtraction:,", "at least one amount"),
        ("subtraction:5-3", "backwards"),
        ("subtraction:-3", "`-3`"),
        ("kayles:2", "no parameter"),
    ] {
        run(&format!("solve {game} 5"), "").refused(2, &[fault]);
    }
}

#[test]
fn any_game_on_one_number_has_a_bfile() {
    let written = |game: &str| run(&format!("table {game} --format bfile"), "");
    assert_eq!(written("bash:2 --from 4 --to 6").answer(), lines("4 1/5 2/6 0"));
    let dense = written("examples/take_away.py --set TAKES=[1,3,4] --to 9000").answer();
    assert_eq!(dense, bfile(&plain_values("0.3033", 9000)));
    written("nim").refused(2, &["one number"]);
    written("kayles --where n>3").refused(2, &["no gaps"]);
    written("kayles --misere").refused(2, &["no Grundy value"]);
}
