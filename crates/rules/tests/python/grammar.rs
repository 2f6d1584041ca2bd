//! Random programs over the whole subset.

use fastrand::Rng;

use crate::templates::{Grammar, Kind};

const GRAMMAR: Grammar = Grammar { kinds: KINDS, statements: STATEMENTS };

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    ('i', &["0", "1", "2", "3", "-1", "-2", "4"], &["($I % 7 - 3)"]),
    ('n', &["0", "1", "2", "3"], &["($I % 4)"]),
    ('p', &["1", "2", "3", "7"], &["($I % 5 + 1)"]),
    ('z', &["1", "-1", "2", "-3", "2**64", "-2**63"], &["($I or 5)", "$I"]),
    ('I', &["a", "b", "a", "b", "0", "1", "-1", "2", "5", "-7", "12", "True", "255", "K", "2**31",
        "(2**63 - 1)", "(-2**63)", "2**62", "3037000500", "(2**64 + 1)", "(-10**20)", "(2**53 + 1)"], INTEGER),
    ('B', &["True", "False", "a", "xs", "s", "(a < b)"], TRUTH),
    ('F', &["0.5", "2.0", "-1.5", "1e18", "0.1", "2.5", "1e-7"], FLOAT),
    ('S', &["s", "s", "''", "'a'", "'ab'", "'0110'", "' x,Y z '", "'é棋a'", "'aab'", "\"it's\\n\""], STRING),
    ('U', &["''", "'aB'", "'A1'", "'ab'"], &["str($I)", "hex($I)", "$U.upper()", "$U[$i:]"]),
    ('L', &["xs", "xs", "[]", "[3, 1, 2]", "[a, b, a]"], LIST),
    ('T', &["t", "t", "()", "(1,)", "(2, 0, 2, -1)"], TUPLE),
    ('Z', &["seen", "set()", "{1, 2}", "{0, -1, a}"], SET),
    ('D', &["d", "{}", "{1: 2, 0: a}"], DICT),
    ('Q', &["xs", "t", "range(3)", "(4, 4, 1)"], ITERABLE),
    ('P', &["[(1, 2), (0, 3)]", "d.items()"], PAIRS),
    ('A', &["None"], &["$I", "$B", "$F", "$S", "$L", "$T", "$D", "list($P)", "sorted($Z)", "list($Q)"]),
];

#[rustfmt::skip]
const INTEGER: &[&str] = &[
    "($I + $I)", "($I - $I)", "($I * $I)", "($I // $z)", "($I % $z)", "($I & $I)", "($I | $I)",
    "([$I][0] ^ $I)", "(-$I)", "(~$I)", "(+$I)", "($I << $n * 21)", "($I >> $n * 22)", "(($I) ** $n)",
    "($I + $I)", "($I - $I)", "($I * $I)", "($I // $z)", "($I % $z)", "($I << $i)", "$i",
    "abs($I)", "min($I, $I)", "max($I, $I, $I)", "max($Q, default=$I)", "min($Q, key=abs, default=0)",
    "max([*$Q, 1], key=lambda v: v % 3)", "sum($Q)", "sum($Q, $I)", "len($L)", "len($S)", "len($Z)",
    "len($D)", "($I if $B else $I)", "($I and $I)", "($I or $I)", "($L + [1, 2, 3])[$i]", "($T * 2 + t)[$i]",
    "$D.get($I, $I)", "divmod($I, $z)[$n % 2]", "pow($I, $n, $z)", "pow($I, -1, 1000000007)", "int($F)", "round($F)",
    "round($I, $i)", "int(str($I))", "int(bin($I), 2)", "int(hex($I), 0)", "int(abs($I) ** 0.5)", "int(math.sqrt(abs($I)))",
    "math.isqrt(abs($I))", "math.gcd($I, $I)", "math.lcm($I, $I)", "math.comb($n * 9, $n * 4)", "math.perm($n + 3, $n)",
    "math.factorial($n * 8)", "math.prod($Q)", "math.floor($F)", "math.ceil($F)", "math.trunc($F)",
    "int(math.log2(abs($I) + 1))", "int(math.log(abs($I) + 1, 3))", "int(math.log10(abs($I) + 1))",
    "($I).bit_length()", "($I).bit_count()", "bin($I).count('1')", "$L.count($I)", "($T + (2,)).index(2)",
    "$S.count($S)", "$S.find($S)", "$S.rfind($S)", "$S.find($S, $i)", "$S.count($S, $i, $i)", "ord(($S + 'xyz')[$i])",
    "reduce(operator.xor, $Q, 0)", "reduce(lambda v, w: v * 2 - w, $Q, $I)", "operator.floordiv($I, $z)",
    "operator.mod($I, $z)", "next(iter($Q), $I)", "sum(v * $I for v in $Q if v != $I)", "sum(v > $I for v in $Q)",
    "bisect.bisect_left(sorted($Q), $I)", "bisect.bisect(sorted($Q), $I)", "Counter($Q)[$I]", "fib($n * 33)",
    "shift($I)", "shift(by=$I, value=$I)", "shift(*($I, $I))", "(lambda v, w=$I: v - w)($I)", "partial(shift, $I)($I)",
    "len(range($I % 99, $i, $z))", "int($B != 0)", "(($I < $I) + ($I == $I))", "range($I, $I + 99, $p)[$i]",
];

