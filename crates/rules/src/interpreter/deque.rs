//! The contents of a `collections.deque`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

use lastmove_search::{Lease, machine_is_full};

use super::value::OBJECT_BYTES;
use super::{Run, Value, Vm, with_stack};

pub struct Deque {
    values: VecDeque<Value>,
    pub max_length: Option<usize>,
    /// Counts the changes that an iterator must notice. Assigning an item is not one, nor is reversing.
    changes: u64,
    lease: Lease,
}

#[derive(Clone, Copy)]
pub enum End {
    Front,
    Back,
}

impl Deque {
    pub fn new(vm: &Vm, max_length: Option<usize>) -> Run<Self> {
        let lease = vm.lease(2 * OBJECT_BYTES)?;
        Ok(Self { values: VecDeque::new(), max_length, changes: 0, lease })
    }

    pub fn copy(&self, vm: &Vm) -> Run<Self> {
        let mut copy = Self::new(vm, self.max_length)?;
        for value in &self.values {
            vm.poll()?;
            copy.push(End::Back, value.clone())?;
        }
        Ok(copy)
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Adds an item. A full deque then loses one at its other end.
    pub fn push(&mut self, end: End, value: Value) -> Run<()> {
        if self.values.len() == self.values.capacity() {
            let more = self.values.len() / 2 + 4;
            self.lease.grow(more * size_of::<Value>())?;
            self.values.try_reserve_exact(more).map_err(|_| machine_is_full())?;
        }
        let is_full = Some(self.values.len()) == self.max_length;
        match end {
            End::Front => self.rearrange().push_front(value),
            End::Back => self.rearrange().push_back(value),
        }
        match end {
            _ if !is_full => {}
            End::Front => drop(self.values.pop_back()),
            End::Back => drop(self.values.pop_front()),
        }
        Ok(())
    }

    pub fn set(&mut self, place: usize, value: Value) {
        self.values[place] = value;
    }

    pub fn reverse(&mut self) {
        self.values.make_contiguous().reverse();
    }

    /// The items, for a change that does not add any.
    pub fn rearrange(&mut self) -> &mut VecDeque<Value> {
        self.changes += 1;
        &mut self.values
    }
}

impl Deref for Deque {
    type Target = VecDeque<Value>;

    fn deref(&self) -> &VecDeque<Value> {
        &self.values
    }
}

impl From<Deque> for Value {
    fn from(deque: Deque) -> Self {
        Self::Deque(Rc::new(RefCell::new(deque)))
    }
}

/// Grows the stack as needed, since a loop can nest containers too deep for a plain recursive drop.
impl Drop for Deque {
    fn drop(&mut self) {
        with_stack(|| self.values.clear());
    }
}

impl Vm<'_> {
    pub fn extend_deque(&self, deque: &Rc<RefCell<Deque>>, end: End, more: &Value) -> Run<()> {
        let more = match more {
            Value::Deque(other) if Rc::ptr_eq(deque, other) => &self.collect(more)?.into(),
            _ => more,
        };
        self.each(more, |item| deque.borrow_mut().push(end, item))
    }

    /// `deque *= times`.
    pub fn repeat_deque(&self, deque: &Rc<RefCell<Deque>>, times: &Value) -> Run<()> {
        let (times, once) = (times.clamped()?, self.collect(&Value::Deque(Rc::clone(deque)))?);
        if once.is_empty() {
            return Ok(());
        }
        if times < 1 {
            deque.borrow_mut().rearrange().clear();
        }
        // As in CPython, skip the repeats that would only push identical items out of a full deque, so
        // that an iterator sees no change.
        let enough =
            deque.borrow().max_length.map_or(i64::MAX, |most| most.div_ceil(once.len()) as i64);
        let (times, once) = (times.min(enough), once.into());
        (1..times).try_for_each(|_| self.extend_deque(deque, End::Back, &once))
    }
}
