//! The contents of `bytes` and `bytearray`, at one byte an item.

use std::cell::{Ref, RefCell};
use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;

use lastmove_search::{Lease, machine_is_full};

use super::value::OBJECT_BYTES;
use super::{Run, Value, Vm};
use crate::raise;

pub struct Bytes {
    data: Vec<u8>,
    lease: Lease,
}

impl Bytes {
    pub fn of(vm: &Vm, data: &[u8]) -> Run<Self> {
        let mut bytes = Self { data: Vec::new(), lease: vm.lease(2 * OBJECT_BYTES)? };
        bytes.extend(vm, data).map(|()| bytes)
    }

    /// The items of an iterable of numbers.
    pub fn collect(vm: &Vm, items: &Value) -> Run<Self> {
        if let Some(bytes) = items.as_bytes() {
            return Self::of(vm, &bytes);
        }
        if let Value::Str(_) = items {
            raise!(TypeError, "a string is not made of bytes; use its `.encode()`");
        }
        let mut bytes = Self::of(vm, &[])?;
        vm.each(items, |item| bytes.extend(vm, &[item.byte()?])).map(|()| bytes)
    }

    pub fn repeated(vm: &Vm, once: &[u8], times: usize) -> Run<Self> {
        let (mut bytes, length) = (Self::of(vm, &[])?, once.len().saturating_mul(times));
        bytes.reserve(length)?;
        bytes.data.extend_from_slice(&once[..once.len().min(length)]);
        while bytes.len() < length {
            let more = bytes.len().min(length - bytes.len());
            vm.budget.spend_on(more)?;
            bytes.data.extend_from_within(..more);
        }
        Ok(bytes)
    }

    fn reserve(&mut self, more: usize) -> Run<()> {
        let (length, capacity) = (self.data.len(), self.data.capacity());
        if capacity - length >= more {
            return Ok(());
        }
        let wanted = length.saturating_add(more).max(capacity + capacity / 2);
        self.lease.grow(wanted - capacity)?;
        self.data.try_reserve_exact(wanted - length).map_err(|_| machine_is_full().into())
    }

    pub fn extend(&mut self, vm: &Vm, more: &[u8]) -> Run<()> {
        self.splice(vm, self.len()..self.len(), more)
    }

    /// Replaces a stretch.
    pub fn splice(&mut self, vm: &Vm, stretch: Range<usize>, with: &[u8]) -> Run<()> {
        vm.budget.spend_on(self.len() - stretch.start + with.len())?;
        self.reserve(with.len().saturating_sub(stretch.len()))?;
        self.data.drain(stretch.clone());
        self.data.extend_from_slice(with);
        self.data[stretch.start..].rotate_right(with.len());
        Ok(())
    }

    /// As a `bytearray` if `model` is one, and otherwise as `bytes`.
    pub fn like(self, model: &Value) -> Value {
        if let Value::ByteArray(_) = model { self.into_array() } else { self.into() }
    }

    pub fn into_array(self) -> Value {
        Value::ByteArray(Rc::new(RefCell::new(self)))
    }
}

impl From<Bytes> for Value {
    fn from(bytes: Bytes) -> Self {
        Self::Bytes(Rc::new(RefCell::new(bytes)))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.data
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.data
    }
}

impl Value {
    pub fn as_bytes(&self) -> Option<Ref<'_, Bytes>> {
        if let Self::Bytes(it) | Self::ByteArray(it) = self { Some(it.borrow()) } else { None }
    }

    pub fn bytes(&self) -> Run<Ref<'_, Bytes>> {
        let Some(bytes) = self.as_bytes() else {
            raise!(TypeError, "expected bytes, found '{}'", self.type_name());
        };
        Ok(bytes)
    }

    pub fn byte(&self) -> Run<u8> {
        let Ok(byte) = u8::try_from(self.clamped()?) else {
            raise!(ValueError, "a byte must be from 0 to 255");
        };
        Ok(byte)
    }

    /// What a search in bytes looks for: one number, or a run of bytes.
    pub fn byte_pattern(&self, vm: &Vm) -> Run<Bytes> {
        match self.as_bytes() {
            Some(bytes) => Bytes::of(vm, &bytes),
            None => Bytes::of(vm, &[self.byte()?]),
        }
    }
}
