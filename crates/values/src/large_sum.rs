//! The sum of a game in braces and many ups or a large nimber, without making each move in those.
//!
//! It begins with the moves in the game alone. Any other move that is no better than the sum so far
//! is a gift horse, which changes nothing, and most are. The rest join one at a time.

use lastmove_theory::{IBig, UnsignedAbs};

use crate::closed::{Closed, MAX_TRIED};
use crate::error::Result;
use crate::store::{Side, Store, ValueId};

/// A sum that needs more moves than this is likely to need them all.
const MAX_JOINED: usize = 32;

impl Store {
    /// Gives `None` if it is better to make every move in `large`.
    #[inline(never)]
    pub(crate) fn add_large(
        &mut self,
        game: ValueId,
        large: ValueId,
        depth: usize,
    ) -> Result<Option<ValueId>> {
        let is_large = |closed: &Closed| {
            closed.star > MAX_TRIED.into() || (&closed.ups).unsigned_abs() > MAX_TRIED.into()
        };
        if !self.as_closed(large).is_some_and(is_large) {
            return Ok(None);
        }
        let mut options = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for at in self.node(game).options(side) {
                options[side as usize].push(self.add_at(self.arena[at], large, depth + 1)?);
            }
        }
        let mut joined = Vec::new();
        while joined.len() < MAX_JOINED {
            let sum = self.make(&options[0], &options[1])?;
            let Some((side, moved)) = self.missing_move(game, large, sum, &joined)? else {
                return Ok(Some(sum));
            };
            joined.push((side, moved));
            match self.reversing_reply(game, large, side, moved)? {
                Some(reply) => {
                    let reached = self.add_at(reply, moved, depth + 1)?;
                    options[side as usize].extend(self.options(reached, side)?);
                }
                None => options[side as usize].push(self.add_at(game, moved, depth + 1)?),
            }
        }
        Ok(None)
    }

    /// An option of `large` that, beside `game`, is at least as good for its player as `sum`.
    #[inline(never)]
    fn missing_move(
        &mut self,
        game: ValueId,
        large: ValueId,
        sum: ValueId,
        joined: &[(Side, ValueId)],
    ) -> Result<Option<(Side, ValueId)>> {
        let closed = self.closed_form(large).clone();
        let lowering = self.number(-&closed.number)?;
        let sum = self.add_at(sum, lowering, 0)?;
        let mut missing = Vec::new();
        for side in Side::BOTH {
            if closed.ups.is_zero() {
                let stars = self.stars_no_better(side.other(), game, &IBig::ZERO, sum)?;
                let options = stars.members().take_while(|star| *star < closed.star);
                for star in options.take(joined.len() + 1) {
                    missing.push((
                        stars.usually,
                        side,
                        self.intern(closed.with(IBig::ZERO, star))?,
                    ));
                }
                continue;
            }
            for option in self.options(large, side)? {
                let Closed { ups, star, .. } = self.closed_form(option).clone();
                if self.stars_no_better(side.other(), game, &ups, sum)?.has(&star) {
                    missing.push((!ups.is_zero(), side, option));
                }
            }
        }
        // A move that leads on to many more comes last, since another may make it needless.
        missing.sort_by_key(|&(leads_on, _, option)| (leads_on, &self.closed_form(option).star));
        Ok(missing
            .into_iter()
            .map(|(_, side, option)| (side, option))
            .find(|it| !joined.contains(it)))
    }

    /// The opponent's option in `game` that reverses the move of `side` from `large` to `moved`.
    #[inline(never)]
    fn reversing_reply(
        &mut self,
        game: ValueId,
        large: ValueId,
        side: Side,
        moved: ValueId,
    ) -> Result<Option<ValueId>> {
        let gain = self.closed_form(moved).plus(&self.closed_form(large).negative());
        for at in self.node(game).options(side.other()) {
            let reply = self.arena[at];
            if self.stars_no_better(side, reply, &gain.ups, game)?.has(&gain.star) {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}
