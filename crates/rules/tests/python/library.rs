//! The library, function by function: what CPython gives, and what is refused.

use std::process::Command;

use lastmove_rules::{Script, Text};
use lastmove_search::{Budget, ErrorKind};

use crate::cpython::{compare, ours};

const IMPORTS: &str = "\
import bisect, collections, copy, functools, heapq, itertools, math, operator, string, typing
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from functools import cache, cmp_to_key, lru_cache
";

fn program(body: &str) -> String {
    format!("{IMPORTS}def case():\n    {}\n", body.replace('\n', "\n    "))
}

#[rustfmt::skip]
const AS_IN_CPYTHON: &[&str] = &[
    // Sorting.
    "xs = [3, 3, 3, 2, 2, 1]\nxs.sort(key=xs.count)\nreturn xs, sorted(xs, key=xs.count)",
    "xs = [2, 1]\nxs.sort(key=lambda x: xs.append(x) or x)", "xs = [2, 1]\nxs.sort(key=lambda x: xs[0])",
    "return sorted(['3', '30', '34', '9'], key=cmp_to_key(lambda a, b: int(b + a) - int(a + b)))",
    "by = cmp_to_key(lambda a, b: len(a) - len(b))\nreturn max('a', 'bb', 'cc', key=by), by('a') == by('b'), by('a') >= by('bb'), by('x').obj",
    "return sorted([3, 1, 2], key=cmp_to_key(lambda a, b: a > b))", "return {cmp_to_key(min)(1)}",
    "return sorted(x * 7919 % 100003 for x in range(70000))[::9999]",
    // Caches.
    "calls = []\nf = lru_cache(0)(calls.append)\nf([]), f([])\nreturn calls",
    "calls = []\nf = lru_cache(-1)(calls.append)\nf(1), f(1)\nreturn calls",
    "calls = []\nf = lru_cache(2)(calls.append)\nfor x in 1, 2, 1, 3, 1, 2, 3:\n    f(x)\nreturn calls",
    "calls = []\nf = lru_cache(calls.append)\nfor x in [*range(128), 0, 128, 0, 1]:\n    f(x)\nreturn calls[125:]",
    "f = cache(lambda *v: v)\nreturn f(1), f(1.0), f(True), f(1, 0), f(True, 0.0), f(2**64), f(2.0**64)",
    "f = lru_cache(typed=True)(lambda *v: v)\nreturn f(1.0), f(True), f(1, 0), f(True, 0), f((1,)), f((True,))",
    "f = cache(lambda: [])\nf().append(1)\nkept = f()\nf.cache_clear()\nreturn kept, f()",
    "def logged(f):\n    @functools.wraps(f)\n    def g(x):\n        return f(x) + 1\n    return g\nreturn logged(abs)(-1)",
    // Sets and dicts.
    "s = {3, 1, 2}\nreturn s.pop(), s.pop(), s", "set().pop()", "s = set()\ns.add(s)", "d = {}\nd[d] = 1", "d = {}\nd[d.keys()] = 1",
    "s = {1, 2, 3}\nfor x in s:\n    s.remove(x)\n    s.add(x)\nreturn s",
    "d = {1: 1, 2: 2}\nseen = []\nfor k, v in reversed(d.items()):\n    d[1] = 9\n    seen.append(v)\nreturn seen",
    "c = Counter('ab')\nall = c.elements()\nc['b'] = 3\nreturn list(all), c.total(), dict(Counter(a=2, b=True)), c <= Counter(a=1, b=4)",
    "return dict(defaultdict(list, a=[1])), defaultdict(list).default_factory is list, type(Counter()) == Counter",
    "d = OrderedDict.fromkeys('abc')\nd.move_to_end('a')\nd.move_to_end('c', last=False)\nreturn list(d), d == dict.fromkeys('abc')",
    "q = deque([1, 2, 3])\nseen = []\nfor x in q:\n    q[2] = 9\n    seen.append(x)\nreturn seen",
    "q = deque([1, 2])\nfor x in q:\n    q.append(q.popleft())",
    "q = deque(range(50000))\nwhile len(q) > 1:\n    q.popleft()\nreturn q, deque('abc', maxlen=2)",
    "q = deque([1, 2], 2)\nfor x in q:\n    q *= 10**9\nreturn q, deque([1, 2], 5) * 9",
    // Iterators.
    "g = iter(range(9))\nreturn list(itertools.islice(zip(g, 'a'), 3, 5)), next(g)", "q = deque()\ng = iter(q)\nlist(g)\nq.append(1)\nlist(g)",
    "g = iter(range(99))\nfor f in itertools.takewhile, itertools.dropwhile, itertools.starmap, lambda _, z: itertools.accumulate(z), lambda _, z: itertools.groupby(z):\n    z = f(max, zip(g, []))\n    list(z), list(z)\nreturn next(g)",
    "g = iter(range(9))\nz = zip(g, [])\nreturn list(z), list(z), next(g)", "return next(itertools.count(True)), next(itertools.count(True, 2))",
    "a, b = itertools.tee(range(5))\nnext(a)\na, c = itertools.tee(a)\nreturn list(a), list(b), list(c), itertools.tee([], 0)",
    "a, b = itertools.tee(range(200000))\nreturn sum(a)", "xs = [1, 2]\nreturn (lambda *v, w: (v, w))(*xs, w=xs.pop())",
    "h = [x * 7919 % 1009 for x in range(3000)]\nheapq.heapify(h)\nreturn h", "heapq.heappop([])", "heapq.heappush((), 1)",
    // Named tuples.
    "P = namedtuple('P', 'x, y')\np = P(1, y=2)\nreturn p, p._replace(y=3), p._asdict(), P._fields, P._make('ab'), {p: 1}[1, 2], type(p) == P, type(p) is tuple",
    "P = namedtuple('P', ['a', 'def', 'a'], rename=True, defaults=[1])\nreturn P(1, 2), P._field_defaults, P(1, 2)._1",
    "P = namedtuple('P', 'index count')\nreturn P(1, 2).count, sorted(map(P._make, [(2, 1), (1, 2)]), key=operator.attrgetter('count', 'index'))",
    "namedtuple('P', 'x x')", "namedtuple('P', 'x')(1, 2)", "namedtuple('P', 'x')()", "namedtuple('P', 'x')(1, x=1)", "namedtuple('P', 'x')(1).y",
    "namedtuple('P', 'x')\nreturn (1,).x", "return tuple(namedtuple('P', 'x')(1)).x",
    "class P(typing.NamedTuple):\n    'A point.'\n    x: int\n    y: int = 5\nreturn P(1), P(2, 3).y, isinstance(P(1), tuple)",
    "return typing.NamedTuple('P', [('x', int)])(x=1)",
    // Bytes.
    "s = bytearray([1]) * 50\ns[:2] = b'\\0\\0'\nfor i in range(2, 8):\n    s[i*i::i] = bytes(len(range(i*i, 50, i)))\nreturn list(itertools.compress(range(50), s)), sum(s), s.count(1), s.index(1, 8)",
    "return b'a' b'\\n', bytearray(b\"'\"), bytes('é', 'utf-8'), b'ab'.decode(), ord(b'a'), {b'a': 1}[b'a'], b'a' == 'a', bytearray(2) == [0, 0]",
    "bytearray(1)[0] = 256", "return 256 in b'a'", "return {bytearray()}", "bytearray(-1)", "bytearray('a')", "b'a'[0] = 1", "bytearray(2)[:1] = 1",
    // The small modules.
    "return string.printable, string.hexdigits, string.octdigits, string.punctuation, string.whitespace",
    "return string.capwords(' a  bC'), string.capwords('a-b c', '-'), \"it's aB1c\".title(), 'aB'.capitalize(), 'é'.isascii(), 'ΑΣ'.lower()",
    "return operator.index(True), operator.inv(1), operator.indexOf('abc', 'c'), operator.is_(None, None), operator.__xor__(1, 3), operator.ipow(2, 3), operator.length_hint([1])",
    "operator.concat(1, 2)", "operator.matmul(1, 2)", "return operator.call(max, 1, 2, key=operator.neg)",
    "xs = [1, 2]\noperator.delitem(xs, 0)\nreturn xs, operator.methodcaller('split', sep='b')('abc'), range(1, 9, 2).step",
    "return bisect.bisect_left(range(10**9), 10**12, key=lambda x: x * x), bisect.bisect([1, 2], 5, hi=1)",
    "T = typing.TypeVar('T')\nPile = typing.NewType('Pile', int)\nAlias = None | typing.Optional[list[T]]\nreturn Pile(3), typing.cast(int, 4), typing.TYPE_CHECKING, dict(typing.Counter('a'))",
    "return math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.fsum([]), math.fsum([5e-324, 5e-324]), math.fsum([math.inf, 1]), sum([0.5, 0.25, 1])",
    "return math.hypot(3, 4), math.hypot(1, 1), math.hypot(), math.dist((0, 0, 0), (1, 2, 2)), math.hypot(math.nan, math.inf), math.hypot(1e308, 1e308)",
    "return math.exp(0), math.sin(0), math.atan2(0, -1), math.degrees(1), math.radians(1), math.copysign(1, -0.0), math.fmod(-7, 2), math.modf(-2.5), math.tau",
    "return math.isclose(1, 1 + 1e-10), math.isclose(0, 1e-10), math.isclose(1, 2, abs_tol=1), math.isnan(math.nan), math.isfinite(math.inf), math.nan == math.nan",
    "math.exp(1000)", "math.acos(2)", "math.sin(math.inf)", "math.fmod(1, 0)", "math.log1p(-1)", "math.fsum([math.inf, -math.inf])", "return math.sumprod([1, 2], [3, 4])",
    "return math.gcd(6**20000, 10**20000) == 2**20000, pow(3**30000, -1, 2**50000) * 3**30000 % 2**50000, pow(0, -1, 1), pow(3, -1, -7)", "pow(2, -1, 4)",
];

