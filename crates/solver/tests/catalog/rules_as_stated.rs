//! The catalog lists equivalent moves once. Here the rules are written again word for word, with
//! every stretch and every subset, and nothing shared with the catalog.

use std::collections::HashMap;

use lastmove_catalog::{Catalog, split_words};
use lastmove_search::{Budget, Outcome, Player, Turn};
use lastmove_solver::{Answer, Engine, Method, Question};

pub fn solve(text: &str, turn: Turn) -> Answer {
    let budget = Budget::default();
    let position = Catalog::default().position(&split_words(text), turn, &budget).unwrap();
    Engine::new(&budget, Method::Auto).solve(&position, Question::default()).unwrap()
}

fn ring_wins(ring: &str, own: char, known: &mut HashMap<(String, char), bool>) -> bool {
    let other = if own == '1' { '0' } else { '1' };
    if !ring.contains(own) || !ring.contains(other) {
        return !ring.contains(own);
    }
    if let Some(&wins) = known.get(&(ring.to_owned(), own)) {
        return wins;
    }
    let wins = (0..ring.len()).any(|start| {
        let turned = format!("{}{}", &ring[start..], &ring[..start]);
        let adjacent = turned.chars().take_while(|&piece| piece == own).count();
        (1..=adjacent).any(|removed| !ring_wins(&turned[removed..], other, known))
    });
    known.insert((ring.to_owned(), own), wins);
    wins
}

#[test]
fn the_ring_theorem_holds_on_every_ring_of_up_to_14_pieces() {
    let mut known = HashMap::new();
    for length in 1..=14 {
        for ring in (0..1u32 << length).map(|bits| format!("{bits:0length$b}")) {
            for (mover, own) in [(Player::Left, '1'), (Player::Right, '0')] {
                let answer = solve(&format!("ring {ring}"), Turn { mover, misere: false });
                let wins = ring_wins(&ring, own, &mut known);
                assert_eq!(answer.outcome == Outcome::Win, wins, "{ring} {mover}");
            }
        }
    }
}

#[test]
fn the_cheapest_discard_is_the_least_over_all_subsets() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..500 {
        let piles: Vec<u32> = (0..random.usize(1..9)).map(|_| random.u32(..24) / 2).collect();
        let chosen = |set: u32| {
            piles.iter().enumerate().filter(move |(i, _)| set >> i & 1 == 1).map(|(_, &pile)| pile)
        };
        let nim_is_won = |set: u32| chosen(set).fold(0, |xor, pile| xor ^ pile) != 0;
        let winning = (1..1 << piles.len())
            .filter(|&kept| (1..=kept).all(|left| left & !kept != 0 || nim_is_won(left)));
        let cheapest = winning.map(|kept| chosen(!kept).sum::<u32>()).min();

        let answer = solve(&format!("discard-nim {piles:?}"), Turn::default());
        assert_eq!(answer.cost, cheapest.map(Into::into), "{piles:?}");
        assert_eq!(answer.outcome == Outcome::Win, cheapest.is_some(), "{piles:?}");
    }
}
