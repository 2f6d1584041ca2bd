//! Inputs that once got a false proof, a false refutation or a silent misreading of Python.

use serde_json::json;

use crate::run::{Rules, run_words};

fn check(game: &str, formula: &str, flags: &[&str]) -> crate::run::Ran {
    run_words(&[&["check", game, "--losing", formula, "--json"], flags].concat(), "")
}

#[test]
fn a_list_that_feeds_itself_is_proved_as_cpython_runs_it() {
    for growth in
        ["takes.extend(k + 1 for k in takes if k < 3)", "takes += (k + 1 for k in takes if k < 3)"]
    {
        let rules = Rules::new(format!(
            "def moves(n):\n takes = [1]\n {growth}\n return [n - k for k in takes if k <= n]\n"
        ));
        assert_eq!(rules.run("law @ --json").json()["losing"], "n % 4 == 0");
        assert_eq!(rules.run("count @ --to 999 --compile always --json").json()["losing"], "250");
    }
}

#[test]
fn a_cache_that_the_top_level_outdates_is_not_passed_by() {
    let game = "from functools import cache\nK = 1\n@cache\n\
        def moves(n):\n return [n - k for k in range(1, K + 1) if k <= n]\n";
    // 899 is near no constant of the file, so no sample meets it.
    for top in ["moves(29 * 31).clear()", "moves(29 * 31)\nK = 2"] {
        let rules = Rules::new(format!("{game}{top}\n"));
        let answer = rules.run("solve @ 899 --compile always --json").json();
        assert_eq!(answer["winner"], "second", "{top}");
        assert!(rules.run("law @ --to 2000").out.contains("outdated"), "{top}");
    }
    let shadowed = game.replace("K + 1", "max(1, 2) + 1") + "moves(2 * 451)\nmax = min\n";
    assert!(Rules::new(shadowed).run("law @ --to 2000").out.contains("outdated"));
    for top in ["assert moves(3) == [2]", "moves(3)\nK = 2\nmoves.cache_clear()"] {
        let law = Rules::new(format!("{game}{top}\n")).run("law @ --json").json();
        assert_eq!(law["status"], "proved", "{top}");
    }
}

#[test]
fn a_translation_that_hides_an_error_is_not_used() {
    // A routine skips the sorting, in which CPython cannot compare a list with a tuple.
    let rules =
        Rules::new("def moves(a, b):\n return sorted([(a - 1, b), [a - 1, b]] if a else [])\n");
    for method in ["--compile always", "--method proof"] {
        let ran = rules.run(&format!("solve @ 10^12 0 {method}"));
        assert!(
            ran.status > 1 && (ran.err.contains("TypeError") || ran.err.contains("disagreed")),
            "{ran:?}"
        );
    }
}

#[test]
fn a_right_formula_in_floats_is_not_refuted() {
    for (formula, to) in
        [("(n-4)/4 == (n-4)//4", "100"), ("n/4 == n//4", "2e15"), ("int(n/4) * 4 == n", "100")]
    {
        let checked = check("bash:3", formula, &["--to", to, "--time-limit", "3"]).json();
        assert_eq!(checked["status"], "holds", "{formula}");
        assert!(!checked["stopped"].to_string().contains("No law"), "{checked}");
    }
    let text = run_words(
        &["check", "bash:3", "--losing", "(n-4)/4 == (n-4)//4 or n % 4 == 0 < 0", "--to", "50"],
        "",
    );
    assert!(!text.answer().contains("fails"));
    // Past 2^53 the float does go wrong.
    let found = check("bash:3", "n/4 == n//4", &[]).refutation();
    let pile: u128 = found["counterexample"][0].as_str().unwrap().parse().unwrap();
    assert!(pile > 1 << 53);
    assert_ne!(found["claimed"], found["answer"]["winner"]);
}

#[test]
fn check_proves_what_law_does() {
    let imitation = Rules::new(
        "def start(a, b):\n return a, b, 0\ndef moves(a, b, banned):\n small, large = min(a, b), max(a, b)\n \
         for take in range(1, small + 1):\n  yield small - take, large, take\n \
         for take in range(1, large + 1):\n  if small < large and take != banned:\n   yield small, large - take, 0\n",
    );
    let games: [(&str, &[&str]); 4] = [
        (imitation.path(), &["--start"]),
        ("octal:0.137", &[]),
        ("octal:0.156", &[]),
        ("subtraction:2,4,7", &[]),
    ];
    for (game, flags) in games {
        let law = run_words(&[&["law", game, "--json"], flags].concat(), "").json();
        assert_eq!(law["formula_status"], "proved", "{game}");
        let formula = law["losing"].as_str().unwrap();
        assert_eq!(check(game, formula, flags).json()["status"], "proved", "{game}: {formula}");
    }
    let found = check("kayles", "n == 0 or n == 10**20", &[]).refutation();
    assert_eq!(found["counterexample"], json!(["100000000000000000000"]));
}

