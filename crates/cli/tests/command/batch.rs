use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::run::{LASTMOVE, Rules, as_people_save, isolated, lines, run};

#[test]
fn every_layout_is_read_however_it_is_saved() {
    for (arguments, input) in [
        ("nim --batch", "1 2/1 2 3"),
        ("nim --batch --layout t-lines", "2/1 2/1 2 3"),
        ("nim --batch --layout", "2/2/1 2/3/1 2 3"),
        ("--layout nim", "2/2 1 2/3 1 2 3"),
        ("nim --batch --layout=T-Counted", "2/2/1 2/3/1 2 3"),
        ("nim --batch --layout counted", "2/1 2/3/1 2 3"),
        ("nim --batch --layout counted-0", "2/1 2/3/1 2 3/0"),
        ("bash:3 --batch --layout", "2/5/8"),
        ("bash:3 --batch --layout", "2/3/5 7 8/3/4 4 4"),
        ("bash:3 --batch --layout", "2/1/5/1/8"),
        ("ring --batch", "01011/0101"),
        ("ring --batch --layout", "2/01011/0101"),
        ("ring --batch --layout", "2/5/01011/4/0101"),
        ("nim 1 + bash:3 --batch", "4/5"),
    ] {
        for saved in as_people_save(&lines(input)) {
            let shown = String::from_utf8_lossy(&saved).into_owned();
            let ran = run(&format!("solve {arguments} --verdicts Yes,No"), saved);
            assert_eq!((&*ran.out, &*ran.err), ("Yes\nNo\n", ""), "{arguments} {shown:?}");
        }
    }
}

#[test]
fn a_byte_order_mark_is_no_letter_of_a_string() {
    let rules = Rules::new("def moves(s: str):\n    if s: yield s[1:]\n");
    for (layout, input) in [("lines", "ab/abc"), ("counted", "2 ab/3 abc")] {
        let marked = format!("\u{feff}{}", lines(input));
        let ran = rules.run_on(&format!("solve @ --layout {layout}"), &marked);
        assert_eq!(ran.answer(), lines("second/first"), "{layout}");
    }
}

#[test]
fn each_position_gets_one_line() {
    let input = "\u{feff}Nim 1 2\n\nbash:3 8 + nim []\n";
    assert_eq!(run("solve --batch", input).answer(), lines("first/second"));
    assert_eq!(
        run("solve --batch --grundy --plies", input).answer(),
        lines("first 3 3/second 0 4")
    );
    let objects = run("solve --batch --json --verdicts 1,-1", input).answer();
    let objects: Vec<serde_json::Value> =
        objects.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&objects[0]["winner"], &objects[1]["verdict"]], ["first", "-1"]);
    assert_eq!(run("solve nim 1 --verdicts Alice,Bob", "").answer(), "Alice\n");
    assert_eq!(run("solve nim --batch", "").answer(), "");
}

#[test]
fn a_bad_line_is_named_and_the_answers_before_it_stand() {
    let ran = run("solve nim --batch", lines("1//2 x/3"));
    assert_eq!((ran.status, &*ran.out), (2, "first\n"));
    assert!(ran.err.contains("line 3") && ran.err.contains("`x`"), "{ran:?}");
}

#[test]
fn a_contests_input_is_answered_whole_or_not_at_all() {
    let long_sum = "nim 1 + ".repeat(10_000) + "nim 1";
    for (arguments, input, status, phrases) in [
        ("nim --layout", "2/1/5/2/1", 2, &["line 5", "pile 2 of 2"][..]),
        ("nim --layout", "1e11/1/5", 3, &["number of cases"]),
        ("nim --layout t-lines", "3/1/2", 2, &["position 3 of 3"]),
        ("nim --layout t-lines", "1/1/2", 2, &["line 3", "`2`"]),
        ("nim --layout t-lines", "1 2/3", 2, &["line 1", "`2`"]),
        ("nim --layout counted-0", "1/5", 2, &["end of the input"]),
        ("ring --layout", "1/3/012", 2, &["line 3", "`2`"]),
        ("bash:3 --layout", "3/4/5", 2, &["read as --layout t-counted"]),
        ("--batch --memory-limit 1MB", &long_sum, 3, &["line 1", "memory limit"]),
        ("nim --layout rows", "1", 2, &["`rows`"]),
        ("nim 3 4 --batch", "1", 2, &["`3`", "standard input"]),
        ("--layout counted", "1/1", 2, &["needs one game"]),
    ] {
        run(&format!("solve {arguments}"), lines(input)).refused(status, phrases);
    }
}

#[test]
fn a_program_gets_each_answer_before_it_sends_the_next_position() {
    let mut command = isolated(LASTMOVE);
    command.args(["solve", "bash:3", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, winner) in [("4\n", "second"), ("5\r\n,,\r\n", "first")] {
        child.stdin.as_mut().unwrap().write_all(position.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), winner);
    }
    assert!(child.wait().unwrap().success());
}