#[rustfmt::skip]
const TRUTH: &[&str] = &[
    "($I < $I)", "($I <= $I)", "($I == $I)", "($I != $I)", "($I < $I <= $I)", "($I > $F)", "($I == $F)",
    "(not $B)", "($B and $B)", "($B or $B)", "($I in $Q)", "($I not in $Z)", "($I in $D)", "($S in $S)",
    "($S < $S)", "($L <= $L)", "($T > $T)", "($L == $T)", "($Z <= $Z)", "($Z > $Z)", "($Z == $Z)", "($D == $D)",
    "any($Q)", "all(v > $I for v in $Q)", "any(v == $I for v in $Q)", "$S.startswith($S)", "$S.endswith(($S, $S))",
    "$U.isdigit()", "$U.isalpha()", "$U.isupper()", "$U.islower()", "$Z.isdisjoint($Q)", "$Z.issubset($Q)", "bool($A)",
    "isinstance($A, int)", "isinstance($A, (tuple, str))", "($A == $A)", "($A is None)", "($F).is_integer()",
    "($I in range($I, $I, $z))", "(($I, $I) in $P)", "(Counter($Q) == Counter($Q))", "(($I < $I) ^ ($I < $I))",
];

#[rustfmt::skip]
const FLOAT: &[&str] = &[
    "($I / $z)", "($F + $I)", "($F * $F)", "($I - $F)", "($F / $z)", "($F // $z)", "($F % $z)", "($I % $F)", "($I // $F)",
    "float($I)", "abs($F)", "math.sqrt(abs($I))", "(abs($I) ** 0.5)", "($z) ** -1", "($I * (1 + 5 ** 0.5) / 2)", "round($F, $n)",
    "math.fsum([$F, $F, $I])", "math.fmod($F, $z)", "math.copysign($I, $F)", "math.modf($F)[$n % 2]", "math.hypot($I % 999, $I % 999)",
];

#[rustfmt::skip]
const STRING: &[&str] = &[
    "($S + $S)", "($S * $i)", "$S[$i:]", "$S[:$i]", "$S[::-1]", "$S[$i:$i:$z]", "($S + 'pqrs')[$i]", "str($A)", "repr($S)",
    "bin($I)", "hex($I)", "oct($I)", "chr(97 + $n)", "$S.join(map(str, $Q))", "''.join(sorted($S))", "''.join(reversed($S))",
    "$S.replace($S, $S)", "$S.replace($S, $S, $i)", "$S.strip()", "$S.lstrip($S)", "$S.rstrip($S)", "$S.upper()", "$S.lower()",
    "$U.swapcase()", "$U.title()", "$U.capitalize()", "repr($S.encode())", "$S.strip($S)", "$S.zfill($n * 2)", "$S.rjust($n * 2, '.')", "$S.ljust($n * 2)", "$S.center($n * 3, '*')",
    "'|'.join($S.split())", "'|'.join($S.split($S or 'a'))", "'|'.join($S.rsplit('a', $i))", "'|'.join($S.split(None, $i))",
    "'|'.join($S.partition($S or ','))", "'|'.join($S.rpartition('a'))", "$S.removeprefix($S)", "$S.removesuffix($S)",
    "$S.translate(str.maketrans('01a', '10b'))", "format($I, '08b')", "format($I, '>4d')", "format($I, '#x')", "format($F, '.2f')",
    "f'{a}-{s!r}:{b:>4}'", "f'{a:0{b % 9}b}'", "'{} {:3}'.format($A, $I)", "('%d:%s' % ($I, $A))", "('%05d' % $I)", "max($S, $S)", "min($S + 'm')",
    "''.join(k * 2 + str(len(list(g))) for k, g in groupby($S))", "''.join(c for c in $S if c != 'a')",
];

