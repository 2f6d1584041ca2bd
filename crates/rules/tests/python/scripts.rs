//! Whole scripts: their imports and their top level mean what they do in CPython, or are refused.

use lastmove_rules::{Compile, Formula, RulesFile, Text, Tuning};
use lastmove_search::{Budget, Result};

use crate::cpython::{compare, outcomes_in};
use crate::templates::{Grammar, seeded};

fn moves_of_zero(script: &str) -> Result<String> {
    let (budget, tuning) = (Budget::default(), Tuning { compile: Compile::Never, threads: 1 });
    let file = RulesFile::load(Text::new("game.py", script), &[], tuning, &budget)?;
    Formula::new("--test", "moves(0)", &[], Some(file.script()), Compile::Never, &budget)?
        .repr(&[], &budget)
}

#[rustfmt::skip]
const GRAMMAR: Grammar = Grammar {
    kinds: &[
        ('v', &["x", "y", "z"], &[]),
        ('I', &["1", "2", "K", "k"], &["len($L)", "$L[0]", "($I + 1)", "sum($L)", "next(SOURCE)", "max($L)", "add_to($L)", "tick()", "len(list(lazy))"]),
        ('L', &["TAKES", "x", "y", "z", "x", "y", "[5]", "ROWS[0]"], &[
            "$L[:]", "list($L)", "($L + [$I])", "same($L)", "$R[0]", "$R[-1]", "max($R)", "min($L, $L)", "($L or $L)", "($L if k else $L)", "next(iter($R))",
            "TABLE['a']", "TABLE.get('b', $L)", "list(TABLE.values())[0]", "first(rows=$R)", "($v := $L)", "(lambda v: v)($L)", "taken()", "copy.deepcopy($L)",
            "reduce(lambda v, w: w, $R)", "random_name($L)", "next(each($R))", "rest(0, $L)",
            "new_row()", "cached()", "hidden()", "dict(a=$L)['a']", "Pair($L, 0).first", "next(v for v in $R)", "[v for k, v in TABLE.items()][0]", "defaulted()",
        ]),
        ('R', &["ROWS", "grid"], &[
            "[$L]", "($L, $L)", "$R[:]", "list($R)", "sorted($R)", "[r for r in $R]", "[r[:] for r in $R]", "([$L] * 2)", "copy.copy($R)", "list(map(same, $R))",
            "list(zip($R, $R))[0]", "[r for i, r in enumerate($R)]", "[*$R]", "list(chain($R))", "list(reversed($R))", "list(product($R))[0]", "sum([list($R)], [])",
            "list(map(list, $R))", "list(map(max, [$R]))", "list(dict.fromkeys('ab', $L).values())", "twice()", "list(accumulate($R, max))", "list(repeat($L, 2))",
        ]),
    ],
    statements: &[
        "$v = $L", "$v = $L", "grid = list($R)", "k = $I", "K = $I", "K += 1", "x, y = $L, $L", "x, *grid = [*$R, $L]", "print($I, $L)",
        "$L.append($I)", "$v += [$I]", "$v *= 2", "$L[0] = $I", "$L[0] += 1", "$L.reverse()", "grid.append($L)", "grid[0] = $L", "TABLE['b'] = $L", "grid[:] = $R",
        "add_to($L)", "set_k($I)", "heappush($L, $I)", "push($L, $I)", "list.append($L, 7)", "action = $L.append", "action = partial(add_to, $L)", "action = set_k", "action(3)",
        "action = lambda v: $L.append(v)", "list(map(add_to, $R))", "[r.append(1) for r in $R]", "TAKES = $L", "ROWS = list($R)", "store(grid, $L)",
        "TAKES = $v = [1]", "ROWS.append($L)", "ROWS[0] = $v = [2]", "store(ROWS, [3])", "TAKES, $v = twice()", "TABLE.update(a=[1])", "insort($L, 2)",
        "lazy = (add_to(r) for r in list($R))", "lazy = map(add_to, list($R))", "lazy = filling($L)", "for k in lazy: pass", "other = ROWS\nother[0] = [1]",
        "other = grid\nother.append($L)", "@register\ndef unused():\n    return $I", "match $R:\n    case [x, *_]: pass",
        "for $v in tuple($R):\n@", "for k in range(2):\n@", "if $I > 1:\n@",
    ],
};

