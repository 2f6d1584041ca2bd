//! `operator`.

use super::{ANY_NAME, Builtin, MANY, attributes, builtins, def, lists};
use crate::interpreter::{Args, Items, Run, Value, Vm};
use crate::program::{Comparison, Operator, Unary};
use crate::raise;

macro_rules! binary {
    ($name:literal, $operator:ident) => {
        def(concat!("operator.", $name), 2..=2, |vm, a| {
            vm.operate(Operator::$operator, &a[0], &a[1])
        })
    };
}

macro_rules! in_place {
    ($name:literal, $operator:ident) => {
        def(concat!("operator.", $name), 2..=2, |vm, a| {
            vm.update(Operator::$operator, &a[0], &a[1])
        })
    };
}

macro_rules! comparing {
    ($name:literal, $how:ident) => {
        def(concat!("operator.", $name), 2..=2, |vm, a| {
            vm.compare(Comparison::$how, &a[0], &a[1]).map(Value::Bool)
        })
    };
}

pub static FUNCTIONS: &[Builtin] = &[
    binary!("add", Add),
    binary!("sub", Subtract),
    binary!("mul", Multiply),
    binary!("truediv", Divide),
    binary!("floordiv", FloorDivide),
    binary!("mod", Modulo),
    binary!("pow", Power),
    binary!("lshift", ShiftLeft),
    binary!("rshift", ShiftRight),
    binary!("and_", And),
    binary!("or_", Or),
    binary!("xor", Xor),
    in_place!("iadd", Add).changing(),
    in_place!("isub", Subtract).changing(),
    in_place!("imul", Multiply).changing(),
    in_place!("iand", And).changing(),
    in_place!("ior", Or).changing(),
    in_place!("ixor", Xor).changing(),
    // No container has these in place.
    in_place!("itruediv", Divide),
    in_place!("ifloordiv", FloorDivide),
    in_place!("imod", Modulo),
    in_place!("ipow", Power),
    in_place!("ilshift", ShiftLeft),
    in_place!("irshift", ShiftRight),
    comparing!("eq", Equal),
    comparing!("ne", NotEqual),
    comparing!("lt", Less),
    comparing!("le", LessOrEqual),
    comparing!("gt", Greater),
    comparing!("ge", GreaterOrEqual),
    comparing!("is_", Is),
    comparing!("is_not", IsNot),
    def("operator.is_none", 1..=1, |_, a| Ok(matches!(a[0], Value::None).into())),
    def("operator.is_not_none", 1..=1, |_, a| Ok((!matches!(a[0], Value::None)).into())),
    def("operator.matmul", 2..=2, no_matrices),
    def("operator.imatmul", 2..=2, no_matrices),
    def("operator.neg", 1..=1, |vm, a| vm.unary(Unary::Negate, &a[0])),
    def("operator.pos", 1..=1, |vm, a| vm.unary(Unary::Plus, &a[0])),
    def("operator.invert", 1..=1, |vm, a| vm.unary(Unary::Invert, &a[0])),
    def("operator.inv", 1..=1, |vm, a| vm.unary(Unary::Invert, &a[0])),
    def("operator.not_", 1..=1, |vm, a| vm.unary(Unary::Not, &a[0])),
    def("operator.truth", 1..=1, |_, a| Ok(a[0].is_true().into())),
    def("operator.abs", 1..=1, builtins::abs),
    def("operator.index", 1..=1, |vm, a| vm.integer(a[0].integer()?)),
    def("operator.concat", 2..=2, |vm, a| vm.operate(Operator::Add, sequence(&a[0])?, &a[1])),
    def("operator.iconcat", 2..=2, |vm, a| vm.update(Operator::Add, sequence(&a[0])?, &a[1]))
        .changing(),
    def("operator.contains", 2..=2, |vm, a| vm.contains(&a[0], &a[1]).map(Value::Bool)),
    def("operator.countOf", 2..=2, lists::count),
    def("operator.indexOf", 2..=2, |vm, a| lists::index(vm, a).map(Value::from)),
    def("operator.length_hint", 1..=2, |vm, a| match &a[0] {
        Value::Iterator(_) => raise!(Unsupported, "the length of an iterator; make it a list"),
        other if other.length().is_some() || matches!(other, Value::Range(_)) => {
            builtins::len(vm, a)
        }
        _ => vm.integer(a.get(1).unwrap_or(&Value::Int(0)).integer()?),
    }),
    // A defaultdict gains the key that it is asked for.
    def("operator.getitem", 2..=2, |vm, a| vm.item(&a[0], &a[1])).changing(),
    def("operator.setitem", 3..=3, |vm, a| lists::none(vm.set_item(&a[0], &a[1], Some(&a[2]))))
        .changing(),
    def("operator.delitem", 2..=2, |vm, a| lists::none(vm.set_item(&a[0], &a[1], None))).changing(),
    def("operator.call", 1..=MANY, |vm, a| vm.call(&a[0], Args { positional: &a[1..], ..a }))
        .or_named(ANY_NAME),
    def("operator.itemgetter", 1..=MANY, |vm, a| getter(vm, a, |vm, of, key| vm.item(of, key))),
    def("operator.attrgetter", 1..=MANY, |vm, a| {
        a.iter().try_for_each(|path| path.text().map(drop))?;
        getter(vm, a, |vm, of, path| {
            path.text()?.split('.').try_fold(of.clone(), |of, name| attributes::get(vm, &of, name))
        })
    }),
    def("operator.methodcaller", 1..=MANY, |vm, a| {
        a[0].text()?;
        let (given, named) = (Items::copy(vm, &a)?, a.named.to_vec());
        vm.native(None, move |vm, a| {
            let method = attributes::get(vm, a.only()?, given[0].text()?)?;
            vm.call(&method, Args { positional: &given[1..], named: &named })
        })
    })
    .or_named(ANY_NAME),
];

/// The function that a name such as `__xor__` stands for.
pub fn special(name: &str) -> Option<&'static Builtin> {
    let name = name.strip_prefix("__")?.strip_suffix("__")?;
    FUNCTIONS.iter().find(|it| it.name().trim_end_matches('_') == name)
}

fn no_matrices(_: &Vm, a: Args<'_>) -> Run<Value> {
    raise!(
        TypeError,
        "unsupported operand types for @: '{}' and '{}'",
        a[0].type_name(),
        a[1].type_name()
    )
}

fn sequence(value: &Value) -> Run<&Value> {
    if value.is_number() || matches!(value, Value::Dict(_)) {
        raise!(TypeError, "'{}' object cannot be concatenated", value.type_name());
    }
    Ok(value)
}

/// The function that gets one part of its argument, or a tuple of several.
fn getter(vm: &Vm, a: Args<'_>, get: fn(&Vm, &Value, &Value) -> Run<Value>) -> Run<Value> {
    let keys = Items::copy(vm, &a)?;
    vm.native(None, move |vm, a| match (&keys[..], a.only()?) {
        ([key], of) => get(vm, of, key),
        (keys, of) => vm.tuple(keys.iter().map(|key| get(vm, of, key)).collect::<Run<Vec<_>>>()?),
    })
}
