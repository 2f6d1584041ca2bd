use lastmove_formulas::Effort::{Quick, Thorough};

use crate::samples::{cube, loses, piles, taking, with_parameters, xor};

fn wythoff(at: &[i64]) -> Vec<Vec<i64>> {
    let both = (1..=at[0].min(at[1])).map(|amount| vec![at[0] - amount, at[1] - amount]);
    both.chain(taking(|pile| 1..=pile)(at)).collect()
}

/// Take up to `limit`, after which the limit is `factor` times that.
fn limited(factor: i64) -> impl Fn(&[i64]) -> Vec<Vec<i64>> {
    move |at| (1..=at[0].min(at[1])).map(|amount| vec![at[0] - amount, factor * amount]).collect()
}

fn lowbit(number: i64) -> i64 {
    number & -number
}

#[test]
fn periodic_sets() {
    let line = cube("n", 6000);
    let subtracting =
        |amounts: &[i64]| line.condition(Quick, loses(taking(|_| amounts.to_vec()), false));
    assert_eq!(subtracting(&[1, 2, 3]), "n % 4 == 0");
    assert_eq!(subtracting(&[1, 3, 4]), "n % 7 in (0, 2)");
    assert_eq!(subtracting(&[2, 3, 4, 5]), "n % 7 < 2");
    assert_eq!(cube("n", 8000).condition(Quick, |p| p[0] % 1001 == 0), "n % 1001 == 0");
    assert_eq!(line.and_scattered().condition(Quick, |p| p[0] % 6 == 0), "n % 6 == 0");
}

#[test]
fn sets_that_repeat_in_the_end() {
    let line = cube("n", 2000);
    assert_eq!(line.condition(Quick, |p| p[0] % 2 == 1 && p[0] > 1), "n >= 2 and n % 2 == 1");
    let late = |p: &[i64]| p[0] >= 40 && p[0] % 5 == 2 || [0, 3].contains(&p[0]);
    assert_eq!(line.condition(Quick, late), "n >= 38 and n % 5 == 2 or n in (0, 3)");
    assert_eq!(line.condition(Quick, |p| p[0] < 100), "n < 100");
    assert_eq!(line.condition(Quick, |p| [1, 9, 70].contains(&p[0])), "n in (1, 9, 70)");
}

#[test]
fn samples_with_gaps() {
    assert_eq!(
        cube("n", 2000).only(|p| p[0] > 0).condition(Quick, |p| p[0] % 13 == 1),
        "n % 13 == 1"
    );
    let ragged = cube("n", 2000).only(|p| p[0].count_ones() % 3 != 0);
    assert_eq!(ragged.condition(Quick, |p| p[0] % 5 == 1), "n % 5 == 1");
}

#[test]
fn take_at_most_half() {
    let found = cube("n", 2000).condition(Quick, loses(taking(|pile| 1..=pile / 2), false));
    assert_eq!(found, "n & (n + 1) == 0");
}

#[test]
fn nim() {
    let nim = || loses(taking(|pile| 1..=pile), false);
    assert_eq!(cube("a b", 80).condition(Quick, nim()), "a == b");
    assert_eq!(cube("a b c", 18).condition(Quick, nim()), "a ^ b ^ c == 0");
    assert_eq!(piles().condition(Quick, nim()), "xor(piles) == 0");
}

#[test]
fn misere_nim() {
    let nim = || loses(taking(|pile| 1..=pile), true);
    assert_eq!(
        cube("a b c", 18).condition(Thorough, nim()),
        "(a ^ b ^ c == 0) != (max(a, b, c) <= 1)"
    );
    assert_eq!(
        piles().condition(Thorough, nim()),
        "(xor(piles) == 0) != (max(piles, default=0) <= 1)"
    );
}

#[test]
fn wythoffs_game() {
    assert_eq!(
        cube("a b", 80).condition(Quick, loses(wythoff, false)),
        "min(a, b) == floor_phi(abs(a - b))"
    );
}

#[test]
fn misere_wythoff() {
    assert_eq!(
        cube("a b", 80).condition(Thorough, loses(wythoff, true)),
        "min(a, b) == floor_phi(abs(a - b)) and (a, b) not in ((0, 0), (1, 2), (2, 1)) \
         or (a, b) in ((0, 1), (1, 0), (2, 2))"
    );
}

#[test]
fn limits_set_by_the_last_take() {
    let square = cube("n limit", 80);
    assert_eq!(
        square.condition(Quick, loses(limited(2), false)),
        "n == 0 or limit < zeckendorf_low(n)"
    );
    assert_eq!(square.condition(Quick, loses(limited(1), false)), "n == 0 or limit < lowbit(n)");
}

#[test]
fn subtract_a_proper_divisor() {
    let game = loses(taking(|pile| (2..pile).filter(move |it| pile % it == 0)), false);
    assert_eq!(
        cube("n", 2000).condition(Thorough, game),
        "n % 2 == 1 or n == lowbit(n) and n % 3 != 1"
    );
}

