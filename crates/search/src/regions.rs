//! A partisan game as the searches for values see it: independent regions, each in its own terms.

use std::cmp::Ordering;
use std::hash::Hash;

use lastmove_values::{Store, ValueId};

use crate::budget::Budget;
use crate::convention::Player;
use crate::error::Result;
use crate::memory::estimate_heap_bytes;

/// The regions that [`Theorem::summands`](crate::Theorem::summands) takes a position apart into.
/// Play is normal, and no region can repeat.
pub trait Regions: 'static {
    /// A part of a position that no move elsewhere can change.
    type Region: Clone + Eq + Hash;

    /// Hands each of a player's moves to `leaves`. Those that another dominates may be left out.
    fn options(
        &self,
        region: &Self::Region,
        mover: Player,
        leaves: &mut impl Leaves<Self::Region>,
    ) -> Result<()>;

    /// Replaces a region by the one that stands for all with its shape, or with its negative's.
    fn orient(&self, _region: &mut Self::Region) -> Sign {
        Sign::Plus
    }

    /// The value, where it needs no search.
    fn value(
        &self,
        _region: &Self::Region,
        _store: &mut Store,
        _budget: &Budget,
    ) -> Result<Option<ValueId>> {
        Ok(None)
    }

    /// What a search for the winner should know of a large region. A small one has none, and is
    /// replaced by its value.
    fn outlook(&self, _region: &Self::Region) -> Option<Outlook> {
        None
    }

    /// What a region holds on the heap.
    fn heap_bytes(&self, region: &Self::Region) -> usize {
        estimate_heap_bytes(region)
    }
}

/// Takes the moves of a region.
pub trait Leaves<R> {
    /// A move, as the regions that it leaves. Those in which nobody can move may be left out.
    fn add(&mut self, regions: impl IntoIterator<Item = R>) -> Result<()>;

    /// The budget, which each move already polls.
    fn budget(&self) -> &Budget;
}

/// How a region's value follows from that of the region which stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// They are equal.
    Plus = 1,
    /// It is the negative.
    Minus = 2,
    /// Both: the region is its own negative.
    Either = 3,
}

impl Sign {
    /// Sets `region` to the lesser of its own least form and its negative's.
    #[inline]
    pub fn choose<R: Ord>(region: &mut R, own: R, negative: R) -> Self {
        let sign;
        (*region, sign) = match own.cmp(&negative) {
            Ordering::Less => (own, Self::Plus),
            Ordering::Equal => (own, Self::Either),
            Ordering::Greater => (negative, Self::Minus),
        };
        sign
    }
}

/// What is plain about a region without search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// No line of play is longer, even if one player moves several times running.
    pub longest: u32,
    /// The value is at least this.
    pub at_least: i32,
    /// The value is at most this.
    pub at_most: i32,
    /// A guess at the value. It only sets the order in which moves are tried.
    pub estimate: f32,
}

impl Outlook {
    /// For a region in which Left can make at most `left` moves, and Right at most `right`.
    pub fn of_moves(left: u32, right: u32) -> Self {
        let (at_least, at_most) = (-right.cast_signed(), left.cast_signed());
        Self {
            longest: left + right,
            at_least,
            at_most,
            estimate: (at_least + at_most) as f32 / 2.0,
        }
    }

    pub(crate) fn negative(self) -> Self {
        Self { at_least: -self.at_most, at_most: -self.at_least, estimate: -self.estimate, ..self }
    }
}
