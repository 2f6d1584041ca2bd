//! What a proof trusts, held to the interpreter: random Python is put in the logic, and decided by automata.

use std::collections::BTreeSet;
use std::rc::Rc;

use fastrand::Rng;
use lastmove_logic::{Fault, Formula, Logic, Symbol, Unsupported};
use lastmove_proof::{Automaton, Numeration, Prover};
use lastmove_rules::Compile;
use lastmove_search::{Budget, Next, Position, Result, Ruleset, Turn, Value, is_limit};
use lastmove_theory::{IBig, UBig};

use crate::compiled::load;
use crate::templates::{Grammar, Kind, seeded};

const STEPS: u64 = 150_000;

#[rustfmt::skip]
const COMMON: [Kind; 6] = [
    ('i', &["0", "1", "2", "-1", "3", "5"], &[]),
    ('z', &["2", "3", "-1", "-2", "4", "5"], &["($I % 3 - 1)", "$z", "$z"]),
    ('s', &["1", "2", "-1", "-2"], &[]),
    ('I', &["a", "b", "a", "b", "c", "0", "1", "-2", "3", "70", "True"], &[
        "($I + $I)", "($I - $I)", "($I * $i)", "($I % 3 * $I)", "($I // $z)", "($I % $z)", "(-$I)", "(~$I)", "($I >> 1)", "($I << $I % 2)",
        "($I & 3)", "($I % 4 ^ $I % 3)", "abs($I)", "min($I, $I)", "max($I, $I)", "($I if $B else $I)", "($I and $I)", "($I or $I)",
        "(4, 0, 7)[$I % 3]", "(4, 0, 7)[$I]", "($I, $I)[$B]", "len(range($i, $I, $s))", "sorted(($I, $I))[0]", "$X", "$X", "$X",
    ]),
    ('B', &["a", "(a < b)", "(b == c)"], &[
        "($I < $I)", "($I >= $I)", "($I == $I)", "($I != $I)", "($I < $I <= $I)", "(not $B)", "($B and $B)", "($B or $B)", "($I in (1, $I))",
        "($I in TAKES)", "($I in range($i, $I, 2))", "any(v == $I for v in $Q)", "all(v % 3 for v in $Q)", "($I < 2.5)",
    ]),
    ('Q', &["range(3)", "range(a)", "range(1, b + 1)"], &[
        "range($I)", "range($I, $I, $s)", "reversed(range($I))", "(v + 1 for v in $Q)", "(v for v in $Q if v % 2)", "($I, $I)", "TAKES", "below($I)",
    ]),
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "c = $I", "a, b = b, a", "c += $i", "yield $I, b", "yield a, $I", "yield c, b", "yield c, $I", "yield from ((v, b) for v in $Q)",
    "p = [1]\np.extend(k + 2 for k in p if k < 4)\nc = $I + sum(p)", "p = q = [a, c]\np[1] += $i\nq.reverse()\nyield p[0], q[1]",
    "if $B: return", "assert $B or $B", "k = 1\nwhile k <= a:\n    yield a - k, b\n    k *= 2",
    "c = 0\nwhile c < $I % 7 + b:\n    c += 2", "for c in range(a):\n    if c * 2 >= b: break\nelse:\n    c = 1",
    "if $B:\n@", "if $B:\n@\nelse:\n@", "for c in $Q:\n@@", "for c in range(b):\n@@\nelse:\n@",
];

const PRELUDE: &str = "\
TAKES = {0, 1, 3, 4, 6, 9, 10, 12, 15}
c = 2

def below(n):
    while n > 0:
        n -= 1
        yield n

def moves(a, b):
    c = 1
";

/// A numeration, and what only it can express.
#[rustfmt::skip]
const DIGITS: [(Numeration, &[&str]); 5] = [
    (Numeration::Base(2), &["(($I) ^ $I)", "($I & $I)", "($I | $I)", "($I & -a)", "($I + 10**30) % 7", "min($I, 2**70)"]),
    (Numeration::Base(3), &["($I == 3**50)"]),
    (Numeration::Zeckendorf, &["floor_phi($I)", "zeckendorf_low($I)"]),
    (Numeration::Pell, &["($I - 100)"]),
    (Numeration::RootThree, &["($I + 100)"]),
];

fn grammar(own: &'static [&'static str]) -> Grammar {
    let kinds = Vec::from_iter(COMMON.into_iter().chain([('X', &["a"][..], own)]));
    Grammar { kinds: kinds.leak(), statements: STATEMENTS }
}

fn values(numbers: &[UBig]) -> Vec<Value> {
    numbers.iter().cloned().map(Value::from).collect()
}

fn holds(automaton: &Automaton, numbers: &[UBig]) -> bool {
    automaton.label_at(numbers, &Budget::default()).unwrap() != 0
}

/// `None` if the automata are too large for a quick test.
fn decided<const N: usize>(
    logic: &Rc<Logic>,
    numeration: Numeration,
    formulas: [(Formula, &[Symbol]); N],
) -> Option<Vec<Automaton>> {
    let budget = Budget::default();
    let mut prover = Prover::new(logic, numeration, &budget);
    let each = formulas.into_iter().map(|(formula, tracks)| prover.over(formula, tracks));
    budget
        .within(STEPS, || each.collect::<Result<_>>())
        .inspect_err(|it| assert!(is_limit(it)))
        .ok()
}