#[rustfmt::skip]
const LIST: &[&str] = &[
    "($L + $L)", "($L * $i)", "$L[$i:]", "$L[:$i]", "$L[$i:$i]", "$L[::$z]", "$L[$I:$I:$z]", "[$I, $I]", "[*$Q, $I]", "list($Q)",
    "sorted($Q)", "sorted($Q, reverse=$I > 0)", "sorted($Q, key=lambda v: v % 3)", "sorted($Q, key=lambda v: v % 2, reverse=True)", "sorted($Z)", "$L.copy()",
    "[v + $I for v in $Q]", "[v for v in $Q if $B]", "[v * w for v in $Q for w in range(v % 3)]", "[v - w for v, w in $P]",
    "[f() for f in [lambda: v for v in $Q]]", "[w for v in $Q if (w := v % 3)]", "[v for v, _ in sorted($P, key=operator.itemgetter(1))]",
];

#[rustfmt::skip]
const TUPLE: &[&str] = &[
    "($T + $T)", "($T * $i)", "$T[$i:]", "$T[:$i]", "$T[$i::$z]", "($I, $I)", "(*$Q, $I, *$Q)", "tuple($Q)", "divmod($I, $z)",
    "tuple(v // 2 for v in $Q)", "max($T, $T)", "min($P, default=())", "sum($P, ())",
];

#[rustfmt::skip]
const SET: &[&str] = &[
    "set($Q)", "($Z | $Z)", "($Z & $Z)", "($Z - $Z)", "($Z ^ $Z)", "{v % 5 for v in $Q}", "{int($I), 3}", "frozenset($Q)",
    "$Z.union($Q)", "$Z.difference($Q, $Q)", "set($D)", "($D.keys() - $Z)",
];

#[rustfmt::skip]
const DICT: &[&str] = &[
    "dict($P)", "{v: $I for v in $Q}", "{$I: $I, $I: $I}", "{**$D, $I: $I}", "($D | $D)", "dict.fromkeys($Q, $I)", "dict(Counter($Q))",
    "dict(Counter($Q) - Counter($Q))", "dict(Counter($Q) + Counter($Q))", "$D.copy()",
];

#[rustfmt::skip]
const ITERABLE: &[&str] = &[
    "$L", "$T", "$L", "$T", "range($i)", "range($i, $i)", "range($i, $i, $z)", "range($I, $I + 3)[:3]", "range(9)[$i:$i:$z]", "reversed($L)",
    "reversed(range($i, 5, $p))", "map(abs, $Q)", "map(operator.sub, $Q, $Q)", "filter(None, $Q)", "filter(lambda v: v % 2, $Q)",
    "(v + $I for v in $Q)", "$D", "$D.values()", "chain($Q, $Q)", "chain.from_iterable($P)", "accumulate($Q)",
    "accumulate($Q, max, initial=$I)", "islice(count(+$I, $i), $n)", "islice(cycle($Q), $n, 7, $p)", "repeat($I, $i)",
    "takewhile(lambda v: v > 0, $Q)", "dropwhile(bool, $Q)", "compress($Q, $Q)", "starmap(min, $P)", "countdown($i)",
    "map(sum, combinations($T[:5], $n))", "map(sum, product($T[:3], repeat=$n))", "deque($Q)", "Counter($L[:4]).elements()",
];

