//! Values that are a number, plus a multiple of up, plus a nimber. They are held as those three
//! parts, so their size costs nothing.

use lastmove_theory::{BitTest, IBig, UBig};

use crate::cut::Cut;
use crate::dyadic::Dyadic;
use crate::error::{Result, too_large};
use crate::store::{Kind, Node, Side, Store, ValueId};

/// The largest nimber whose options are ever listed.
const MAX_LISTED: usize = 10_000;
/// Up to this nimber, or this many ups, trying every option is quicker than choosing among them.
pub(crate) const MAX_TRIED: u8 = 8;

/// A number, plus a multiple of up, plus a nimber.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Closed {
    /// The number.
    pub number: Dyadic,
    /// How many ups, or downs if it is negative.
    pub ups: IBig,
    /// The nimber.
    pub star: UBig,
}

impl Closed {
    /// Whether it is a number alone.
    pub fn is_number(&self) -> bool {
        self.ups.is_zero() && self.star.is_zero()
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self {
            number: &self.number + &other.number,
            ups: &self.ups + &other.ups,
            star: &self.star ^ &other.star,
        }
    }

    pub(crate) fn negative(&self) -> Self {
        Self { number: -&self.number, ups: -&self.ups, star: self.star.clone() }
    }

    pub(crate) fn at_most(&self, other: &Self) -> bool {
        match self.number.cmp(&other.number) {
            std::cmp::Ordering::Equal => {
                is_at_least_zero(&(&other.ups - &self.ups), &(&other.star ^ &self.star))
            }
            order => order.is_lt(),
        }
    }

    pub(crate) fn cut(&self, side: Side) -> Cut {
        let above = match side {
            Side::Left => !is_at_least_zero(&-&self.ups, &self.star),
            Side::Right => is_at_least_zero(&self.ups, &self.star),
        };
        Cut { stop: self.number.clone(), above }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.number.bytes() + (self.ups.bit_len() + self.star.bit_len()) / 8
    }

    /// The same number, with another infinitesimal.
    pub(crate) fn with(&self, ups: IBig, star: impl Into<UBig>) -> Self {
        Self { number: self.number.clone(), ups, star: star.into() }
    }

    /// The canonical options of one that is not a number.
    fn options(&self) -> Result<[Vec<Self>; 2]> {
        let nimber = |star: usize| self.with(IBig::ZERO, star);
        if self.ups.is_zero() {
            let count = usize::try_from(&self.star).ok().filter(|&count| count <= MAX_LISTED);
            let count = count.ok_or_else(|| {
                too_large(format!("this needs every option of a nimber larger than *{MAX_LISTED}"))
            })?;
            return Ok(Side::BOTH.map(|_| (0..count).map(nimber).collect()));
        }
        let leader = if self.ups > IBig::ZERO { Side::Left } else { Side::Right };
        let reply = self.with(&self.ups - self.ups.signum(), &self.star ^ UBig::ONE);
        let own = (0..=usize::from(reply.is_number())).map(nimber).collect();
        Ok(leader.orient(own, vec![reply]).into())
    }
}

/// Up exceeds every nimber but star, and two ups exceed that too.
fn is_at_least_zero(ups: &IBig, star: &UBig) -> bool {
    match i8::try_from(ups) {
        Ok(0) => star.is_zero(),
        Ok(1) => !star.is_one(),
        _ => *ups > IBig::ZERO,
    }
}

pub(crate) fn option_of_number(number: &Dyadic, side: Side) -> Option<Dyadic> {
    let (step, _) = side.orient(IBig::NEG_ONE, IBig::ONE);
    let has_move = number.exponent() > 0 || number.numerator().signum() == -&step;
    has_move.then(|| Dyadic::new(number.numerator() + step, number.exponent()))
}

impl Store {
    /// The id of a number.
    pub fn number(&mut self, number: Dyadic) -> Result<ValueId> {
        self.intern(Closed { number, ..Closed::default() })
    }

    /// The id of an integer.
    pub fn integer(&mut self, integer: impl Into<IBig>) -> Result<ValueId> {
        self.number(Dyadic::new(integer, 0))
    }

