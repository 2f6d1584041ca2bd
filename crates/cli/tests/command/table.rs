use serde_json::json;

use crate::run::{LASTMOVE, isolated, lines, run};

#[test]
fn csv_and_json_hold_every_position() {
    let csv = run("table nim --to 1 --grundy --format csv", "").answer();
    assert_eq!(
        csv,
        lines("pile1,pile2,winner,grundy/0,0,second,0/0,1,first,1/1,0,first,1/1,1,second,0")
    );
    let table = run("table bash:2 --from 1e20 --to 1e20+2 --json", "").json();
    assert_eq!(table["coordinates"], json!(["n"]));
    assert_eq!(
        table["positions"][2],
        json!({"position": ["100000000000000000002"], "winner": "second"})
    );
    let rings = run("table ring --from 2 --to 3 --first right --format csv", "").answer();
    assert_eq!(rings.lines().count(), 1 + 4 + 8);
    assert!(rings.contains("\n00,second\n") && rings.contains("\n111,first\n"), "{rings}");
}

#[test]
fn search_gives_the_same_table_as_the_theorem() {
    for range in [
        "bash:4 --grundy",
        "bash:2 --piles 2",
        "nim --piles 3 --misere",
        "discard-nim --to 5",
        "ring",
    ] {
        let table = |method| run(&format!("table {range} --json --method {method}"), "").json();
        let (by_theorem, by_search) = (table("auto"), table("search"));
        assert_eq!([&by_theorem["basis"], &by_search["basis"]], ["theorem", "search"]);
        assert_eq!(by_theorem["positions"], by_search["positions"], "{range}");
    }
}

#[test]
fn reasons_go_backwards_from_the_end() {
    for (range, reason) in [
        ("bash:3", "5 wins: take 1, leaving 4, which loses"),
        ("bash:3 --misere", "0 wins: there is no move"),
        ("bash:3 --grundy", "6 has value 2: the least not among its options' values (0, 1, 3)"),
        ("nim", "(1 1) loses: every move leaves a win ((0 1), (1 0))"),
        ("ring", "reconstructed"),
    ] {
        assert!(run(&format!("table {range} --explain"), "").answer().contains(reason), "{range}");
    }
}

#[test]
fn the_grid_is_coloured_only_where_colour_is_wanted() {
    assert!(!run("table nim", "").answer().contains('\u{1b}'));
    let mut command = isolated(LASTMOVE);
    command.args(["table", "nim"]).env("CLICOLOR_FORCE", "1");
    let grid = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert_eq!(grid.matches("\u{1b}[31m").count(), 11);
}

#[test]
fn a_range_that_is_wrong_or_absurd_is_refused() {
    for (range, status, phrase) in [
        ("nim --to -1", 2, "-1"),
        ("nim --from 5 --to 4", 2, "past"),
        ("nim --piles 0", 2, "at least 1"),
        ("nim --alphabet 01", 2, "strings"),
        ("ring --piles 2", 2, "numbers"),
        ("ring --alphabet 012", 2, "`2`"),
        ("ring --grundy", 2, "partisan"),
        ("bash:3 --to 1e18", 3, "at most"),
        ("nim --piles 40 --to 9", 3, "at most"),
        ("nim --piles 1e11 --to 0", 3, "at most"),
        ("bash:3 --from 1e100000 --to 1e100000+100000", 3, "digits in all"),
        ("ring --to 64", 3, "at most"),
    ] {
        run(&format!("table {range}"), "").refused(status, &[phrase]);
    }
}
