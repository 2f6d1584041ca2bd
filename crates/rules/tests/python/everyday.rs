//! What a grammar would hardly write: scopes, laziness, aliasing and errors.

use crate::cpython::compare;

#[rustfmt::skip]
const BODIES: &[&str] = &[
    "return -7 // 2, -7 % 2, 7 // -2, 7 % -2, (-2**63) // -1, (-2**63) % -1, -(-2**63), abs(-2**63)",
    "return 2**63 - 1 + 1, 3037000500 * 3037000500, 1 << 63, -1 >> 200, ~(2**64), -2**64 & 2**65 - 1",
    "return int((10**16 - 1) ** 0.5), int(math.sqrt(10**30)), math.isqrt(10**30 - 1), 10**30 / 7",
    "return round(0.5), round(1.5), round(-2.5), round(25, -1), 2**53 + 1 == 2.0**53, int(125 ** (1 / 3))",
    "return int(math.log(243, 3)), int(math.log(1000, 10)), math.log2(2**100), math.ceil(7 / 2)",
    "return 10.0 ** 400", "return float(10**400)", "return 1 // 0", "return 1 % 0", "return 1 / 0", "return 1 << -1",
    "return 0 ** -1", "return [][0]", "return {}[1]", "return int('x')", "return max([])", "return (1,) + [2]",
    "return 'a' < 1", "return {[1]}", "return range(1, 2, 0)", "return [1][::0]", "return math.isqrt(-1)",
    "return next(iter(()))", "a, b = 1, 2, 3", "a, b, *c = [1]", "t = (1,)\nt[0] = 2", "return [1][0.0]", "return None + 1",
    "if False:\n    x = 1\nreturn x", "raise ValueError('no')", "assert 1 > 2, 'no'", "return [1].index(2)",
    "d = {1: 1}\nfor k in d:\n    d[k + 1] = 1",
    "return True + True, True & False, -True, {1: 'a', True: 'b', 1.0: 'c'}, [0, 1][True], 'ab' * True",
    "rows = [[0] * 2] * 2\nrows[0][0] = 1\nreturn rows",
    "rows = [[0] * 2 for _ in range(2)]\ncopied = copy.deepcopy(rows)\nrows[0][0] = 1\nreturn rows, copied",
    "xs = [1, 2, 3, 4]\nfor x in xs:\n    xs.remove(x)\nreturn xs",
    "xs = [1]\nfor x in xs:\n    if x < 9:\n        xs.append(2 * x)\nreturn xs",
    "xs = [0, 1, 2]\ni = 0\ni, xs[i] = 2, 9\nreturn xs",
    "xs = list(range(9))\nxs[::3] = 'abc'\nxs[len(xs):] = xs\nreturn xs",
    "sieve = [True] * 30\nsieve[4::2] = [False] * len(sieve[4::2])\nreturn sieve",
    "x = 5\nys = [x for x in range(3)]\nreturn x, ys",
    "for i in range(3):\n    i += 10\nreturn i",
    "n = 3\nfor i in range(n):\n    n += 1\nreturn n",
    "fs = [lambda: i for i in range(3)] + [lambda i=i: i for i in range(3)]\nreturn [f() for f in fs]",
    "k = 1\ng = (k * x for x in range(3))\nk = 10\nreturn list(g), list(g)",
    "g = iter(range(9))\nreturn 3 in g, list(zip(g, g)), any(x for x in g)",
    "def add(x, to=[]):\n    to.append(x)\n    return to\nadd(1)\nreturn add(2)",
    "def f(a, b=2, *rest, c, d=4):\n    return a, b, rest, c, d\nreturn f(1, c=3), f(1, 2, 3, 4, c=5, d=6)",
    "def f(a):\n    return a\nreturn f(*[1, 2])",
    "def depth(n):\n    return n and 1 + depth(n - 1)\nreturn depth(900)",
    "def evens():\n    n = 0\n    while True:\n        yield n\n        n += 2\nreturn list(itertools.islice(evens(), 3))",
    "def g():\n    yield 1\n    return\n    yield 2\nreturn list(g())",
    "calls = []\n@functools.lru_cache(maxsize=None)\ndef f(n):\n    calls.append(n)\n    return n\nreturn f(1), f(1), calls",
    "def twice(f):\n    return lambda x: f(f(x))\n@twice\ndef inc(x):\n    return x + 1\nreturn inc(0)",
    "log = []\ndef see(x):\n    log.append(x)\n    return x\nsee(1) < see(0) < see(5)\nreturn {see(2): see(3)}, log",
    "return [(k, list(g)) for k, g in list(itertools.groupby('aabccc'))]",
    "return list(zip(*[(1, 2), (3, 4)])), list(map(list, zip('ab', 'cd'))), list(itertools.product())",
    "graph = collections.defaultdict(list)\ngraph[1].append(2)\ngraph[3]\nreturn dict(graph), 4 in graph",
    "queue = collections.deque([1, 2, 3])\nqueue.rotate(1)\nqueue.appendleft(queue.pop())\nreturn queue.popleft(), list(queue)",
    "return sorted([(1, 'b'), (1, 'a'), (0, 'z')]), min('ab', 'b', key=len), sorted('bca', reverse=True)",
    "return int('-1_0'), int(' 12 '), int('ff', 16), 0x1F, 0b11, 1_000, str(10**25), 1e22, 1 / 3",
    "return not 1 == 2, 1 ^ 2 == 3, 1 & 3 == 1, -2 ** 2, 2 ** 3 ** 2, 1 + 2 << 3, 0 or () or 'x'",
];

#[test]
fn corners_of_the_language_mean_what_they_do_in_cpython() {
    let imports = "import collections, copy, functools, itertools, math";
    let program =
        |body: &&str| format!("{imports}\ndef case():\n    {}\n", body.replace('\n', "\n    "));
    assert!(compare(&Vec::from_iter(BODIES.iter().map(program))) > 30);
}
