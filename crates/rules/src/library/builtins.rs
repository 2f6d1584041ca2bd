//! The built-in functions on numbers and iterables.

use std::cmp::Ordering;

use dashu_base::UnsignedAbs;
use lastmove_theory::{BitTest, IBig};

use super::{Builtin, MANY, def, math, sorting};
use crate::interpreter::arithmetic::floor_divide;
use crate::interpreter::{Args, Items, Run, Value, Vm, float};
use crate::program::Operator;
use crate::raise;

pub static FUNCTIONS: &[Builtin] = &[
    def("abs", 1..=1, abs),
    def("all", 1..=1, |vm, a| Ok(vm.find(&a[0], |it| Ok(!it.is_true()))?.is_none().into())),
    def("any", 1..=1, |vm, a| Ok(vm.find(&a[0], |it| Ok(it.is_true()))?.is_some().into())),
    def("callable", 1..=1, |_, a| Ok(a[0].is_callable().into())),
    def("divmod", 2..=2, |vm, a| {
        vm.tuple([
            vm.operate(Operator::FloorDivide, &a[0], &a[1])?,
            vm.operate(Operator::Modulo, &a[0], &a[1])?,
        ])
    }),
    def("enumerate", 1..=2, enumerate).or_named(&["start"]),
    def("filter", 2..=2, |vm, a| filter(vm, a, true)),
    def("iter", 1..=2, iter),
    def("len", 1..=1, len),
    def("map", 2..=MANY, |vm, a| {
        let (function, rows) =
            (a[0].clone(), vm.iterate(&zip(vm, Args { positional: &a[1..], ..a })?)?);
        vm.unfused(move |vm| {
            vm.next(&rows)?.map(|row| vm.call_with(&function, &vm.collect(&row)?)).transpose()
        })
    })
    .or_named(&["strict"]),
    def("max", 1..=MANY, |vm, a| extreme(vm, a, Ordering::Greater)).or_named(&["key", "default"]),
    def("min", 1..=MANY, |vm, a| extreme(vm, a, Ordering::Less)).or_named(&["key", "default"]),
    def("next", 1..=2, next),
    def("pow", 2..=3, |vm, a| match a.given(2, "mod") {
        Some(modulus) => {
            math::power_modulo(vm, a[0].integer()?, a[1].integer()?, modulus.integer()?)
        }
        None => vm.operate(Operator::Power, &a[0], &a[1]),
    })
    .or_named(&["mod"]),
    def("reversed", 1..=1, |vm, a| vm.iterate_backwards(&a[0]).map(Value::Iterator)),
    def("round", 1..=2, round).or_named(&["ndigits"]),
    def("sorted", 1..=1, |vm, a| {
        sorting::sorted_as_asked(vm, vm.collect(&a[0])?, a).map(Value::list)
    })
    .or_named(&["key", "reverse"]),
    def("sum", 1..=2, |vm, a| match a.either(1, "start") {
        Some(Value::Str(_) | Value::Bytes(_) | Value::ByteArray(_)) => {
            raise!(TypeError, "sum() can't sum strings; use ''.join")
        }
        start => vm.sum(start.cloned().unwrap_or(Value::Int(0)), &a[0]),
    })
    .or_named(&["start"]),
    def("zip", 0..=MANY, zip).or_named(&["strict"]),
];

pub fn abs(vm: &Vm, a: Args<'_>) -> Run<Value> {
    match a[0] {
        Value::Int(number) if number > i64::MIN => Ok(Value::Int(number.abs())),
        Value::Float(number) => Ok(Value::Float(number.abs())),
        _ => vm.integer(a[0].integer()?.unsigned_abs()),
    }
}

pub fn len(vm: &Vm, a: Args<'_>) -> Run<Value> {
    match (&a[0], a[0].length()) {
        (_, Some(length)) => Ok(length.into()),
        (Value::Range(range), _) => {
            vm.budget.spend_on(range.bytes())?;
            vm.integer(range.length())
        }
        (other, _) => {
            raise!(TypeError for other, "object of type '{}' has no len()", other.type_name())
        }
    }
}

pub fn fold(vm: &Vm, operator: Operator, mut total: Value, items: &Value) -> Run<Value> {
    vm.each(items, |item| vm.operate(operator, &total, &item).map(|next| total = next))?;
    Ok(total)
}

fn enumerate(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let mut index =
        a.either(1, "start").map_or(Ok(Value::Int(0)), |start| vm.integer(start.integer()?))?;
    let items = vm.iterate(&a[0])?;
    vm.unfused(move |vm| {
        let Some(item) = vm.next(&items)? else { return Ok(None) };
        let after = vm.operate(Operator::Add, &index, &Value::Int(1))?;
        vm.tuple([std::mem::replace(&mut index, after), item]).map(Some)
    })
}

