//! The functions of `math` that give or test floats.

use dashu_base::{SquareRootRem, UnsignedAbs};
use lastmove_theory::{BitTest, IBig, UBig};

use super::{Builtin, MANY, def};
use crate::interpreter::{Args, Run, Value, Vm, float};
use crate::program::Operator;
use crate::raise;

/// Every float is a whole multiple of 2 to the minus this.
const FRACTION_BITS: usize = 1074;

pub static FUNCTIONS: &[Builtin] = &[
    def("math.sqrt", 1..=1, |_, a| apply(a, f64::sqrt)),
    def("math.cbrt", 1..=1, |_, a| apply(a, f64::cbrt)),
    def("math.fabs", 1..=1, |_, a| apply(a, f64::abs)),
    def("math.exp", 1..=1, |_, a| apply(a, f64::exp)),
    def("math.exp2", 1..=1, |_, a| apply(a, f64::exp2)),
    def("math.expm1", 1..=1, |_, a| apply(a, f64::exp_m1)),
    def("math.log1p", 1..=1, |_, a| apply(a, |x| if x == -1.0 { f64::NAN } else { x.ln_1p() })),
    def("math.sin", 1..=1, |_, a| apply(a, f64::sin)),
    def("math.cos", 1..=1, |_, a| apply(a, f64::cos)),
    def("math.tan", 1..=1, |_, a| apply(a, f64::tan)),
    def("math.asin", 1..=1, |_, a| apply(a, f64::asin)),
    def("math.acos", 1..=1, |_, a| apply(a, f64::acos)),
    def("math.atan", 1..=1, |_, a| apply(a, f64::atan)),
    def("math.sinh", 1..=1, |_, a| apply(a, f64::sinh)),
    def("math.cosh", 1..=1, |_, a| apply(a, f64::cosh)),
    def("math.tanh", 1..=1, |_, a| apply(a, f64::tanh)),
    def("math.degrees", 1..=1, |_, a| {
        Ok(Value::Float(a[0].float()? * (180.0 / std::f64::consts::PI)))
    }),
    def("math.radians", 1..=1, |_, a| {
        Ok(Value::Float(a[0].float()? * (std::f64::consts::PI / 180.0)))
    }),
    def("math.atan2", 2..=2, |_, a| Ok(Value::Float(a[0].float()?.atan2(a[1].float()?)))),
    def("math.copysign", 2..=2, |_, a| Ok(Value::Float(a[0].float()?.copysign(a[1].float()?)))),
    def("math.fmod", 2..=2, |_, a| match (a[0].float()?, a[1].float()?) {
        (x, y) if (x % y).is_nan() && !x.is_nan() && !y.is_nan() => outside_domain(),
        (x, y) => Ok(Value::Float(x % y)),
    }),
    def("math.modf", 1..=1, |vm, a| {
        let number = a[0].float()?;
        let fraction = if number.is_infinite() { 0.0 } else { number.fract() };
        vm.tuple([fraction.copysign(number), number.trunc()].map(Value::Float))
    }),
    def("math.isinf", 1..=1, |_, a| Ok(a[0].float()?.is_infinite().into())),
    def("math.isnan", 1..=1, |_, a| Ok(a[0].float()?.is_nan().into())),
    def("math.isfinite", 1..=1, |_, a| Ok(a[0].float()?.is_finite().into())),
    def("math.isclose", 2..=2, is_close).or_named(&["rel_tol", "abs_tol"]),
    def("math.pow", 2..=2, |vm, a| match (a[0].float()?, a[1].float()?) {
        (base @ ..0.0, power) if base.is_finite() && power.fract().abs() > 0.0 => outside_domain(),
        (0.0, ..0.0) => outside_domain(),
        (base, power) => vm.operate(Operator::Power, &Value::Float(base), &Value::Float(power)),
    }),
    def("math.log", 1..=2, |vm, a| match a.get(1) {
        Some(base) => {
            vm.operate(Operator::Divide, &logarithm(&a[0], f64::ln)?, &logarithm(base, f64::ln)?)
        }
        None => logarithm(&a[0], f64::ln),
    }),
    def("math.log2", 1..=1, |_, a| logarithm(&a[0], f64::log2)),
    def("math.log10", 1..=1, |_, a| logarithm(&a[0], f64::log10)),
    def("math.fsum", 1..=1, exact_sum),
    def("math.hypot", 0..=MANY, |vm, a| norm(vm, a.iter().map(Value::float))),
    def("math.dist", 2..=2, |vm, a| {
        let (from, to) = (vm.collect(&a[0])?, vm.collect(&a[1])?);
        if from.len() != to.len() {
            raise!(ValueError, "both points must have the same number of dimensions");
        }
        norm(vm, from.iter().zip(&*to).map(|(x, y)| Ok(x.float()? - y.float()?)))
    }),
];

