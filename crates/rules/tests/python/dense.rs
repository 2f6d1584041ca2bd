//! Random games have the same tables with either executor, rays, the sieve and threads as in the interpreter.

use std::collections::BTreeMap;

use lastmove_rules::Compile;
use lastmove_search::{Budget, Outcome, Player, Position, Ruleset, Turn, Value};
use lastmove_solver::{Domain, Engine, Method, Purpose, Question, Range};
use lastmove_theory::IBig;

use crate::compiled::load;
use crate::templates::{Grammar, seeded};

#[rustfmt::skip]
const ONE_PILE: Grammar = Grammar {
    kinds: &[
        ('c', &["1", "2", "3", "5"], &[]),
        ('o', &["k", "k * k", "2 * k + 1", "k * (k + 1) // 2", "3 ** min(k, 9)", "k ** 3"], &[]),
        ('L', &["min(n, 40)", "min(n // 2, 50)", "isqrt(n)", "int(n ** 0.5)", "min(n % 7, n)", "n.bit_length()"], &[]),
        ('B', &["n % 3", "k % 2", "k != 2", "n > 50", "(n < 900 or k > 2)", "not 9 < n <= 2000", "2 * k <= n", "n - k > 3"], &[]),
    ],
    statements: &[
        "if n >= $c: yield n - 1", "if n > 9 and $B: yield n - $c", "if n: yield n // 2", "if n == 77: yield 78",
        "for k in range($c, $L + 1):\n    yield n - k", "for k in range(1, $L + 1, $c):\n    if $B: yield n - k",
        "for k in range(1, 40):\n    take = $o\n    if take > n: break\n    if $B: yield n - take",
        "k = 1\nwhile (take := $o) <= n and k < 50:\n    yield n - take\n    k += $c",
        "yield from [n - k for k in (1, 4, 9, 20) if k <= n and $B]", "yield from range(max(0, n - 30), n - $c, $c)",
        "m = n - $c\nwhile m >= 0 and m > n - 25:\n    yield m\n    m -= $c", "if n > 3 and n ** 9 % 7 == 1: yield n - 3",
    ],
};

#[rustfmt::skip]
const TWO_PILES: Grammar = Grammar {
    kinds: &[
        ('c', &["1", "1", "2", "3"], &[]),
        ('d', &["0", "1", "1", "2"], &[]),
        ('B', &["True", "True", "a > k", "k != 2", "b - k < 9", "a < b", "(k < 3 or k > 6)", "not (k > 2 and a > 2 * k)", "k % 2", "k == b", "min(a - k, b - 2 * k) > 3", "9 <= max(k, b - k)", "max(2 * k, a) < 30"], &[]),
    ],
    statements: &[
        "for k in range($c, a + 1, $c):\n    if $B: yield a - k, b", "for k in range(b):\n    if not $B: continue\n    yield a, k",
        "for k in range(b - $c, -1, -$c):\n    yield a, k\n    if not $B: break",
        "for k in range(1, min(a, b) + 1):\n    yield a - k, b - k", "for k in range(1, a // 2 + 1):\n    yield a - 2 * k, b + k",
        "for k in range(1, b // 3 + 1):\n    if $B: yield a + k, b - 3 * k",
        "for x, y in (($c, $d), ($d, $c)):\n    k = 1\n    while a - k * x >= 0 and b - k * y >= 0:\n        yield a - k * x, b - k * y\n        k += 1",
        "for k in range(1, max(a, b) + 1):\n    if k <= a and $B: yield a - k, b\n    if k <= b: yield a, b - k",
        "x, y = a, b\nwhile x > 0:\n    x, y = x - 1, y - 1\n    if y < 0: return\n    yield x, y",
        "for k in range(1, 9):\n    if k * k <= min(a, b): yield a - k * k, b - k", "if a > 1 and b: yield a - 2, b - 1",
        "for k in range(1, isqrt(b) + 1):\n    yield a, b - k * k", "if a > b: yield b, a - 1", "if a == 9 and b < 2: yield a, 1 - b",
        "for k in range(1, min(a, b, 4) + 1):\n    yield a - k, 2 * k",
    ],
};

const SPLITS: [&str; 4] = [
    "    for k in range(1, n // 2 + 1):\n        if 2 * k != n: yield split(k, n - k)\n",
    "    for k in range(max(0, n - 700), n - 1):\n        yield split(n - 2 - k, k)\n",
    "    for k in range(1, min(n // 3, 30)):\n        yield split(k, n - 3 * k, 2)\n    if n == 1: yield split()\n",
    "    yield from range(max(0, n - 1500), n)\n",
];

type Entries = Vec<(Option<Outcome>, Option<IBig>)>;

/// The table, and the method of a count of it.
pub fn tabulate(
    game: &dyn Ruleset,
    to: u32,
    turn: Turn,
    grundy: bool,
) -> (Result<Entries, String>, String) {
    let domain = || {
        Domain::new(
            &game.coordinates(),
            Range { to: Some(to.into()), ..Range::default() },
            Purpose::Table,
        )
        .unwrap()
    };
    let mut engine = Engine::new(&Budget::default(), Method::Search);
    let table = engine.tabulate(game, domain(), turn, Question { grundy, ..Question::default() });
    let entries = table.map(|table| {
        Vec::from_iter(
            (0..).zip(&table.outcomes).map(|(index, it)| (*it, table.value(index).cloned())),
        )
    });
    let method =
        engine.count(game, &domain(), turn, None, true).ok().and_then(|count| count.method);
    (entries.map_err(|error| error.to_string()), method.unwrap_or_default())
}

