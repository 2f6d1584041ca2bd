//! `copy`.

use std::rc::Rc;

use super::{ANY_NAME, Builtin, def, named_tuples};
use crate::interpreter::bytes::Bytes;
use crate::interpreter::{Items, OrderedTable, Run, Value, Vm};
use crate::raise;

pub static FUNCTIONS: &[Builtin] = &[
    def("copy.copy", 1..=1, |vm, a| copy(vm, &a[0])),
    def("copy.deepcopy", 1..=1, |vm, a| deep_copy(vm, &a[0], &mut OrderedTable::new(vm)?)),
    def("copy.replace", 1..=1, named_tuples::replace).or_named(ANY_NAME),
];

pub fn copy(vm: &Vm, value: &Value) -> Run<Value> {
    Ok(match value {
        Value::List(_) => Value::list(vm.collect(value)?),
        Value::Deque(deque) => deque.borrow().copy(vm)?.into(),
        Value::ByteArray(bytes) => Bytes::of(vm, &bytes.borrow())?.into_array(),
        Value::Set(table) => Value::set(table.borrow().copy(vm)?),
        Value::Dict(dict) => Value::dict(dict.table.borrow().copy(vm)?, dict.flavour.clone()),
        Value::Iterator(_) => {
            raise!(Unsupported, "a copy of an iterator; use `itertools.tee`, or a list")
        }
        Value::View(..) => raise!(TypeError, "a {} cannot be copied", value.type_name()),
        unchanging => unchanging.clone(),
    })
}

/// `made` has the copy of each container by its address, so that what was shared stays shared.
fn deep_copy(vm: &Vm, value: &Value, made: &mut OrderedTable) -> Run<Value> {
    let address = Value::from(match value {
        Value::List(it) => Rc::as_ptr(it).addr(),
        Value::Deque(it) => Rc::as_ptr(it).addr(),
        Value::ByteArray(it) => Rc::as_ptr(it).addr(),
        Value::Set(it) => Rc::as_ptr(it).addr(),
        Value::Dict(it) => Rc::as_ptr(it).addr(),
        Value::Tuple(items) => {
            let mut copies = Items::new(vm)?.with_origin(items.origin.clone());
            vm.nested(|| {
                items.iter().try_for_each(|item| copies.push(deep_copy(vm, item, made)?))
            })?;
            return Ok(copies.into());
        }
        // CPython would copy the list behind `xs.append` or a `partial`, which is hidden here.
        Value::Native(native) if native.wrapped.is_none() => {
            raise!(
                Unsupported,
                "a deep copy of a function from the library; keep it apart from the data"
            )
        }
        _ => return copy(vm, value),
    });
    if let Some(known) = made.get(vm, &address)? {
        return Ok(known.clone());
    }
    let (new, mut places) = (copy(vm, value)?, 0usize..);
    made.insert(vm, address, new.clone())?;
    if !matches!(value, Value::Set(_) | Value::ByteArray(_)) {
        vm.each(value, |item| {
            let key =
                if let Value::Dict(_) = value { item } else { places.next().unwrap_or(0).into() };
            let inner = vm.nested(|| deep_copy(vm, &vm.item(value, &key)?, made))?;
            vm.set_item(&new, &key, Some(&inner))
        })?;
    }
    Ok(new)
}
