//! Random programs that alias containers, change them in loops, and leave iterators half used.

use fastrand::Rng;

use crate::templates::{Grammar, Kind};

const GRAMMAR: Grammar = Grammar { kinds: KINDS, statements: STATEMENTS };

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    ('i', &["0", "1", "2", "3", "-1", "-2", "4"], &[]),
    ('n', &["0", "1", "2", "3"], &[]),
    ('z', &["1", "-1", "2", "-2", "3"], &[]),
    ('l', &["xs", "ys", "rows[0]", "rows[-1]"], &[]),
    ('q', &["q", "r"], &[]),
    ('y', &["ba", "bb"], &[]),
    ('d', &["d", "e", "od", "dd", "c"], &[]),
    ('s', &["seen", "more"], &[]),
    ('m', &["xs", "ys", "q", "r", "ba", "bb"], &[]),
    ('g', &["g", "h"], &[]),
    ('k', &["1", "1.0", "True", "2", "0", "False", "'a'", "(1,)", "(1.0,)", "2**64", "2.0**64", "P(1, 2)", "(1, 2)"], &[]),
    ('f', &["0.1", "0.2", "1e16", "-1e16", "0.5", "3", "1", "True", "2**70", "2**63 - 1", "1 / 3", "-0.0", "1e308"], &[]),
    ('I', &["0", "1", "2", "3", "5", "7", "a", "p.x", "p.count"], INTEGER),
    ('B', &["True", "False", "xs", "q"], TRUTH),
    ('K', &["None", "abs", "see"], KEY),
    ('Y', &["ba", "bb", "b''", "b'\\x01'", "b'a\\'\\x00\\xff'", "b'\\x01\\x02'"], BYTES),
    ('P', &["p", "P(1, 2)"], NAMED),
    ('Q', &["xs", "ys", "q", "ba", "[]", "(4, 4, 1)", "range(3)", "g", "h", "p"], ITERABLE),
    ('A', &["None"], ANY),
];

#[rustfmt::skip]
const INTEGER: &[&str] = &[
    "(($I + $I) % 9)", "see($I)", "len($m)", "len($d)", "len($s)", "(sum($Q) % 9)", "(sum(v + $I for v in $Q) % 9)", "next($g, 0)", "next(iter($Q), 0)",
    "($m.pop() if $m else 1)", "($q.popleft() if q and r else 1)", "(len(log) < 40 and see($l.append($n)) or 2)", "(heapq.heappop(heap) if heap else 0)", "heapq.heappushpop(heap, $I)",
    "max($Q, default=0, key=$K)", "min($Q, default=0, key=$K)", "$m.count($I)", "$d.get($I, 0)", "dd[$n]", "abs(c[$n])", "$d.setdefault($n, $I)", "$d.pop($n, 0)",
    "$P.x", "$P.count", "$P[$n % 2]", "bisect.bisect($l, $I, key=$K or abs)", "bisect.bisect_left($l, x=$I, lo=$n)", "($Y.find($I) + 1)", "($Y.rfind($Y, $i) + 1)",
    "$Y.count($Y, $i, $i)", "operator.countOf($Q, $I)", "operator.attrgetter('x')($P)", "operator.methodcaller('count', $I)($m)", "(lambda *v, w: len(v) + w)(*$m, w=$I)",
    "(lambda *v, w: len(v) + w)(0, *$m, w=$I)", "len(recent($k))", "len(never($k))", "len(typed($k, $k))", "len(always($k))", "len(always($k, $k))", "len(recent(v=$k))",
];

#[rustfmt::skip]
const TRUTH: &[&str] = &[
    "($I < $I)", "($I == $I)", "($I in $Q)", "(not $B)", "($m == $m)", "($l < $l)", "($q <= $q)", "($Y < $Y)", "($Y == $Y)", "($Y in $Y)", "($d == $d)", "($s <= $s)",
    "(c <= Counter($Q))", "(c > Counter($Q))", "(($I, $I) in $d.items())", "($P == ($I, $I))", "isinstance($A, (P, deque, bytes, OrderedDict))", "any(v > $I for v in $Q)",
    "$Y.startswith($Y, $i)", "$Y.endswith(($Y, $Y))", "(od == OrderedDict(reversed(od.items())))", "($d.keys() >= $s)", "$s.isdisjoint(list($Q))",
];

/// None has an effect that depends on how often CPython happens to compare.
#[rustfmt::skip]
const KEY: &[&str] = &[
    "(lambda v: v % 3)", "$l.count", "(lambda v: v * len($m))", "(lambda v: -see(v))", "(lambda v: (v % 2, next($g, 0)))",
];

