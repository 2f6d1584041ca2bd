//! Refusals that say what to do instead, and input that must not be refused or misread.

use lastmove_catalog::ENTRIES;

use crate::run::{Rules, lines, run};

#[test]
fn positions_that_cannot_be_listed_point_to_solve() {
    for command in [
        "table domineering",
        "count clobber --to 3",
        "check amazons --losing 1",
        "table snort",
        "table snort path:3",
        "count col path:3 --to 3",
    ] {
        run(command, "").refused(2, &["cannot be listed", "`solve` and `value`"]);
    }
    for command in ["count graph a-b --to 3", "check graph a-b --losing 1", "law graph a-b"] {
        run(command, "").refused(2, &["takes no graph", "`table`"]);
    }
    run("law nim 3 4", "").refused(2, &["only a game"]);
    for entry in ENTRIES.iter().filter(|it| it.needs_graph()) {
        let table = run(&format!("table {} path:3", entry.name()), "");
        assert_eq!(table.status == 0, entry.lists_starts, "{table:?}");
    }
}

#[test]
fn a_negative_number_is_no_flag_however_it_is_written() {
    let plain = run("solve ends 1 -1000 2 --json", "").answer();
    for rest in ["1 -10^3 2 --json", "1 --json -1_000 2", "1 -1000,2 --json"] {
        assert_eq!(run(&format!("solve ends {rest}"), "").answer(), plain);
    }
    assert_eq!(run("solve nim 1 --verdicts -1,1", "").answer(), "-1\n");
    run("play nim -10^3", "").refused(2, &["a pile"]);
}

#[test]
fn a_shortened_board_is_no_board() {
    let answer = run("solve cram 20x21", "").answer();
    assert!(answer.contains(" more>"), "{answer}");
}

#[test]
fn cram_has_a_table_by_default() {
    assert_eq!(run("table cram", "").answer(), run("table cram --to 5", "").answer());
}

#[test]
fn only_a_filter_that_was_given_is_named() {
    for game in ["chomp", "silver-dollar"] {
        let count = |flags| run(&format!("count {game} --to 3{flags}"), "").answer();
        assert!(!count("").contains("--where") && count(" --where 1").contains("--where"));
    }
    run("table silver-dollar --to 0", "").refused(2, &["no position of this game"]);
}

#[test]
fn a_lone_option_has_one_pair_of_brackets() {
    let table = run("table fibonacci-nim --to 2 --explain", "").answer();
    assert!(table.contains("leaves a win (1 2)\n"), "{table}");
}

#[test]
fn a_final_ctrl_z_is_no_letter() {
    let rules = Rules::new("def moves(s: str):\n    if s:\n        yield s[1:]\n");
    for end in ["\u{1a}", "\r\n\u{1a}", "\u{1a}\n"] {
        for (layout, input) in
            [("lines", "a\nab"), ("t-lines", "2\na\nab"), ("counted", "1 a 2 ab")]
        {
            let ran = rules
                .run_on(&format!("solve @ --batch --layout {layout}"), &format!("{input}{end}"));
            assert_eq!(ran.answer(), lines("first/second"));
        }
    }
}

#[test]
fn the_vertices_of_a_header_count_against_the_memory_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "40000000 1\n1 2\n").unwrap();
    let path = file.path().to_str().unwrap();
    crate::run::run_words(&["table", "graph", path, "--memory-limit", "1MB"], "")
        .refused(3, &["memory"]);
}

#[test]
fn a_default_that_is_a_number_keeps_no_state() {
    let is_proved = |default: &str| {
        let text = format!(
            "ROW = (1, 2)\ndef most(k={default}):\n    return 2\n\
             def moves(n):\n    yield from range(max(n - most(), 0), n)\n"
        );
        Rules::new(text).run("solve @ 9 --method proof").status == 0
    };
    assert!(is_proved("len(ROW)") && !is_proved("list(ROW)"));
}
