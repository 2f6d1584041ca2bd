//! Memory that is charged to a budget before it is allocated, and given back when it is dropped.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};

/// A share of a budget's memory.
pub struct Lease {
    budget: Budget,
    bytes: usize,
}

impl Lease {
    /// An empty share.
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), bytes: 0 }
    }

    /// Claims more, or fails if the budget has no room.
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.budget.claim(bytes)?;
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.release(self.bytes);
    }
}

/// A vector that grows only as far as its budget allows.
pub struct MeteredVec<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> MeteredVec<T> {
    /// An empty vector, which allocates nothing yet.
    pub fn new(budget: &Budget) -> Self {
        Self { items: Vec::new(), lease: Lease::new(budget) }
    }

    /// Appends an item.
    #[inline]
    pub fn push(&mut self, item: T) -> Result<()> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    /// Appends an item that holds `heap_bytes` of its own. They stay charged until the vector drops.
    #[inline]
    pub fn push_holding(&mut self, item: T, heap_bytes: usize) -> Result<()> {
        if heap_bytes > 0 {
            self.lease.grow(heap_bytes)?;
        }
        self.push(item)
    }

    /// Appends a slice.
    pub fn extend_from_slice(&mut self, items: &[T]) -> Result<()>
    where
        T: Clone,
    {
        self.reserve(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Removes the last item.
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    /// Keeps the first `len` items, and the capacity.
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Hands over the items, which are then off the budget.
    pub fn into_vec(mut self) -> Vec<T> {
        self.items.shrink_to_fit();
        self.items
    }

    #[inline]
    pub(crate) fn reserve(&mut self, more: usize) -> Result<()> {
        if self.items.capacity() - self.items.len() >= more {
            return Ok(());
        }
        self.grow(more)
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<()> {
        // Capacity is charged in full, so it grows by a quarter rather than doubling.
        let extra = more.max(self.items.capacity() / 4).max(16);
        self.lease.grow(extra.saturating_mul(size_of::<T>()))?;
        let spare = self.items.capacity() - self.items.len();
        (self.items.try_reserve_exact(spare + extra)).map_err(|_| machine_is_full())
    }
}

impl<T> Deref for MeteredVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for MeteredVec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// The error for an allocation that the budget allows and the machine refuses.
pub fn machine_is_full() -> Error {
    Error::new(ErrorKind::MemoryLimit, "the machine has no more memory")
}

/// Estimates what a value holds on the heap from how many bytes it feeds a hasher.
pub(crate) fn estimate_heap_bytes<T: Hash>(value: &T) -> usize {
    /// The allocator's header and rounding.
    const OVERHEAD: usize = 24;

    struct ByteCount(usize);
    impl Hasher for ByteCount {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }
        // A collection hashes its length this way, so each call may stand for an allocation.
        fn write_usize(&mut self, _: usize) {
            self.0 += OVERHEAD;
        }
        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut count = ByteCount(OVERHEAD);
    value.hash(&mut count);
    count.0
}
