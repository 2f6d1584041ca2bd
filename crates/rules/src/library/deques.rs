//! `collections.deque`.

use std::cell::RefCell;
use std::rc::Rc;

use super::lists::{index, none};
use super::{Builtin, copy, def};
use crate::interpreter::deque::{Deque, End};
use crate::interpreter::subscript::bound;
use crate::interpreter::{Run, Value};
use crate::raise;

pub static DEQUE: Builtin = def("collections.deque", 0..=2, |vm, a| {
    let max_length = a.given(1, "maxlen").map(|it| it.count("maxlen")).transpose()?;
    let deque = Rc::new(RefCell::new(Deque::new(vm, max_length)?));
    a.either(0, "iterable").map_or(Ok(()), |items| vm.extend_deque(&deque, End::Back, items))?;
    Ok(Value::Deque(deque))
})
.or_named(&["iterable", "maxlen"]);

pub static METHODS: &[Builtin] = &[
    def("deque.append", 2..=2, |_, a| {
        none(deque(&a[0])?.borrow_mut().push(End::Back, a[1].clone()))
    })
    .changing(),
    def("deque.appendleft", 2..=2, |_, a| {
        none(deque(&a[0])?.borrow_mut().push(End::Front, a[1].clone()))
    })
    .changing(),
    def("deque.extend", 2..=2, |vm, a| none(vm.extend_deque(deque(&a[0])?, End::Back, &a[1])))
        .changing(),
    def("deque.extendleft", 2..=2, |vm, a| none(vm.extend_deque(deque(&a[0])?, End::Front, &a[1])))
        .changing(),
    def("deque.pop", 1..=1, |_, a| popped(deque(&a[0])?.borrow_mut().rearrange().pop_back()))
        .changing(),
    def("deque.popleft", 1..=1, |_, a| popped(deque(&a[0])?.borrow_mut().rearrange().pop_front()))
        .changing(),
    def("deque.insert", 3..=3, |vm, a| {
        let mut deque = deque(&a[0])?.borrow_mut();
        let at = bound(Some(&Value::Int(a[1].clamped()?)), deque.len(), 0)?;
        if deque.max_length == Some(deque.len()) {
            raise!(IndexError, "the deque is already at its maximum size");
        }
        vm.spend_on(deque.len() / 8)?;
        // Push a placeholder, so that the budget is charged for the new slot.
        deque.push(End::Back, Value::None)?;
        deque.rearrange().pop_back();
        deque.rearrange().insert(at, a[2].clone());
        Ok(Value::None)
    })
    .changing(),
    def("deque.remove", 2..=2, |vm, a| none(vm.set_item(&a[0], &index(vm, a)?.into(), None)))
        .changing(),
    def("deque.rotate", 1..=2, |vm, a| {
        let (by, mut deque) = (a.get(1).map_or(Ok(1), Value::clamped)?, deque(&a[0])?.borrow_mut());
        if let length @ 2.. = deque.len() {
            let by = by.rem_euclid(length as i64) as usize;
            vm.spend_on(by.min(length - by))?;
            deque.rearrange().rotate_right(by);
        }
        Ok(Value::None)
    })
    .changing(),
    def("deque.reverse", 1..=1, |vm, a| {
        let mut deque = deque(&a[0])?.borrow_mut();
        vm.spend_on(deque.len())?;
        deque.reverse();
        Ok(Value::None)
    })
    .changing(),
    def("deque.clear", 1..=1, |_, a| {
        if a[0].is_true() {
            deque(&a[0])?.borrow_mut().rearrange().clear();
        }
        Ok(Value::None)
    })
    .changing(),
    def("deque.copy", 1..=1, |vm, a| copy::copy(vm, &a[0])),
];

fn deque(value: &Value) -> Run<&Rc<RefCell<Deque>>> {
    let Value::Deque(deque) = value else {
        raise!(TypeError, "expected a deque, found '{}'", value.type_name());
    };
    Ok(deque)
}

fn popped(item: Option<Value>) -> Run<Value> {
    item.map_or_else(|| raise!(IndexError, "pop from an empty deque"), Ok)
}
