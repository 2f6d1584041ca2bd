//! Python's values. Each one on the heap holds a share of the memory budget.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use lastmove_notation::MOST_DIGITS;
use lastmove_search::{Lease, too_large};
use lastmove_theory::{BitTest, IBig};

use super::call::{Closure, Native};
use super::iterate::Iter;
use super::range::Range;
use super::{Items, Run, Table, Vm};
use crate::library::Builtin;
use crate::program::Constant;
use crate::raise;

/// A little more than the bits of the longest number that can be read.
pub const MOST_BITS: usize = MOST_DIGITS / 3 * 10;
/// About what a small object takes, with its counts and the allocator's header.
pub const OBJECT_BYTES: usize = 80;

#[derive(Clone, Default)]
pub enum Value {
    /// A variable that has no value yet. No expression gives it.
    #[default]
    Unbound,
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Builtin(&'static Builtin),
    /// A type that is good only for annotations.
    Type,
    /// An integer that does not fit in `Int`.
    Big(Rc<Held<IBig>>),
    Str(Rc<Held<Text>>),
    Tuple(Rc<Items>),
    List(Rc<RefCell<Items>>),
    Deque(Rc<RefCell<Items>>),
    Set(Rc<RefCell<Table>>),
    FrozenSet(Rc<RefCell<Table>>),
    Dict(Rc<Dict>),
    View(View, Rc<Dict>),
    Range(Rc<Range>),
    Iterator(Rc<Iter>),
    Function(Rc<Closure>),
    Native(Rc<Native>),
    /// What `split` gives: the positions.
    Split(Rc<Items>),
    /// What `gain` gives: the points, and the position.
    Gain(Rc<Items>),
    /// A variable that a nested function shares. No expression gives it.
    Cell(Rc<RefCell<Value>>),
}

/// Data with its share of the budget.
pub struct Held<T> {
    data: T,
    _lease: Lease,
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.data
    }
}

pub struct Text {
    pub string: String,
    /// In characters.
    pub length: usize,
}

impl Text {
    /// The byte at which a character begins.
    pub fn offset(&self, index: usize) -> usize {
        if self.length == self.string.len() {
            return index;
        }
        self.string.char_indices().nth(index).map_or(self.string.len(), |(offset, _)| offset)
    }
}

pub struct Dict {
    pub table: RefCell<Table>,
    pub flavour: Flavour,
}

/// What a dict does about a missing key.
#[derive(Clone)]
pub enum Flavour {
    Plain,
    Counter,
    Default(Value),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Keys,
    Values,
    Items,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<Items> for Value {
    /// A tuple.
    fn from(items: Items) -> Self {
        Self::Tuple(Rc::new(items))
    }
}

impl Value {
    pub fn list(items: Items) -> Self {
        Self::List(Rc::new(RefCell::new(items)))
    }

    pub fn set(table: Table) -> Self {
        Self::Set(Rc::new(RefCell::new(table)))
    }

    pub fn dict(table: Table, flavour: Flavour) -> Self {
        Self::Dict(Rc::new(Dict { table: RefCell::new(table), flavour }))
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Unbound | Self::Cell(_) | Self::Type => "type",
            Self::None => "NoneType",
            Self::Bool(_) => "bool",
            Self::Int(_) | Self::Big(_) => "int",
            Self::Float(_) => "float",
            Self::Str(_) => "str",
            Self::Tuple(_) => "tuple",
            Self::List(_) => "list",
            Self::Deque(_) => "deque",
            Self::Set(_) => "set",
            Self::FrozenSet(_) => "frozenset",
            Self::Dict(dict) => match dict.flavour {
                Flavour::Plain => "dict",
                Flavour::Counter => "Counter",
                Flavour::Default(_) => "defaultdict",
            },
            Self::View(View::Keys, _) => "dict_keys",
            Self::View(View::Values, _) => "dict_values",
            Self::View(View::Items, _) => "dict_items",
            Self::Range(_) => "range",
            Self::Iterator(_) => "iterator",
            Self::Builtin(_) | Self::Function(_) | Self::Native(_) => "function",
            Self::Split(_) => "split",
            Self::Gain(_) => "gain",
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(truth) => *truth,
            Self::Int(number) => *number != 0,
            Self::None => false,
            Self::Float(number) => *number != 0.0,
            Self::Range(range) => !range.length().is_zero(),
            other => other.length() != Some(0),
        }
    }