fn any_fault(faults: &[Fault], logic: &Logic) -> Formula {
    logic.or(faults.iter().map(|it| it.when))
}

fn number(random: &mut Rng, is_large: bool) -> UBig {
    if is_large { UBig::from(random.u128(..) >> random.u32(..128)) } else { random.u8(..12).into() }
}

#[test]
fn expressions_have_the_interpreters_values() {
    let (mut random, budget) = (seeded(), Budget::default());
    let rules = load(&format!("{PRELUDE}    yield a, b\n"), Compile::Never, 1).encodable().unwrap();
    for (numeration, own) in DIGITS {
        let (grammar, mut compared) = (grammar(own), 0);
        for _ in 0..120 {
            let (text, logic) = (grammar.expand("$I", 3, &mut random), Rc::new(Logic::default()));
            let expression = rules.expression(&text, &["a".into(), "b".into()], &budget).unwrap();
            let (all, like) = (logic.variables(4), values(&[UBig::ZERO; 2]));
            let encoded = expression.encode(&like, &all[..2], &logic, &budget).unwrap();
            assert_ne!(encoded.as_ref().err(), Some(&Unsupported::mistranslated()), "{text}");
            let Ok(encoded) = encoded else { continue };
            // The last two tracks are what the value is above 0, and what it is below.
            let graph = logic.test(&encoded.value, |it| logic.equal(it.clone() + all[3], all[2]));
            let formulas = [(any_fault(&encoded.faults, &logic), &all[..2]), (graph, &all[..])];
            let Some(automata) = decided(&logic, numeration, formulas) else { continue };
            compared += 1;
            for round in 0..40 {
                let point = [(); 2].map(|()| {
                    number(
                        &mut random,
                        round >= 30 && !text.contains("range") && !text.contains("below"),
                    )
                });
                let (found, context) = (
                    expression.integer(&values(&point), &budget),
                    format!("{text} at {point:?} in {numeration}"),
                );
                assert_eq!(holds(&automata[0], &point), found.is_err(), "{context}");
                for (value, is_right) in found
                    .iter()
                    .flat_map(|it| [(it.clone(), true), (it + 1, false), (it - 1, false)])
                {
                    let parts = [value.clone(), -value]
                        .map(|it| UBig::try_from(it.max(IBig::ZERO)).unwrap());
                    assert_eq!(
                        holds(&automata[1], &[point.clone(), parts].concat()),
                        is_right,
                        "{context}"
                    );
                }
            }
        }
        assert!(compared > 50, "only {compared} expressions were compared in {numeration}");
    }
}

fn interpreted(game: &dyn Ruleset, point: &[UBig]) -> Result<BTreeSet<Vec<UBig>>> {
    let (position, mut all) =
        (Position::new(vec![game.at(values(point))?], Turn::default())?, BTreeSet::new());
    let budget = Budget::default();
    let listing = || {
        position.each_move(&budget, |_, step| {
            let leaves = step.leaves().values(0).unwrap().into_iter().map(Value::into_natural);
            all.extend(leaves.collect::<Result<Vec<_>>>());
            Ok(Next::Continue(()))
        })
    };
    budget.within(STEPS, listing).map(|_| all)
}

#[test]
fn moves_are_the_interpreters() {
    let (mut random, budget, mut compared) = (seeded(), Budget::default(), 0);
    for (numeration, own) in [DIGITS[0], DIGITS[0], DIGITS[3]] {
        let grammar = grammar(own);
        for _ in 0..300 {
            let body = grammar.block(1, false, &mut random) + "    yield c, a\n";
            let (game, logic) =
                (load(&format!("{PRELUDE}{body}"), Compile::Never, 1), Rc::new(Logic::default()));
            let encoded =
                game.encodable().unwrap().encode(&values(&[UBig::ZERO; 2]), &logic, &budget);
            let encoded = encoded.unwrap();
            assert_ne!(encoded.as_ref().err(), Some(&Unsupported::mistranslated()), "{body}");
            let Ok(encoded) = encoded else { continue };
            let all = [encoded.coordinates.clone(), logic.variables(2)].concat();
            let relation = logic.or(encoded.moves.iter().map(|made| {
                let each = made.pieces[0].iter().zip(&all[2..]);
                let tests = each.map(|(value, to)| logic.test(value, |it| logic.equal(it, *to)));
                logic.exists(&made.rounds, logic.and(tests.chain([made.when])))
            }));
            let formulas = [(any_fault(&encoded.faults, &logic), &all[..2]), (relation, &all[..])];
            let Some(automata) = decided(&logic, numeration, formulas) else { continue };
            compared += 1;
            for _ in 0..12 {
                let point = [(); 2].map(|()| number(&mut random, false));
                // A fault may also be a loop that the logic cannot follow, so the interpreter need not fail.
                if holds(&automata[0], &point) {
                    continue;
                }
                let moves = interpreted(&*game, &point)
                    .unwrap_or_else(|it| panic!("{it} at {point:?}:\n{body}"));
                let near = (0..14u8).flat_map(|a| (0..14u8).map(move |b| vec![a.into(), b.into()]));
                for to in near.chain(moves.iter().cloned()) {
                    let is_move = holds(&automata[1], &[&point[..], &to].concat());
                    assert_eq!(is_move, moves.contains(&to), "{point:?} to {to:?}:\n{body}");
                }
            }
        }
    }
    assert!(compared > 300, "only {compared} programs were compared");
}
