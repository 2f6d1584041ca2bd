//! The methods of sets.

use std::cell::RefCell;
use std::rc::Rc;

use super::copy::copy;
use super::lists::none;
use super::{Builtin, MANY, def};
use crate::interpreter::compare::as_key;
use crate::interpreter::{Args, OrderedTable, Run, Value, Vm};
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
    })
    .changing(),
    def("set.discard", 2..=2, |vm, a| none(discard(vm, a))).changing(),
    def("set.remove", 2..=2, |vm, a| match discard(vm, a)? {
        true => Ok(Value::None),
        false => vm.missing(&a[1]),
    })
    .changing(),
    def("set.pop", 1..=1, |vm, a| match table(&a[0])?.borrow_mut().pop_member(vm)? {
        Some(entry) => Ok(entry.key),
        None => raise!(KeyError, "pop from an empty set"),
    })
    .changing(),
    def("set.clear", 1..=1, |vm, a| {
        table(&a[0])?.borrow_mut().replace(OrderedTable::new(vm)?);
        Ok(Value::None)
    })
    .changing(),
    def("set.update", 1..=MANY, |vm, a| update(vm, Operator::Or, a)).changing(),
    def("set.intersection_update", 1..=MANY, |vm, a| {
        let kept = combined(vm, Operator::And, a)?;
        update(vm, Operator::And, Args::plain(&[a[0].clone(), kept]))
    })
    .changing(),
    def("set.difference_update", 1..=MANY, |vm, a| update(vm, Operator::Subtract, a)).changing(),
    def("set.symmetric_difference_update", 2..=2, |vm, a| update(vm, Operator::Xor, a)).changing(),
];

fn table(value: &Value) -> Run<&Rc<RefCell<OrderedTable>>> {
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

/// The result has the type of the receiver.
fn combined(vm: &Vm, operator: Operator, a: Args<'_>) -> Run<Value> {
    let Some((second, rest)) = a[1..].split_first() else { return copy(vm, &a[0]) };
    let mut table = vm.on_sets(operator, &a[0], second)?;
    for other in rest {
        table = vm.on_sets(operator, &Value::set(table), other)?;
    }
    Ok(match a[0] {
        Value::FrozenSet(_) => Value::FrozenSet(Rc::new(table.into())),
        _ => Value::set(table),
    })
}

fn update(vm: &Vm, operator: Operator, a: Args<'_>) -> Run<Value> {
    let set = table(&a[0])?;
    none(a[1..].iter().try_for_each(|other| vm.update_set(operator, set, other)))
}
