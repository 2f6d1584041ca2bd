//! Scripts as people write them: with their own input and output, and with no annotations.

use serde_json::json;

use crate::run::{Rules, run_words};

/// The winner, after checking that the move given leads to a position that is read back as lost.
#[track_caller]
fn winner(rules: &Rules, position: &str) -> String {
    let answer = rules.run(&format!("solve @ {position} --json")).json();
    if let Some(to) = answer["moves"][0]["to"].as_array() {
        let words = ["solve", "--json"].into_iter().chain(to.iter().map(|it| it.as_str().unwrap()));
        assert_eq!(run_words(&Vec::from_iter(words), "").json()["winner"], "second", "{answer}");
    }
    answer["winner"].as_str().unwrap().into()
}

const CONTEST: &str = "\
import sys, os
from collections import *
input = sys.stdin.readline
n, K = map(int, input().split())
def moves(n):
    return [n - k for k in range(1, K + 1) if k <= n]
def by_formula(n):
    return n % (K + 1) == 0
wins = [False] * 20
for i in range(20):
    wins[i] = any(not wins[j] for j in moves(i))
print('Yes' if wins[n] else 'No')
";

#[test]
fn a_contest_solution_is_a_rules_file_once_its_input_is_set() {
    let rules = Rules::new(CONTEST);
    rules.run("solve @ 8").refused(2, &["line 3", "--set"]);
    assert_eq!(winner(&rules, "8 --set K=3"), "second");
    assert_eq!(rules.run("law @ --set K=4 --json").json()["losing"], "n % 5 == 0");
    // A formula may use what the rules do not.
    assert_eq!(
        rules.run("check @ --set K=3 --losing by_formula(n) --json").json()["status"],
        "proved"
    );
    assert_eq!(
        rules.run("check @ --set K=3 --losing 1-wins[n] --to 19 --json").json()["status"],
        "holds"
    );
}

#[test]
fn a_setting_stands_for_what_is_read_wherever_that_is() {
    let game = "def moves(n):\n return range(max(n - K, 0), n)\n";
    for script in [
        "for _ in range(int(input())):\n n, K = map(int, input().split())\n print(n % (K + 1))\n",
        "def main():\n global K\n K = int(input())\nmain()\n",
        "if __name__ == '__main__':\n K = int(input())\n",
        "with open('input.txt') as file:\n K = int(file.read())\n",
        "K = 0\nfor _ in range(int(input())):\n n, K = map(int, input().split())\n",
        "K = 0\ndef main():\n global K\n K = int(input())\nmain()\n",
        "import sys\nK = 3\nif len(sys.argv) > 1:\n K = int(sys.argv[1])\n",
        "K = 3\nHARD = True\nif HARD:\n K = 5\n",
        "K = 0\ndef set_up():\n global K\n K = 3\nset_up()\n",
        "K = 3\nfor K in range(1, 3):\n print(K, moves(9))\n",
    ] {
        assert_eq!(
            Rules::new(format!("{game}{script}")).run("law @ --set K=4 --json").json()["losing"],
            "n % 5 == 0",
            "{script}"
        );
    }
}

#[test]
fn what_is_derived_from_a_setting_follows_it() {
    let game = "def moves(n):\n return range(max(n - K, 0), n)\n";
    for script in [
        "K = int(input())\nK = K + 1\n",
        "K = 1\nold = K\nK = old + 1\n",
        "K = 1\ndef more():\n return K + 1\nK = more()\n",
        "K = 1\nif K > 3:\n K = 5\n",
        "if True:\n K = 1\nK += 1\n",
        "def main():\n global K\n K = int(input())\n K += 1\nmain()\n",
        "for K in (1, 2):\n M = K\nK = M + 1\nprint(1)\n",
    ] {
        let law = Rules::new(format!("{game}{script}")).run("law @ --set K=4 --json").json();
        assert_eq!(law["losing"], "n % 6 == 0", "{script}");
    }
    // The loop would have to run, and so to read its input.
    let looped = format!("{game}for _ in range(int(input())):\n K = int(input())\n K -= 1\n");
    Rules::new(looped).run("solve @ 5 --set K=4").refused(2, &["`input`"]);
}

#[test]
fn a_parameter_takes_the_type_of_its_position() {
    let pair = Rules::new(
        "def moves(p):\n x, y = p\n return [] if x + y >= 9 else [(x + 2, y), (x, 2 * y)]\n",
    );
    for position in ["[3,2]", "(3,2)", "3 2", "3,2"] {
        assert_eq!(
            pair.run(&format!("solve @ {position} --json")).json(),
            pair.run("solve @ [3,2] --json").json()
        );
    }
    assert_eq!(winner(&pair, "[3,3]"), "first");
    pair.run("solve @ [1,2,3]").refused(2, &["unpack"]);

    let row = Rules::new(
        "def moves(s):\n return [s[:i] + '00' + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == '11']\n",
    );
    for (position, truth) in
        [("0110", "first"), ("11011", "second"), ("x11", "first"), ("1", "second")]
    {
        assert_eq!(winner(&row, position), truth, "{position}");
    }
    assert_eq!(row.run("solve @ 0110 --json").json()["moves"][0]["to"][1], "0000");
    assert_eq!(row.run_on("solve @ --batch", "0110\n11011\n").answer(), "first\nsecond\n");

    let any = Rules::new("def moves(s):\n return [s[1:]] if len(s) > 1 and s[0] == s[1] else []\n");
    for slip in ["1,2,,2", "[1,1", "1.5,2"] {
        assert_eq!(any.run(&format!("solve @ {slip}")).status, 2, "{slip}");
    }

    let mixed = Rules::new(
        "def moves(last, n):\n return [(c, n - 1) for c in 'a1' if n and c != last and last != '1']\n",
    );
    assert_eq!(winner(&mixed, "a 5"), "first");

    // Where numbers work, brackets still hold a sum of piles, and a slip is still an error.
    let pile = Rules::new("def moves(n):\n return range(n)\n");
    assert_eq!(winner(&pile, "[3,3]"), "second");
    pile.run("solve @ 1O").refused(2, &["`1"]);
}

