//! The methods of sets.

use std::cell::RefCell;

use super::lists::{copy, none};
use super::{Builtin, MANY, def};
use crate::interpreter::compare::as_key;
use crate::interpreter::{Args, Run, Table, Value, Vm};
use crate::program::Operator;
use crate::raise;

pub static OF_FROZEN_SETS: &[Builtin] = &[
    def("set.union", 1..=MANY, |vm, a| combined(vm, Operator::Or, a)),
    def("set.intersection", 1..=MANY, |vm, a| combined(vm, Operator::And, a)),
    def("set.difference", 1..=MANY, |vm, a| combined(vm, Operator::Subtract, a)),
    def("set.symmetric_difference", 2..=2, |vm, a| combined(vm, Operator::Xor, a)),
    def("set.issubset", 2..=2, |vm, a| {
        vm.is_subset(&a[0], &Value::Set(vm.as_set(&a[1])?)).map(Value::Bool)
    }),
    def("set.issuperset", 2..=2, |vm, a| vm.is_subset(&a[1], &a[0]).map(Value::Bool)),
    def("set.isdisjoint", 2..=2, |vm, a| {
        Ok(vm.find(&a[1], |it| vm.contains(&a[0], it))?.is_none().into())
    }),
    def("set.copy", 1..=1, |vm, a| copy(vm, &a[0])),
];

pub static OF_SETS: &[Builtin] = &[
    def("set.add", 2..=2, |vm, a| {
        none(table(&a[0])?.borrow_mut().insert(vm, a[1].clone(), Value::None))
    }),
    def("set.discard", 2..=2, |vm, a| none(discard(vm, a))),
    def(
        "set.remove",
        2..=2,
        |vm, a| if discard(vm, a)? { Ok(Value::None) } else { vm.missing(&a[1]) },
    ),
    def("set.pop", 1..=1, |_, a| match table(&a[0])?.borrow_mut().pop() {
        Some(entry) => Ok(entry.key),
        None => raise!(KeyError, "pop from an empty set"),
    }),
    def("set.clear", 1..=1, |vm, a| none(Ok(table(&a[0])?.replace(Table::new(vm)?)))),
    def("set.update", 1..=MANY, |vm, a| {
        none(a[1..].iter().try_for_each(|more| vm.add_all(table(&a[0])?, more)))
    }),
    def("set.intersection_update", 1..=MANY, |vm, a| replace(vm, Operator::And, a)),
    def("set.difference_update", 1..=MANY, |vm, a| replace(vm, Operator::Subtract, a)),
    def("set.symmetric_difference_update", 2..=2, |vm, a| replace(vm, Operator::Xor, a)),
];

fn table(value: &Value) -> Run<&RefCell<Table>> {
    let Value::Set(table) = value else {
        raise!(TypeError, "expected a set, found '{}'", value.type_name())
    };
    Ok(table)
}

fn discard(vm: &Vm, a: Args<'_>) -> Run<bool> {
    // The key is copied, since it may be the very set that is about to change.
    let key = if let Value::Set(_) = a[1] { as_key(&copy(vm, &a[1])?) } else { a[1].clone() };
    Ok(table(&a[0])?.borrow_mut().remove(vm, &key)?.is_some())
}

fn combined(vm: &Vm, operator: Operator, a: Args<'_>) -> Run<Value> {
    a[1..].iter().try_fold(copy(vm, &a[0])?, |so_far, other| vm.on_sets(operator, &so_far, other))
}

fn replace(vm: &Vm, operator: Operator, a: Args<'_>) -> Run<Value> {
    table(&a[0])?.swap(table(&combined(vm, operator, a)?)?);
    Ok(Value::None)
}
