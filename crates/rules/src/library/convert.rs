//! The built-in types, and the functions that go between them.

use std::rc::Rc;

use lastmove_theory::{IBig, UBig};

use super::{ANY_NAME, Builtin, bytes, collection_types, def, dicts, named_tuples};
use crate::interpreter::range::Range;
use crate::interpreter::value::Flavour;
use crate::interpreter::{Args, Items, OrderedTable, Run, Value, Vm, float};
use crate::raise;

pub static TYPES: &[Builtin] = &[
    def("bool", 0..=1, |_, a| Ok(a.first().is_some_and(Value::is_true).into())),
    def("int", 0..=2, int).or_named(&["base"]),
    def("float", 0..=1, |vm, a| match a.first() {
        Some(Value::Str(text)) => {
            vm.budget.spend_on(text.string.len())?;
            text.string.trim().parse().map(Value::Float).or_else(|_| unreadable(vm, &a[0]))
        }
        number => number.map_or(Ok(0.0), Value::float).map(Value::Float),
    }),
    def("str", 0..=1, |vm, a| match a.first() {
        Some(text @ Value::Str(_)) => Ok(text.clone()),
        value => vm.text(value.map_or(Ok(String::new()), |it| vm.repr(it))?),
    }),
    def("bytes", 0..=2, |vm, a| bytes::new(vm, a).map(Value::from)).or_named(&["encoding"]),
    def("bytearray", 0..=2, |vm, a| Ok(bytes::new(vm, a)?.into_array())).or_named(&["encoding"]),
    def("tuple", 0..=1, |vm, a| match a.first() {
        Some(tuple @ Value::Tuple(items)) if !items.is_named_tuple() => Ok(tuple.clone()),
        _ => Ok(items(vm, a)?.into()),
    }),
    def("list", 0..=1, |vm, a| items(vm, a).map(Value::list)),
    def("set", 0..=1, |vm, a| members(vm, a).map(Value::set)),
    def("frozenset", 0..=1, |vm, a| Ok(Value::FrozenSet(Rc::new(members(vm, a)?.into())))),
    def("dict", 0..=1, |vm, a| dicts::new(vm, Flavour::Plain, a)).or_named(ANY_NAME),
    def("range", 1..=3, range),
];

pub static FUNCTIONS: &[Builtin] = &[
    def("bin", 1..=1, |vm, a| in_base(vm, &a[0], "#b")),
    def("oct", 1..=1, |vm, a| in_base(vm, &a[0], "#o")),
    def("hex", 1..=1, |vm, a| in_base(vm, &a[0], "#x")),
    def("chr", 1..=1, |vm, a| vm.letter(letter(&a[0])?)),
    def("ord", 1..=1, |_, a| {
        let first = match &a[0] {
            Value::Bytes(_) | Value::ByteArray(_) => a[0].at(0),
            text => text.text()?.chars().next().map(|letter| Value::Int(letter as i64)),
        };
        let only = first.filter(|_| a[0].length() == Some(1));
        only.map_or_else(|| raise!(TypeError, "ord() expected one character"), Ok)
    }),
    def("repr", 1..=1, |vm, a| vm.text(vm.repr(&a[0])?)),
    def("format", 1..=2, |vm, a| vm.text(vm.format(&a[0], a.get(1).map_or(Ok(""), Value::text)?)?)),
    def("isinstance", 2..=2, |vm, a| is_instance(vm, &a[0], &a[1]).map(Value::Bool)),
    def("type", 1..=1, type_of),
];

fn items(vm: &Vm, a: Args<'_>) -> Run<Items> {
    a.first().map_or_else(|| Items::new(vm), |items| vm.collect(items))
}

fn members(vm: &Vm, a: Args<'_>) -> Run<OrderedTable> {
    a.first().map_or_else(|| OrderedTable::new(vm), |items| OrderedTable::of_keys(vm, items))
}

pub fn letter(code: &Value) -> Run<char> {
    let Some(letter) = u32::try_from(code.clamped()?).ok().and_then(char::from_u32) else {
        raise!(ValueError, "no character has this code");
    };
    Ok(letter)
}

