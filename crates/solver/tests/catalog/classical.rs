//! The pile and coin games past the sizes of the generic test: against search where it reaches, and
//! beyond that by their own moves.

use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove_catalog::{Catalog, split_words};
use lastmove_search::{Budget, ErrorKind, Outcome, Player, Position, Turn};
use lastmove_solver::{Basis, Engine, Method, Question};
use lastmove_theory::UBig;

use crate::rules_as_stated::solve;

const NORMAL: Turn = Turn { mover: Player::Left, misere: false };
const MISERE: Turn = Turn { misere: true, ..NORMAL };

fn number(random: &mut Rng, bits: usize) -> UBig {
    let bytes = Vec::from_iter((0..bits.div_ceil(8)).map(|_| random.u8(..)));
    UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bits)
}

fn numbers(random: &mut Rng, count: usize, bits: usize) -> String {
    (0..count).map(|_| format!(" {}", number(random, bits))).collect()
}

fn coins(random: &mut Rng, count: usize) -> String {
    (0..count).map(|_| if random.bool() { 'H' } else { 'T' }).collect()
}

fn pairs(to: u32) -> impl Iterator<Item = String> {
    (0..=to).flat_map(move |a| (0..=to).map(move |b| format!("{a} {b}")))
}

/// The outcome, and all the winning moves.
fn assert_agrees_with_search(game: &str, turn: Turn, positions: impl Iterator<Item = String>) {
    let (budget, mut catalog) = (Budget::default(), Catalog::default());
    let mut solvers = [Method::Auto, Method::Search].map(|method| Engine::new(&budget, method));
    for text in positions.map(|position| format!("{game} {position}")) {
        let position = catalog.position(&split_words(&text), turn, &budget).unwrap();
        let [theorem, search] = solvers.each_mut().map(|engine| {
            budget.restart();
            let all = Question { max_moves: Some(usize::MAX), ..Question::default() };
            engine.solve(&position, all).unwrap()
        });
        assert_eq!((theorem.basis, theorem.outcome), (Basis::Theorem, search.outcome), "{text}");
        let [ours, theirs] = [theorem, search]
            .map(|answer| BTreeSet::from_iter(answer.moves.iter().map(|made| made.to.words())));
        assert_eq!(ours, theirs, "{text}");
    }
}

#[test]
fn games_on_two_numbers_agree_with_search() {
    for turn in [NORMAL, MISERE] {
        assert_agrees_with_search("wythoff", turn, pairs(30));
        assert_agrees_with_search("fibonacci-nim", turn, pairs(36));
        assert_agrees_with_search("euclid", turn, pairs(60));
    }
}

/// Beside a pile of Nim, the winning moves are those to the pile's value.
#[test]
fn moves_to_each_value_agree_with_search() {
    let random = &mut Rng::with_seed(10);
    let mut beside_nim = |game: &str, bits, position: &dyn Fn(&mut Rng) -> String| {
        let sums =
            (0..400).map(|_| format!("{} + nim{}", position(random), numbers(random, 1, bits)));
        assert_agrees_with_search(game, NORMAL, sums);
    };
    beside_nim("lasker", 7, &|random| numbers(random, 1, 7));
    beside_nim("euclid", 2, &|random| numbers(random, 2, 9));
    beside_nim("staircase", 3, &|random| numbers(random, 4, 2));
    beside_nim("moore:3", 4, &|random| numbers(random, 3, 2));
    beside_nim("turning-turtles", 4, &|random| coins(random, 10));
    beside_nim("mock-turtles", 5, &|random| coins(random, 9));
    beside_nim("ruler", 4, &|random| coins(random, 10));
}

#[test]
fn euclid_has_the_values_that_its_algorithm_gives() {
    fn by_division(a: &UBig, b: &UBig) -> UBig {
        if a.is_zero() { UBig::ZERO } else { b / a - u8::from(b / a <= by_division(&(b % a), a)) }
    }
    let mut random = Rng::with_seed(11);
    for _ in 0..500 {
        // Runs of one quotient are where the closed form has its exception.
        let (mut a, mut b, usual) = (UBig::ZERO, UBig::from(random.u8(1..9)), random.u8(1..5));
        for _ in 0..random.usize(1..120) {
            let quotient = if random.u8(..60) == 0 { random.u8(1..6) } else { usual };
            (a, b) = (b.clone(), b * quotient + a);
        }
        assert_eq!(solve(&format!("euclid {b} {a}"), NORMAL).grundy, Some(by_division(&a, &b)));
    }
}

