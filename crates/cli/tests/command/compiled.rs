//! Compiled rules, as the command shows them.

use crate::run::{Rules, run};

#[test]
fn a_long_search_moves_to_a_dense_table_and_says_so() {
    let solved = run("solve examples/wythoff.py 987 1597 --explain --json", "").json();
    assert_eq!(solved["winner"], "second");
    assert!(solved["explanation"].as_str().unwrap().contains("3 rays"));
    let won = run("solve examples/wythoff.py 987 1700 --max-moves 1 --json", "").json();
    let to = Vec::from_iter(
        won["moves"][0]["to"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()),
    );
    assert_eq!(run(&format!("solve {} --json", to.join(" ")), "").json()["winner"], "second");
    let plain = run("count examples/wythoff.py --to 70 --compile never --explain", "").answer();
    assert!(plain.contains("interpreted"), "{plain}");
}

#[test]
fn project_euler_260_has_its_published_sum() {
    let arguments = "--to 100 --where a<=b<=c --sum a+b+c --json";
    let count =
        run(&format!("count crates/cli/benches/games/three_piles.py {arguments}"), "").json();
    assert_eq!((&count["sum"], &count["positions"]), (&"173895".into(), &"176851".into()));
}

#[test]
fn a_value_past_64_bits_does_not_wrap() {
    // Wrapped, the product would be 0, and there would be no move.
    let rules = Rules::new("def moves(n):\n    if n * 2**32 * 2**32 > 0:\n        yield n - 1\n");
    assert_eq!(rules.run("count @ --to 9999 --json").json()["losing"], "5000");
    assert_eq!(
        rules.run("count @ --to 9999 --sum n**5>>64 --json").json()["sum"],
        rules.run("count @ --to 9999 --sum n**5>>64 --json --compile never").json()["sum"]
    );
}

#[test]
fn a_failure_in_compiled_rules_names_the_line_and_the_position() {
    let failures = [
        ("if n: yield n - 1 + 0 // (n - 50000)", 2, "ZeroDivisionError"),
        (
            "return [n - 1 + 0 // (n * k - 100000 * k + 50000 * (k > 1) * k) for k in (1, 2) if n]",
            2,
            "ZeroDivisionError",
        ),
        ("while n == 50000: pass\n    if n: yield n - 1", 3, "may never end"),
    ];
    for (body, status, phrase) in failures {
        let rules = Rules::new(format!("def moves(n):\n    {body}\n"));
        rules
            .run("solve @ 60000 --compile always --method search --time-limit 2")
            .refused(status, &["line 2", "at n = 50000", phrase]);
    }
}

#[test]
fn a_box_that_does_not_fit_leaves_the_work_to_a_hash_table() {
    let halving = Rules::new("def moves(n):\n    return [n // 2, n // 3] if n else []\n");
    let winners = ["always", "never"].map(|when| {
        halving.run(&format!("solve @ 1e17 --compile {when} --json")).json()["winner"].clone()
    });
    assert_eq!(winners[0], winners[1]);
    run(
        "count examples/wythoff.py --to 99999 --memory-limit 1MB --time-limit 0.3 --method search",
        "",
    )
    .refused(3, &["limit"]);
}

#[test]
fn a_win_in_one_is_found_among_many_moves() {
    let rules =
        Rules::new("def moves(a, b):\n yield from ((rest, b) for rest in range(a - b, 0, -b))\n");
    let answer =
        rules.run("solve @ 300000 1 --method search --max-moves 1 --json --time-limit 600").json();
    assert_eq!(answer["moves"][0]["say"], "go to 1 1");
}

#[test]
fn the_time_limit_is_named_whichever_search_meets_it() {
    let rules = Rules::new("def moves(a, b):\n yield a + 1, b\n yield a, b + 1\n");
    for seconds in ["0.02", "0.05", "0.1", "0.2", "0.4"] {
        let command = format!("solve @ 0 0 --method search --compile never --time-limit {seconds}");
        rules.run(&command).refused(3, &[&format!("the time limit of {seconds} s")]);
    }
}

#[test]
fn a_limit_says_how_far_the_work_came() {
    let rules = Rules::new("def moves(n):\n return [n - 1, n // 3] if n else []\n");
    let flags = "--method search --compile never --memory-limit 1MB";
    rules.run(&format!("solve @ 10^7 {flags}")).refused(3, &["The search had met"]);
    rules
        .run(&format!("count @ --to 10^7 {flags}"))
        .refused(3, &["of 10000001 positions", "the whole takes about"]);
}
