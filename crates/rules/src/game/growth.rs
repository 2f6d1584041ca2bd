//! What to tell a user whose search ran on to ever larger positions.

use lastmove_search::explain::brief_list;
use lastmove_search::{Budget, Limits, Player};
use lastmove_theory::IBig;

use super::key::{Key, Shape};
use super::samples::{integers_in, key_of};
use super::{Rules, words};
use crate::cross_check::constants;

/// Rules are unlikely to have a bound with more bits.
const FAR_BITS: usize = 1024;
const STEPS_FOR_A_LOOK: u64 = 2000;
const MAX_LOOKS: usize = 64;

impl Rules {
    /// The search went from `from` as far as `to`. A game that only counts up to a large target does so too.
    pub(super) fn describe_growth(&self, from: &Key, to: &Key) -> String {
        let is_negative = |key: &Key| {
            !key.is_long() && integers_in(key.neutral_values()).iter().any(|it| *it < IBig::ZERO)
        };
        let far = if to.is_long() {
            to.size_in_words()
        } else {
            brief_list(words::write(self.shape(), to), " ")
        };
        match (self.has_no_bound(from, to), is_negative(to) && !is_negative(from)) {
            (true, true) => format!(
                "the game keeps growing, as far as {far}: does a move need a test that keeps it from going below 0?"
            ),
            (true, false) => format!(
                "the game keeps growing, as far as {far}: if it has no bound, give it one in `moves` or `result`"
            ),
            (false, _) => format!("it had followed ever larger positions, as far as {far}"),
        }
    }

    /// Whether moves still go outwards far along the same way, and at each constant that lies on it.
    fn has_no_bound(&self, from: &Key, to: &Key) -> bool {
        let [first, last] = [from, to].map(|key| match key.is_long() {
            true => Vec::new(),
            false => integers_in(key.neutral_values()),
        });
        let shape = from.flatten().map(|(shape, _)| shape);
        let Some(shape) = shape.filter(|shape| key_of_length(shape, &last).as_ref() == Some(to))
        else {
            return false;
        };
        let flags = self.shape().flags(&shape);
        let ways = Vec::from_iter((0..last.len()).map(|place| match flags[place] {
            true => IBig::ZERO,
            false => (&last[place] - &first[place]).signum(),
        }));
        // A number that falls towards 0 may well be what ends the game.
        if ways.iter().zip(&last).any(|(way, number)| way * number < IBig::ZERO) {
            return false;
        }
        let mut sizes = constants(&self.script, None);
        sizes.extend(self.folded_constants());
        sizes.insert(IBig::ONE << FAR_BITS);
        sizes.iter().rev().take(MAX_LOOKS).all(|size| {
            let numbers = last.iter().zip(&ways).map(|(number, way)| match number * way < *size {
                true if !way.is_zero() => size * way,
                _ => number.clone(),
            });
            self.leads_outwards(&key_of(&shape, &Vec::from_iter(numbers)))
        })
    }

    fn leads_outwards(&self, position: &Key) -> bool {
        let budget = Budget::new(Limits { memory: 8_000_000, ..Limits::default() });
        let (vm, mut is_found) = (self.script.vm(&budget), false);
        let mut look = |mover| {
            self.ending(&vm, position).is_ok_and(|ending| ending.is_none())
                && self
                    .each_move(&vm, position, mover, |made| {
                        is_found |=
                            made.pieces.iter().any(|it| it.magnitude() > position.magnitude());
                        Ok(!is_found)
                    })
                    .is_ok_and(|()| is_found)
        };
        // Rules with state could not be stopped half way.
        !self.script.facts.keeps_state
            && budget.within(STEPS_FOR_A_LOOK, || look(Player::Left) || look(Player::Right))
    }
}

/// The position of this shape with just these integers, if they are as many as it has.
fn key_of_length(shape: &Shape, numbers: &[IBig]) -> Option<Key> {
    let count = shape.iter().filter(|token| token.is_none()).count();
    (count == numbers.len()).then(|| key_of(shape, numbers))
}
