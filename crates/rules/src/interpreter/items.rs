//! The contents of a tuple or a list.

use std::ops::{Deref, DerefMut, Range};

use lastmove_search::Lease;
use smallvec::SmallVec;

use super::named_tuple::Origin;
use super::value::OBJECT_BYTES;
use super::{Run, Value, Vm, with_stack};

/// Most positions are this short, and then take one allocation.
const INLINE: usize = 4;

/// Work on this many items is soon done, so the clock need not be read on the way.
const SHORT: usize = 1 << 16;

pub struct Items {
    values: SmallVec<[Value; INLINE]>,
    /// The class of a named tuple. It is always plain for a list, and a copy does not keep it.
    pub origin: Origin,
    lease: Lease,
}

impl Items {
    #[inline]
    pub fn new(vm: &Vm) -> Run<Self> {
        Ok(Self {
            values: SmallVec::new(),
            origin: Origin::Plain,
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
    pub fn with_origin(mut self, origin: Origin) -> Self {
        self.origin = origin;
        self
    }

    pub fn is_named_tuple(&self) -> bool {
        matches!(self.origin, Origin::Named(_))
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
        if values.size_hint().0 > SHORT {
            return self.extend_long(vm, &mut values);
        }
        vm.spend_on(values.size_hint().0)?;
        values.try_for_each(|value| self.push(value))
    }

    #[cold]
    fn extend_long(&mut self, vm: &Vm, values: impl Iterator<Item = Value>) -> Run<()> {
        for (count, value) in values.enumerate() {
            if count.is_multiple_of(SHORT) {
                vm.spend_on(SHORT)?;
            }
            self.push(value)?;
        }
        Ok(())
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

/// Sorts integers in place. Many are split at their median first, so that a limit can stop the work.
pub fn sort_integers(vm: &Vm, values: &mut [Value]) -> Run<()> {
    // Two big integers may have to be read to their ends.
    let size =
        |it: &Value| if let Value::Big(number) = it { number.as_sign_words().1.len() } else { 1 };
    let words = values.iter().map(size).sum::<usize>();
    vm.spend_on(words)?;
    if words <= SHORT || values.len() < 3 {
        values.sort_unstable_by(Value::order_of_integers);
        return Ok(());
    }
    let (low, _, high) = values.select_nth_unstable_by(values.len() / 2, Value::order_of_integers);
    sort_integers(vm, low).and_then(|()| sort_integers(vm, high))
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

/// Grows the stack as needed, since a loop can nest containers too deep for a plain recursive drop.
impl Drop for Items {
    fn drop(&mut self) {
        if !self.values.iter().all(|value| matches!(value, Value::Int(_) | Value::Str(_))) {
            with_stack(|| self.values.clear());
        }
    }
}