const PRELUDE: &str = "\
import copy
from functools import cache, partial, reduce
from heapq import heappush, heappush as push
from bisect import insort
from collections import namedtuple
from itertools import accumulate, chain, count, product, repeat
K, k = 1, 0
TAKES = [1]
ROWS = [[2], [3]]
TABLE = {'a': [4]}
SOURCE = count()
HOOKS = []
x, y, z, grid, action = [6], [7], [8], [[9]], abs
def same(items): return items
random_name = same
def first(rows): return rows[0]
def rest(*all): return all[1]
def each(rows): yield from rows
def taken(): return TAKES
def store(rows, row): rows.append(row)
def register(function): HOOKS.append(function)
def add_to(items, item=4):
    items.append(item)
    return item
Pair, lazy = namedtuple('Pair', 'first second'), iter(())
def new_row():
    row = [0]
    ROWS.append(row)
    return row
def twice():
    row = [0]
    return row, row
@cache
def cached(): return [1]
def defaulted(row=[1]): return row
def filling(row):
    row.append(5)
    yield 0
def closures():
    row, ticks = [1], 0
    def tick():
        nonlocal ticks
        ticks += 1
        return ticks
    return lambda: row, tick
hidden, tick = closures()
def set_k(value):
    global K
    K = value
";

const GAME: &str = "\
NEXT = next(SOURCE)
def moves(n):
    return [K, NEXT, len(HOOKS), *TAKES, *chain(*ROWS), *TABLE['a'], *cached(), *defaulted(), *hidden(), tick()]
";

#[test]
fn what_is_passed_over_never_changes_the_moves() {
    let mut random = seeded();
    let bodies = Vec::from_iter(
        (0..1500).map(|_| String::from_iter((0..2).map(|_| GRAMMAR.block(0, false, &mut random)))),
    );
    // The last line reads input, so the file cannot run whole.
    let script =
        |body: &String| format!("{PRELUDE}{GAME}{body}NEXT = next(SOURCE)\nprint(input())\n");
    let for_cpython = bodies.iter().map(|body| {
        format!("print = input = lambda *_: 0\n{}def case(): return moves(0)\n", script(body))
    });
    let mut compared = 0;
    for (body, truth) in bodies.iter().zip(outcomes_in("python3", &Vec::from_iter(for_cpython))) {
        if !truth.starts_with("raises") {
            let found = moves_of_zero(&script(body)).unwrap_or_else(|error| error.to_string());
            assert_eq!(found, truth, "\n{body}");
            compared += 1;
        }
    }
    assert!(compared > 1200, "only {compared} scripts were compared");
}

#[test]
fn changes_through_renamed_functions_inner_iterators_and_caches_are_kept() {
    let tops = [
        "T = set()\nT.add(1)\nfor set in range(3): pass",
        "T = sorted({1, 3})\nT.append(4)\nsorted = False",
        "from itertools import combinations as C\nall = C([1, 2, 3], 2)\nnext(all)\nT = list(all)",
        "from collections import defaultdict as dd\nT = dd(int)\nT[2]",
        "each = map\nall = each(int, '123')\nnext(all)\nT = list(all)",
        "all = partial(map, int)('123')\nnext(all)\nT = list(all)",
        "a, b = tee([1, 2, 3])\nnext(b)\nT = list(zip(a, b))",
        "key, group = next(groupby([1, 1, 1]))\nnext(group)\nT = list(group)",
        "all = Counter([1, 2]).elements()\nnext(all)\nT = list(all)",
        "T = deque([1])\ndeque.append(T, 2)",
        "import collections\nT = deque([1])\ncollections.deque.append(T, 2)",
        "T = +Counter([1])\nT[2] = 1",
        "T = [1]\nreduce(lambda a, b: b, [[], T]).append(2)",
        "K = 1\n@cache\ndef f(): return [K]\nprint(f())\nK = 2\nT = f()",
    ];
    let imports = "from collections import Counter, deque\nfrom functools import cache, partial, reduce\n\
        from itertools import groupby, tee\n";
    let scripts =
        tops.map(|top| format!("{imports}{top}\ndef moves(n): return list(T)\nprint(input())\n"));
    let for_cpython = scripts.iter().map(|script| {
        format!("print = input = lambda *_: 0\n{script}def case(): return moves(0)\n")
    });
    for (script, truth) in scripts.iter().zip(outcomes_in("python3", &Vec::from_iter(for_cpython)))
    {
        let found = moves_of_zero(script).unwrap_or_else(|error| error.to_string());
        assert_eq!(found, truth, "\n{script}");
    }
}