#[test]
fn rules_that_work_on_lists_get_lists() {
    let nim = "def moves(piles):\n for i, size in enumerate(piles):\n  for rest in range(size):\n   after = piles[:]\n   after[i] = rest\n   yield after\n";
    for text in [nim.to_owned(), nim.replace("(piles):\n for i", "(piles: list[int]):\n for i")] {
        let rules = Rules::new(text);
        for flags in ["--compile never", "--compile always"] {
            assert_eq!(
                rules.run(&format!("solve @ [1,2,4] --grundy --json {flags}")).json()["grundy"],
                "7"
            );
        }
        assert_eq!(winner(&rules, "[1,2,4]"), "first");
    }
    let ends = Rules::new("def moves(p):\n if p != [1]: yield p[1:]\n");
    assert_eq!(winner(&ends, "[5,1]"), "first");
    let either = Rules::new("def moves(p):\n if p != [1] and p != (): yield p[1:]\n");
    either.run("solve @ [5,1]").refused(2, &["more than one type", "`p: list`"]);
    let board = Rules::new(
        "def moves(rows):\n for r in range(2):\n  for c in range(2):\n   if rows[r][c]:\n    \
         after = [row[:] for row in rows]\n    after[r][c] = 0\n    yield after\n",
    );
    assert_eq!(winner(&board, "[[1,0],[1,1]]"), "first");
}

#[test]
fn start_may_have_no_parameter_and_gives_the_types() {
    let rules =
        Rules::new("def start():\n return 'xxx'\ndef moves(row):\n if row: yield row[1:]\n");
    assert_eq!(winner(&rules, "--start"), "first");
    rules.run("solve @ 3 --start").refused(2, &["no parameters"]);
    for command in [
        "table @ --start",
        "count @ --start --to 3",
        "law @ --start",
        "check @ --start --losing True",
    ] {
        assert_eq!(rules.run(command).status, 2, "{command}");
    }
    let sized =
        Rules::new("def start(n):\n return (1,) * n\ndef moves(row):\n if row: yield row[1:]\n");
    assert_eq!(sized.run("count @ --start --to 9 --json").json()["losing"], json!("5"));
}

#[test]
fn a_start_that_changes_the_rules_is_refused() {
    let rules = Rules::new(
        "K = 1\ndef start(n, k):\n global K\n K = k\n return n\ndef moves(n):\n return range(max(n - K, 0), n)\n",
    );
    rules.run("table @ --start").refused(2, &["`start` changes `K`"]);
    assert_eq!(winner(&rules, "4"), "second");
}

#[test]
fn a_script_too_tangled_to_analyse_may_still_print() {
    let chain = (0..2000).map(|it| format!("def f{it}(x): return f{}([x])[0]\n", it + 1));
    let rest =
        "def f2000(x): return x\ndef moves(n): return range(n if n < 9 else f0(n))\nprint(1)\n";
    assert_eq!(winner(&Rules::new(&(String::from_iter(chain) + rest)), "3"), "first");
}

#[test]
fn a_start_that_changes_the_rules_shares_no_table_between_openings() {
    let moves = "def moves(n):\n return range(max(n - MOST[0], 0), n)\n";
    let texts = [
        format!("MOST = [1]\ndef start(n, most):\n MOST[0] = most\n return n\n{moves}"),
        format!("MOST = {{}}\ndef start(n, most):\n alias = MOST\n alias[0] = most\n return n\n{moves}"),
        format!("MOST = []\ndef put(xs, x): xs.insert(0, x)\ndef start(n, most):\n put(MOST, most)\n return n\n{moves}"),
        "def make():\n kept = 1\n def start(n, most):\n  nonlocal kept\n  kept = most\n  return n\n return start, lambda n: range(max(n - kept, 0), n)\nstart, moves = make()\n".into(),
    ];
    for text in texts {
        let rules = Rules::new(&text);
        assert_eq!(
            rules.run_on("solve @ --start --batch", "12 3\n12 4\n12 5\n").answer(),
            "second\nfirst\nsecond\n",
            "{text}"
        );
        // The pairs from 1 to 9 in which `most + 1` divides `n`.
        assert_eq!(
            rules.run("count @ --start --from 1 --to 9 --json").json()["losing"],
            "14",
            "{text}"
        );
    }
}
