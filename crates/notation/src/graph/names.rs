//! The names of the vertices, and the way from a name to its vertex.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;

use foldhash::fast::RandomState;
use lastmove_search::{Budget, Error, Lease, Result, too_large};

use super::{MAX_VERTICES, Vertex};

/// A hash table of its own, since a large graph is read at the speed of its cache misses, and only
/// here can those of many names be made to overlap.
pub struct Names {
    /// Every name, one after the other.
    text: String,
    /// Where each name starts, and where the last one ends.
    bounds: Vec<u32>,
    /// Probed in a line. Their number is a power of two, and at most half are taken.
    slots: Vec<Slot>,
    /// The vertex named by each small number, where it has been looked up. It needs no hashing.
    numbered: Vec<Vertex>,
    hasher: RandomState,
    lease: Lease,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    vertex: Vertex,
}

const FREE: Slot = Slot { hash: 0, vertex: Vertex::MAX };

const NUMBERS_PER_NAME: usize = 16;

impl Slot {
    fn is_free(self) -> bool {
        self.vertex == FREE.vertex
    }
}

impl Names {
    pub fn new(budget: &Budget) -> Self {
        Self {
            text: String::new(),
            bounds: vec![0],
            slots: vec![FREE; 16],
            numbered: Vec::new(),
            hasher: RandomState::default(),
            lease: Lease::new(budget),
        }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn name(&self, vertex: Vertex) -> &str {
        let vertex = vertex as usize;
        &self.text[self.bounds[vertex] as usize..self.bounds[vertex + 1] as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len() as Vertex).map(|vertex| self.name(vertex))
    }

    pub fn find(&self, name: &str) -> Option<Vertex> {
        self.probe(name, self.hash(name)).ok()
    }

    /// The vertex with this name, which is new if there was none.
    pub fn add(&mut self, name: &str) -> Result<Vertex> {
        self.add_hashed(name, self.hash(name))
    }

    /// [`add`](Self::add) for each of a few hundred names, several times as fast.
    pub fn add_all(&mut self, names: &[impl AsRef<str>]) -> Result<Vec<Vertex>> {
        let numbers: Option<Vec<usize>> =
            names.iter().map(|it| small_number(it.as_ref())).collect();
        let Some(numbers) = numbers else { return self.add_words(names) };
        let room = numbers.iter().max().map_or(0, |most| (most + 1).next_power_of_two());
        if let Some(more) = room.checked_sub(self.numbered.len()) {
            // A few large numbers are not worth a table.
            if room > NUMBERS_PER_NAME * (self.len() + names.len()) {
                return self.add_words(names);
            }
            self.lease.grow(more * size_of::<Vertex>())?;
            self.numbered.resize(room, FREE.vertex);
        }
        let mut vertices = Vec::from_iter(numbers.iter().map(|&number| self.numbered[number]));
        let unknown = Vec::from_iter((0..names.len()).filter(|&it| vertices[it] == FREE.vertex));
        let words = Vec::from_iter(unknown.iter().map(|&index| names[index].as_ref()));
        for (index, vertex) in unknown.into_iter().zip(self.add_words(&words)?) {
            (vertices[index], self.numbered[numbers[index]]) = (vertex, vertex);
        }
        Ok(vertices)
    }

    fn add_words(&mut self, names: &[impl AsRef<str>]) -> Result<Vec<Vertex>> {
        let hashes = Vec::from_iter(names.iter().map(|name| self.hash(name.as_ref())));
        // No load in one of these loops waits for another, so they fill the cache side by side.
        let last = self.slots.len() - 1;
        let met = Vec::from_iter(hashes.iter().map(|&it| self.slots[it as usize & last].vertex));
        let start = |&vertex: &Vertex| self.bounds[self.len().min(vertex as usize)];
        let starts = Vec::from_iter(met.iter().map(start));
        let letters = starts.iter().filter_map(|&start| self.text.as_bytes().get(start as usize));
        black_box(letters.fold(0, |all, letter| all ^ letter));
        names.iter().zip(hashes).map(|(name, hash)| self.add_hashed(name.as_ref(), hash)).collect()
    }

    /// Makes `moved` vertex 0.
    pub fn put_first(&mut self, moved: Vertex) {
        let (name, index) = (self.name(moved).to_owned(), moved as usize);
        self.text.replace_range(self.bounds[index] as usize..self.bounds[index + 1] as usize, "");
        self.text.insert_str(0, &name);
        self.numbered.fill(FREE.vertex);
        self.bounds.copy_within(..index, 1);
        self.bounds[1..index + 1].iter_mut().for_each(|bound| *bound += name.len() as u32);
        self.slots.iter_mut().for_each(|it| it.vertex = after_putting_first(it.vertex, moved));
    }

    fn hash(&self, name: &str) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(name.as_bytes());
        let hash = hasher.finish();
        (hash ^ hash >> 32) as u32
    }

    /// The vertex, or else the free slot where it belongs.
    fn probe(&self, name: &str, hash: u32) -> Result<Vertex, usize> {
        let last = self.slots.len() - 1;
        let mut index = hash as usize & last;
        loop {
            match self.slots[index] {
                slot if slot.is_free() => return Err(index),
                slot if slot.hash == hash && self.name(slot.vertex) == name => {
                    return Ok(slot.vertex);
                }
                _ => index = (index + 1) & last,
            }
        }
    }

    fn add_hashed(&mut self, name: &str, hash: u32) -> Result<Vertex> {
        let index = match self.probe(name, hash) {
            Ok(vertex) => return Ok(vertex),
            Err(index) => index,
        };
        if self.len() == MAX_VERTICES {
            return Err(too_many_vertices());
        }
        let end = u32::try_from(self.text.len() + name.len())
            .map_err(|_| too_large("the names of a graph's vertices take at most 4 GB"))?;
        self.lease.grow(2 * (name.len() + size_of_val(&end)))?;
        let vertex = self.len() as Vertex;
        self.text.push_str(name);
        self.bounds.push(end);
        self.slots[index] = Slot { hash, vertex };
        if 2 * self.len() > self.slots.len() {
            self.double()?;
        }
        Ok(vertex)
    }

    fn double(&mut self) -> Result<()> {
        self.lease.grow(size_of_val(&self.slots[..]))?;
        let mut slots = vec![FREE; 2 * self.slots.len()];
        let last = slots.len() - 1;
        for &slot in self.slots.iter().filter(|slot| !slot.is_free()) {
            let mut index = slot.hash as usize & last;
            while !slots[index].is_free() {
                index = (index + 1) & last;
            }
            slots[index] = slot;
        }
        self.slots = slots;
        Ok(())
    }
}

/// The number that `name` is the one usual way to write, if it has at most eight digits.
fn small_number(name: &str) -> Option<usize> {
    let digit =
        |number, byte: u8| byte.is_ascii_digit().then(|| 10 * number + usize::from(byte - b'0'));
    let is_usual = name.len() == 1 || (2..=8).contains(&name.len()) && !name.starts_with('0');
    is_usual.then(|| name.bytes().try_fold(0, digit))?
}

/// The new number of `vertex` once `moved` is [put first](Names::put_first).
pub fn after_putting_first(vertex: Vertex, moved: Vertex) -> Vertex {
    if vertex == moved { 0 } else { vertex + Vertex::from(vertex < moved) }
}

pub fn too_many_vertices() -> Error {
    too_large(format!("a graph has at most {MAX_VERTICES} vertices"))
}
