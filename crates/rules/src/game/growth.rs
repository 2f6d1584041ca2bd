//! What to tell a user whose search ran on to ever larger positions.

use lastmove_search::explain::brief_list;
use lastmove_search::{Budget, Player};
use lastmove_theory::IBig;

use super::key::Key;
use super::samples::integers_in;
use super::{Rules, words};

impl Rules {
    /// Describes a search that went from `from` as far as `to`. That also happens in a game that counts
    /// up to a large target, so the game is said to keep growing only if it can never end.
    pub(super) fn describe_growth(&self, from: &Key, to: &Key) -> String {
        let is_negative = |key: &Key| {
            !key.is_long() && integers_in(key.neutral_values()).iter().any(|it| *it < IBig::ZERO)
        };
        let advice = match is_negative(to) && !is_negative(from) {
            true => "does a move need a test that keeps it from going below 0?",
            false => "if play has no bound, give it one in `moves` or `result`",
        };
        let far = match to.is_long() {
            true => to.size_in_words(),
            false => brief_list(words::write(self.shape(), to), " "),
        };
        match self.never_ends(from) {
            true => format!("the game keeps growing, as far as {far}: {advice}"),
            false => format!("it had followed ever larger positions, as far as {far}: {advice}"),
        }
    }

    fn never_ends(&self, like: &Key) -> bool {
        let Some((variant, _)) = self.variant(like, Player::Left) else { return false };
        let compiled = self.compiled(&variant, &Budget::default()).ok().flatten();
        compiled.is_some_and(|it| it.written.specialized.routine.always_has_a_move())
    }
}