#[test]
fn wythoff_is_exact_where_floating_point_is_not() {
    let outcome = |a: &UBig, b: &UBig| solve(&format!("wythoff {a} {b}"), NORMAL).outcome;
    assert_eq!(outcome(&165_580_140u32.into(), &267_914_295u32.into()), Outcome::Loss);
    // Every other pair of neighbouring Fibonacci numbers loses, and comes ever nearer the ratio.
    let (mut a, mut b) = (UBig::ONE, UBig::from(2u8));
    for _ in 0..300 {
        let next = &a + &b;
        assert_eq!([outcome(&b, &a), outcome(&b, &next)], [Outcome::Loss, Outcome::Win], "{a}");
        (a, b) = (next.clone(), next + b);
    }
}

/// Each move is legal, since it is accepted when typed, and the theorem calls what it leaves lost.
fn assert_moves_win(text: &str, turn: Turn) {
    let answer = solve(text, turn);
    assert_eq!(answer.basis, Basis::Theorem, "{text:.80}");
    assert!(!answer.moves_cut_short, "{text:.80}");
    assert_eq!(answer.moves.is_empty(), answer.outcome == Outcome::Loss || answer.over);
    let from: &Position = &answer.position;
    for made in &answer.moves {
        let (part, say) = match made.say.strip_prefix("in game ").and_then(|it| it.split_once(": "))
        {
            Some((number, say)) => (number.parse::<usize>().unwrap() - 1, say),
            None => (0, made.say.as_str()),
        };
        let typed = from.parts()[part].read_move(Player::Left, say).unwrap();
        assert!(from.after(part, typed) == made.to, "{text:.80}");
        assert_eq!(solve(&made.to.words().join(" "), turn).outcome, Outcome::Loss, "{text:.80}");
    }
}

#[test]
fn winning_moves_are_found_at_any_size() {
    let random = &mut Rng::with_seed(12);
    for bits in [20, 40, 63, 64, 65, 129, 333].repeat(4) {
        for (game, count) in [
            ("wythoff", 2),
            ("euclid", 2),
            ("fibonacci-nim", 1),
            ("fibonacci-nim", 2),
            ("staircase", 7),
            ("silver-dollar", 7),
            ("moore:3", 9),
        ] {
            let text = format!("{game}{}", numbers(random, count, bits));
            assert_moves_win(&text, NORMAL);
            assert_moves_win(&text, MISERE);
        }
        let mut term = |game: &str, count| format!("{game}{}", numbers(random, count, bits));
        let terms = [term("lasker", 3), term("turning-corners", 4), term("moore:4", 3)];
        terms.iter().for_each(|text| assert_moves_win(text, NORMAL));
        assert_moves_win(&terms.join(" + "), NORMAL);
        let uneven =
            format!("turning-corners{}{}", numbers(random, 1, bits), numbers(random, 1, 37));
        assert_moves_win(&uneven, NORMAL);
    }
    assert_moves_win("euclid 10^100 7 + nim 10^50", NORMAL);
    assert_moves_win("lasker 10^100-1 + nim 10^100", NORMAL);
    assert_moves_win(&format!("moore:100{}", numbers(random, 3000, 30)), NORMAL);
    for game in ["turning-turtles", "mock-turtles", "ruler"] {
        assert_moves_win(&format!("{game} {}", coins(random, 200_000)), NORMAL);
    }
}

#[test]
fn what_is_no_position_is_refused_with_the_reason() {
    for (text, kind, reason) in [
        ("wythoff 1 2 3", ErrorKind::BadInput, "two numbers, found 3"),
        ("fibonacci-nim 1 2 3", ErrorKind::BadInput, "a sum is written"),
        ("silver-dollar 4 1 4", ErrorKind::BadInput, "two coins are on square 4"),
        ("moore:0 1", ErrorKind::BadInput, "at least 1"),
        ("ruler HTX", ErrorKind::BadInput, "at place 3"),
        ("ruler HT TH", ErrorKind::BadInput, "one row"),
        ("turning-corners 1,2 3", ErrorKind::BadInput, "3 has no y"),
        ("turning-corners 1,2,3 4", ErrorKind::BadInput, "`1,2,3`"),
        ("turning-corners 1,2 1,2", ErrorKind::BadInput, "given twice"),
        ("turning-corners 1,2^65536", ErrorKind::TooLarge, "below 2^65536"),
    ] {
        let read = Catalog::default().position(&split_words(text), NORMAL, &Budget::default());
        let error = read.err().expect(text);
        assert!(error.kind() == kind && error.to_string().contains(reason), "{text}: {error}");
    }
}