/// The items whose test comes out as `keep`.
pub fn filter(vm: &Vm, a: Args<'_>, keep: bool) -> Run<Value> {
    let (test, items) = (a.given(0, "").cloned(), Value::Iterator(vm.iterate(&a[1])?));
    vm.unfused(move |vm| {
        vm.find(&items, |item| Ok(keyed(vm, test.as_ref(), item)?.is_true() == keep))
    })
}

/// What `key` makes of an item, or the item if there is no key.
pub fn keyed(vm: &Vm, key: Option<&Value>, item: &Value) -> Run<Value> {
    key.map_or_else(|| Ok(item.clone()), |key| vm.call_with(key, std::slice::from_ref(item)))
}

fn extreme(vm: &Vm, a: Args<'_>, better: Ordering) -> Run<Value> {
    if let ([Value::Int(x), Value::Int(y)], []) = (a.positional, a.named) {
        return Ok(Value::Int(if y.cmp(x) == better { *y } else { *x }));
    }
    let (key, mut best) = (a.given(MANY, "key"), None::<(Value, Value)>);
    let mut consider = |item: Value| {
        let merit = keyed(vm, key, &item)?;
        if best.as_ref().map_or(Ok(Some(better)), |(best, _)| vm.order(&merit, best))?
            == Some(better)
        {
            best = Some((merit, item));
        }
        Ok(())
    };
    match a.positional {
        [items] => vm.each(items, consider)?,
        _ if a.keyword("default").is_some() => raise!(TypeError, "a default needs one iterable"),
        items => items.iter().cloned().try_for_each(&mut consider)?,
    }
    let Some(best) = best.map(|(_, item)| item).or_else(|| a.keyword("default").cloned()) else {
        raise!(ValueError, "min() or max() of nothing; give it a `default=`");
    };
    Ok(best)
}

fn next(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let Value::Iterator(iterator) = &a[0] else {
        raise!(TypeError, "'{}' object is not an iterator", a[0].type_name())
    };
    let Some(item) = vm.next(iterator)?.or_else(|| a.get(1).cloned()) else {
        raise!(StopIteration, "there is no next item; give next() a default");
    };
    Ok(item)
}

fn iter(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let [function, last] = a.positional else { return vm.iterate(&a[0]).map(Value::Iterator) };
    if !function.is_callable() {
        raise!(TypeError, "iter() with two arguments takes a function");
    }
    let (function, last) = (function.clone(), last.clone());
    vm.lazy(move |vm| {
        let item = vm.call_with(&function, &[])?;
        Ok((!vm.equal(&item, &last)?).then_some(item))
    })
}

/// Rounds halves to the even neighbour, as Python does.
fn round(vm: &Vm, a: Args<'_>) -> Run<Value> {
    match (&a[0], a.given(1, "ndigits").map(Value::clamped).transpose()?) {
        (Value::Float(number), None) => vm.integer(float::to_integer(number.round_ties_even())?),
        (&Value::Float(number), Some(places @ 0..)) => Ok(Value::Float(
            format!("{number:.*}", places.min(400) as usize).parse().unwrap_or(number),
        )),
        (Value::Float(_), _) => {
            raise!(Unsupported, "rounding a float to tens; make it an int first")
        }
        (number, None | Some(0..)) => vm.integer(number.integer()?),
        (number, Some(places)) => {
            let unit =
                vm.on_integers(Operator::Power, &10.into(), &-IBig::from(places))?.integer()?;
            let (times, rest) = floor_divide(&number.integer()?, &unit)?;
            let goes_up = rest * 2u8 + u8::from(times.bit(0)) > unit;
            vm.integer((times + u8::from(goes_up)) * unit)
        }
    }
}

pub fn zip(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let columns = a.iter().map(|items| vm.iterate(items)).collect::<Run<Vec<_>>>()?;
    let is_strict = a.keyword("strict").is_some_and(Value::is_true);
    vm.unfused(move |vm| {
        let mut row = Items::new(vm)?;
        for column in &columns {
            match vm.next(column)? {
                Some(item) => row.push(item)?,
                None if is_strict => {}
                None => return Ok(None),
            }
        }
        if !row.is_empty() && row.len() < columns.len() {
            raise!(ValueError, "the arguments of zip() have different lengths");
        }
        Ok((!row.is_empty()).then(|| row.into()))
    })
}
