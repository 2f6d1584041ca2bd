//! The contents of a dict or a set, in the order of insertion. Hashing and comparing can fail, and
//! must answer to the budget, so no ready-made map will do.

use hashbrown::HashTable;
use lastmove_search::Lease;

use super::value::OBJECT_BYTES;
use super::{Items, Run, Value, Vm, with_stack};

/// What an entry takes, with its slot and room to grow.
const ENTRY_BYTES: usize = 96;

pub struct Table {
    /// A removed entry leaves a gap, so that the others keep their places.
    entries: Vec<Option<Entry>>,
    slots: HashTable<usize>,
    /// How many entries the lease covers.
    paid_for: usize,
    lease: Lease,
}

pub struct Entry {
    hash: u64,
    pub key: Value,
    pub value: Value,
}

impl Table {
    pub fn new(vm: &Vm) -> Run<Self> {
        let lease = vm.lease(2 * OBJECT_BYTES)?;
        Ok(Self { entries: Vec::new(), slots: HashTable::new(), paid_for: 0, lease })
    }

    /// The set of an iterable's items.
    pub fn of_keys(vm: &Vm, items: &Value) -> Run<Self> {
        let mut table = Self::new(vm)?;
        vm.each(items, |key| table.insert(vm, key, Value::None))?;
        Ok(table)
    }

    pub fn copy(&self, vm: &Vm) -> Run<Self> {
        let mut copy = Self::new(vm)?;
        vm.spend_on(self.entries.len())?;
        for Entry { hash, key, value } in self.iter() {
            copy.append(Entry { hash: *hash, key: key.clone(), value: value.clone() })?;
        }
        Ok(copy)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    /// The first entry from `place` on, and the place after it.
    pub fn next_from(&self, place: usize) -> Option<(&Entry, usize)> {
        let mut rest = self.entries.iter().zip(1..).skip(place);
        rest.find_map(|(entry, after)| Some((entry.as_ref()?, after)))
    }

    /// A set's items. Integers come sorted, as small ones do in CPython, so that a position made
    /// from a set has one spelling.
    pub fn members(&self, vm: &Vm) -> Run<Items> {
        let mut keys = Items::of(vm, self.iter().map(|entry| entry.key.clone()))?;
        vm.spend_on(keys.len())?;
        if keys.iter().all(|key| key.as_small().is_some()) {
            keys.sort_unstable_by_key(Value::as_small);
        }
        Ok(keys)
    }

    pub fn get(&self, vm: &Vm, key: &Value) -> Run<Option<&Value>> {
        let place = self.find(vm, vm.hash(key)?, key)?;
        Ok(place.and_then(|place| Some(&self.entries[place].as_ref()?.value)))
    }

    pub fn contains(&self, vm: &Vm, key: &Value) -> Run<bool> {
        Ok(self.get(vm, key)?.is_some())
    }

    pub fn insert(&mut self, vm: &Vm, key: Value, value: Value) -> Run<()> {
        let hash = vm.hash(&key)?;
        match self.find(vm, hash, &key)?.and_then(|place| self.entries[place].as_mut()) {
            Some(entry) => entry.value = value,
            None => self.append(Entry { hash, key, value })?,
        }
        Ok(())
    }

    pub fn remove(&mut self, vm: &Vm, key: &Value) -> Run<Option<Value>> {
        let place = self.find(vm, vm.hash(key)?, key)?;
        Ok(place.and_then(|place| self.take(place)).map(|entry| entry.value))
    }

    /// Removes the newest entry.
    pub fn pop(&mut self) -> Option<Entry> {
        let place = self.entries.iter().rposition(Option::is_some)?;
        let entry = self.take(place);
        self.entries.truncate(place);
        entry
    }

    fn take(&mut self, place: usize) -> Option<Entry> {
        let entry = self.entries[place].take()?;
        self.slots.find_entry(entry.hash, |&it| it == place).ok()?.remove();
        Some(entry)
    }

    fn find(&self, vm: &Vm, hash: u64, key: &Value) -> Run<Option<usize>> {
        for &place in self.slots.iter_hash(hash) {
            if let Some(entry) = &self.entries[place]
                && entry.hash == hash
                && vm.equal(&entry.key, key)?
            {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn append(&mut self, entry: Entry) -> Run<()> {
        if self.entries.len() > 2 * self.len() + 8 {
            self.entries.retain(Option::is_some);
            self.slots.clear();
            (0..self.entries.len()).for_each(|place| self.index(place));
        }
        if self.entries.len() >= self.paid_for {
            self.lease.grow(ENTRY_BYTES)?;
            self.paid_for += 1;
        }
        self.entries.push(Some(entry));
        self.index(self.entries.len() - 1);
        Ok(())
    }

    fn index(&mut self, place: usize) {
        let hash = |&place: &usize| self.entries[place].as_ref().map_or(0, |entry| entry.hash);
        self.slots.insert_unique(hash(&place), place, hash);
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        with_stack(|| self.entries.clear());
    }
}