#[rustfmt::skip]
const BYTES: &[&str] = &[
    "($Y + $Y)", "($Y * $i)", "$Y[$i:$i]", "$Y[$i::$z]", "bytes($Q)", "bytearray($Q)", "bytearray($n)", "$Y.replace($Y, $Y, $i)", "$Y.join([$Y, $Y])", "'é1'.encode()", "$y.copy()",
];

#[rustfmt::skip]
const NAMED: &[&str] = &[
    "P($I, $I)", "P(count=$I, x=$I)", "P($I)", "$P._replace(x=$I)", "P._make([$I, $I])", "P(*$P)", "copy.deepcopy($P)", "max($P, $P)",
];

#[rustfmt::skip]
const ITERABLE: &[&str] = &[
    "$m", "$m", "iter($m)", "reversed($m)", "$d", "$d.keys()", "reversed($d)", "map(abs, $d.values())", "map(abs, reversed($d.values()))", "sorted($s)", "$Y", "$P", "c.elements()",
    "((v + $I) % 9 for v in $Q)", "(v for v in $Q if $B)", "(len($m) for v in $Q)", "[$I for v in $Q]", "map(see, $Q)", "map(max, $Q, $Q)", "filter(see, $Q)", "chain($Q, $Q)",
    "(v for v, w in zip($Q, $Q))", "map(max, zip_longest($Q, $Q, fillvalue=0))", "map(max, pairwise($Q))", "map(max, enumerate($Q))", "islice($Q, $n)", "islice($Q, $n, 5, 2)", "islice(cycle($Q), 5)",
    "compress($Q, $Q)", "takewhile(see, $Q)", "dropwhile(see, $Q)", "accumulate($Q, max)", "(next(w) for _, w in groupby($Q, $K))", "chain(*tee(map(see, $Q)))",
    "map(max, product(islice($Q, 2), islice($Q, 2)))", "heapq.merge($Q, $Q)", "heapq.merge($Q, $Q, $Q, key=$K, reverse=$B)", "heapq.nsmallest($i, list($Q), key=abs)", "heapq.nlargest($i, list($Q), key=lambda v: v % 3)",
    "sorted($Q, key=$K)", "sorted($Q, key=cmp_to_key(lambda v, w: v % 3 - w % 3), reverse=$I > 1)", "sorted($Q, key=cmp_to_key(lambda v, w: 1 if v < w else -1))",
    "deque($Q, $n)", "($q + $q)", "($q * $i)", "islice(iter(lambda: $I, 0), 3)", "map(len, itertools.batched(list($Q), 2))",
];

#[rustfmt::skip]
const ANY: &[&str] = &[
    "$I", "$B", "bytes($Y)", "repr($Y)", "$Y.hex()", "$P", "$P._asdict()", "$P._fields", "($P + $P, $P[:], tuple($P), $P * 1)", "list($Q)", "repr($m)", "$q.maxlen", "list(($d | $d).items())", "type($d | $d) == dict",
    "recent($k)[:]", "(+c).most_common()", "sorted($s ^ $d.keys())", "sum([$f, $f, $f, $f])", "sum(v for v in ($f, $f, $f))", "sum([$f, $f] * 5, $f)", "math.fsum([$f, $f, $f] * $n) if $B else 0",
];

