use lastmove_formulas::Effort::{Quick, Thorough};

use crate::samples::{cube, grundy, piles, with_parameters, xor};

#[test]
fn plain_terms() {
    assert_eq!(cube("n", 6000).value(Quick, |p| p[0] % 4), "n % 4");
    assert_eq!(cube("n", 6000).value(Quick, |p| p[0]), "n");
    assert_eq!(cube("a b", 80).and_scattered().value(Quick, |p| xor(p)), "a ^ b");
    assert_eq!(piles().value(Quick, |p| xor(p)), "xor(piles)");
}

#[test]
fn laskers_nim() {
    let values = grundy(2000, |n| {
        (0..n).map(|left| (left, 0)).chain((1..n).map(|left| (left, n - left))).collect()
    });
    assert_eq!(
        cube("n", 2000).value(Quick, |p| values[p[0] as usize]),
        "n + (-1, 0, 0, 1)[n % 4] if n > 0 else 0"
    );
}

#[test]
fn periods() {
    let cycle = |n: i64| [0, 1, 0, 1, 2, 3, 2][n as usize % 7];
    assert_eq!(cube("n", 2000).value(Quick, |p| cycle(p[0])), "(0, 1, 0, 1, 2, 3, 2)[n % 7]");
    assert_eq!(
        cube("n", 2000).value(Quick, |p| 3 * (p[0] / 7) + cycle(p[0])),
        "3 * (n // 7) + (0, 1, 0, 1, 2, 3, 2)[n % 7]"
    );
    assert_eq!(
        cube("a b", 80).value(Quick, |p| cycle(p[0]) ^ cycle(p[1])),
        "(0, 1, 0, 1, 2, 3, 2)[a % 7] ^ (0, 1, 0, 1, 2, 3, 2)[b % 7]"
    );
}

#[test]
fn kayles() {
    let values = grundy(2000, |n| {
        let rests = [1, 2].into_iter().filter_map(|taken| n.checked_sub(taken));
        rests.flat_map(|rest| (0..=rest).map(move |left| (left, rest - left))).collect()
    });
    let found = cube("n", 2000).value(Quick, |p| values[p[0] as usize]);
    assert!(found.starts_with("(0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, "), "{found}");
    assert!(
        found.ends_with("[n] if n < 71 else (4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7)[n % 12]"),
        "{found}"
    );
}

#[test]
fn parameters() {
    assert_eq!(with_parameters("n M", 400, 1).value(Quick, |p| p[0] % (p[1] + 1)), "n % (M + 1)");
    let range = with_parameters("n L R", 200, 2).only(|p| p[1] <= p[2]);
    assert_eq!(range.value(Thorough, |p| p[0] % (p[1] + p[2]) / p[1]), "n % (L + R) // L");
}

#[test]
fn conditionals() {
    let square = cube("a b", 80);
    assert_eq!(
        square.value(Thorough, |p| if p[0] < p[1] { p[0] % 3 } else { p[0] + p[1] }),
        "a % 3 if a < b else a + b"
    );
    assert_eq!(square.value(Thorough, |p| (p[0] == p[1]).into()), "1 if a == b else 0");
}

#[test]
fn grundys_game_has_no_formula() {
    let values = grundy(2000, |n| (1..n.div_ceil(2)).map(|left| (left, n - left)).collect());
    for effort in [Quick, Thorough] {
        assert_eq!(cube("n", 2000).value(effort, |p| values[p[0] as usize]), "none");
    }
}
