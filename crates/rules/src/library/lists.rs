//! The methods of tuples and lists.

use std::cell::{RefCell, RefMut};

use super::{Builtin, copy, def, sorting};
use crate::interpreter::subscript::{bound, place};
use crate::interpreter::{Args, Items, Run, Value, Vm};
use crate::raise;

pub static OF_SEQUENCES: &[Builtin] = &[
    def("tuple.count", 2..=2, count),
    def("tuple.index", 2..=4, |vm, a| index(vm, a).map(Value::from)),
];

pub static OF_LISTS: &[Builtin] = &[
    def("list.append", 2..=2, |_, a| none(items(&a[0])?.push(a[1].clone()))).changing(),
    def("list.extend", 2..=2, |vm, a| none(vm.extend(list(&a[0])?, &a[1]))).changing(),
    def("list.insert", 3..=3, |vm, a| {
        let mut items = items(&a[0])?;
        let at = bound(Some(&Value::Int(a[1].clamped()?)), items.len(), 0)?;
        none(items.splice(vm, at..at, &a[2..]))
    })
    .changing(),
    def("list.pop", 1..=2, |vm, a| match a.get(1) {
        Some(index) => take(vm, &a[0], index),
        None => {
            items(&a[0])?.pop().map_or_else(|| raise!(IndexError, "pop from an empty list"), Ok)
        }
    })
    .changing(),
    def("list.remove", 2..=2, |vm, a| none(take(vm, &a[0], &index(vm, a)?.into()))).changing(),
    def("list.reverse", 1..=1, |vm, a| {
        items(&a[0])?.reverse();
        none(vm.spend_on(a[0].length().unwrap_or(0)))
    })
    .changing(),
    def("list.clear", 1..=1, |vm, a| none(Ok(list(&a[0])?.replace(Items::new(vm)?)))).changing(),
    def("list.sort", 1..=1, sorting::sort).or_named(&["key", "reverse"]).changing(),
    def("list.copy", 1..=1, |vm, a| copy::copy(vm, &a[0])),
];

/// What a method gives that only changes its receiver.
pub fn none<T>(done: Run<T>) -> Run<Value> {
    done.map(|_| Value::None)
}

pub fn list(value: &Value) -> Run<&RefCell<Items>> {
    let Value::List(list) = value else {
        raise!(TypeError, "expected a list, found '{}'", value.type_name());
    };
    Ok(list)
}

fn items(value: &Value) -> Run<RefMut<'_, Items>> {
    list(value).map(RefCell::borrow_mut)
}

fn take(vm: &Vm, list: &Value, index: &Value) -> Run<Value> {
    let mut items = items(list)?;
    let at = place(index, items.len(), list)?;
    let item = items[at].clone();
    items.splice(vm, at..at + 1, &[]).map(|()| item)
}

pub fn count(vm: &Vm, a: Args<'_>) -> Run<Value> {
    let mut count = 0;
    vm.each(&a[0], |item| vm.equal(&item, &a[1]).map(|same| count += usize::from(same)))?;
    Ok(count.into())
}

pub fn index(vm: &Vm, a: Args<'_>) -> Run<usize> {
    let (length, mut seen) = (a[0].length().unwrap_or(i64::MAX as usize), 0);
    let wanted = bound(a.get(2), length, 0)?..bound(a.get(3), length, length)?;
    let found = vm.find(&a[0], |item| {
        seen += 1;
        Ok(wanted.contains(&(seen - 1)) && vm.equal(item, &a[1])?)
    })?;
    if found.is_none() {
        raise!(ValueError, "{} is not in the {}", vm.mention(&a[1]), a[0].type_name());
    }
    Ok(seen - 1)
}
