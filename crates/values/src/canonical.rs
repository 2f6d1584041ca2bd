//! Canonical forms: dominated options are dropped, and reversible ones are bypassed.

use crate::cut::{Key, settle};
use crate::error::Result;
use crate::store::{Side, Store, ValueId};

/// A node's note has two bits for each side, whether the answer is known and what it is, under
/// the serial number of the draft that they are about.
const NOTE_BITS: u32 = 4;

/// The game that is being simplified, which is not a number. Its value never changes on the way.
#[derive(Default)]
pub(crate) struct Draft {
    /// Its options once the dominated ones are gone.
    options: [Vec<ValueId>; 2],
    keys: [Key; 2],
    serial: u32,
    /// Lists that are kept only for their capacity.
    spare: [Vec<ValueId>; 2],
    waiting: Vec<ValueId>,
}

impl Store {
    /// The value of the game with these options, which may repeat and come in any order.
    pub fn make(&mut self, left: &[ValueId], right: &[ValueId]) -> Result<ValueId> {
        self.account.spend(1 + left.len() + right.len())?;
        let keys = self.keys_from([left, right]);
        if let Some(number) = self.number_between([left, right], keys)? {
            return Ok(number);
        }
        self.draft.keys = keys;
        let mut lists = std::mem::take(&mut self.draft.spare);
        let value = self.simplify([left, right], &mut lists);
        self.draft.spare = lists;
        value
    }

    #[inline]
    fn simplify(
        &mut self,
        given: [&[ValueId]; 2],
        lists: &mut [Vec<ValueId>; 2],
    ) -> Result<ValueId> {
        let [left, right] = lists;
        self.choose(Side::Left, given[0], left)?;
        self.choose(Side::Right, given[1], right)?;
        if let Some(known) = self.find([left, right]) {
            return Ok(known);
        }
        self.begin_draft([left, right]);
        if self.bypass(Side::Left, left)? | self.bypass(Side::Right, right)?
            && let Some(known) = self.find([left, right])
        {
            return Ok(known);
        }
        match self.fold([left, right]) {
            Some(closed) => self.intern(closed),
            None => self.insert([left, right]),
        }
    }

    /// Fills `best` with the options that no other dominates, sorted.
    #[inline(always)]
    fn choose(&mut self, side: Side, given: &[ValueId], best: &mut Vec<ValueId>) -> Result<()> {
        best.clear();
        // Some option is sure of the draft's cut. It dominates whichever cannot hope for that.
        let sure = self.draft.keys[side as usize];
        best.extend(given.iter().copied().filter(|&option| {
            let [left, right] = self.node(option).keys;
            match side {
                Side::Left => left.max(right) >= sure,
                Side::Right => left.min(right) <= sure,
            }
        }));
        self.drop_dominated(side, best)
    }

    #[inline(always)]
    fn drop_dominated(&mut self, side: Side, options: &mut Vec<ValueId>) -> Result<()> {
        if options.len() < 2 {
            return Ok(());
        }
        options.sort_unstable();
        options.dedup();
        let mut kept = 1;
        'options: for next in 1..options.len() {
            let option = options[next];
            self.account.spend(kept)?;
            for &rival in &options[..kept] {
                if self.no_better(side, option, rival)? {
                    continue 'options;
                }
            }
            let rivals = std::mem::take(&mut kept);
            for at in 0..rivals {
                options[kept] = options[at];
                kept += usize::from(!self.no_better(side, options[at], option)?);
            }
            options[kept] = option;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    fn begin_draft(&mut self, options: [&[ValueId]; 2]) {
        for (own, given) in self.draft.options.iter_mut().zip(options) {
            own.clear();
            own.extend_from_slice(given);
        }
        self.draft.serial += 1;
        if self.draft.serial > u32::MAX >> NOTE_BITS {
            self.nodes.iter_mut().for_each(|node| node.note = 0);
            self.draft.serial = 1;
        }
    }

    /// Replaces each reversible option by what it reverses to, and says whether there was one.
    #[inline(always)]
    fn bypass(&mut self, side: Side, options: &mut Vec<ValueId>) -> Result<bool> {
        let mut changed = false;
        self.draft.waiting.clear();
        self.draft.waiting.extend(options.drain(..).rev());
        while let Some(option) = self.draft.waiting.pop() {
            let Some(reply) = self.move_past_draft(side.other(), option)? else {
                options.push(option);
                continue;
            };
            changed = true;
            // A number lists no options. Its own would fall short of the draft's stop.
            let onward = self.unfolded(reply)?.options(side);
            self.account.spend(onward.len())?;
            self.account.reserve(&mut self.draft.waiting, onward.len())?;
            self.draft.waiting.extend_from_slice(&self.arena[onward]);
            if self.draft.waiting.len() > 64 {
                self.draft.waiting.sort_unstable();
                self.draft.waiting.dedup();
            }
        }
        if changed {
            self.drop_dominated(side, options)?;
        }
        Ok(changed)
    }

    /// A move by `side` in `from` to something that it likes at least as much as the draft.
    #[inline(always)]
    fn move_past_draft(&mut self, side: Side, from: ValueId) -> Result<Option<ValueId>> {
        if self.is_large_nimber(from) {
            return self.move_past_draft_in_nimber(side, from);
        }
        let options = self.unfolded(from)?.options(side);
        self.account.spend(1 + options.len())?;
        for at in options {
            if self.is_past_draft(side, self.arena[at])? {
                return Ok(Some(self.arena[at]));
            }
        }
        Ok(None)
    }

    #[cold]
    fn move_past_draft_in_nimber(&mut self, side: Side, from: ValueId) -> Result<Option<ValueId>> {
        for option in self.telling_options(from, &self.draft.options.concat())? {
            if self.is_past_draft(side, option)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// Whether `side` likes `value` at least as much as the draft.
    #[inline(always)]
    fn is_past_draft(&mut self, side: Side, value: ValueId) -> Result<bool> {
        let (lower, upper) = side.orient(self.draft.keys, self.node(value).keys);
        match settle(lower, upper) {
            Some(answer) => Ok(answer),
            None => self.is_past_draft_by_options(side, value),
        }
    }

    fn is_past_draft_by_options(&mut self, side: Side, value: ValueId) -> Result<bool> {
        let (serial, shift) = (self.draft.serial, 2 * side as u32);
        let note = self.node(value).note;
        if note >> NOTE_BITS == serial && note >> shift & 2 != 0 {
            return Ok(note >> shift & 1 != 0);
        }
        let answer = !self.draft_can_reach(side, value)?
            && self.move_past_draft(side.other(), value)?.is_none();
        let note = &mut self.nodes[value.0 as usize].note;
        if *note >> NOTE_BITS != serial {
            *note = serial << NOTE_BITS;
        }
        *note |= (2 | u32::from(answer)) << shift;
        Ok(answer)
    }

    /// Whether `side` has a move in the draft to something at least as good as `goal`.
    #[inline]
    fn draft_can_reach(&mut self, side: Side, goal: ValueId) -> Result<bool> {
        for at in 0..self.draft.options[side as usize].len() {
            if self.no_better(side, goal, self.draft.options[side as usize][at])? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
