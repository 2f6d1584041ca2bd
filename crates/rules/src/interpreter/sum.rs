//! `sum`. Versions of CPython add floats in three ways, so all three are followed, and must agree.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Run, Value, Vm, float};
use crate::program::Operator;
use crate::raise;

/// A sum under way.
pub struct Sum {
    /// By plain addition, as up to Python 3.11.
    total: Value,
    phase: Phase,
}

/// CPython corrects rounding errors only if floats follow straight on integers that fit a word.
enum Phase {
    Words,
    Floats(Corrections),
    Other,
}

#[derive(Default)]
struct Corrections {
    /// The rounding errors of adding floats, which Python 3.12 and 3.13 add back.
    of_floats: f64,
    /// The total in those versions once a big integer has ended their corrections.
    uncorrected: Option<f64>,
    /// The rounding errors of adding any number, which Python 3.14 adds back.
    of_all: f64,
}

fn corrected(total: f64, error: f64) -> f64 {
    if error != 0.0 && error.is_finite() { total + error } else { total }
}

impl Sum {
    pub fn new(start: Value) -> Self {
        let phase = match start {
            Value::Int(_) => Phase::Words,
            Value::Float(_) => Phase::Floats(Corrections::default()),
            _ => Phase::Other,
        };
        Self { total: start, phase }
    }

    #[inline]
    pub fn add(&mut self, vm: &Vm, item: &Value) -> Run<()> {
        let after = vm.operate(Operator::Add, &self.total, item)?;
        match (&mut self.phase, &after) {
            (Phase::Words, Value::Int(_)) if !matches!(item, Value::Big(_)) => {}
            (Phase::Words, Value::Float(_)) => self.phase = Phase::Floats(Corrections::default()),
            (Phase::Floats(corrections), _) => corrections.note(self.total.float()?, item)?,
            _ => self.phase = Phase::Other,
        }
        self.total = after;
        Ok(())
    }

    pub fn total(&self) -> Run<Value> {
        if let (Phase::Floats(it), &Value::Float(plain)) = (&self.phase, &self.total) {
            let later = [
                it.uncorrected.unwrap_or(corrected(plain, it.of_floats)),
                corrected(plain, it.of_all),
            ];
            if let Some(other) = later.into_iter().find(|&it| it != plain && !plain.is_nan()) {
                raise!(
                    Unsupported,
                    "versions of Python disagree on this sum of floats: {} up to 3.11, but {} in a later one; use `math.fsum`, or integers",
                    float::show(plain),
                    float::show(other)
                );
            }
        }
        Ok(self.total.clone())
    }
}

impl Corrections {
    /// One step of Neumaier's summation.
    fn note(&mut self, total: f64, item: &Value) -> Run<()> {
        let number = item.float()?;
        let (large, small) =
            if total.abs() >= number.abs() { (total, number) } else { (number, total) };
        let error = (large - (total + number)) + small;
        self.of_all += error;
        match (&mut self.uncorrected, item) {
            (Some(total), _) => *total += number,
            (None, Value::Float(_)) => self.of_floats += error,
            (None, Value::Big(_)) => {
                self.uncorrected = Some(corrected(total, self.of_floats) + number)
            }
            (None, _) => {}
        }
        Ok(())
    }
}

impl Vm<'_> {
    pub fn sum(&self, start: Value, items: &Value) -> Run<Value> {
        let mut sum = Sum::new(start);
        self.each(items, |item| sum.add(self, &item))?;
        sum.total()
    }

    /// Adds to the register of a `sum` over a comprehension, which holds an `Int` for as long as it can.
    #[inline(never)]
    pub(super) fn add_to_sum(&self, so_far: &Value, item: &Value) -> Run<Value> {
        let sum = match so_far {
            Value::Sum(sum) => Rc::clone(sum),
            _ => match so_far.as_small().zip(item.as_small()).and_then(|(a, b)| a.checked_add(b)) {
                Some(total) => return Ok(Value::Int(total)),
                None => Rc::new(RefCell::new(Sum::new(so_far.clone()))),
            },
        };
        sum.borrow_mut().add(self, item)?;
        Ok(Value::Sum(sum))
    }
}