    /// The length of anything that has one, but for a range.
    pub fn length(&self) -> Option<usize> {
        Some(match self {
            Self::Str(text) => text.length,
            Self::Tuple(items) => items.len(),
            Self::List(items) | Self::Deque(items) => items.borrow().len(),
            Self::Set(table) | Self::FrozenSet(table) => table.borrow().len(),
            Self::Dict(dict) | Self::View(_, dict) => dict.table.borrow().len(),
            _ => return None,
        })
    }

    #[inline]
    pub fn as_small(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<IBig> {
        match self {
            Self::Big(number) => Some(number.data.clone()),
            other => other.as_small().map(IBig::from),
        }
    }

    pub fn integer(&self) -> Run<IBig> {
        let Some(number) = self.as_integer() else {
            let advice =
                if matches!(self, Self::Float(_)) { " (`//` keeps a number whole)" } else { "" };
            raise!(
                TypeError,
                "'{}' object cannot be interpreted as an integer{advice}",
                self.type_name()
            );
        };
        Ok(number)
    }

    /// An integer, where anything past 64 bits is as good as the largest.
    #[inline]
    pub fn clamped(&self) -> Run<i64> {
        match self.as_small() {
            Some(number) => Ok(number),
            None => Ok(if self.integer()? < IBig::ZERO { -i64::MAX } else { i64::MAX }),
        }
    }

    /// An integer that must not be negative. `what` names it.
    pub fn count(&self, what: &str) -> Run<usize> {
        let Ok(count) = usize::try_from(self.clamped()?) else {
            raise!(ValueError, "{what} must not be negative");
        };
        Ok(count)
    }

    pub fn text(&self) -> Run<&str> {
        let Self::Str(text) = self else {
            raise!(TypeError, "expected a string, found '{}'", self.type_name());
        };
        Ok(&text.string)
    }
}

impl Vm<'_> {
    pub fn constant(&self, constant: &Constant) -> Run<Value> {
        Ok(match constant {
            Constant::None => Value::None,
            Constant::Truth(truth) => Value::Bool(*truth),
            Constant::Integer(number) => self.integer(number.clone())?,
            Constant::Float(number) => Value::Float(*number),
            Constant::Text(text) => self.text(text)?,
            Constant::Builtin(builtin) => Value::Builtin(builtin),
            Constant::Type => Value::Type,
        })
    }

    pub fn integer(&self, number: impl Into<IBig>) -> Run<Value> {
        let data: IBig = number.into();
        if let Ok(small) = i64::try_from(&data) {
            return Ok(Value::Int(small));
        }
        let bits = data.bit_len();
        self.allow_bits(bits)?;
        Ok(Value::Big(Rc::new(Held { data, _lease: self.lease(OBJECT_BYTES + bits / 7)? })))
    }

    /// Refuses a number that would be too long, and otherwise takes the time for it.
    pub fn allow_bits(&self, bits: usize) -> Run<()> {
        if bits > MOST_BITS {
            return Err(too_large(format!("a number has at most {MOST_DIGITS} digits")).into());
        }
        Ok(self.budget.spend_on(bits / 4)?)
    }

    /// Refuses a string that would not fit, before it is built.
    pub fn allow_bytes(&self, bytes: usize) -> Run<()> {
        self.lease(bytes).map(drop)
    }

    pub fn text(&self, string: impl Into<String>) -> Run<Value> {
        let string: String = string.into();
        self.budget.spend_on(string.len())?;
        let _lease = self.lease(OBJECT_BYTES + string.capacity())?;
        let length = if string.is_ascii() { string.len() } else { string.chars().count() };
        Ok(Value::Str(Rc::new(Held { data: Text { string, length }, _lease })))
    }

    pub fn tuple(&self, values: impl IntoIterator<Item = Value>) -> Run<Value> {
        Ok(Items::of(self, values)?.into())
    }

    pub fn list(&self, values: impl IntoIterator<Item = Value>) -> Run<Value> {
        Ok(Value::list(Items::of(self, values)?))
    }
}
