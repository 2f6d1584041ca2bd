//! Values between stores.

use std::hash::BuildHasher;

use foldhash::HashMap;

use crate::error::Result;
use crate::store::{Side, Store, ValueId};

type Seen = HashMap<ValueId, ValueId>;

impl Store {
    /// The id here of a value in another store, which is copied if it is new.
    pub fn import(&mut self, from: &Self, value: ValueId) -> Result<ValueId> {
        self.import_once(from, value, &mut Seen::default())
    }

    fn import_once(&mut self, from: &Self, value: ValueId, seen: &mut Seen) -> Result<ValueId> {
        if let Some(&known) = seen.get(&value) {
            return Ok(known);
        }
        let copy = match from.as_closed(value) {
            Some(closed) => self.intern(closed.clone())?,
            None => {
                let mut options = from.all_listed(value);
                for option in &mut options {
                    *option = self.import_once(from, *option, seen)?;
                }
                let (left, right) = options.split_at_mut(from.listed(value, Side::Left).len());
                self.already_canonical(left, right)?
            }
        };
        seen.insert(value, copy);
        Ok(copy)
    }

    /// The id here of a value in another store, if this one has met it too.
    pub fn recognize(&self, from: &Self, value: ValueId) -> Option<ValueId> {
        self.recognize_once(from, value, &mut Seen::default())
    }

    fn recognize_once(&self, from: &Self, value: ValueId, seen: &mut Seen) -> Option<ValueId> {
        if let Some(closed) = from.as_closed(value) {
            return self.find_closed(self.hasher.hash_one(closed), closed);
        }
        if let Some(&known) = seen.get(&value) {
            return Some(known);
        }
        let mut options = from.all_listed(value);
        for option in &mut options {
            *option = self.recognize_once(from, *option, seen)?;
        }
        let (left, right) = options.split_at_mut(from.listed(value, Side::Left).len());
        left.sort_unstable();
        right.sort_unstable();
        let twin = self.find([left, right])?;
        seen.insert(value, twin);
        Some(twin)
    }
}
