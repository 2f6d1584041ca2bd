//! `table --plot` and `solve --dot`.

use crate::run::{Rules, run, run_words};

fn plot(arguments: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let words = ["table", "--plot", path.to_str().unwrap()].into_iter().chain(arguments.split(' '));
    assert!(run_words(&Vec::from_iter(words), "").answer().starts_with("Wrote"));
    std::fs::read(path).unwrap()
}

#[test]
fn a_plot_has_its_axes_and_legend() {
    let plots = [
        ("examples/wythoff.py --to 20", &["\na\n", "\nb\n", "the mover loses"][..]),
        ("examples/kayles.py --to 90", &["\npins\n", "Grundy value", "the mover wins"]),
        ("examples/put_or_take.py --to 30", &["a draw"]),
        ("bash:3 --from 1e30 --to 1e30+9", &["Grundy value"]),
        ("kayles --to 60000", &["A darker dot", "the mover loses"]),
        ("nim --to 0 --grundy", &["pile1", "pile2"]),
    ];
    for (arguments, labels) in plots {
        let svg = String::from_utf8(plot(arguments, "a.svg")).unwrap();
        assert!(labels.iter().all(|label| svg.contains(label)), "{arguments}: {svg}");
        assert!(plot(arguments, "a.PNG").starts_with(b"\x89PNG"));
    }
}

#[test]
fn the_readmes_picture_is_what_its_command_draws() {
    let kept = include_str!("../../../../docs/wythoff.svg").replace('\r', "");
    assert!(plot("examples/wythoff.py --to 100", "a.svg") == kept.as_bytes());
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    run("table nim --plot a.jpg", "").refused(2, &["FILE.svg"]);
    run("table nim --plot absent/a.svg", "").refused(2, &["no folder absent"]);
    run("table nim --piles 3 --plot a.svg", "").refused(2, &["one number or two"]);
    run("solve nim 99 99 99 --dot", "").refused(3, &["at most 2000 positions"]);
}

#[test]
fn a_graph_marks_the_losing_positions() {
    let graph = run("solve bash:3 8 --dot", "").answer();
    let losing = graph.lines().filter(|line| line.contains("class=losing"));
    assert_eq!(Vec::from_iter(losing.map(|line| line.split('"').nth(1).unwrap())), ["8", "4", "0"]);
    assert_eq!(graph.matches("->").count(), 1 + 2 + 6 * 3);
}

#[cfg(unix)]
#[test]
fn a_users_text_stays_text() {
    let rules = Rules::new("def moves(s: str):\n    if s: yield s[1:]\n");
    assert!(rules.run(r#"solve @ a"];\N --dot"#).answer().contains(r#"label="a\"];\\N""#));
    let csv = rules.run("table @ --alphabet =\" --from 1 --to 1 --format csv").answer();
    assert!(!csv.contains("\n=") && csv.contains("\"\"\"\""), "{csv}");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("<a&b>.py");
    std::fs::write(&path, "def moves(n):\n    return range(n)\n").unwrap();
    assert!(
        String::from_utf8(plot(path.to_str().unwrap(), "a.svg"))
            .unwrap()
            .contains("&lt;a&amp;b&gt;")
    );
}