#[rustfmt::skip]
const PAIRS: &[&str] = &[
    "zip($Q, $Q)", "enumerate($Q)", "enumerate($Q, $I)", "$D.items()", "product($T[:3], $L[:3])", "permutations($L[:4], 2)",
    "combinations($L[:4], 2)", "combinations_with_replacement($T[:3], 2)", "pairwise($Q)", "zip_longest($Q, $Q, fillvalue=$I)",
    "Counter($Q).most_common($n)", "((k, sum(g)) for k, g in groupby($Q, lambda v: v % 2))", "[(v, $I) for v in $Q]",
];

/// Sizes are cut so that loops stay quick.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "a = $I % 10**30", "b = -($I % 2**70)", "a, b = b, $I % 2**65 - 2**64", "a += $i", "b -= $i", "a *= $i", "a //= $z", "b %= $z", "a ^= $i",
    "b >>= $n", "a = b = $i", "s = $S[:9]", "s += $S[:2]", "xs = $L[:6]", "t = $T[:6]", "seen = set($Z)", "d = dict(islice($D.items(), 6))",
    "xs.append($i)", "xs += $T[:2]", "xs.extend($L[:2])", "xs.insert($i, $i)", "xs.sort()", "xs.reverse()", "xs.sort(key=abs, reverse=True)",
    "xs[$i:$i] = $T[:3]", "del xs[$i:$i:$z]", "if xs: xs[$I % len(xs)] += $i", "if xs: a = xs.pop($I % len(xs) - 1)", "if 1 in xs: xs.remove(1)",
    "if len(xs) > 1: xs[0], xs[-1] = xs[-1], xs[0]", "a, *xs, b = [1, *$L[:4], 2]", "(a, b), *_ = [*$P, (1, 2)]", "other = xs\nother += [$i]",
    "seen.add($i)", "seen.discard($i)", "seen |= $Z", "seen -= $Z", "seen.update($T)", "d[$i] = $i", "d.setdefault($i, $i)", "d.pop($i, 0)",
    "d[0] = d.get(0, 0) + 1", "d.update($P)", "log.append($A)", "log.append($A)", "log.append(a + (a := $i) + a)", "bump()", "log.append(b + bump() + b)",
    "if $B:\n@", "if $B:\n@\nelse:\n@", "if $B:\n@\nelif $B:\n@\nelse:\n@", "for a in list($Q)[:4]:\n@@", "for a, b in list($P)[:3]:\n@@\nelse:\n@",
    "for b in range($i, $i, $z):\n@@", "while (fuel := fuel - 1) > 0 and $B:\n@@", "while fuel > 0:\n    fuel -= 2\n@@\nelse:\n@",
    "if $I % 9 == 0:\n    return log, $A", "assert $B or $B or $B",
    "match $T:\n    case ():\n        a = 1\n    case (1 | 2, b):\n        a = 2\n    case (a, *xs) if $B:\n        b = 3\n    case _:\n        a = 4",
];

const PRELUDE: &str = "\
import bisect, math, operator
from collections import Counter, deque
from functools import cache, partial, reduce
from itertools import *

K = 6

@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

def shift(value, by=3):
    return value * 2 + by

def countdown(n):
    if n > 0:
        yield n
        yield from countdown(n - 1)

def case():
    a, b, s, xs, t, seen, d, log, fuel = 7, -3, 'abca', [5, -2, 0, 5], (1, 4, 2), {2, 5}, {5: 1, 2: 0}, [], 6
";

const BUMP: &str = "    def bump():\n        nonlocal b\n        b += 1\n        return b\n";

pub fn expression_program(random: &mut Rng) -> String {
    let depth = random.u32(1..=4);
    format!("{PRELUDE}    return {}\n", GRAMMAR.expand("$A", depth + 1, random))
}

pub fn statement_program(random: &mut Rng) -> String {
    let body: String = (0..3).map(|_| GRAMMAR.block(1, false, random)).collect();
    let bump = if body.contains("bump") { BUMP } else { "" };
    format!("{PRELUDE}{bump}{body}    return a, b, s, xs, t, sorted(seen), d, log\n")
}
