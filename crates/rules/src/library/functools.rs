//! `functools` and `operator`.

use std::cell::RefCell;

use super::{ANY_NAME, Builtin, MANY, builtins, def};
use crate::interpreter::{Args, Items, Run, Table, Value, Vm};
use crate::program::{Comparison, Operator, Unary};
use crate::raise;

pub static FUNCTIONS: &[Builtin] = &[
    def("functools.reduce", 2..=3, reduce),
    def("functools.cache", 1..=1, |vm, a| cached(vm, &a[0], false)),
    // Forgetting an entry changes no answer, so the size is ignored.
    def("functools.lru_cache", 0..=2, |vm, a| match a.first() {
        Some(function) if function.type_name() == "function" => cached(vm, function, false),
        _ => {
            let is_typed = a.either(1, "typed").is_some_and(Value::is_true);
            vm.native(None, move |vm, a| cached(vm, a.needed(0, "function")?, is_typed))
        }
    })
    .or_named(&["maxsize", "typed"]),
    def("functools.partial", 1..=MANY, |vm, a| {
        vm.partial(a[0].clone(), Args { positional: &a[1..], ..a })
    })
    .or_named(ANY_NAME),
];

macro_rules! binary {
    ($name:literal, $operator:ident) => {
        def(concat!("operator.", $name), 2..=2, |vm, a| {
            vm.operate(Operator::$operator, &a[0], &a[1])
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

pub static OPERATORS: &[Builtin] = &[
    binary!("add", Add),
    binary!("concat", Add),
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
    comparing!("eq", Equal),
    comparing!("ne", NotEqual),
    comparing!("lt", Less),
    comparing!("le", LessOrEqual),
    comparing!("gt", Greater),
    comparing!("ge", GreaterOrEqual),
    def("operator.ixor", 2..=2, |vm, a| vm.update(Operator::Xor, &a[0], &a[1])),
    def("operator.iadd", 2..=2, |vm, a| vm.update(Operator::Add, &a[0], &a[1])),
    def("operator.ior", 2..=2, |vm, a| vm.update(Operator::Or, &a[0], &a[1])),
    def("operator.neg", 1..=1, |vm, a| vm.unary(Unary::Negate, &a[0])),
    def("operator.pos", 1..=1, |vm, a| vm.unary(Unary::Plus, &a[0])),
    def("operator.invert", 1..=1, |vm, a| vm.unary(Unary::Invert, &a[0])),
    def("operator.not_", 1..=1, |vm, a| vm.unary(Unary::Not, &a[0])),
    def("operator.truth", 1..=1, |_, a| Ok(a[0].is_true().into())),
    def("operator.abs", 1..=1, builtins::abs),
    def("operator.contains", 2..=2, |vm, a| vm.contains(&a[0], &a[1]).map(Value::Bool)),
    def("operator.getitem", 2..=2, |vm, a| vm.item(&a[0], &a[1])),
    def("operator.itemgetter", 1..=MANY, |vm, a| {
        let keys = Items::copy(vm, &a)?;
        vm.native(None, move |vm, a| match (&keys[..], a.needed(0, "object")?) {
            ([key], of) => vm.item(of, key),
            (keys, of) => {
                vm.tuple(keys.iter().map(|key| vm.item(of, key)).collect::<Run<Vec<_>>>()?)
            }
        })
    }),
];

fn reduce(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let mut total = a.get(2).cloned();
    vm.each(&a[1], |item| {
        total = Some(match total.take() {
            Some(total) => vm.call_with(&a[0], &[total, item])?,
            None => item,
        });
        Ok(())
    })?;
    let Some(total) = total else {
        raise!(TypeError, "reduce() of empty iterable with no initial value")
    };
    Ok(total)
}

fn cached(vm: &Vm, function: &Value, is_typed: bool) -> Run<Value> {
    let (known, function) = (RefCell::new(Table::new(vm)?), function.clone());
    vm.native(Some(function.clone()), move |vm, a| {
        let key = cache_key(vm, a, is_typed)?;
        match known.borrow().get(vm, &key)? {
            // CPython would hand back the used-up iterator, and so lose moves without a word.
            Some(Value::Iterator(_)) => raise!(
                Unsupported,
                "a cached generator is empty the second time; drop the cache, or return a tuple"
            ),
            Some(value) => return Ok(value.clone()),
            None => {}
        }
        let value = vm.call(&function, a)?;
        known.borrow_mut().insert(vm, key, value.clone())?;
        Ok(value)
    })
}

fn cache_key(vm: &Vm, a: Args<'_>, is_typed: bool) -> Run<Value> {
    if let ([only @ (Value::Int(_) | Value::Str(_))], []) = (a.positional, a.named) {
        return Ok(only.clone());
    }
    let mut key = Items::copy(vm, &a)?;
    for (name, value) in a.named {
        key.extend(vm, [Value::Builtin(&FUNCTIONS[1]), vm.text(&**name)?, value.clone()])?;
    }
    for index in 0..if is_typed { key.len() } else { 0 } {
        key.push(vm.text(key[index].type_name())?)?;
    }
    Ok(key.into())
}