#[test]
fn a_caret_that_was_meant_as_a_power_is_refused() {
    for (formula, spelling) in [
        ("n <= 10^9", "10**9"),
        ("n < 2^31 - 1", "2**31"),
        ("n < 2*10^5+7", "10**5"),
        ("n < 10 ^ 18", "10**18"),
        ("n % 10^9 == 0", "10**9"),
        ("n < 3^20", "3**20"),
        ("any(n == 2^k for k in range(9))", "2**k"),
    ] {
        run_words(&["count", "bash:3", "--to", "9", "--where", formula], "")
            .refused(2, &["xor", spelling]);
    }
    Rules::new("N = 10^6\ndef moves(n):\n return [n + 1] * (n < N)\n")
        .run("solve @ 0")
        .refused(2, &["line 1", "10**6"]);
    for (formula, positions) in [
        ("n ^ 1 < 4", "4"),
        ("n^2 == 0", "1"),
        ("n % 4 ^ 2 == 0", "2"),
        ("n == 1^2^7", "1"),
        ("n < 0xa ^ 9", "3"),
        ("n&3^2 == 0", "2"),
    ] {
        let count = run_words(&["count", "bash:3", "--to", "9", "--where", formula, "--json"], "");
        assert_eq!(count.json()["positions"], positions, "{formula}");
    }
}

#[test]
fn a_formula_that_is_always_true_by_its_type_is_refused() {
    for formula in [
        "a < 5, b < 5",
        "a > 0 and (a < 5, b < 5)",
        "[a < 5, b < 5]",
        "[p < 5 for p in (a, b)]",
        "'a < 5'",
        "tuple(p < 5 for p in (a, b))",
    ] {
        run_words(&["count", "wythoff", "--to", "9", "--where", formula], "")
            .refused(2, &["always true"]);
    }
}

#[test]
fn moves_that_a_generator_returns_are_not_lost_in_silence() {
    for helper in ["moves", "options"] {
        let text = format!(
            "def moves(n):\n return options(n)\ndef {helper}(n):\n if n >= 2: return [n - 1, n - 2]\n if n: yield 0\n"
        );
        Rules::new(text.replace("def moves(n):\n return options(n)\ndef moves", "def moves"))
            .run("solve @ 2")
            .refused(2, &["also yields", "yield from"]);
    }
    let rules = Rules::new("def moves(n):\n if n == 0: return []\n yield n - 1\n");
    assert_eq!(rules.run("solve @ 3 --json").json()["winner"], "first");
}

#[test]
fn only_a_game_without_a_bound_is_said_to_keep_growing() {
    let message = |rules: &str| {
        let ran = Rules::new(rules).run("solve @ 1 0 --method search --memory-limit 5MB");
        ran.refused(3, &["as far as"]);
        ran.err
    };
    for finite in [
        "def moves(a, b):\n if a < 10**12: yield a + 1, b\n",
        "def moves(a, b):\n if a * a != 10**24: yield a + 1, b\n",
        "def moves(a, b):\n if a != 10**12: yield a + 1, b\n",
        "def moves(a, b):\n yield a + 1, b\ndef result(a, b):\n if a * a > 10**40: return 'win'\n",
    ] {
        assert!(!message(finite).contains("keeps growing"), "{finite}");
    }
    assert!(message("def moves(a, b):\n yield a + 1, b\n").contains("keeps growing"));
    assert!(message("def moves(a, b):\n yield a - 1, b\n").contains("below 0"));
}

#[test]
fn a_missing_proof_is_explained_in_the_rules_own_words() {
    let reason = |rules: &str| {
        let law = Rules::new(rules).run("law @ --to 30 --json").json();
        law["reason"].as_str().unwrap().to_owned()
    };
    let partisan = reason(
        "def left(heap):\n if heap > 0: yield heap - 1\ndef right(heap):\n if heap == 4: yield -1\n",
    );
    assert!(partisan.contains("heap = 4, with Right to move"), "{partisan}");
    let call = reason(
        "import math\ndef moves(heap):\n if heap: yield heap - 1 - math.comb(heap, 9) % heap\n",
    );
    assert!(call.contains("`math.comb(heap, 9)`"), "{call}");
}
