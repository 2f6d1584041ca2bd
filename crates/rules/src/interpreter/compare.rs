//! Equality, order, membership and hashing.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::operate::{is_set, is_view};
use super::value::{Flavour, View};
use super::{Items, Run, Table, Value, Vm, float};
use crate::program::Comparison;
use crate::raise;

/// The answer, unless it is a question of membership or identity.
#[inline(always)]
pub fn on_small(how: Comparison, a: i64, b: i64) -> Option<bool> {
    Some(match how {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::Less => a < b,
        Comparison::LessOrEqual => a <= b,
        Comparison::Greater => a > b,
        Comparison::GreaterOrEqual => a >= b,
        _ => return None,
    })
}

impl Vm<'_> {
    pub fn compare(&self, how: Comparison, a: &Value, b: &Value) -> Run<bool> {
        Ok(match how {
            Comparison::Equal => self.equal(a, b)?,
            Comparison::NotEqual => !self.equal(a, b)?,
            Comparison::In => self.contains(b, a)?,
            Comparison::NotIn => !self.contains(b, a)?,
            Comparison::Is => identical(a, b)?,
            Comparison::IsNot => !identical(a, b)?,
            _ => self.order(a, b)?.and_then(|order| on_small(how, order as i64, 0)) == Some(true),
        })
    }

    #[inline]
    pub fn equal(&self, a: &Value, b: &Value) -> Run<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            _ => self.equal_objects(a, b),
        }
    }

    fn equal_objects(&self, a: &Value, b: &Value) -> Run<bool> {
        use Value::{Deque, Dict, Gain, List, Split, Tuple};
        let same_items = |x: &Items, y: &Items| {
            Ok(std::ptr::eq(x, y) || x.len() == y.len() && self.first_difference(x, y)?.is_none())
        };
        match (a, b) {
            (Value::Str(x), Value::Str(y)) => {
                self.budget.spend_on(x.string.len() / 8)?;
                Ok(x.string == y.string)
            }
            (Tuple(x), Tuple(y)) | (Split(x), Split(y)) | (Gain(x), Gain(y)) => same_items(x, y),
            (List(x), List(y)) | (Deque(x), Deque(y)) => same_items(&x.borrow(), &y.borrow()),
            (Dict(x), Dict(y)) => {
                let counters =
                    matches!((&x.flavour, &y.flavour), (Flavour::Counter, Flavour::Counter));
                let (x, y, missing) =
                    (x.table.borrow(), y.table.borrow(), counters.then_some(Value::Int(0)));
                let within = |x, y| self.nested(|| self.entries_agree(x, y, missing.as_ref()));
                Ok(within(&x, &y)? && if counters { within(&y, &x)? } else { x.len() == y.len() })
            }
            (Value::Range(x), Value::Range(y)) => Ok(x.signature() == y.signature()),
            (Value::None, Value::None) => Ok(true),
            (Value::Builtin(x), Value::Builtin(y)) => Ok(x.is(y.path)),
            (Value::Function(x), Value::Function(y)) => Ok(Rc::ptr_eq(x, y)),
            (Value::Native(x), Value::Native(y)) => Ok(Rc::ptr_eq(x, y)),
            (Value::Iterator(x), Value::Iterator(y)) => Ok(Rc::ptr_eq(x, y)),
            _ if a.is_number() && b.is_number() => Ok(self.order(a, b)? == Some(Ordering::Equal)),
            _ if acts_as_set(a) && acts_as_set(b) => {
                Ok(a.length() == b.length() && self.is_subset(a, b)?)
            }
            _ => Ok(false),
        }
    }

    fn entries_agree(&self, some: &Table, other: &Table, missing: Option<&Value>) -> Run<bool> {
        for entry in some.iter() {
            self.poll()?;
            match other.get(self, &entry.key)?.or(missing) {
                Some(value) if self.equal(&entry.value, value)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn first_difference(&self, a: &[Value], b: &[Value]) -> Run<Option<usize>> {
        self.nested(|| {
            for (index, (x, y)) in a.iter().zip(b).enumerate() {
                if !self.equal(x, y)? {
                    return self.spend_on(index).map(|()| Some(index));
                }
            }
            self.spend_on(a.len()).map(|()| None)
        })
    }

    /// `None` where neither comes first: two sets, say, of which neither holds the other.
    pub fn order(&self, a: &Value, b: &Value) -> Run<Option<Ordering>> {
        let of_items = |x: &[Value], y: &[Value]| match self.first_difference(x, y)? {
            Some(index) => self.nested(|| self.order(&x[index], &y[index])),
            None => Ok(Some(x.len().cmp(&y.len()))),
        };
        Ok(match (a, b) {
            (Value::Int(x), Value::Int(y)) => Some(x.cmp(y)),
            (Value::Str(x), Value::Str(y)) => {
                self.budget.spend_on(x.string.len() / 8)?;
                Some(x.string.cmp(&y.string))
            }
            (Value::Tuple(x), Value::Tuple(y)) => of_items(x, y)?,
            (Value::List(x), Value::List(y)) | (Value::Deque(x), Value::Deque(y)) => {
                of_items(&x.borrow(), &y.borrow())?
            }
            (Value::Float(x), Value::Float(y)) => x.partial_cmp(y),
            (_, Value::Float(y)) if a.is_number() => float::order(&a.integer()?, *y),
            (Value::Float(x), _) if b.is_number() => {
                float::order(&b.integer()?, *x).map(Ordering::reverse)
            }
            _ if a.is_number() && b.is_number() => Some(a.integer()?.cmp(&b.integer()?)),
            _ if acts_as_set(a) && acts_as_set(b) => {
                let by_size = a.length().cmp(&b.length());
                let (smaller, larger) = if by_size.is_le() { (a, b) } else { (b, a) };
                self.is_subset(smaller, larger)?.then_some(by_size)
            }
            _ if [a, b].map(Value::type_name) == ["Counter"; 2] => {
                raise!(Unsupported, "Counters have no order here; write `not a - b` for `a <= b`")
            }
            _ => raise!(
                TypeError,
                "'{}' and '{}' cannot be put in order",
                a.type_name(),
                b.type_name()
            ),
        })
    }

    pub fn is_subset(&self, some: &Value, all: &Value) -> Run<bool> {
        self.nested(|| Ok(self.find(some, |item| Ok(!self.contains(all, item)?))?.is_none()))
    }

    pub fn contains(&self, container: &Value, item: &Value) -> Run<bool> {
        match (container, item) {
            (Value::Str(text), _) => {
                self.budget.spend_on(text.string.len())?;
                Ok(text.string.contains(item.text()?))
            }
            (Value::Set(table) | Value::FrozenSet(table), _) => {
                table.borrow().contains(self, &as_key(item))
            }
            (Value::Dict(dict) | Value::View(View::Keys, dict), _) => {
                dict.table.borrow().contains(self, item)
            }
            (Value::Range(range), _) if !matches!(item, Value::Float(_)) => {
                Ok(item.as_integer().is_some_and(|number| range.contains(&number)))
            }
            _ => Ok(self.find(container, |other| self.equal(other, item))?.is_some()),
        }
    }

    pub fn hash(&self, key: &Value) -> Run<u64> {
        fn of(data: impl Hash) -> u64 {
            FixedState::default().hash_one(data)
        }
        Ok(match key {
            Value::Int(number) => of(number),
            Value::Bool(truth) => of(i64::from(*truth)),
            Value::Big(number) => of(&***number),
            Value::Float(number) if number.fract() == 0.0 => {
                self.hash(&self.integer(float::to_integer(*number)?)?)?
            }
            Value::Float(number) => of(number.to_bits()),
            Value::Str(text) => {
                self.budget.spend_on(text.string.len())?;
                of(&text.string)
            }
            Value::Tuple(items) | Value::Split(items) | Value::Gain(items) => {
                self.nested(|| {
                    self.spend_on(items.len())?;
                    items.iter().try_fold(1, |hash: u64, item| Ok(of((hash, self.hash(item)?))))
                })?
            }
            Value::FrozenSet(table) => self.nested(|| {
                self.spend_on(table.borrow().len())?;
                table
                    .borrow()
                    .iter()
                    .try_fold(2, |sum: u64, it| Ok(sum.wrapping_add(of(self.hash(&it.key)?))))
            })?,
            Value::Range(range) => of(range.signature()),
            _ if key.length().is_some() => {
                raise!(TypeError, "unhashable type: '{}' (a tuple can be a key)", key.type_name())
            }
            _ => of(key.type_name()),
        })
    }
}

/// A set can be looked up in a set, as the frozenset that equals it.
pub fn as_key(item: &Value) -> Value {
    if let Value::Set(table) = item { Value::FrozenSet(Rc::clone(table)) } else { item.clone() }
}

fn acts_as_set(value: &Value) -> bool {
    is_set(value) || is_view(value)
}

fn identical(a: &Value, b: &Value) -> Run<bool> {
    let is_unique = |it: &Value| matches!(it, Value::None | Value::Bool(_) | Value::Builtin(_));
    Ok(match (a, b) {
        (Value::None, Value::None) => true,
        (Value::Bool(x), Value::Bool(y)) => x == y,
        (Value::Builtin(x), Value::Builtin(y)) => x.is(y.path),
        _ if is_unique(a) || is_unique(b) => false,
        _ => raise!(Unsupported, "`is` needs None, True, False or a type; compare with `==`"),
    })
}
