//! Tuples, lists and deques: their methods, sorting, `bisect` and `copy`.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use super::builtins::keyed;
use super::{Builtin, MANY, convert, def};
use crate::interpreter::subscript::{bound, place};
use crate::interpreter::{Args, Items, Run, Table, Value, Vm};
use crate::program::Comparison;
use crate::raise;

pub static OF_SEQUENCES: &[Builtin] = &[
    def("tuple.count", 2..=2, |vm, a| {
        let mut count = 0;
        vm.each(&a[0], |item| vm.equal(&item, &a[1]).map(|same| count += usize::from(same)))?;
        Ok(count.into())
    }),
    def("tuple.index", 2..=4, |vm, a| index(vm, a).map(Value::from)),
];

/// What lists and deques share.
pub static OF_CHANGING: &[Builtin] = &[
    def("list.append", 2..=2, |_, a| none(items(&a[0])?.push(a[1].clone()))),
    def("list.extend", 2..=2, |vm, a| none(vm.extend(list(&a[0])?, &a[1]))),
    def("list.insert", 3..=3, |vm, a| {
        let mut items = items(&a[0])?;
        let at = bound(Some(&Value::Int(a[1].clamped()?)), items.len(), 0)?;
        none(items.splice(vm, at..at, &a[2..]))
    }),
    def("list.pop", 1..=2, |vm, a| match a.get(1) {
        Some(index) => take(vm, &a[0], index),
        None => {
            items(&a[0])?.pop().map_or_else(|| raise!(IndexError, "pop from an empty list"), Ok)
        }
    }),
    def("list.remove", 2..=2, |vm, a| none(take(vm, &a[0], &index(vm, a)?.into()))),
    def("list.reverse", 1..=1, |vm, a| {
        items(&a[0])?.reverse();
        none(vm.spend_on(a[0].length().unwrap_or(0)))
    }),
    def("list.clear", 1..=1, |vm, a| none(Ok(list(&a[0])?.replace(Items::new(vm)?)))),
    def("list.copy", 1..=1, |vm, a| copy(vm, &a[0])),
];

pub static OF_LISTS: &[Builtin] = &[def("list.sort", 1..=1, |vm, a| {
    let in_order = sorted(vm, vm.collect(&a[0])?, a)?;
    none(Ok(list(&a[0])?.replace(in_order)))
})
.or_named(&["key", "reverse"])];

pub static OF_DEQUES: &[Builtin] = &[
    def("deque.appendleft", 2..=2, |vm, a| none(items(&a[0])?.splice(vm, 0..0, &a[1..]))),
    def("deque.popleft", 1..=1, |vm, a| take(vm, &a[0], &Value::Int(0))),
    def("deque.extendleft", 2..=2, |vm, a| {
        let mut more = vm.collect(&a[1])?;
        more.reverse();
        none(items(&a[0])?.splice(vm, 0..0, &more))
    }),
    def("deque.rotate", 1..=2, |vm, a| {
        let (by, mut items) = (a.get(1).map_or(Ok(1), Value::clamped)?, items(&a[0])?);
        let by = by.checked_rem_euclid(items.len() as i64).unwrap_or(0);
        items.rotate_right(by as usize);
        none(vm.spend_on(items.len()))
    }),
];

pub static DEQUE: &[Builtin] = &[def("collections.deque", 0..=1, |vm, a| {
    Ok(Value::Deque(Rc::new(convert::items(vm, a)?.into())))
})];

pub static BISECT: &[Builtin] = &[
    def("bisect.bisect_left", 2..=4, |vm, a| bisect(vm, a, true).map(Value::from))
        .or_named(&["lo", "hi", "key"]),
    def("bisect.bisect_right", 2..=4, |vm, a| bisect(vm, a, false).map(Value::from))
        .or_named(&["lo", "hi", "key"]),
    def("bisect.bisect", 2..=4, |vm, a| bisect(vm, a, false).map(Value::from))
        .or_named(&["lo", "hi", "key"]),
    def("bisect.insort", 2..=2, |vm, a| {
        let at = bisect(vm, a, false)?;
        none(items(&a[0])?.splice(vm, at..at, &a[1..]))
    }),
];

pub static COPY: &[Builtin] = &[
    def("copy.copy", 1..=1, |vm, a| copy(vm, &a[0])),
    def("copy.deepcopy", 1..=1, |vm, a| deep_copy(vm, &a[0], &mut Table::new(vm)?)),
];

/// What a method gives that only changes its receiver.
pub fn none<T>(done: Run<T>) -> Run<Value> {
    done.map(|_| Value::None)
}

