//! `dict`, `defaultdict` and `Counter`.

use std::rc::Rc;

use super::builtins::fold;
use super::lists::{copy, none, sorted};
use super::{ANY_NAME, Builtin, def};
use crate::interpreter::value::{Dict, Flavour, View};
use crate::interpreter::{Args, Run, Table, Value, Vm};
use crate::program::Operator;
use crate::raise;

pub static OF_DICTS: &[Builtin] = &[
    def("dict.get", 2..=3, |vm, a| {
        Ok(dict(&a[0])?.table.borrow().get(vm, &a[1])?.or(a.get(2)).cloned().unwrap_or(Value::None))
    }),
    def("dict.keys", 1..=1, |_, a| view(View::Keys, &a[0])),
    def("dict.values", 1..=1, |_, a| view(View::Values, &a[0])),
    def("dict.items", 1..=1, |_, a| view(View::Items, &a[0])),
    def("dict.pop", 2..=3, |vm, a| {
        let removed = dict(&a[0])?.table.borrow_mut().remove(vm, &a[1])?;
        removed.or_else(|| a.get(2).cloned()).map_or_else(|| vm.missing(&a[1]), Ok)
    }),
    def("dict.popitem", 1..=1, |vm, a| match dict(&a[0])?.table.borrow_mut().pop() {
        Some(entry) => vm.tuple([entry.key, entry.value]),
        None => raise!(KeyError, "the dict is empty"),
    }),
    def("dict.setdefault", 2..=3, |vm, a| {
        let mut table = dict(&a[0])?.table.borrow_mut();
        let value = table.get(vm, &a[1])?.or(a.get(2)).cloned().unwrap_or(Value::None);
        table.insert(vm, a[1].clone(), value.clone()).map(|()| value)
    }),
    def("dict.update", 1..=2, |vm, a| none(fill(vm, &a[0], Args { positional: &a[1..], ..a })))
        .or_named(ANY_NAME),
    def("dict.clear", 1..=1, |vm, a| none(Ok(dict(&a[0])?.table.replace(Table::new(vm)?)))),
    def("dict.copy", 1..=1, |vm, a| copy(vm, &a[0])),
];

pub static OF_COUNTERS: &[Builtin] = &[
    def("Counter.update", 2..=2, |vm, a| none(count(vm, &a[0], Operator::Add, &a[1]))),
    def("Counter.subtract", 2..=2, |vm, a| none(count(vm, &a[0], Operator::Subtract, &a[1]))),
    def("Counter.total", 1..=1, |vm, a| {
        fold(vm, Operator::Add, Value::Int(0), &view(View::Values, &a[0])?)
    }),
    def("Counter.elements", 1..=1, |vm, a| {
        let all = vm.list([])?;
        vm.each(&a[0], |key| {
            let copies =
                vm.operate(Operator::Multiply, &vm.tuple([key.clone()])?, &vm.item(&a[0], &key)?)?;
            vm.update(Operator::Add, &all, &copies).map(drop)
        })?;
        vm.iterate(&all).map(Value::Iterator)
    }),
    def("Counter.most_common", 1..=2, |vm, a| {
        let by_count = vm.native(None, |vm, pair| vm.item(&pair[0], &Value::Int(1)))?;
        let named = [("key".into(), by_count), ("reverse".into(), true.into())];
        let pairs = sorted(
            vm,
            vm.collect(&view(View::Items, &a[0])?)?,
            Args { positional: &[], named: &named },
        )?;
        let wanted = a.given(1, "n").map_or(Ok(i64::MAX), Value::clamped)?.max(0);
        vm.list(pairs.iter().take(wanted as usize).cloned())
    })
    .or_named(&["n"]),
];

pub static COLLECTIONS: &[Builtin] = &[
    def("collections.Counter", 0..=1, |vm, a| {
        let counter = Value::dict(Table::new(vm)?, Flavour::Counter);
        a.given(0, "")
            .map_or(Ok(()), |items| count(vm, &counter, Operator::Add, items))
            .map(|()| counter)
    }),
    def("collections.defaultdict", 0..=2, |vm, a| {
        let make = a.first().cloned().unwrap_or(Value::None);
        if !matches!(make.type_name(), "function" | "NoneType") {
            raise!(TypeError, "defaultdict() takes a function, such as int or list");
        }
        new(vm, Flavour::Default(make), Args::plain(a.get(1..).unwrap_or_default()))
    }),
];

pub static FROM_KEYS: Builtin = def("dict.fromkeys", 1..=2, |vm, a| {
    let (mut table, value) = (Table::new(vm)?, a.get(1).unwrap_or(&Value::None));
    vm.each(&a[0], |key| table.insert(vm, key, value.clone()))?;
    Ok(Value::dict(table, Flavour::Plain))
});

fn dict(value: &Value) -> Run<&Rc<Dict>> {
    let Value::Dict(dict) = value else {
        raise!(TypeError, "expected a dict, found '{}'", value.type_name())
    };
    Ok(dict)
}

fn view(view: View, of: &Value) -> Run<Value> {
    Ok(Value::View(view, Rc::clone(dict(of)?)))
}

pub fn new(vm: &Vm, flavour: Flavour, a: Args<'_>) -> Run<Value> {
    let dict = Value::dict(Table::new(vm)?, flavour);
    fill(vm, &dict, a).map(|()| dict)
}

fn fill(vm: &Vm, target: &Value, a: Args<'_>) -> Run<()> {
    a.iter().try_for_each(|more| vm.merge(&dict(target)?.table, more))?;
    a.named
        .iter()
        .try_for_each(|(name, value)| vm.set_item(target, &vm.text(&**name)?, Some(value)))
}

/// Adds or subtracts an iterable's items, or a dict's counts.
fn count(vm: &Vm, counter: &Value, operator: Operator, items: &Value) -> Run<()> {
    vm.each(items, |key| {
        let amount = if let Value::Dict(_) = items { vm.item(items, &key)? } else { Value::Int(1) };
        vm.set_item(counter, &key, Some(&vm.operate(operator, &vm.item(counter, &key)?, &amount)?))
    })
}
