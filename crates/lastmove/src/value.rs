use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;

use lastmove_search::{
    Budget, Error, Limits, Outcome, Player, bad_input, value_error, value_store, win_if,
};
use lastmove_theory::{Integer, UBig, to_public};
use lastmove_values::{Dyadic, MAX_TEXT, Relation, Side, Store, ValueId};

/// Conway's value of a short game in normal play: its canonical form.
///
/// It parses and prints in the field's notation. A form of more than four million characters prints
/// cut short, with `...` at its end.
///
/// ```
/// use lastmove::{Outcome, Player, Value};
///
/// let (hot, up): (Value, Value) = ("{3|1} + {1|0}".parse()?, "↑".parse()?);
/// assert_eq!(hot.to_string(), "{4|3||2|1}");
/// assert_eq!((&hot + &up)?.to_string(), "{4^|3^||2^|1^}");
/// assert_eq!(hot.mean()?.to_fraction(), Some((5.into(), 2.into())));
/// assert_eq!(hot.cool(&hot.temperature()?)?, "5/2*".parse()?);
/// assert_eq!(up.outcome(Player::Right), Outcome::Loss);
/// assert_eq!(up.compare(&"*".parse()?)?, None);
/// # Ok::<(), lastmove::Error>(())
/// ```
///
/// A value shares a store with those worked out from it, and the last of them to be dropped frees
/// it. Values from different stores mix freely.
///
/// # Errors
///
/// A sum can be vastly larger than its terms, so even the operators give a `Result`. One operation may
/// take 30 seconds, a store may hold 2 GB, and braces may nest 500 deep.
#[derive(Clone)]
pub struct Value {
    home: Rc<Home>,
    id: ValueId,
}

struct Home {
    store: RefCell<Store>,
    budget: Budget,
}

fn side(player: Player) -> Side {
    if player == Player::Left { Side::Left } else { Side::Right }
}

impl Value {
    /// The value that `find` puts in a new store.
    pub(crate) fn anew(
        find: impl FnOnce(&mut Store) -> lastmove_values::Result<ValueId>,
    ) -> Result<Self, Error> {
        let budget = Budget::default();
        let mut store = value_store(&budget);
        let id = find(&mut store).map_err(value_error)?;
        Ok(Self { home: Rc::new(Home { store: store.into(), budget }), id })
    }

    /// The value of the game in which Left can move to any of `left`, and Right to any of `right`.
    pub fn from_options(left: &[Self], right: &[Self]) -> Result<Self, Error> {
        let Some(first) = left.iter().chain(right).next() else {
            return Self::anew(|_| Ok(ValueId::ZERO));
        };
        first.derive(|store| {
            let [left, right] = [left, right].map(|options| {
                options.iter().map(|it| first.adopt(store, it)).collect::<Result<Vec<_>, _>>()
            });
            store.make(&left?, &right?)
        })
    }

    /// A player's options in the canonical form, in no fixed order.
    pub fn options(&self, player: Player) -> Result<Vec<Self>, Error> {
        let options = self.work(|store| store.options(self.id, side(player)))?;
        Ok(options.into_iter().map(|id| self.sibling(id)).collect())
    }

    /// Whether `mover` wins or loses by starting.
    pub fn outcome(&self, mover: Player) -> Outcome {
        win_if(self.home.store.borrow().outcome(self.id).is_won_by_starting(side(mover)))
    }

    /// The order of two values, in which Left prefers the greater. It is `None` if they are confused.
    pub fn compare(&self, other: &Self) -> Result<Option<Ordering>, Error> {
        self.work(|store| {
            let other = self.adopt(store, other)?;
            Ok(match store.compare(self.id, other)? {
                Relation::Less => Some(Ordering::Less),
                Relation::Equal => Some(Ordering::Equal),
                Relation::Greater => Some(Ordering::Greater),
                Relation::Confused => None,
            })
        })
    }

    /// The numerator and denominator in lowest terms, if the value is a number.
    pub fn to_fraction(&self) -> Option<(Integer, Integer)> {
        let number = self.to_number()?;
        Some((to_public(number.numerator().clone()), to_public(UBig::ONE << number.exponent())))
    }

