//! Integer arithmetic, which rounds down and never wraps.

use dashu_base::{DivRem, UnsignedAbs};
use lastmove_theory::{BitTest, IBig};

use super::{Run, Value, Vm, float};
use crate::program::{Operator, Unary};
use crate::raise;

/// The result, if it is an integer that fits and nothing goes wrong.
#[inline(always)]
pub fn on_small(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::FloorDivide => (b > 0).then(|| a.div_euclid(b)),
        Operator::Modulo => (b > 0).then(|| a.rem_euclid(b)),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        Operator::ShiftLeft => (0..63).contains(&b).then(|| a.checked_mul(1 << b))?,
        Operator::ShiftRight => (b >= 0).then(|| a >> b.min(63)),
        Operator::And => Some(a & b),
        Operator::Or => Some(a | b),
        Operator::Xor => Some(a ^ b),
        Operator::Divide => None,
    }
}

/// The quotient rounded down, and the remainder, which has the divisor's sign.
pub fn floor_divide(a: &IBig, b: &IBig) -> Run<(IBig, IBig)> {
    if b.is_zero() {
        raise!(ZeroDivisionError, "integer division or modulo by zero");
    }
    let (times, rest) = a.div_rem(b);
    let overshot = !rest.is_zero() && (rest < IBig::ZERO) != (*b < IBig::ZERO);
    Ok(if overshot { (times - 1u8, rest + b) } else { (times, rest) })
}

impl Vm<'_> {
    pub fn on_integers(&self, operator: Operator, a: &IBig, b: &IBig) -> Run<Value> {
        self.budget.spend_on((a.bit_len() + b.bit_len()) / 4)?;
        let count = || usize::try_from(b).unwrap_or(usize::MAX);
        self.integer(match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => return float::quotient(a, b).map(Value::Float),
            Operator::FloorDivide => floor_divide(a, b)?.0,
            Operator::Modulo => floor_divide(a, b)?.1,
            Operator::Power if *b < IBig::ZERO => {
                let base = Value::Float(self.integer(a.clone())?.float()?);
                return self.operate(operator, &base, &self.integer(b.clone())?);
            }
            Operator::Power if a.unsigned_abs().bit_len() <= 1 => {
                a.pow(if b.is_zero() { 0 } else { 2 - usize::from(b.bit(0)) })
            }
            Operator::Power => {
                self.allow_bits((a.unsigned_abs().bit_len() - 1).saturating_mul(count()))?;
                a.pow(count())
            }
            Operator::ShiftLeft | Operator::ShiftRight if *b < IBig::ZERO => {
                raise!(ValueError, "negative shift count")
            }
            Operator::ShiftLeft if a.is_zero() => IBig::ZERO,
            Operator::ShiftLeft => {
                self.allow_bits(count())?;
                a << count()
            }
            Operator::ShiftRight => a >> count().min(a.bit_len() + 1),
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
        })
    }

    pub fn unary(&self, operator: Unary, operand: &Value) -> Run<Value> {
        match (operator, operand, operand.as_integer()) {
            (Unary::Not, ..) => Ok((!operand.is_true()).into()),
            (Unary::Plus, _, Some(number)) => self.integer(number),
            (Unary::Negate, _, Some(number)) => self.integer(-number),
            (Unary::Invert, _, Some(number)) => self.integer(!number),
            (Unary::Plus, Value::Float(number), _) => Ok(Value::Float(*number)),
            (Unary::Negate, Value::Float(number), _) => Ok(Value::Float(-number)),
            (Unary::Plus | Unary::Negate, Value::Dict(_), _)
                if operand.type_name() == "Counter" =>
            {
                let combine =
                    if operator == Unary::Plus { Operator::Add } else { Operator::Subtract };
                let empty =
                    Value::dict(super::OrderedTable::new(self)?, super::value::Flavour::Counter);
                self.operate(combine, &empty, operand)
            }
            _ => raise!(TypeError, "bad operand type for a sign or `~`: '{}'", operand.type_name()),
        }
    }
}