/// Whatever may feed on itself is cut short by `islice` or by `fuel`. A new `g` reads the old one,
/// since an iterator that reads itself can crash CPython.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "a = $I", "ys = xs", "xs = $l[:]", "rows = [$l] * 2", "rows = copy.deepcopy(rows)", "rows = copy.copy(rows)", "r = q", "q = deque($q, $n + 1)", "r = copy.deepcopy(q)", "bb = ba", "e = d", "e = $d.copy()", "more = seen", "p = $P",
    "g = (lambda g, h: iter($Q))(g, h)", "h = (lambda g, h: islice($Q, 6))(g, h)", "h = g", "g, h = (lambda g, h: tee(islice($Q, 6)))(g, h)", "g = (lambda g, h: map(max, $Q, $Q))(g, h)",
    "log.append($A)", "log.append($A)", "log.append($A)", "log.append(($A, $A))",
    "$m.append($I)", "$m.extend(islice($Q, 4))", "$l += islice($Q, 4)", "$q += islice($Q, 4)", "$y += bytes($Y[:3])", "$m *= $i % 3", "$m.insert($i, $I)", "$m.reverse()", "$m.clear()", "$m.extend($m)",
    "if 1 in $m: $m.remove(1)", "$m[0] = $I", "$m[-1] += $I", "del $m[$i % 2]", "$l[$i:$i] = list($Q)", "$l[$i:$i] = $l", "$y[$i:$i] = $Y", "$y[$i::$z] = $Y", "$y[::$z] = bytes(len(ba[::2]))", "del $y[$i::$z]",
    "$l.sort(key=$K)", "$l.sort(key=$K, reverse=True)", "$l.sort(key=cmp_to_key(lambda v, w: (w - v) * (1 - len(xs) % 2 * 2)))", "bisect.insort($l, $I)", "bisect.insort_left($m, $I, key=lambda v: -v)",
    "$q.appendleft($I)", "$q.extendleft(islice($Q, 3))", "$q.rotate($i)", "heapq.heappush(heap, $I)", "heapq.heapify($l)", "heap += $l\nheapq.heapify(heap)", "if heap: heapq.heapreplace(heap, $I)",
    "heapq.heappush(pairs, ($I % 2, 1.0 if $B else 1))", "if pairs: log.append(heapq.heappop(pairs))", "if $B: heapq.heapify_max($l)",
    "$d[$I] = $I", "$d[$n] = $d.pop($n, 1)", "$d.update(($I, v) for v in islice($Q, 3))", "$d.update($d)", "$d |= $d", "$d.clear()", "if $d: log.append($d.popitem())", "if od: log.append(od.popitem(last=False))",
    "if 1 in od: od.move_to_end(1, $B)", "c.update(islice($Q, 4))", "c.subtract(islice($Q, 4))", "c += $d", "c -= Counter($Q)", "c &= Counter($Q)", "c = c - Counter($Q)", "dd[$I] += 1",
    "$s.add($I)", "$s.discard($I)", "$s -= $s", "$s ^= $s", "$s &= $s", "$s |= $d.keys()", "$s.update(len($s) for v in islice($Q, 3))", "$s.difference_update(v for v in islice($Q, 4) if v + 1 in $s)",
    "$s.symmetric_difference_update($Q)", "$s.intersection_update(list($Q), list($Q))", "recent($k).append(0)", "always($k).append(0)", "never($k).append(0)", "recent.cache_clear()",
    "operator.setitem($d, $I, $I)", "operator.iconcat($l, [$I])", "operator.imul($m, $n % 2 + 1)", "operator.isub($s, {$I})", "$l[0], $l[-1] = $I, $I", "a, *ys = [$I, *$Q]",
    "if $B:\n@\nelse:\n@", "for a in $Q:\n    if (fuel := fuel - 1) < 0: break\n@@", "for a in $m:\n    if (fuel := fuel - 1) < 0: break\n@@\nelse:\n@",
    "for a, b in $d.items():\n    if (fuel := fuel - 1) < 0: break\n    log.append(b)\n@@",
];

const PRELUDE: &str = "\
import bisect, copy, heapq, itertools, math, operator
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from functools import cache, cmp_to_key, lru_cache
from itertools import *

P = namedtuple('P', 'x count', defaults=[4])
log = []

def see(value):
    log.append(value)
    return value

def fresh(v, w=0):
    log.append(v)
    return [v]

recent, never, always, typed = lru_cache(2)(fresh), lru_cache(0)(fresh), cache(fresh), lru_cache(typed=True)(fresh)

def case():
    a, p, fuel, heap, pairs = 2, P(3, 1), 8, [1, 4, 2], []
    xs, ys, q, r = [5, 2, 0, 5], [1, 3], deque([3, 1, 2]), deque([1, 2], 3)
    rows, ba, bb, seen, more = [xs, [2, 1]], bytearray([1, 0, 1, 2]), bytearray(3), {2, 5, 3}, {1, 2}
    d, e, od, dd, c = {5: 1, 2: 0}, {1: 1}, OrderedDict({1: 2, 3: 4}), defaultdict(int), Counter([1, 1, 2])
    g, h = iter(range(9)), iter(xs)
";

const RESULT: &str = "    dicts = [list(it.items()) for it in (d, e, od, dd, c)]
    left = list(islice(g, 4)), list(islice(h, 4))
    return a, p, heap, pairs, xs, ys, q, r, rows, ba, bb, sorted(seen), sorted(more), dicts, left, log
";

pub fn container_program(random: &mut Rng) -> String {
    let body: String = (0..2).map(|_| GRAMMAR.block(1, false, random)).collect();
    format!("{PRELUDE}{body}{RESULT}")
}

pub fn float_sum_program(random: &mut Rng) -> String {
    let items = GRAMMAR.expand(&"$f, ".repeat(random.usize(1..9)), 0, random);
    let sums = ["sum([#])", "sum(v for v in (#))", "sum([#], $f)"];
    let sum = GRAMMAR.expand(random.choice(sums).unwrap(), 0, random);
    format!("def case():\n    return {}\n", sum.replace('#', &items))
}
