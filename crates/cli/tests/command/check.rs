//! `count`, and `check` of a formula.

use serde_json::json;

use crate::run::{Rules, run};

#[test]
fn count_adds_up_the_losing_positions_of_a_range() {
    let count = |arguments: &str| run(&format!("count {arguments} --json"), "").json();
    assert_eq!(count("bash:3 --to 100")["losing"], "26");
    assert_eq!(count("bash:3 --from 1 --to 12 --sum=-n*10**20")["sum"], "-2400000000000000000000");
    assert_eq!(count("nim --piles 3 --to 7")["losing"], "64");
    assert_eq!(count("bash:1 --piles 2 --to 3 --where piles[0]<piles[1]")["losing"], "2");
    assert_eq!(count("ring --from 4 --to 4")["losing"], "3");
    // (0, 0), (1, 2), (3, 5), (4, 7) and (6, 10).
    let pairs = count("examples/wythoff.py --to 10 --where a<=b --sum a+b");
    assert_eq!(
        (&pairs["losing"], &pairs["sum"], &pairs["basis"]),
        (&json!("5"), &json!("38"), &json!("search"))
    );
    let signed = Rules::new("def moves(n):\n    if n: yield 1 - n if n > 0 else -1 - n\n");
    assert_eq!(signed.run("count @ --from -4 --to 4 --json").json()["losing"], "5");
    run("count nim", "").refused(2, &["--to"]);
    run("count nim --to 3 --sum piles", "").refused(2, &["--sum", "integer"]);
}

#[test]
fn a_right_formula_holds_as_far_as_it_was_checked() {
    let formulas = [
        "examples/wythoff.py --losing min(a,b)==floor_phi(abs(a-b)) --to 40",
        "examples/take_away.py --set TAKES=[1,2] --grundy n%(max(TAKES)+1) --to 40",
        "nim --grundy xor(piles) --piles 2 --to 40",
    ];
    for formula in formulas {
        let check = run(&format!("check {formula} --json --method search"), "").json();
        assert_eq!((&check["status"], &check["checked_to"]), (&json!("holds"), &json!("40")));
    }
    let cut_short =
        run("check bash:3 --losing n%4==0 --to 1e18 --time-limit 0.2 --json --method search", "")
            .json();
    assert_eq!(cut_short["status"], "holds");
    assert!(cut_short["checked_to"].as_str().unwrap().len() < 12);
}

#[test]
fn a_counterexample_has_the_least_sum() {
    let smallest = |arguments: &str| {
        run(&format!("check {arguments} --json"), "").refutation()["counterexample"].clone()
    };
    assert_eq!(
        smallest("nim --misere --piles 2 --to 9 --where min(piles)>1 --losing xor(piles)!=0"),
        json!(["2", "2"])
    );
    // The first box to hold a failure is that of (4, 4), but (0, 7) is lighter.
    let twice_wrong = "nim --piles 2 --losing (xor(piles)==0)^(piles==(4,4))^(piles==(0,7))";
    assert_eq!(smallest(twice_wrong), json!(["0", "7"]));
    assert_eq!(smallest("examples/kayles.py --grundy pins%4"), json!(["4"]));
    assert_eq!(smallest("examples/chomp.py --start --from 1 --losing False"), json!(["1", "1"]));
}

#[test]
fn a_faulty_formula_is_bad_input() {
    run("check bash:3 --losing m%4==0", "").refused(2, &["`m`", "can use n"]);
    run("check bash:3 --losing 4%n==0", "").refused(2, &["ZeroDivisionError", "n = 0"]);
    run("check bash:3 --losing n%4=0", "").refused(2, &["=="]);
    run("check bash:3 --losing n --where n<0", "").refused(2, &["no position"]);
    run("check bash:3 --grundy n --misere", "").refused(2, &["misère"]);
    run("check bash:3", "").refused(2, &["--losing"]);
}