#[test]
fn each_function_means_what_it_does_in_cpython() {
    assert!(compare(&Vec::from_iter(AS_IN_CPYTHON.iter().map(|it| program(it)))) > 40);
}

#[test]
fn a_set_of_integers_runs_and_pops_from_the_least() {
    let cases = [
        (
            "return list({10**30, 5, -10**30, 2**64, True})",
            "[-1000000000000000000000000000000, True, 5, 18446744073709551616, 1000000000000000000000000000000]",
        ),
        (
            "s = {900, 2**70, -4}\nfirst = s.pop()\ns |= {7, 8}\ns.remove(7)\nreturn first, s.pop(), s.pop(), s.pop() == 2**70",
            "(-4, 8, 900, True)",
        ),
        ("s = {9, 'a', 1}\nfirst = next(iter(s))\nreturn first == s.pop()", "True"),
        ("s = {9, 8, 5}\ns.pop()\ns.add('a')\ns.add(1)\ns.remove('a')\nreturn s.pop()", "1"),
        // This would meet the time limit if each pop went through the set.
        (
            "s = set(range(60000, 0, -1))\nfor n in range(1, 120000):\n    assert s.pop() == n\n    s.add(n + 60000)\nreturn min(s)",
            "120000",
        ),
    ];
    for (body, value) in cases {
        assert_eq!(ours(&program(body)).unwrap(), value, "{body}");
    }
}