pub static METHODS: &[Builtin] =
    &[def("float.is_integer", 1..=1, |_, a| Ok((a[0].float()?.fract() == 0.0).into()))];

fn outside_domain() -> Run<Value> {
    raise!(ValueError, "math domain error")
}

fn apply(a: Args<'_>, function: fn(f64) -> f64) -> Run<Value> {
    let number = a[0].float()?;
    match function(number) {
        result if result.is_nan() && !number.is_nan() => outside_domain(),
        result if result.is_infinite() && number.is_finite() => {
            raise!(OverflowError, "math range error")
        }
        result => Ok(Value::Float(result)),
    }
}

fn logarithm(number: &Value, log: fn(f64) -> f64) -> Run<Value> {
    let (fraction, shift) = match (number, number.float()) {
        (Value::Big(large), Err(_)) => {
            (float::quotient(large, &(IBig::ONE << large.bit_len()))?, large.bit_len())
        }
        (_, fraction) => (fraction?, 0),
    };
    if fraction <= 0.0 {
        outside_domain()
    } else {
        Ok(Value::Float(log(fraction) + log(2.0) * shift as f64))
    }
}

fn is_close(_: &Vm, a: Args<'_>) -> Run<Value> {
    let (x, y) = (a[0].float()?, a[1].float()?);
    let relative = a.keyword("rel_tol").map_or(Ok(1e-9), Value::float)?;
    let absolute = a.keyword("abs_tol").map_or(Ok(0.0), Value::float)?;
    if relative < 0.0 || absolute < 0.0 {
        raise!(ValueError, "tolerances must not be negative");
    }
    let allowed = absolute.max(relative * x.abs().max(y.abs()));
    Ok((x == y || x.is_finite() && y.is_finite() && (x - y).abs() <= allowed).into())
}

/// A finite float, in units of the least one.
fn in_units(number: f64) -> IBig {
    let (fraction, exponent) =
        (number.to_bits() & ((1 << 52) - 1), (number.to_bits() >> 52) & 0x7ff);
    let size = match exponent {
        0 => IBig::from(fraction),
        _ => IBig::from(fraction | 1 << 52) << (exponent as usize - 1),
    };
    if number < 0.0 { -size } else { size }
}

/// The true sum, rounded once.
fn exact_sum(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let (mut total, mut infinite, mut has_nan) = (IBig::ZERO, 0.0f64, false);
    vm.each(&a[0], |item| {
        match item.float()? {
            number if number.is_finite() => total += in_units(number),
            number if number.is_nan() => has_nan = true,
            number => infinite += number,
        }
        Ok(())
    })?;
    Ok(Value::Float(match infinite {
        _ if infinite.is_nan() => raise!(ValueError, "-inf + inf in fsum"),
        _ if has_nan => f64::NAN,
        0.0 => float::quotient(&total, &(IBig::ONE << FRACTION_BITS))?,
        _ => infinite,
    }))
}

/// The root of the sum of the squares, rounded once.
fn norm(vm: &Vm, parts: impl Iterator<Item = Run<f64>>) -> Run<Value> {
    let (mut squares, mut is_infinite, mut has_nan) = (IBig::ZERO, false, false);
    for part in parts {
        vm.poll()?;
        match part? {
            part if part.is_finite() => squares += in_units(part).sqr(),
            part if part.is_nan() => has_nan = true,
            _ => is_infinite = true,
        }
    }
    // Four more bits, of which the last tells of any remainder.
    let (root, rest) = (squares.unsigned_abs() << 8).sqrt_rem();
    let root = IBig::from(root | UBig::from(!rest.is_zero()));
    Ok(Value::Float(match float::quotient(&root, &(IBig::ONE << (FRACTION_BITS + 4))) {
        Ok(_) if has_nan && !is_infinite => f64::NAN,
        Ok(length) if !is_infinite => length,
        _ => f64::INFINITY,
    }))
}
