//! Sums and negatives.

use crate::dyadic::Dyadic;
use crate::error::Result;
use crate::store::{Kind, MOST_DEPTH, Side, Store, ValueId, too_deep};

impl Store {
    /// The sum.
    #[inline]
    pub fn add(&mut self, a: ValueId, b: ValueId) -> Result<ValueId> {
        self.pending.clear();
        self.add_at(a, b, 0)
    }

    /// The difference.
    pub fn subtract(&mut self, a: ValueId, b: ValueId) -> Result<ValueId> {
        if a == b {
            return Ok(ValueId::ZERO);
        }
        let negative = self.negate(b)?;
        self.add(a, negative)
    }

    /// The value with the players' roles swapped.
    pub fn negate(&mut self, value: ValueId) -> Result<ValueId> {
        if let Some(&known) = self.negatives.get(&value) {
            return Ok(known);
        }
        let negative = match self.as_closed(value) {
            Some(closed) => self.intern(closed.negative())?,
            None => {
                let start = self.pending.len();
                for side in [Side::Right, Side::Left] {
                    for at in self.node(value).options(side) {
                        let option = self.negate(self.arena[at])?;
                        self.hold(option)?;
                    }
                }
                let middle = start + self.node(value).options(Side::Right).len();
                self.finish(start, middle, Self::already_canonical)?
            }
        };
        self.account.insert(&mut self.negatives, value, negative)?;
        self.account.insert(&mut self.negatives, negative, value)?;
        Ok(negative)
    }

    #[inline]
    fn add_at(&mut self, a: ValueId, b: ValueId, depth: usize) -> Result<ValueId> {
        let pair = (a.min(b), a.max(b));
        if pair.0 == ValueId::ZERO {
            return Ok(pair.1);
        }
        match self.sums.get(&pair) {
            Some(&known) => Ok(known),
            None => self.add_anew(pair, depth),
        }
    }

    fn add_anew(&mut self, pair: (ValueId, ValueId), depth: usize) -> Result<ValueId> {
        if depth > 2 * MOST_DEPTH {
            return Err(too_deep());
        }
        let (a, b) = if self.node(pair.0).kind == Kind::Braces { pair } else { (pair.1, pair.0) };
        let sum = if self.node(a).kind != Kind::Braces {
            self.add_closed(a, b)?
        } else {
            let kind = self.node(b).kind;
            let moves_in_b = match kind {
                Kind::Braces => true,
                Kind::Number => false,
                Kind::Folded | Kind::Unfolded => !self.is_urgent(a)?,
            };
            let start = self.pending.len();
            let mut middle = start;
            for side in Side::BOTH {
                middle = self.pending.len();
                self.hold_sums(a, side, b, depth)?;
                if moves_in_b {
                    self.hold_sums(b, side, a, depth)?;
                }
            }
            match kind {
                // Adding a number to every option keeps a form canonical.
                Kind::Number => self.finish(start, middle, Self::already_canonical)?,
                _ => self.finish(start, middle, |store, left, right| store.make(left, right))?,
            }
        };
        self.account.insert(&mut self.sums, pair, sum)?;
        Ok(sum)
    }

    #[inline(never)]
    fn add_closed(&mut self, a: ValueId, b: ValueId) -> Result<ValueId> {
        let [a, b] = [a, b].map(|value| &self.closed[self.node(value).closed as usize]);
        self.intern(a.plus(b))
    }

    /// Sets aside each of a player's options in `moved`, plus `other`.
    #[inline]
    fn hold_sums(
        &mut self,
        moved: ValueId,
        side: Side,
        other: ValueId,
        depth: usize,
    ) -> Result<()> {
        for at in self.unfolded(moved)?.options(side) {
            let option = self.add_at(self.arena[at], other, depth + 1)?;
            self.hold(option)?;
        }
        Ok(())
    }

    #[inline]
    fn hold(&mut self, option: ValueId) -> Result<()> {
        self.account.reserve(&mut self.pending, 1)?;
        self.pending.push(option);
        Ok(())
    }

    /// Builds a value from the options set aside since `start`. Right's begin at `middle`.
    #[inline(never)]
    fn finish(
        &mut self,
        start: usize,
        middle: usize,
        build: impl FnOnce(&mut Self, &mut [ValueId], &mut [ValueId]) -> Result<ValueId>,
    ) -> Result<ValueId> {
        let mut pending = std::mem::take(&mut self.pending);
        let (left, right) = pending[start..].split_at_mut(middle - start);
        let value = build(self, left, right);
        pending.truncate(start);
        self.pending = pending;
        value
    }

    pub(crate) fn already_canonical(
        &mut self,
        left: &mut [ValueId],
        right: &mut [ValueId],
    ) -> Result<ValueId> {
        self.account.spend(left.len() + right.len())?;
        left.sort_unstable();
        right.sort_unstable();
        self.find([left, right]).map_or_else(|| self.insert([left, right]), Ok)
    }

    /// Whether adding ups and nimbers to the value just adds them to its options.
    ///
    /// Write f(e) for the game whose options are those of G, plus e. If f(d) <= f(e) only when
    /// d <= e, every move in e is a gift horse, and f(e) = G + e by induction. Now f(d) <= f(e)
    /// needs a reply to Left's move to A + d. The stops rule out all but the copy A + e if G is
    /// hot and A stands out: it is sure of more than G's right stop, no other option has both
    /// stops as high, and no reply to it has both stops as low as G. Likewise for Right.
    #[inline(never)]
    fn is_urgent(&mut self, value: ValueId) -> Result<bool> {
        let whole = self.stops(value)?;
        if whole[0] == whole[1] {
            return Ok(false);
        }
        for side in Side::BOTH {
            let no_better = |a: &[Dyadic; 2], b: &[Dyadic; 2]| {
                let (a, b) = side.orient(a, b);
                a[0] <= b[0] && a[1] <= b[1]
            };
            let options = self.node(value).options(side);
            'options: for at in options.clone() {
                self.account.spend(options.len())?;
                let own = self.stops(self.arena[at])?;
                if own[side.other() as usize] != whole[side as usize] {
                    continue;
                }
                for rival in options.clone().filter(|&rival| rival != at) {
                    if no_better(&own, &self.stops(self.arena[rival])?) {
                        continue 'options;
                    }
                }
                for reply in self.node(self.arena[at]).options(side.other()) {
                    if no_better(&self.stops(self.arena[reply])?, &whole) {
                        continue 'options;
                    }
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}