#[test]
fn a_function_that_only_a_decorator_keeps_is_not_unused() {
    let script = "def rule(function, rules=[]):\n    rules.append(function)\n    return rules\n\
        @rule\ndef one(n): return 1\n@rule\ndef two(n): return 2\ndef moves(n): return [f(n) for f in two]\n";
    for ending in ["", "print(1)"] {
        assert_eq!(moves_of_zero(&format!("{script}{ending}")).unwrap(), "[1, 2]");
    }
}

#[test]
fn a_scripts_own_work_is_passed_over() {
    let game = "TAKES = [1, 3]\nLIMIT = 10**5\ndef moves(n):\n    return [k for k in TAKES if k < LIMIT]\n";
    let scripts = [
        "import sys, os, random, numpy as np\nfrom os.path import join\ninput = sys.stdin.readline\n",
        "from string import *\nfrom re import *\nfrom random import *\nfrom sys import *\nfrom builtins import *\nfrom typing import *\n",
        "def main():\n    n = int(input())\n    print(moves(n))\n",
        "def main():\n    for _ in range(int(input())):\n        print(random.choice(moves(3)))\nimport random\nmain()\n",
        "n, k = map(int, input().split())\nresult = [False] * n\nfor i in range(n):\n    for k in TAKES:\n        result[i] |= not result[i - k]\nprint(result)\n",
        "II = lambda: int(input())\ndef solve(n):\n    return n % 4\nresult = solve(II())\nleft, right = 0, result\n",
        "import time\nstart = time.time()\ntry:\n    open('x')\nexcept OSError:\n    pass\nwith open('y') as f:\n    print(f.read(), start)\n",
        "class Solution:\n    def win(self, n):\n        self.memo = {}\n        self.memo[n] = sorted(TAKES)\n        return n\nprint(Solution().win(int(input())))\n",
        "memo = {}\ndef win(n):\n    memo[n] = any(not win(m) for m in moves(n))\n    n -= LIMIT\nwhile True:\n    print(win(int(input())))\n",
        "import math, sys\nsys.stdin = open('x')\nTAKES[0] = math.isqrt(1)\nprint(math.sqrt(LIMIT), TAKES.index(1))\n",
        "try:\n    from functools import cache\nexcept ImportError:\n    pass\nout = print\nout(TAKES, input())\n",
        "import copy\nwork = copy.deepcopy(TAKES)\nwork.append(int(input()))\nfor i, k in enumerate(TAKES):\n    k -= int(input())\n",
        "while True:\n    print(moves(0))\n",
        "import sys\ninput = sys.stdin.readline\nleft, right = map(int, input().split())\n",
        "from functools import reduce\nfrom operator import xor\nresult = reduce(xor, map(int, input().split()))\n",
        "import unittest\nclass Test(unittest.TestCase):\n    def test(self):\n        self.assertIn(1, TAKES)\n",
        "n = eval(input())\nmax = 0\nfor k in TAKES:\n    max += k * n\n",
        "def start():\n    print('Welcome', input())\n",
        "options = moves(5)\noptions.sort()\nprint(options, file=open('x', 'w'))\n",
    ];
    for script in scripts {
        let found =
            moves_of_zero(&format!("{game}{script}")).unwrap_or_else(|error| error.to_string());
        assert_eq!(found, "[1, 3]", "{script}");
    }
}