    /// The id of the nimber that a Grundy value stands for.
    pub fn nimber(&mut self, star: impl Into<UBig>) -> Result<ValueId> {
        self.intern(Closed { star: star.into(), ..Closed::default() })
    }

    /// The value's three parts, if it is a number plus ups plus a nimber.
    #[inline]
    pub fn as_closed(&self, value: ValueId) -> Option<&Closed> {
        let node = self.node(value);
        (node.kind != Kind::Braces).then(|| &self.closed[node.closed as usize])
    }

    /// The three parts of a value that is known to have them.
    pub(crate) fn closed_form(&self, value: ValueId) -> &Closed {
        &self.closed[self.node(value).closed as usize]
    }

    /// The number that the value is, if it is one.
    pub fn as_number(&self, value: ValueId) -> Option<&Dyadic> {
        self.as_closed(value).filter(|closed| closed.is_number()).map(|closed| &closed.number)
    }

    /// The Grundy value of a nimber.
    pub fn as_nimber(&self, value: ValueId) -> Option<&UBig> {
        let closed = self.as_closed(value)?;
        (closed.number.is_zero() && closed.ups.is_zero()).then_some(&closed.star)
    }

    /// The value's node, with its options listed unless it is a number.
    #[inline]
    pub(crate) fn unfolded(&mut self, value: ValueId) -> Result<Node> {
        if self.node(value).kind == Kind::Folded {
            self.unfold(value)?;
        }
        Ok(*self.node(value))
    }

    #[cold]
    fn unfold(&mut self, value: ValueId) -> Result<()> {
        let [left, right] = self.closed_form(value).options()?;
        let (left, right) = (self.intern_all(left)?, self.intern_all(right)?);
        let bounds = self.list([&left, &right])?;
        let node = &mut self.nodes[value.0 as usize];
        (node.bounds, node.kind) = (bounds, Kind::Unfolded);
        Ok(())
    }

    fn intern_all(&mut self, all: impl IntoIterator<Item = Closed>) -> Result<Vec<ValueId>> {
        all.into_iter().map(|closed| self.intern(closed)).collect()
    }

    /// The closed form that has these canonical options, if there is one.
    pub(crate) fn fold(&self, options: [&[ValueId]; 2]) -> Option<Closed> {
        let first = self.as_closed(*options[0].first()?)?;
        let nimber = |option: &ValueId| {
            let closed = self.as_closed(*option)?;
            (closed.ups.is_zero() && closed.number == first.number).then_some(&closed.star)
        };
        // Distinct nimbers, each less than their count, are the first few.
        let are_first_nimbers = |options: &[ValueId]| {
            let count = UBig::from(options.len());
            options.iter().all(|option| nimber(option).is_some_and(|star| *star < count))
        };
        if options[0] == options[1] {
            return are_first_nimbers(options[0]).then(|| first.with(IBig::ZERO, options[0].len()));
        }
        Side::BOTH.into_iter().find_map(|leader| {
            let (own, &[reply]) = leader.orient(options[0], options[1]) else { return None };
            let reply = self.as_closed(reply).filter(|reply| reply.number == first.number)?;
            let (up, down) = leader.orient(IBig::ONE, IBig::NEG_ONE);
            let fits = own.len() == 1 + usize::from(reply.is_number())
                && reply.ups.signum() != down
                && are_first_nimbers(own);
            fits.then(|| reply.with(&reply.ups + up, &reply.star ^ UBig::ONE))
        })
    }

    /// Whether the value is a number plus a nimber with too many options to try them all.
    #[inline]
    pub(crate) fn is_large_nimber(&self, value: ValueId) -> bool {
        self.node(value).kind == Kind::Folded
            && (self.as_closed(value))
                .is_some_and(|closed| closed.ups.is_zero() && closed.star > MAX_TRIED.into())
    }

    pub(crate) fn all_listed(&self, value: ValueId) -> Vec<ValueId> {
        Side::BOTH.map(|side| self.listed(value, side)).concat()
    }
}
