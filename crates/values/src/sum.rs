//! Sums and negatives.

use crate::error::Result;
use crate::store::{Kind, MAX_DEPTH, Side, Store, ValueId, too_deep};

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
    pub(crate) fn add_at(&mut self, a: ValueId, b: ValueId, depth: usize) -> Result<ValueId> {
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
        if depth > 2 * MAX_DEPTH {
            return Err(too_deep());
        }
        let (a, b) = if self.node(pair.0).kind == Kind::Braces { pair } else { (pair.1, pair.0) };
        let sum = if self.node(a).kind != Kind::Braces {
            self.add_closed(a, b)?
        } else if let Some(sum) = self.add_large(a, b, depth)? {
            sum
        } else {
            let start = self.pending.len();
            let mut middle = start;
            for side in Side::BOTH {
                middle = self.pending.len();
                self.hold_sums(a, side, b, depth)?;
                self.hold_sums(b, side, a, depth)?;
            }
            match self.node(b).kind {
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
        self.intern(self.closed_form(a).plus(self.closed_form(b)))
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
}
