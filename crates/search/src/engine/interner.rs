use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::budget::Budget;
use crate::error::{Error, Result, too_large};
use crate::game::Game;
use crate::memory::{Lease, MeteredVec, machine_is_full};

/// Leaves room in 32 bits for a node for each player.
const MAX_POSITIONS: usize = (1 << 31) - 1;

/// How many copies of positions a search may hold outside its table: the one whose moves are being
/// listed, a move, the probe, and the four that show how a game grows.
const WORKING_COPIES: usize = 7;

/// Numbers the positions of a game from 0, so that searches hold each of them once.
pub(crate) struct Interner<P> {
    positions: MeteredVec<P>,
    slots: HashTable<Slot>,
    slots_lease: Lease,
    hasher: RandomState,
    /// The position being looked up, normalized. Reused so that a lookup does not allocate.
    probe: Option<P>,
    /// The heap bytes of the largest position, and the room for working copies of that size.
    largest: usize,
    copies_lease: Lease,
    pub budget: Budget,
}

/// Keeps the hash, so that the table grows without reading the positions again.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    id: u32,
}

impl Slot {
    #[inline]
    fn wide_hash(&self) -> u64 {
        widen(self.hash)
    }
}

/// The table reads both ends of a 64-bit hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cold]
fn too_many_positions() -> Error {
    too_large(format!("a search holds at most {MAX_POSITIONS} positions"))
}

/// Doubles the table, and replaces its lease.
#[cold]
fn grow(slots: &mut HashTable<Slot>, old_lease: &mut Lease, budget: &Budget) -> Result<()> {
    // The old table and the new one, twice its size, are both held while entries move over.
    let mut lease = Lease::new(budget);
    lease.grow((2 * slots.allocation_size()).max(64))?;
    slots.try_reserve(1, Slot::wide_hash).map_err(|_| machine_is_full())?;
    *old_lease = lease;
    Ok(())
}

impl<P: Clone + Eq + Hash> Interner<P> {
    #[inline(never)]
    pub fn new(budget: &Budget) -> Self {
        Self {
            positions: MeteredVec::new(budget),
            slots: HashTable::new(),
            slots_lease: Lease::new(budget),
            hasher: RandomState::default(),
            probe: None,
            largest: 0,
            copies_lease: Lease::new(budget),
            budget: budget.clone(),
        }
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn position(&self, id: u32) -> &P {
        &self.positions[id as usize]
    }

    #[inline(never)]
    pub fn find(&mut self, game: &dyn Game<Position = P>, position: &P) -> Option<u32> {
        self.look_up(game, position).ok()
    }

    #[inline(never)]
    pub fn intern(&mut self, game: &dyn Game<Position = P>, position: &P) -> Result<u32> {
        let hash = match self.look_up(game, position) {
            Ok(id) => return Ok(id),
            Err(hash) => hash,
        };
        let normalized = self.probe.clone().expect("a lookup leaves its probe");
        self.insert(hash, game.heap_bytes(&normalized), normalized)
    }

    /// The same, for a position that is already in its normal form.
    #[inline]
    pub fn intern_normalized(
        &mut self,
        position: P,
        heap_bytes: impl FnOnce(&P) -> usize,
    ) -> Result<u32> {
        (self.id_or_hash(&position))
            .or_else(|hash| self.insert(hash, heap_bytes(&position), position))
    }

    #[inline]
    fn insert(&mut self, hash: u32, heap_bytes: usize, normalized: P) -> Result<u32> {
        if self.positions.len() == MAX_POSITIONS {
            return Err(too_many_positions());
        }
        if self.slots.len() == self.slots.capacity() {
            grow(&mut self.slots, &mut self.slots_lease, &self.budget)?;
        }
        let id = self.positions.len() as u32;
        if heap_bytes > self.largest {
            self.copies_lease.grow((heap_bytes - self.largest).saturating_mul(WORKING_COPIES))?;
            self.largest = heap_bytes;
        }
        self.budget.spend_on(heap_bytes)?;
        self.budget.count_position();
        self.positions.push_holding(normalized, heap_bytes)?;
        self.slots.insert_unique(widen(hash), Slot { hash, id }, Slot::wide_hash);
        Ok(id)
    }

    /// The position's id, or else its hash.
    #[inline]
    fn look_up(&mut self, game: &dyn Game<Position = P>, position: &P) -> Result<u32, u32> {
        let probe = self.probe.get_or_insert_with(|| position.clone());
        probe.clone_from(position);
        game.normalize(probe);
        self.id_or_hash(self.probe.as_ref().expect("it has just been set"))
    }

    #[inline]
    fn id_or_hash(&self, probe: &P) -> Result<u32, u32> {
        let hash = self.hasher.hash_one(probe) as u32;
        let is_it = |slot: &Slot| slot.hash == hash && self.positions[slot.id as usize] == *probe;
        let slot = self.slots.find(widen(hash), is_it);
        slot.map(|slot| slot.id).ok_or(hash)
    }
}
