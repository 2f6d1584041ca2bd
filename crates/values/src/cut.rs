//! Where a value lies among the numbers.
//!
//! The numbers above a value's left cut are those at least as large as the value, and the numbers
//! below its right cut are those at most as large. A cut lies just above or just below a stop. The
//! cuts settle any comparison with a number, and most others.

use lastmove_theory::{BitTest, IBig};

use crate::dyadic::Dyadic;
use crate::error::Result;
use crate::store::{Side, Store, ValueId};

/// A cut in a machine word, such that a smaller key means a smaller cut.
///
/// A number on the grid of `FRACTION_BITS` sits at four times its place, and its cuts are the odd
/// keys on either side. All the cuts between two places, or off one end, share an even key.
pub(crate) type Key = i32;

const FRACTION_BITS: usize = 14;
const LAST_PLACE: i32 = 1 << 28;
/// The bounds on a game in which Left, or Right, has no move.
const UNBOUNDED: [Key; 2] = [-Key::MAX, Key::MAX];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub stop: Dyadic,
    pub above: bool,
}

impl Cut {
    pub fn key(&self) -> Key {
        let place = self.stop.scaled(FRACTION_BITS);
        match i32::try_from(&place) {
            Ok(place) if (-LAST_PLACE..LAST_PLACE).contains(&place) => {
                match (self.stop.exponent() <= FRACTION_BITS, self.above) {
                    (true, true) => 4 * place + 1,
                    (true, false) => 4 * place - 1,
                    (false, _) => 4 * place + 2,
                }
            }
            _ if place < IBig::ZERO => -4 * LAST_PLACE - 2,
            _ => 4 * LAST_PLACE - 2,
        }
    }
}

#[inline]
fn is_exact(key: Key) -> bool {
    key & 1 == 1
}

/// The place of the stop beside an exact key.
#[inline]
fn place(key: Key) -> i32 {
    (key + 1) >> 2
}

/// Whether one value is at most another, if the keys of their cuts can tell.
#[inline]
pub(crate) fn settle([a_left, a_right]: [Key; 2], [b_left, b_right]: [Key; 2]) -> Option<bool> {
    if a_left > b_left || a_right > b_right {
        Some(false)
    } else if a_left < b_right {
        Some(true)
    } else {
        None
    }
}

impl Store {
    /// The first number that best play reaches if Left starts, and if Right does.
    pub fn stops(&mut self, value: ValueId) -> Result<[Dyadic; 2]> {
        Ok([self.cut(value, Side::Left)?.stop, self.cut(value, Side::Right)?.stop])
    }

    pub(crate) fn cut(&mut self, value: ValueId, side: Side) -> Result<Cut> {
        let key = self.node(value).keys[side as usize];
        if is_exact(key) {
            return Ok(Cut { stop: Dyadic::new(place(key), FRACTION_BITS), above: key & 2 == 0 });
        }
        if let Some(closed) = self.as_closed(value) {
            return Ok(closed.cut(side));
        }
        if let Some(cut) = self.wide_cuts.get(&(value, side)) {
            return Ok(cut.clone());
        }
        let options = self.listed(value, side).to_vec();
        let cut = self.best_cut(&options, side)?.expect("only a number leaves a player no move");
        self.account.claim(cut.stop.bytes())?;
        self.account.insert(&mut self.wide_cuts, (value, side), cut.clone())?;
        Ok(cut)
    }

    /// The best that a player can do among these options, with the opponent to reply.
    fn best_cut(&mut self, options: &[ValueId], side: Side) -> Result<Option<Cut>> {
        let mut best = None;
        for &option in options {
            let cut = self.cut(option, side.other())?;
            self.account.spend(1 + cut.stop.bytes() / 64)?;
            if best
                .as_ref()
                .is_none_or(|best| side.orient(best, &cut).0 < side.orient(best, &cut).1)
            {
                best = Some(cut);
            }
        }
        Ok(best)
    }

    /// The keys of the game with these options, unless it is a number.
    #[inline]
    pub(crate) fn keys_from(&self, [left, right]: [&[ValueId]; 2]) -> [Key; 2] {
        [
            left.iter().fold(UNBOUNDED[0], |best, &option| best.max(self.node(option).keys[1])),
            right.iter().fold(UNBOUNDED[1], |best, &option| best.min(self.node(option).keys[0])),
        ]
    }

    /// The simplicity rule: the simplest number that fits between the options, if any does.
    #[inline]
    pub(crate) fn number_between(
        &mut self,
        options: [&[ValueId]; 2],
        [lower, upper]: [Key; 2],
    ) -> Result<Option<ValueId>> {
        let exact = is_exact(lower) && is_exact(upper);
        if lower > upper || (lower == upper && exact) {
            return Ok(None);
        }
        let (first, last) = ((i64::from(lower) >> 2) + 1, i64::from(upper) >> 2);
        if !exact || first > last {
            return self.wide_number_between(options);
        }
        let place = match (first, last) {
            (1.., _) => simplest_place(first, last),
            (_, ..0) => -simplest_place(-last, -first),
            _ => return Ok(Some(ValueId::ZERO)),
        };
        if let Some(&number) = self.small_numbers.get(&place) {
            return Ok(Some(number));
        }
        let number = self.number(Dyadic::new(place, FRACTION_BITS))?;
        self.account.insert(&mut self.small_numbers, place, number)?;
        Ok(Some(number))
    }

    #[cold]
    fn wide_number_between(&mut self, [left, right]: [&[ValueId]; 2]) -> Result<Option<ValueId>> {
        let (lower, upper) = (self.best_cut(left, Side::Left)?, self.best_cut(right, Side::Right)?);
        // A grid twice as fine as both stops has a place between any two cuts.
        let bits = lower.iter().chain(&upper).map(|cut| cut.stop.exponent()).max().unwrap_or(0) + 1;
        let first = lower.map(|cut| cut.stop.scaled(bits) + u8::from(cut.above));
        let last = upper.map(|cut| cut.stop.scaled(bits) - u8::from(!cut.above));
        let place = match (first, last) {
            (Some(first), Some(last)) if first > last => return Ok(None),
            (Some(first), last) if first > IBig::ZERO => simplest_wide_place(first, last, bits),
            (first, Some(last)) if last < IBig::ZERO => {
                -simplest_wide_place(-last, first.map(|first| -first), bits)
            }
            _ => IBig::ZERO,
        };
        self.number(Dyadic::new(place, bits)).map(Some)
    }
}

/// The least integer in a range of positive places, or else the place with the most trailing zeros.
fn simplest_place(first: i64, last: i64) -> i64 {
    let integer = (((first - 1) >> FRACTION_BITS) + 1) << FRACTION_BITS;
    let zeros = ((first - 1) ^ last).ilog2();
    if integer <= last { integer } else { last >> zeros << zeros }
}

fn simplest_wide_place(first: IBig, last: Option<IBig>, bits: usize) -> IBig {
    let before = first - 1u8;
    let integer = ((&before >> bits) + 1u8) << bits;
    match last {
        Some(last) if last < integer => {
            let zeros = (before ^ &last).bit_len() - 1;
            last >> zeros << zeros
        }
        _ => integer,
    }
}
