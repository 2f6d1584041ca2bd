//! Input that could be taken for something else is refused, or read as it was meant.

use crate::run::{Rules, lines, run};

const ONE_PILE: &str = "def moves(n):\n    if n: yield n - 1\n";

#[test]
fn grouped_digits_are_not_a_sum_of_piles() {
    let rules = Rules::new(ONE_PILE);
    for game in ["bash:3", "kayles", "subtraction:1,3", "lasker", "fibonacci-nim", "@"] {
        rules.run(&format!("solve {game} 12,345")).refused(2, &["`12_345` or `12 345`"]);
        for (layout, input) in [("lines", "1,234"), ("t-lines", "1/1,234"), ("contest", "1/1,234")]
        {
            let ran =
                rules.run_on(&format!("solve {game} --batch --layout {layout}"), &lines(input));
            ran.refused(2, &["`1_234`"]);
        }
    }
    run("solve bash:3 1,234,567 + nim 1", "").refused(2, &["`1_234_567`"]);
    for position in ["bash:3 [12,345]", "bash:3 12, 345", "nim 12,345"] {
        assert!(run(&format!("solve {position}"), "").answer().contains(" 12 345."));
    }
}

#[test]
fn an_empty_cell_is_refused() {
    for position in
        ["staircase 3,,3", "staircase ,3", "nim 3, ,3", "chomp 2x3,,1", "turning-turtles H,,T"]
    {
        run(&format!("solve {position}"), "").refused(2, &["empty cell"]);
    }
    run("solve subtraction:1,,3 5", "").refused(2, &["empty cell"]);
    for row in ["3;;3", "3\t\t3", "3,\"\",3"] {
        run("solve staircase --batch", row).refused(2, &["line 1", "empty cell"]);
    }
    run("solve staircase --batch --layout", lines("1/2/3,,3"))
        .refused(2, &["line 3", "empty cell"]);
    let rules = Rules::new("def moves(row: tuple):\n    if row: yield row[1:]\n");
    rules.run("solve @ [3,,3]").refused(2, &["empty cell"]);
    assert_eq!(rules.run("solve @ [3,3,] --verdicts y,n").answer(), "n\n");
    assert_eq!(run("solve nim --batch", "3,3,,\n").answer(), "second\n");
}

#[test]
fn the_notations_of_cgsuite_are_refused() {
    for tree in ["l(r;r)", "l (r;r)", "(l;r)l", "e(l(r);r)"] {
        run(&format!("value hackenbush {tree}"), "").refused(2, &["write a tree as a graph"]);
    }
    for position in ["col .-.-.", "snort L-.-R", "col L-R", "snort L-L-L", "col .-.(-.;-.)"] {
        run(&format!("solve {position}"), "").refused(2, &["a name of its own"]);
    }
    assert_eq!(run("value hackenbush [lr, r] --json", "").json()["value"], "-1/2");
}

#[test]
fn an_empty_range_is_reported() {
    for arguments in [
        "count bash:3 --to 10 --where n>10",
        "count bash:3 --to 10^18 --where n<0",
        "count silver-dollar --to 0",
        "table bash:3 --where n<0",
        "check bash:3 --losing n==1 --where n<0",
        "check bash:3 --losing n==1 --where n<0 --to 10^18",
        "law bash:3 --where n<0",
    ] {
        let ran = run(arguments, "");
        assert!(ran.err.contains("no position"), "{arguments}: {ran:?}");
    }
}

#[test]
fn ends_takes_negative_numbers_in_every_layout() {
    for (layout, input) in [
        ("lines", "4 -7 1"),
        ("t-lines", "1/4 -7 1"),
        ("t-counted", "1/3/4 -7 1"),
        ("contest", "1/3/4 -7e0 1"),
        ("counted", "3/4 −7 1"),
        ("counted-0", "3 4 -7 1/0"),
    ] {
        let ran = run(&format!("solve ends --batch --json --layout {layout}"), lines(input));
        assert_eq!(ran.json()["score"], "-4", "{layout}");
    }
    run("solve nim --batch --layout", lines("1/2/4 -7")).refused(2, &["from 0 up"]);
}