#[test]
fn what_the_rules_depend_on_is_refused_and_never_passed_over() {
    let game = "TAKES = [1, 3]\nK = 2\ndef moves(n):\n    return TAKES + [K]\n";
    for (script, cause) in [
        ("K = int(input())", "`input`"),
        ("TAKES.append(int(input()))", "`input`"),
        ("def main():\n    global K\n    K = int(input())\nmain()", "`input`"),
        ("import random\nrandom.shuffle(TAKES)", "`random`"),
        ("exec('K = 3')", "`exec`"),
        ("globals()['K'] = 3", "`globals`"),
        ("try:\n    K = 3\nexcept OSError:\n    pass", "`try`"),
        ("from numpy import *", "numpy"),
        ("print(1)\neval('TAKES.append(2)')", "`eval`"),
        ("import numpy as np\nnp.random.shuffle(TAKES)", "`numpy`"),
        ("from mine import fill as f\nf(TAKES)", "`mine`"),
        ("import mine\nf = mine.fill\nf(TAKES)", "`mine`"),
        ("import mine\nmine.update(TAKES)", "`mine`"),
        ("import mine\nmine.tools.fill(TAKES)", "`mine`"),
        ("import heapq\nhq = heapq\nhq.heappush(TAKES, 2)", "module"),
        ("import builtins\nbuiltins.max = min\nK = max(1, 2)", "cannot be assigned"),
        (
            "try:\n    raise ValueError(TAKES)\nexcept ValueError as e:\n    e.args[0].pop()",
            "`try`",
        ),
        ("def g():\n    (yield).pop()\n    yield\nit = g()\nnext(it)\nit.send(TAKES)", "`yield`"),
        ("class C:\n    def __setitem__(self, i, v):\n        v.pop()\nC()[0] = TAKES", "class"),
        ("from mine import fill\nfill(TAKES)", "`mine`"),
        ("print(1)\nTAKEs.append(4)", "`TAKEs` is not defined"),
        ("print(1)\nTAKES.push(4)", "`.push`"),
        ("print(1)\nif K > 1: yield 0", "outside any function"),
        ("import math\nmath.gcd = max\nK = math.gcd(4, 6)", "cannot be assigned"),
        ("from mine import result", "`mine`"),
        ("def make(n):\n    return lambda m: n\nresult = make(int(input()))", "`input`"),
        ("def result(n):\n    return None\nresult = 5", "assigned something else"),
        ("assert K > 2, 'too small'\nprint(input())", "too small"),
        ("from re import *\nK = 3\nfrom cmath import *\nTAKES = [sqrt(4)]", "`cmath`"),
        ("mean = 2\nfrom statistics import *\nK = mean", "replaces `mean`"),
    ] {
        let error = moves_of_zero(&format!("{game}{script}\n")).expect_err(script).to_string();
        assert!(error.contains(cause), "{script}\n{error}");
    }
}

#[test]
fn imports_take_effect_where_they_stand() {
    let tops = [
        "K = pow(3, 40) % 7\nfrom math import *",
        "from math import *\nK = pow(3, 40) % 7",
        "from math import *\nfrom operator import *\nK = pow(3, 40) % 7",
        "from math import *\nfrom builtins import *\nK = pow(3, 40, 7)",
        "from math import floor as f\nK = f(2.5)\nfrom math import ceil as f\nK += 10 * f(2.5)",
        "if 1:\n    from math import floor as f\nelse:\n    from math import ceil as f\nK = f(2.5)",
        "if 0:\n    from math import pow\nK = pow(2, 3)",
        "if 0:\n    from math import isqrt\nK = isqrt(9)",
        "K = isqrt(9)\nfrom math import isqrt",
        "def g():\n    return pow(2, 3)\nK = g()\nfrom math import pow\nK = (K, g())",
        "e = 3\nfrom math import *\nK = e",
        "from math import *\ne = 3\ndist = [4]\nK = (e, dist)",
        "def gcd(a, b):\n    return 0\nfrom math import *\nK = gcd(4, 6)",
        "def g(up):\n    if up:\n        from math import ceil as f\n    else:\n        from math import floor as f\n    return f(2.5)\nK = (g(0), g(1))",
        "def g():\n    k = pow(2, 3)\n    from math import pow\n    return k\nK = g()",
        "for i in (0, 1):\n    K = abs(-2) + pow(2, i)\n    from math import pow",
        "import collections.abc\nK = collections.Counter('aab')['a']",
    ];
    let programs = tops.map(|top| format!("{top}\ndef case():\n    return K\n"));
    assert_eq!(compare(&programs), tops.len() - 3);
}
