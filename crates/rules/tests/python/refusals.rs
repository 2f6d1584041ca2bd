use std::time::Duration;

use lastmove_rules::{Script, Text};
use lastmove_search::{Budget, ErrorKind, Limits};

use crate::cpython::ours;

#[test]
fn what_is_outside_the_subset_is_refused_with_its_line_a_caret_and_advice() {
    let statements = [
        "import os; os.getcwd()",
        "import subprocess as s; s.run('x')",
        "from pathlib import Path; Path()",
        "from sys import stdin; x = stdin",
        "import random; x = random",
        "from numpy import *",
        "open('x')",
        "eval('1')",
        "exec('1')",
        "__import__('os')",
        "print(1)",
        "input()",
        "getattr(1, 'real')",
        "globals()",
        "().__class__",
        "case.__globals__",
        "class A: pass",
        "with 1: pass",
        "x = 1j",
        "try: pass\n    except Exception: pass",
        "async def f(): pass",
        "x = yield 1",
        "def f(**named): pass",
        "x = [] is []",
        "x = 1 @ 2",
        "x = undefined",
        "x = true",
        "if 1 = 2: pass",
        "x = (1",
        "x = 1 && 2",
        "break",
        "for v in (): x = (v for v.w in ())",
    ];
    for statement in statements {
        let error =
            ours(&format!("def case():\n    pass\n    {statement}\n")).expect_err(statement);
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::BadInput, "{message}");
        assert!(
            ["case.py, line 3", "^", "help: "].iter().all(|it| message.contains(it)),
            "{message}"
        );
    }
}

#[test]
fn what_would_never_end_or_never_fit_meets_the_budget() {
    let programs = [
        "while True: pass",
        "x = sum(range(10**18))",
        "x = [0] * 10**12",
        "x = 'a' * 10**12",
        "x = 10 ** 10 ** 10",
        "x = 1 << 10**12",
        "x = list(range(10**12))",
        "x = 2\nwhile True: x *= x",
        "x = 'a'\nwhile True: x += x",
        "x = []\nwhile True: x = [x]",
        "import math\nx = math.factorial(10**9)",
        "x = ''.zfill(10**12)",
        "import itertools\nx = 0.5 in itertools.count()",
        "def f(): return f()\nf()",
        "def g():\n    yield from g()\nx = list(g())",
        "x = (1,)\nfor _ in range(99): x = (x, x)\ny = {x}",
        "x = [1]\nfor _ in range(99): x = [x, x]\ny = str(x)",
        "x, y = [], []\nx.append(x)\ny.append(y)\nz = x == y",
    ];
    for program in programs {
        let budget = Budget::new(Limits { time: Duration::from_millis(200), memory: 50_000_000 });
        let error = Script::run(Text::new("case.py", program), &[], &budget).err().expect(program);
        let is_limit =
            lastmove_search::is_limit(&error) || error.to_string().contains("RecursionError");
        assert!(is_limit, "{program}: {error}");
    }
}

#[test]
fn deep_nesting_is_refused_and_long_chains_are_not_deep() {
    for (open, close) in [("(", ",)"), ("[", "]"), ("-", ""), ("lambda: ", ""), ("1 + ", "")] {
        let program =
            format!("x = {}1{}\ndef case(): return 1", open.repeat(100_000), close.repeat(100_000));
        assert!(ours(&program).is_err(), "{open}");
    }
    let branches: String = (1..900).map(|n| format!("    elif x == {n}: return {n}\n")).collect();
    assert_eq!(
        ours(&format!("x = 899\ndef case():\n    if x == 0: return 0\n{branches}")).unwrap(),
        "899"
    );
}
