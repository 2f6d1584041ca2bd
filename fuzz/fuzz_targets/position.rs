//! The first line is a position of any built-in games, and each other line is a typed move.
//! Positions and moves read back as they are written, and a move that is accepted is legal.

#![no_main]

use lastmove_catalog::{Catalog, split_words};
use lastmove_fuzz::{STEPS, borrowed, budget, unless_limited};
use lastmove_search::{Budget, Next, Player, Position, Turn};

const MAX_MOVES: usize = 40;
const MOVES_READ_BACK: usize = 3;

fn read_back(catalog: &mut Catalog, position: &Position, budget: &Budget) {
    let words = position.words();
    let read = catalog.position(&borrowed(&words), position.turn(), budget);
    if let Some(read) = unless_limited(read, &words) {
        assert_eq!(read.words(), words);
    }
}

/// The rules list only one of the moves that leave the same ring, turned differently.
fn are_alike(listed: &[String], typed: &[String]) -> bool {
    match (listed, typed) {
        ([game, one], [_, other]) if game == "ring" => {
            one.len() == other.len() && one.repeat(2).contains(other)
        }
        _ => listed == typed,
    }
}

fn examine(text: &str, budget: &Budget) -> Option<()> {
    let (mut catalog, mut lines) = (Catalog::default(), text.lines());
    let mover = if text.len().is_multiple_of(2) { Player::Left } else { Player::Right };
    let (words, turn) = (split_words(lines.next()?), Turn { mover, misere: false });
    let position = catalog.position(&words, turn, budget).ok()?;
    read_back(&mut catalog, &position, budget);

    let mut moves = Vec::new();
    let listed = position.each_move(budget, |place, step| {
        moves.push((place.part, step.say(), step.after()));
        Ok(if moves.len() < MAX_MOVES { Next::Continue(()) } else { Next::Break(()) })
    });
    unless_limited(listed, &words)?;
    for (part, said, after) in moves.iter().rev().take(MOVES_READ_BACK) {
        let typed = unless_limited(position.parts()[*part].read_move(mover, said), said)?;
        assert_eq!(typed.words(), after.words(), "{said}");
        read_back(&mut catalog, &position.after(*part, typed), budget);
    }

    let part = &position.parts()[0];
    drop((part.picture(), part.move_syntax()));
    for line in lines {
        if let Ok(typed) = part.read_move(mover, line) {
            let is_listed =
                moves.iter().any(|(.., after)| are_alike(&after.words(), &typed.words()));
            assert!(is_listed || moves.len() == MAX_MOVES, "{line} gives {:?}", typed.words());
        }
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = budget();
    budget.within(STEPS, || examine(text, &budget));
});
