//! The theorems far past the reach of search.

use lastmove_search::{Outcome, Turn};
use lastmove_solver::Basis;
use lastmove_theory::UBig;

use crate::rules_as_stated::solve;

const NORMAL: Turn = Turn { mover: lastmove_search::Player::Left, misere: false };
const MISERE: Turn = Turn { misere: true, ..NORMAL };

fn random_piles(count: usize, bytes: usize) -> String {
    let mut random = fastrand::Rng::with_seed(9);
    let mut pile = || UBig::from_le_bytes(&(0..bytes).map(|_| random.u8(..)).collect::<Vec<_>>());
    (0..count).map(|_| format!(" {}", pile())).collect()
}

#[test]
fn every_move_of_a_large_won_position_leaves_a_loss() {
    for (text, turn) in [
        (format!("nim{}", random_piles(200_000, 4)), NORMAL),
        (format!("nim{}", random_piles(5, 10_000)), MISERE),
        (format!("nim 2^64 1 1{}", " 0".repeat(1000)), MISERE),
        (format!("bash:1e30{}", random_piles(100_000, 20)), NORMAL),
        ("bash:1e30 1e1000+5".into(), MISERE),
        (format!("discard-nim{}", random_piles(50_000, 4)), NORMAL),
        (format!("discard-nim{}", random_piles(150, 16)), NORMAL),
        (format!("ring 1{}", "10".repeat(500_000)), NORMAL),
        ("nim 2^200 5 + bash:1e70 1e100 + discard-nim second 1e20 1e20".into(), NORMAL),
    ] {
        let answer = solve(&text, turn);
        assert_eq!((answer.outcome, answer.basis), (Outcome::Win, Basis::Theorem), "{text:.30}");
        assert!(!answer.moves.is_empty());
        for made in answer.moves {
            let reply = solve(&made.to.words().join(" "), made.to.turn());
            assert_eq!(reply.outcome, Outcome::Loss, "{text:.30}");
        }
    }
}

#[test]
fn piles_past_a_machine_word_are_exact() {
    for (text, turn, wins) in [
        ("nim 2^64 2^64", NORMAL, false),
        ("nim 2^64 0", NORMAL, true),
        ("nim 2^64+1 2^64 1", NORMAL, false),
        ("nim 2^64 2^64", MISERE, false),
        ("nim 2^64 2^64 1", MISERE, true),
        ("bash:2^64-1 2^128", NORMAL, false),
        ("bash:2^64-1 2^128+1", MISERE, false),
    ] {
        assert_eq!(solve(text, turn).outcome == Outcome::Win, wins, "{text}");
    }
    let cost = solve("discard-nim 2^100 2^70 1267650601408821022214114508800", NORMAL).cost;
    assert_eq!(cost, Some(UBig::ONE << 70));
}
