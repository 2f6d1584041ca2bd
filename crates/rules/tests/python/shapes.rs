//! A shape is found however the rules are spelt.

use lastmove_rules::Compile;
use lastmove_search::{Outcome, Turn};

use crate::compiled::load;
use crate::dense::tabulate;

const IMPORTS: &str =
    "from math import isqrt, sqrt\nfrom itertools import count, product, takewhile\n";

fn assert_found(spellings: &[&str], to: u32, losing: usize, shape: &str) {
    for rules in spellings {
        let (table, method) = tabulate(
            &*load(&format!("{IMPORTS}{rules}\n"), Compile::Auto, 1),
            to,
            Turn::default(),
            false,
        );
        assert!(method.contains(shape), "{method}:\n{rules}");
        assert_eq!(
            table.unwrap().iter().filter(|it| it.0 == Some(Outcome::Loss)).count(),
            losing,
            "{rules}"
        );
    }
}

#[test]
fn wythoffs_game_is_rays() {
    let spellings = [
        include_str!("../../../../examples/wythoff.py"),
        "def moves(x, y):\n for k in range(1, max(x, y) + 1):\n  if k <= x: yield x - k, y\n  if k <= y: yield x, y - k\n  if k <= x and k <= y: yield x - k, y - k",
        "def moves(a, b):\n for dx, dy in [(1, 0), (0, 1), (1, 1)]:\n  x, y = a - dx, b - dy\n  while x >= 0 and y >= 0:\n   yield x, y\n   x -= dx\n   y -= dy",
        "def moves(a, b):\n return [(i, b) for i in range(a)] + [(a, j) for j in range(b)] + [(a - d, b - d) for d in range(1, min(a, b) + 1)]",
        "def moves(a, b):\n out = set()\n for d in product((0, 1), repeat=2):\n  if not any(d): continue\n  for k in count(1):\n   p = (a - k * d[0], b - k * d[1])\n   if min(p) < 0: break\n   out.add(p)\n return sorted(out)",
        "def moves(a, b):\n yield from ((i, b) for i in range(a)[::-1])\n yield from map(lambda j: (a, j), range(b))\n yield from zip(range(a - 1, -1, -1), range(b - 1, -1, -1))",
        "def moves(a, b):\n for x, y in product((0, 1), repeat=2):\n  k = 1\n  while x + y and k * x <= a and k * y <= b:\n   yield a - k * x, b - k * y\n   k += 1",
        "def fits(*p):\n return all(v >= 0 for v in p)\ndef ray(a, b, x, y):\n k = 1\n while fits(a - k * x, b - k * y):\n  yield [a - k * x, b - k * y]\n  k += 1\ndef moves(a, b):\n for mask in range(1, 4):\n  yield from ray(a, b, mask & 1, mask >> 1)",
        "def moves(a, b):\n res = []\n for i in reversed(range(a)):\n  res.append((i, b))\n  if b - (a - i) >= 0:\n   res.append((i, b - (a - i)))\n res.extend((a, j) for j in range(b))\n return res",
    ];
    // The pairs (floor(k phi), floor(k phi) + k) and their mirror images.
    assert_found(&spellings, 100, 77, "ray");
}

#[test]
fn subtracting_squares_is_offsets() {
    let spellings = [
        "def moves(n):\n k = 1\n while k * k <= n:\n  yield n - k * k\n  k += 1",
        "def moves(pile):\n return [pile - r ** 2 for r in range(1, isqrt(pile) + 1)]",
        "def moves(n):\n for r in range(1, int(n ** 0.5) + 1):\n  yield n - r * r",
        "S = [k * k for k in range(1, 200)]\ndef moves(n):\n for s in S:\n  if s > n: break\n  yield n - s",
        "S = {k * k for k in range(1, 200)}\ndef moves(n):\n return {n - s for s in S if n - s >= 0}",
        "def moves(n):\n return [n - s for s in takewhile(lambda s: s <= n, (k * k for k in count(1)))]",
        "def is_square(k):\n return int(sqrt(k)) ** 2 == k\ndef moves(n):\n yield from (n - k for k in range(1, n + 1) if is_square(k))",
        "def moves(n):\n rest, odd = n - 1, 3\n while rest >= 0:\n  yield rest\n  rest -= odd\n  odd += 2",
    ];
    let mut wins = vec![false; 5001];
    for n in 1..=5000usize {
        wins[n] = (1..=n.isqrt()).any(|root| !wins[n - root * root]);
    }
    assert_found(&spellings, 5000, wins.iter().filter(|it| !**it).count(), "sieve");
}