fn in_base(vm: &Vm, number: &Value, layout: &str) -> Run<Value> {
    vm.text(vm.format(&vm.integer(number.integer()?)?, layout)?)
}

fn range(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let (start, stop) =
        if let [stop] = a.positional { (IBig::ZERO, stop) } else { (a[0].integer()?, &a[1]) };
    let (stop, step) = (stop.integer()?, a.get(2).map_or(Ok(IBig::ONE), Value::integer)?);
    if step.is_zero() {
        raise!(ValueError, "the step of range() must not be zero");
    }
    vm.range(Range { start, stop, step })
}

fn int(vm: &Vm, a: Args<'_>) -> Run<Value> {
    match (a.first(), a.either(1, "base")) {
        (None, None) => Ok(Value::Int(0)),
        (Some(Value::Str(text)), base) => {
            let base = base.map_or(Ok(10), Value::clamped)?;
            if !matches!(base, 0 | 2..=36) {
                raise!(ValueError, "the base of int() must be from 2 to 36, or 0");
            }
            // Too long a number is refused before the work of reading it.
            let bits_a_digit = f64::log2(if base == 0 { 2.0 } else { base as f64 });
            vm.allow_bits((text.length.saturating_sub(3) as f64 * bits_a_digit) as usize)?;
            parse_integer(&text.string, base as u32)
                .map_or_else(|| unreadable(vm, &a[0]), |it| vm.integer(it))
        }
        (Some(Value::Float(number)), None) => vm.integer(float::to_integer(*number)?),
        (Some(number), None) => vm.integer(number.integer()?),
        _ => raise!(TypeError, "int() takes a base only with a string"),
    }
}

fn unreadable(vm: &Vm, text: &Value) -> Run<Value> {
    raise!(ValueError, "{} cannot be read as this kind of number", vm.mention(text))
}

fn parse_integer(text: &str, base: u32) -> Option<IBig> {
    let text = text.trim().to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let prefixed = [("0b", 2), ("0o", 8), ("0x", 16)].into_iter().find_map(|(prefix, own)| {
        let rest = unsigned.strip_prefix(prefix).filter(|_| base == 0 || base == own)?;
        Some((rest.strip_prefix('_').unwrap_or(rest), own))
    });
    let (digits, radix) = prefixed.unwrap_or((unsigned, if base == 0 { 10 } else { base }));
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|it| it.is_digit(radix));
    let size =
        digits.split('_').all(is_group).then(|| UBig::from_str_radix(digits, radix).ok())??;
    let could_be_octal =
        base == 0 && prefixed.is_none() && digits.starts_with('0') && !size.is_zero();
    (!could_be_octal).then(|| if text.starts_with('-') { -IBig::from(size) } else { size.into() })
}

fn type_of(vm: &Vm, a: Args<'_>) -> Run<Value> {
    if let Value::Tuple(tuple) = &a[0]
        && let Some(class) = vm.class_of(tuple)?
    {
        return Ok(Value::Class(Rc::clone(class)));
    }
    let name = a[0].type_name();
    let Some(known) = TYPES.iter().chain(collection_types()).find(|it| it.name() == name) else {
        raise!(Unsupported, "the type of a '{name}'; use isinstance or `is None`");
    };
    Ok(Value::Builtin(known))
}

fn is_instance(vm: &Vm, value: &Value, class: &Value) -> Run<bool> {
    match class {
        Value::Tuple(_) => {
            vm.nested(|| Ok(vm.find(class, |class| is_instance(vm, value, class))?.is_some()))
        }
        Value::Class(class) => named_tuples::is_instance(value, class),
        Value::Builtin(class) if class.is_class() => {
            let inherits =
                matches!((class.path, value), ("int", Value::Bool(_)) | ("dict", Value::Dict(_)));
            Ok(inherits || class.name() == value.type_name())
        }
        _ => raise!(TypeError, "isinstance() needs a built-in type, or a tuple of them"),
    }
}