fn list(value: &Value) -> Run<&RefCell<Items>> {
    let (Value::List(list) | Value::Deque(list)) = value else {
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

fn index(vm: &Vm, a: Args<'_>) -> Run<usize> {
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

pub fn sorted(vm: &Vm, mut items: Items, options: Args<'_>) -> Run<Items> {
    let (key, is_reversed) =
        (options.given(MANY, "key"), options.keyword("reverse").is_some_and(Value::is_true));
    // Reversing before as well as after keeps equal items in their order.
    let mut keys = Items::new(vm)?;
    if key.is_some() || !items.iter().all(|item| matches!(item, Value::Int(_))) {
        items.iter().try_for_each(|item| keys.push(keyed(vm, key, item)?))?;
        let mut order: Vec<usize> = (0..items.len()).collect();
        if is_reversed {
            order.reverse();
        }
        items = Items::of(
            vm,
            merge_sort(vm, &keys, &order)?.into_iter().map(|place| items[place].clone()),
        )?;
    } else {
        vm.spend_on(items.len())?;
        items.sort_unstable_by_key(Value::as_small);
    }
    if is_reversed {
        items.reverse();
    }
    Ok(items)
}

/// The standard sort may panic when a comparison fails, so this one is written out.
fn merge_sort(vm: &Vm, keys: &[Value], places: &[usize]) -> Run<Vec<usize>> {
    if places.len() < 2 {
        return Ok(places.to_vec());
    }
    let (early, late) = places.split_at(places.len() / 2);
    let (early, late) = (merge_sort(vm, keys, early)?, merge_sort(vm, keys, late)?);
    let (mut early, mut late, mut merged) =
        (&early[..], &late[..], Vec::with_capacity(places.len()));
    while let (Some(&a), Some(&b)) = (early.first(), late.first()) {
        vm.poll()?;
        let Some(order) = vm.order(&keys[b], &keys[a])? else {
            raise!(
                Unsupported,
                "these items have no one order; sort them by a key, such as `sorted`"
            );
        };
        merged.extend(if order.is_lt() { &mut late } else { &mut early }.split_off_first());
    }
    merged.extend(early.iter().chain(late));
    Ok(merged)
}

fn bisect(vm: &Vm, a: Args<'_>, before_equals: bool) -> Run<usize> {
    let mut low = a.either(2, "lo").map_or(Ok(0), |low| low.count("lo"))?;
    let length = super::builtins::len(vm, a)?;
    let mut high = a.given(3, "hi").unwrap_or(&length).count("hi")?;
    while low < high {
        let middle = low.midpoint(high);
        let key = keyed(vm, a.given(MANY, "key"), &vm.item(&a[0], &middle.into())?)?;
        let is_later = match before_equals {
            true => vm.compare(Comparison::Less, &key, &a[1])?,
            false => !vm.compare(Comparison::Less, &a[1], &key)?,
        };
        if is_later { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

pub fn copy(vm: &Vm, value: &Value) -> Run<Value> {
    Ok(match value {
        Value::List(_) => Value::list(vm.collect(value)?),
        Value::Deque(_) => Value::Deque(Rc::new(vm.collect(value)?.into())),
        Value::Set(table) => Value::set(table.borrow().copy(vm)?),
        Value::Dict(dict) => Value::dict(dict.table.borrow().copy(vm)?, dict.flavour.clone()),
        Value::Iterator(_) | Value::View(..) => {
            raise!(TypeError, "a {} cannot be copied", value.type_name())
        }
        unchanging => unchanging.clone(),
    })
}

/// `made` has the copy of each container by its address, so that what was shared stays shared.
fn deep_copy(vm: &Vm, value: &Value, made: &mut Table) -> Run<Value> {
    let address = Value::from(match value {
        Value::List(it) | Value::Deque(it) => Rc::as_ptr(it).addr(),
        Value::Set(it) => Rc::as_ptr(it).addr(),
        Value::Dict(it) => Rc::as_ptr(it).addr(),
        Value::Tuple(items) => {
            let mut copies = Items::new(vm)?;
            vm.nested(|| {
                items.iter().try_for_each(|item| copies.push(deep_copy(vm, item, made)?))
            })?;
            return Ok(copies.into());
        }
        _ => return copy(vm, value),
    });
    if let Some(known) = made.get(vm, &address)? {
        return Ok(known.clone());
    }
    let (new, mut places) = (copy(vm, value)?, 0usize..);
    made.insert(vm, address, new.clone())?;
    if !matches!(value, Value::Set(_)) {
        vm.each(value, |item| {
            let key =
                if let Value::Dict(_) = value { item } else { places.next().unwrap_or(0).into() };
            let inner = vm.nested(|| deep_copy(vm, &vm.item(value, &key)?, made))?;
            vm.set_item(&new, &key, Some(&inner))
        })?;
    }
    Ok(new)
}