#[test]
fn euclids_game() {
    let euclid = |at: &[i64]| {
        let (low, high) = (at[0].min(at[1]), at[0].max(at[1]));
        (1..=high.checked_div(low).unwrap_or(0)).map(|it| vec![low, high - it * low]).collect()
    };
    assert_eq!(
        cube("a b", 80).condition(Thorough, loses(euclid, false)),
        "min(a, b) == 0 or a != b and max(a, b) <= floor_phi(min(a, b))"
    );
}

#[test]
fn three_piles() {
    let piles = cube("a b c", 20);
    assert_eq!(piles.condition(Quick, |p| p[0] == p[1] && p[1] == p[2]), "a == b == c");
    assert_eq!(
        piles.condition(Thorough, loses(taking(|_| 1..=10), false)),
        "a % 11 ^ b % 11 ^ c % 11 == 0"
    );
}

#[test]
fn parameters() {
    assert_eq!(
        with_parameters("n M", 400, 1).condition(Quick, |p| p[0] % (p[1] + 1) == 0),
        "n % (M + 1) == 0"
    );
    let range = with_parameters("n L R", 200, 2).only(|p| p[1] <= p[2]);
    assert_eq!(range.condition(Thorough, |p| p[0] % (p[1] + p[2]) < p[1]), "n % (L + R) < L");
    let same = |p: &[i64]| p[0] % (p[2] + 1) == p[1] % (p[2] + 1);
    assert_eq!(
        with_parameters("a b M", 30, 1).condition(Thorough, same),
        "a % (M + 1) == b % (M + 1)"
    );
}

#[test]
fn comparisons_of_two_numbers() {
    let square = cube("a b", 80);
    assert_eq!(square.condition(Quick, |p| (p[0] - p[1]).abs() <= 1), "abs(a - b) <= 1");
    assert_eq!(square.condition(Quick, |p| p[0] / 2 == p[1] / 2), "a // 2 == b // 2");
    assert_eq!(square.condition(Quick, |p| (p[0] + p[1]) % 2 == 0), "(a + b) % 2 == 0");
    assert_eq!(square.condition(Quick, |p| (p[0] - p[1]) % 5 == 0), "a % 5 == b % 5");
    assert_eq!(square.condition(Quick, |p| p[0] % 2 == 0 && p[1] % 2 == 0), "a % 2 + b % 2 == 0");
    assert_eq!(
        square.condition(Quick, |p| p[0] == 2 * p[1] || p[1] == 2 * p[0]),
        "min(a, b) == abs(a - b)"
    );
    assert_eq!(cube("a b c d", 8).condition(Quick, |p| p[0] == p[2]), "a == c");
}

#[test]
fn longer_conditions() {
    let square = cube("a b", 80);
    let cone = |p: &[i64]| (p[0] + p[1]) % 3 == 0 && p[0] <= 2 * p[1] && p[1] <= 2 * p[0];
    assert_eq!(square.condition(Thorough, cone), "(a + b) % 3 == 0 and min(a, b) >= abs(a - b)");
    assert_eq!(
        square.condition(Thorough, |p| lowbit(p[0] + 1) == lowbit(p[1] + 1)),
        "lowbit(a + 1) == lowbit(b + 1)"
    );
    let split = |p: &[i64]| if p[0] < p[1] { p[0] % 3 == 0 } else { p[1] % 4 == 1 };
    assert_eq!(square.condition(Thorough, split), "a % 3 == 0 if a < b else b % 4 == 1");
    let two_ways = |p: &[i64]| p[0] % 2 == 0 && p[1] % 3 == 0 || p[0] < p[1] && p[1] % 4 == 1;
    assert_eq!(
        square.condition(Thorough, two_ways),
        "a < b and b % 4 == 1 or b % 3 == 0 and a % 2 == 0"
    );
    assert_eq!(cube("n", 2000).condition(Quick, |p| lowbit(p[0]) % 3 == 1), "lowbit(n) % 3 == 1");
}

#[test]
fn lists() {
    assert_eq!(
        piles().condition(Quick, |p| xor(p.iter().skip(1).step_by(2)) == 0),
        "xor(piles[1::2]) == 0"
    );
    assert_eq!(
        piles().condition(Quick, loses(taking(|_| 1..=2), false)),
        "xor(p % 3 for p in piles) == 0"
    );
    assert_eq!(
        piles().condition(Quick, |p| p.iter().all(|it| it % 2 == 0)),
        "sum(p % 2 for p in piles) == 0"
    );
}

#[test]
fn sets_without_a_pattern() {
    let mut random = fastrand::Rng::with_seed(3);
    for effort in [Quick, Thorough] {
        let squares = taking(|pile: i64| (1..=pile.isqrt()).map(|root| root * root));
        assert_eq!(cube("n", 2000).condition(effort, loses(squares, false)), "none");
        assert_eq!(cube("a b", 80).condition(effort, |_| random.bool()), "none");
        assert_eq!(cube("n", 2000).condition(effort, |_| random.u32(..300) == 0), "none");
        assert_eq!(piles().condition(effort, |_| random.u32(..100) == 0), "none");
    }
}