fn body(grammar: &Grammar, random: &mut fastrand::Rng) -> String {
    let statements = (0..random.usize(1..=3)).map(|_| *random.choice(grammar.statements).unwrap());
    let text = Vec::from_iter(statements).join("\n").replace('\n', "\n    ");
    format!("    k = 1\n    {}\n", grammar.expand(&text, 0, random))
}

#[test]
fn dense_tables_are_the_interpreters() {
    let (mut random, mut methods) = (seeded(), BTreeMap::new());
    for round in 0..160 {
        let (grammar, names, to) =
            if round % 2 == 0 { (&ONE_PILE, "n", 4100) } else { (&TWO_PILES, "a, b", 64) };
        let (mut text, kind) = (
            "from math import isqrt\nfrom lastmove import split\n".to_owned(),
            random.u8(if round % 40 == 0 { 6..8 } else { 0..8 }),
        );
        for name in if kind == 0 { &["left", "right"][..] } else { &["moves"] } {
            text += &format!("def {name}({names}):\n{}", body(grammar, &mut random));
        }
        let splits = round % 40 == 0;
        if splits {
            text = text
                .replacen("    k = 1\n", &format!("{}    k = 1\n", SPLITS[round / 40]), 1)
                .replace("yield 78", "yield 7");
        }
        if kind == 1 {
            let (first, ending) = (&names[..1], random.choice(["win", "loss", "draw"]).unwrap());
            text += &format!(
                "def result({names}):\n    return '{ending}' if 5 <= {first} < 7 else None\n"
            );
        }
        let turn = Turn {
            mover: random.choice([Player::Left, Player::Right]).unwrap(),
            misere: !splits && random.u8(..4) == 0,
        };
        let grundy = kind > 5 && !turn.misere;
        let (fast, exact) = (load(&text, Compile::Always, 1), load(&text, Compile::Never, 1));
        let ((found, method), (truth, _)) =
            (tabulate(&*fast, to, turn, grundy), tabulate(&*exact, to, turn, grundy));
        assert!(found == truth, "{turn:?}, {method}:\n{text}");
        let portable = load(&text, Compile::Portable, 1);
        let (found, portable_method) = tabulate(&*portable, to, turn, grundy);
        assert!(found == truth, "{turn:?}, {portable_method}:\n{text}");
        assert_eq!(portable_method, method.replace("machine code", "portable code"), "{text}");
        let fast = if round % 4 < 2 { fast } else { portable };
        for word in ["sieve", "ray", "code, in a dense", "hash"] {
            *methods.entry(word).or_insert(0) += usize::from(method.contains(word));
        }
        // One position at a time, the box grows and is searched from above.
        let mut engine = Engine::new(&Budget::default(), Method::Search);
        let domain = Domain::new(
            &fast.coordinates(),
            Range { to: Some(to.into()), ..Range::default() },
            Purpose::Table,
        )
        .unwrap();
        for (index, entry) in
            truth.iter().flat_map(|truth| [40, 3000, 900, 4100].map(|index| (index, &truth[index])))
        {
            let values: Vec<Value> = domain.values(index as u64);
            let position =
                domain.position(&*fast, &values, turn, &Budget::default()).unwrap().unwrap();
            let answer =
                engine.solve(&position, Question { grundy, ..Question::default() }).unwrap();
            assert_eq!(
                (Some(answer.outcome), answer.grundy.filter(|_| grundy).map(IBig::from)),
                *entry,
                "{values:?} {turn:?}:\n{text}"
            );
        }
    }
    assert!(methods.values().all(|&count| count >= 5), "{methods:?}");
}

#[test]
fn two_threads_find_what_one_does() {
    let mut random = seeded();
    for round in 0..24 {
        let text =
            format!("from math import isqrt\ndef moves(a, b):\n{}", body(&TWO_PILES, &mut random));
        let text = text.replace("if a == 9 and b < 2", "if False");
        let [one, two] = [1, 2].map(|threads| {
            tabulate(&*load(&text, Compile::Always, threads), 299, Turn::default(), round % 3 == 0)
        });
        assert!(one.0 == two.0, "{text}");
    }
}

#[test]
fn a_box_that_outgrows_its_sieve_keeps_only_real_labels() {
    let game = load(
        "def moves(a, b):\n for k in range(a): yield k, b\n if b: yield a, b - 1\n",
        Compile::Always,
        1,
    );
    let (budget, mut engine) = (Budget::default(), Engine::new(&Budget::default(), Method::Search));
    for (a, b) in [(5, 260), (100, 270), (0, 262), (1, 263), (0, 263)] {
        let part = game.read(&[&a.to_string(), &b.to_string()], &budget).unwrap();
        let outcome = engine.outcome(&Position::new(vec![part], Turn::default()).unwrap()).unwrap();
        assert_eq!(outcome == Outcome::Loss, a == b % 2, "{a} {b}");
    }
}