    /// The first number that best play reaches if `mover` starts.
    pub fn stop(&self, mover: Player) -> Result<Self, Error> {
        self.figure(|store| Ok(store.stops(self.id)?[side(mover) as usize].clone()))
    }

    /// The number that each copy is worth in a sum of many.
    pub fn mean(&self) -> Result<Self, Error> {
        self.figure(|store| Ok(store.thermograph(self.id)?.mean.clone()))
    }

    /// How urgent it is to move. A number m/2^n has -1/2^n.
    pub fn temperature(&self) -> Result<Self, Error> {
        self.figure(|store| Ok(store.thermograph(self.id)?.temperature.clone()))
    }

    /// The value when each move is taxed by a number from 0 up.
    pub fn cool(&self, by: &Self) -> Result<Self, Error> {
        let by = by.to_number().ok_or_else(|| bad_input("a value is cooled by a number"))?;
        self.derive(|store| store.cool(self.id, &by))
    }

    /// The corners of the thermograph's wall for `mover`, each a temperature and a stop, from
    /// temperature 0 up to the foot of the mast.
    pub fn thermograph(&self, mover: Player) -> Result<Vec<(Self, Self)>, Error> {
        self.work(|store| {
            let corners = store.thermograph(self.id)?.corners(side(mover)).into_iter();
            let mut number = |number| store.number(number).map(|id| self.sibling(id));
            corners.map(|(temperature, stop)| Ok((number(temperature)?, number(stop)?))).collect()
        })
    }

    fn to_number(&self) -> Option<Dyadic> {
        self.home.store.borrow().as_number(self.id).cloned()
    }

    fn sibling(&self, id: ValueId) -> Self {
        Self { home: Rc::clone(&self.home), id }
    }

    /// The id of `other` in this value's store.
    fn adopt(&self, store: &mut Store, other: &Self) -> lastmove_values::Result<ValueId> {
        match Rc::ptr_eq(&self.home, &other.home) {
            true => Ok(other.id),
            false => store.import(&other.home.store.borrow(), other.id),
        }
    }

    fn work<T>(
        &self,
        work: impl FnOnce(&mut Store) -> lastmove_values::Result<T>,
    ) -> Result<T, Error> {
        self.home.budget.restart();
        work(&mut self.home.store.borrow_mut()).map_err(value_error)
    }

    fn derive(
        &self,
        work: impl FnOnce(&mut Store) -> lastmove_values::Result<ValueId>,
    ) -> Result<Self, Error> {
        self.work(work).map(|id| self.sibling(id))
    }

    fn figure(
        &self,
        work: impl FnOnce(&mut Store) -> lastmove_values::Result<Dyadic>,
    ) -> Result<Self, Error> {
        self.derive(|store| work(store).and_then(|number| store.number(number)))
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::anew(|store| Ok(store.read(text)?.value))
    }
}

impl Add for &Value {
    type Output = Result<Value, Error>;

    fn add(self, other: Self) -> Self::Output {
        self.derive(|store| self.adopt(store, other).and_then(|other| store.add(self.id, other)))
    }
}

impl Sub for &Value {
    type Output = Result<Value, Error>;

    fn sub(self, other: Self) -> Self::Output {
        self.derive(|store| self.adopt(store, other).and_then(|it| store.subtract(self.id, it)))
    }
}

impl Neg for &Value {
    type Output = Result<Value, Error>;

    fn neg(self) -> Self::Output {
        self.derive(|store| store.negate(self.id))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        if Rc::ptr_eq(&self.home, &other.home) {
            return self.id == other.id;
        }
        self.home.store.borrow().recognize(&other.home.store.borrow(), other.id) == Some(self.id)
    }
}

impl Eq for Value {}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Printing cannot report a limit, and the length of the text bounds it anyway.
        self.home.budget.set_limits(Limits { time: Duration::MAX, memory: usize::MAX });
        let text = self.work(|store| store.write_briefly(self.id, MAX_TEXT));
        self.home.budget.set_limits(Limits::default());
        f.pad(text.as_deref().unwrap_or("..."))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Value({self})")
    }
}