#[test]
fn what_cpython_leaves_to_its_version_or_to_chance_is_refused_with_advice() {
    let cases = [
        ("return sum([0.1] * 10)", "math.fsum"),
        ("return sum(0.1 for _ in range(10))", "math.fsum"),
        ("return sum([1e16, 1, -1e16])", "math.fsum"),
        ("return Counter(dict.fromkeys(range(10), 0.1)).total()", "math.fsum"),
        ("a, b = itertools.tee('ab')\nitertools.tee(a)\nreturn next(a)", "a, b = tee(a)"),
        ("return [math.nan] == [math.nan]", "math.isnan"),
        ("s = {1, 2}\nfor x in s:\n    s.remove(x)\n    s.add(x + 9)", "list(...)"),
        ("d = {1: 1, 2: 2}\nfor k in d:\n    d[k + 9] = d.pop(k)", "list(...)"),
        ("xs = [1, 2]\nxs[-1:] = (xs.pop() for _ in 'a')", "in a list first"),
        ("return sorted(range(3), key=cmp_to_key(lambda a, b: (a - b + 1) % 3 - 1))", "transitive"),
        ("return sorted('ab', key=cmp_to_key(lambda a, b: -1))", "0 for a tie"),
    ];
    for (body, advice) in cases {
        let message = ours(&program(body)).expect_err(body).to_string();
        assert!(message.contains("Unsupported") && message.contains(advice), "{message}");
    }
}

/// The rest of each module needs classes, or reads annotations while the program runs.
#[test]
fn the_modules_lack_only_what_the_manual_says() {
    let modules = [
        ("operator", ""),
        ("bisect", ""),
        ("heapq", ""),
        ("itertools", ""),
        ("copy", "Error"),
        ("string", "Formatter Template"),
        ("collections.abc", ""),
        (
            "typing",
            "clear_overloads dataclass_transform evaluate_forward_ref get_args get_origin get_overloads \
            get_protocol_members get_type_hints is_protocol is_typeddict no_type_check_decorator reveal_type runtime_checkable",
        ),
    ];
    for (module, lacking) in modules {
        let list = format!("import {module} as m; print(*getattr(m, '__all__', dir(m)))");
        let names = Command::new("python3").args(["-I", "-c", &list]).output().unwrap().stdout;
        let names = String::from_utf8(names).unwrap();
        assert!(names.len() > 10, "{module}");
        for name in names.split_whitespace().filter(|it| !it.starts_with('_')) {
            let result =
                ours(&format!("from {module} import {name} as it\ndef case(): return it is None"));
            assert_eq!(result.is_err(), lacking.split(' ').any(|it| it == name), "{module}.{name}");
        }
    }
}

/// The clock is read as steps are taken, so work that takes many of them cannot outrun a time limit.
#[test]
fn one_long_operation_takes_steps_as_it_goes() {
    let values = "import math\na, b, s, t = 3**100000, 5**70000, 'a' * 50000, 'b' * 50000 + 'a'\n";
    let budget = Budget::default();
    Script::run(Text::new("case.py", values), &[], &budget).unwrap();
    let works = [
        "math.gcd(a, b)",
        "math.lcm(a, b)",
        "pow(a, -1, b)",
        "pow(3, a, b)",
        "math.factorial(50000)",
        "math.comb(100000, 50000)",
        "s.strip(t)",
        "s.replace('a', '')",
        "repr(s)",
        "s[::-1]",
    ];
    for work in works {
        let (steps, budget) = (3 * budget.steps(), Budget::default());
        let ran = budget.within(steps, || {
            Script::run(Text::new("case.py", &format!("{values}x = {work}")), &[], &budget)
        });
        assert_eq!(ran.err().map(|it| it.kind()), Some(ErrorKind::GaveUp), "{work}");
    }
}
