//! The contents of a tuple or a list.

use std::ops::{Deref, DerefMut, Range};

use lastmove_search::Lease;
use smallvec::SmallVec;

use super::value::OBJECT_BYTES;
use super::{Run, Value, Vm, with_stack};

/// Most positions are this short, and then take one allocation.
const INLINE: usize = 4;

pub struct Items {
    values: SmallVec<[Value; INLINE]>,
    lease: Lease,
}

impl Items {
    #[inline]
    pub fn new(vm: &Vm) -> Run<Self> {
        Ok(Self {
            values: SmallVec::new(),
            lease: vm.lease(OBJECT_BYTES + INLINE * size_of::<Value>())?,
        })
    }

    #[inline]
    pub fn of(vm: &Vm, values: impl IntoIterator<Item = Value>) -> Run<Self> {
        let mut items = Self::new(vm)?;
        items.extend(vm, values)?;
        Ok(items)
    }

    pub fn copy(vm: &Vm, values: &[Value]) -> Run<Self> {
        Self::of(vm, values.iter().cloned())
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) -> Run<()> {
        let (length, capacity) = (self.values.len(), self.values.capacity());
        if capacity - length >= more {
            return Ok(());
        }
        let wanted = length.saturating_add(more).max(capacity + capacity / 2 + INLINE);
        self.lease.grow((wanted - capacity).saturating_mul(size_of::<Value>()))?;
        self.values.try_grow(wanted).map_err(|_| lastmove_search::machine_is_full().into())
    }

    #[inline]
    pub fn push(&mut self, value: Value) -> Run<()> {
        self.reserve(1)?;
        self.values.push(value);
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, vm: &Vm, values: impl IntoIterator<Item = Value>) -> Run<()> {
        let mut values = values.into_iter();
        self.reserve(values.size_hint().0)?;
        vm.spend_on(values.size_hint().0)?;
        values.try_for_each(|value| self.push(value))
    }

    pub fn pop(&mut self) -> Option<Value> {
        self.values.pop()
    }

    /// Replaces a stretch.
    pub fn splice(&mut self, vm: &Vm, stretch: Range<usize>, with: &[Value]) -> Run<()> {
        vm.spend_on((self.len() - stretch.start) / 8)?;
        self.values.drain(stretch.clone());
        self.extend(vm, with.iter().cloned())?;
        self.values[stretch.start..].rotate_right(with.len());
        Ok(())
    }
}

impl Deref for Items {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.values
    }
}

impl DerefMut for Items {
    fn deref_mut(&mut self) -> &mut [Value] {
        &mut self.values
    }
}

/// A loop can nest containers deeper than the stack could unwind them.
impl Drop for Items {
    fn drop(&mut self) {
        if !self.values.iter().all(|value| matches!(value, Value::Int(_) | Value::Str(_))) {
            with_stack(|| self.values.clear());
        }
    }
}
