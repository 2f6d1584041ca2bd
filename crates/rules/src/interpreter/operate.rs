//! The binary operators, on every type.

use std::cell::RefCell;
use std::rc::Rc;

use super::arithmetic::on_small;
use super::value::{Dict, Flavour, View};
use super::{Items, Run, Table, Value, Vm, float};
use crate::program::{Comparison, Operator};
use crate::raise;

impl Vm<'_> {
    pub fn operate(&self, operator: Operator, a: &Value, b: &Value) -> Run<Value> {
        use Operator::{Add, And, Modulo, Multiply, Or, Subtract, Xor};
        use Value::{Bool, Deque, List, Str, Tuple};
        if let (Some(x), Some(y)) = (a.as_small(), b.as_small())
            && let Some(number) = on_small(operator, x, y)
        {
            let stays_bool = matches!((operator, a, b), (And | Or | Xor, Bool(_), Bool(_)));
            return Ok(if stays_bool { Bool(number != 0) } else { Value::Int(number) });
        }
        match (operator, a, b) {
            (Add, Tuple(x), Tuple(y)) => return Ok(self.joined(x, y)?.into()),
            (Add, List(x), List(y)) => {
                return Ok(Value::list(self.joined(&x.borrow(), &y.borrow())?));
            }
            (Add, Deque(x), Deque(y)) => {
                return Ok(Deque(Rc::new(self.joined(&x.borrow(), &y.borrow())?.into())));
            }
            (Add, Str(x), Str(y)) => {
                self.allow_bytes(x.string.len() + y.string.len())?;
                return self.text([&*x.string, &y.string].concat());
            }
            (Modulo, Str(template), _) => return self.percent_format(&template.string, b),
            (Multiply, Str(_) | Tuple(_) | List(_), times) => return self.repeated(a, times),
            (Multiply, times, Str(_) | Tuple(_) | List(_)) => return self.repeated(b, times),
            (Add | Subtract | And | Or, Value::Dict(x), Value::Dict(y)) => {
                if let Some(combined) = self.on_dicts(operator, x, y)? {
                    return Ok(combined);
                }
            }
            (
                Or,
                Value::Type | Value::Builtin(_),
                Value::Type | Value::Builtin(_) | Value::None,
            ) => {
                return Ok(Value::Type);
            }
            (Subtract | And | Or | Xor, ..)
                if is_set(a) && is_set(b) || is_view(a) || is_view(b) =>
            {
                return self.on_sets(operator, a, b);
            }
            _ => {}
        }
        if let (Some(x), Some(y)) = (a.as_integer(), b.as_integer()) {
            return self.on_integers(operator, &x, &y);
        }
        if a.is_number()
            && b.is_number()
            && let Some(number) = float::operate(operator, a.float()?, b.float()?)?
        {
            return Ok(Value::Float(number));
        }
        let (symbol, a, b) = (operator.symbol(), a.type_name(), b.type_name());
        raise!(TypeError, "unsupported operand types for {symbol}: '{a}' and '{b}'")
    }

    /// `a += b` and the like, which change a list, set or dict in place.
    pub fn update(&self, operator: Operator, a: &Value, b: &Value) -> Run<Value> {
        match (operator, a, b) {
            (Operator::Add, Value::List(list) | Value::Deque(list), _) => self.extend(list, b)?,
            (Operator::Or, Value::Set(set), Value::Set(_) | Value::FrozenSet(_)) => {
                self.add_all(set, b)?
            }
            (Operator::Or, Value::Dict(dict), _) if !matches!(dict.flavour, Flavour::Counter) => {
                self.merge(&dict.table, b)?;
            }
            _ => match (a, self.operate(operator, a, b)?) {
                (Value::List(old), Value::List(new)) => old.swap(&new),
                (Value::Set(old), Value::Set(new)) if is_set(b) => old.swap(&new),
                (Value::Dict(old), Value::Dict(new)) => old.table.swap(&new.table),
                (_, new) => return Ok(new),
            },
        }
        Ok(a.clone())
    }

    pub fn extend(&self, list: &RefCell<Items>, more: &Value) -> Run<()> {
        if let Value::Iterator(_) = more {
            // It may look at the list as it grows.
            return self.each(more, |item| list.borrow_mut().push(item));
        }
        let more = self.collect(more)?;
        list.borrow_mut().extend(self, more.iter().cloned())
    }

    pub fn add_all(&self, set: &RefCell<Table>, more: &Value) -> Run<()> {
        self.each(more, |key| set.borrow_mut().insert(self, key, Value::None))
    }

    /// Adds a dict's entries, or an iterable's pairs.
    pub fn merge(&self, table: &RefCell<Table>, more: &Value) -> Run<()> {
        let pairs = match more {
            Value::Dict(dict) => &Value::View(View::Items, Rc::clone(dict)),
            pairs => pairs,
        };
        self.each(pairs, |pair| {
            let pair = self.unpack(&pair, 2, None)?;
            table.borrow_mut().insert(self, pair[0].clone(), pair[1].clone())
        })
    }

    fn joined(&self, a: &[Value], b: &[Value]) -> Run<Items> {
        Items::of(self, a.iter().chain(b).cloned())
    }

    fn repeated(&self, sequence: &Value, times: &Value) -> Run<Value> {
        let times = if sequence.is_true() { times.clamped()? } else { times.clamped()?.min(0) };
        let times = usize::try_from(times).unwrap_or(0);
        if let Value::Str(text) = sequence {
            self.allow_bytes(text.string.len().saturating_mul(times))?;
            return self.text(text.string.repeat(times));
        }
        let (once, mut all) = (self.collect(sequence)?, Items::new(self)?);
        all.reserve(once.len().saturating_mul(times))?;
        (0..times).try_for_each(|_| all.extend(self, once.iter().cloned()))?;
        Ok(if let Value::List(_) = sequence { Value::list(all) } else { all.into() })
    }

    /// The result has the type of `a`. Either side may be any iterable.
    pub fn on_sets(&self, operator: Operator, a: &Value, b: &Value) -> Run<Value> {
        let (x, y) = (self.as_set(a)?, self.as_set(b)?);
        let (x, y, mut table) = (x.borrow(), y.borrow(), Table::new(self)?);
        let mut keep = |from: &Table, other: &Table, if_shared: bool, if_not: bool| {
            from.iter().try_for_each(|entry| {
                match if other.contains(self, &entry.key)? { if_shared } else { if_not } {
                    true => self
                        .poll()
                        .and_then(|()| table.insert(self, entry.key.clone(), Value::None)),
                    false => self.poll(),
                }
            })
        };
        match operator {
            Operator::And if x.len() < y.len() => keep(&x, &y, true, false)?,
            Operator::And => keep(&y, &x, true, false)?,
            Operator::Subtract => keep(&x, &y, false, true)?,
            _ => {
                keep(&x, &y, operator == Operator::Or, true)?;
                keep(&y, &x, false, true)?;
            }
        }
        Ok(if let Value::FrozenSet(_) = a {
            Value::FrozenSet(Rc::new(table.into()))
        } else {
            Value::set(table)
        })
    }

    pub fn as_set(&self, items: &Value) -> Run<Rc<RefCell<Table>>> {
        match items {
            Value::Set(table) | Value::FrozenSet(table) => Ok(Rc::clone(table)),
            _ => Ok(Rc::new(Table::of_keys(self, items)?.into())),
        }
    }

    fn on_dicts(&self, operator: Operator, a: &Dict, b: &Rc<Dict>) -> Run<Option<Value>> {
        let (x, y) = (a.table.borrow(), b.table.borrow());
        if let (Flavour::Counter, Flavour::Counter) = (&a.flavour, &b.flavour) {
            return Ok(Some(Value::dict(self.on_counters(operator, &x, &y)?, Flavour::Counter)));
        }
        if operator != Operator::Or {
            return Ok(None);
        }
        let table = RefCell::new(x.copy(self)?);
        self.merge(&table, &Value::Dict(Rc::clone(b)))?;
        let mut flavours = [&a.flavour, &b.flavour].into_iter();
        let flavour =
            flavours.find(|it| matches!(it, Flavour::Default(_))).unwrap_or(&Flavour::Plain);
        Ok(Some(Value::dict(table.into_inner(), flavour.clone())))
    }

    /// Combines the counts, and keeps those above 0.
    fn on_counters(&self, operator: Operator, a: &Table, b: &Table) -> Run<Table> {
        let (mut table, zero) = (Table::new(self)?, Value::Int(0));
        for key in a.iter().chain(b.iter()).map(|entry| &entry.key) {
            self.poll()?;
            let (x, y) = (a.get(self, key)?.unwrap_or(&zero), b.get(self, key)?.unwrap_or(&zero));
            let count = match operator {
                Operator::And | Operator::Or => {
                    let x_is_less = self.compare(Comparison::Less, x, y)?;
                    if x_is_less == (operator == Operator::And) { x.clone() } else { y.clone() }
                }
                _ => self.operate(operator, x, y)?,
            };
            if self.compare(Comparison::Greater, &count, &zero)? {
                table.insert(self, key.clone(), count)?;
            }
        }
        Ok(table)
    }
}

pub fn is_set(value: &Value) -> bool {
    matches!(value, Value::Set(_) | Value::FrozenSet(_))
}

/// Whether it is a view of a dict that acts as a set.
pub fn is_view(value: &Value) -> bool {
    matches!(value, Value::View(View::Keys | View::Items, _))
}
