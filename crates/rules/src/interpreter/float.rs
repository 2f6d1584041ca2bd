//! Floats, which rules meet on the way to an integer, as in `int(n ** 0.5)`.

use std::cmp::Ordering;

use dashu_base::{DivRem, UnsignedAbs};
use lastmove_theory::{BitTest, IBig};

use super::{Run, Value};
use crate::program::Operator;
use crate::raise;

impl Value {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Bool(_) | Self::Int(_) | Self::Big(_) | Self::Float(_))
    }

    pub fn float(&self) -> Run<f64> {
        let number = match (self, self.as_small()) {
            (Self::Float(number), _) => return Ok(*number),
            (_, Some(number)) => number as f64,
            (Self::Big(number), _) => number.to_f64().value(),
            _ => raise!(TypeError, "must be a real number, not {}", self.type_name()),
        };
        if number.is_infinite() {
            raise!(OverflowError, "int too large to convert to float");
        }
        Ok(number)
    }
}

/// The float rounded towards 0.
pub fn to_integer(number: f64) -> Run<IBig> {
    if number.is_nan() {
        raise!(ValueError, "cannot convert float NaN to integer");
    }
    if number.is_infinite() {
        raise!(OverflowError, "cannot convert float infinity to integer");
    }
    if number.abs() < 1e18 {
        return Ok(IBig::from(number as i64));
    }
    let (fraction, exponent) =
        (number.to_bits() & ((1 << 52) - 1), (number.to_bits() >> 52) & 0x7ff);
    let size = IBig::from(fraction | 1 << 52) << (exponent as usize - 1075);
    Ok(if number < 0.0 { -size } else { size })
}

/// Compares exactly, without rounding the integer.
pub fn order(integer: &IBig, float: f64) -> Option<Ordering> {
    match to_integer(float) {
        Ok(whole) => Some(integer.cmp(&whole).then(0.0.partial_cmp(&float.fract())?)),
        Err(_) => 0.0.partial_cmp(&float),
    }
}

/// The quotient of two integers, rounded once.
pub fn quotient(above: &IBig, below: &IBig) -> Run<f64> {
    if below.is_zero() {
        raise!(ZeroDivisionError, "division by zero");
    }
    let sign = if (*above < IBig::ZERO) == (*below < IBig::ZERO) { 1.0 } else { -1.0 };
    let (above, below) = (above.unsigned_abs(), below.unsigned_abs());
    // Two bits more than the result keeps, and the lowest also tells of any remainder.
    let scale = (above.bit_len() as i64 - below.bit_len() as i64).max(-1021) - 55;
    let (whole, rest) = match usize::try_from(scale) {
        Ok(shift) => above.div_rem(below << shift),
        Err(_) => (above << scale.unsigned_abs() as usize).div_rem(below),
    };
    let bits = u64::try_from(&whole).unwrap_or(u64::MAX) | u64::from(!rest.is_zero());
    let half = (scale / 2).min(1000) as i32;
    let size =
        bits as f64 * 2f64.powi(half) * 2f64.powi((scale - i64::from(half)).min(1000) as i32);
    if size.is_infinite() {
        raise!(OverflowError, "integer division result too large for a float");
    }
    Ok(sign * size)
}

/// `None` for an operator that floats lack.
pub fn operate(operator: Operator, a: f64, b: f64) -> Run<Option<f64>> {
    Ok(Some(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide | Operator::FloorDivide | Operator::Modulo if b == 0.0 => {
            raise!(ZeroDivisionError, "float division by zero")
        }
        Operator::Divide => a / b,
        Operator::FloorDivide => floor_divide(a, b).0,
        Operator::Modulo => floor_divide(a, b).1,
        Operator::Power => power(a, b)?,
        _ => return Ok(None),
    }))
}

fn floor_divide(a: f64, b: f64) -> (f64, f64) {
    let (mut rest, mut times) = (a % b, (a - a % b) / b);
    if rest == 0.0 {
        rest = 0f64.copysign(b);
    } else if (rest < 0.0) != (b < 0.0) {
        (rest, times) = (rest + b, times - 1.0);
    }
    let whole = if times - times.floor() > 0.5 { times.floor() + 1.0 } else { times.floor() };
    (if times == 0.0 { 0f64.copysign(a / b) } else { whole }, rest)
}

fn power(base: f64, exponent: f64) -> Run<f64> {
    let (result, finite) = (base.powf(exponent), base.is_finite() && exponent.is_finite());
    if finite && base == 0.0 && exponent < 0.0 {
        raise!(ZeroDivisionError, "0 cannot be raised to a negative power");
    }
    if finite && result.is_nan() {
        raise!(Unsupported, "a root of a negative number is complex; test the sign first");
    }
    if finite && result.is_infinite() {
        raise!(OverflowError, "the power is too large for a float");
    }
    Ok(result)
}

/// The shortest digits that read back the same, laid out as Python does.
pub fn show(number: f64) -> String {
    if !number.is_finite() {
        return number.to_string().to_lowercase();
    }
    let shortest = format!("{number:e}");
    // Where two such spellings are equally near, Python takes the one that ends in an even digit.
    let places =
        shortest.bytes().take_while(|&it| it != b'e').filter(u8::is_ascii_digit).count() - 1;
    let nearest = format!("{number:.places$e}");
    let scientific = if nearest.parse() == Ok(number) { nearest } else { shortest };
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i32>().unwrap_or_default() {
        exponent @ -4..16 if exponent < places as i32 => {
            format!("{number:.*}", (places as i32 - exponent) as usize)
        }
        -4..16 => format!("{number:.1}"),
        exponent => format!("{digits}e{exponent:+03}"),
    }
}
