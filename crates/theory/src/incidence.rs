//! The edges at each vertex of an undirected graph, in one array.

use std::ops::Range;

/// No vertex, or no edge.
pub(crate) const NONE: u32 = u32::MAX;

/// A list of items for each vertex.
pub(crate) struct Incidence<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Incidence<T> {
    /// Each edge gives an item to each of its two ends.
    pub fn new<E>(
        vertices: usize,
        edges: impl Iterator<Item = [(u32, T); 2]> + Clone,
        poll: &impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        const EDGES_BETWEEN_POLLS: usize = 256;
        let mut starts = vec![0u32; vertices + 2];
        for [(one, _), (other, _)] in edges.clone() {
            starts[one as usize + 2] += 1;
            starts[other as usize + 2] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut items = vec![T::default(); starts[vertices + 1] as usize];
        for (index, ends) in edges.enumerate() {
            if index % EDGES_BETWEEN_POLLS == 0 {
                poll()?;
            }
            for (vertex, item) in ends {
                let next = &mut starts[vertex as usize + 1];
                items[*next as usize] = item;
                *next += 1;
            }
        }
        Ok(Self { starts, items })
    }

    /// Where the vertex's items lie.
    pub fn places(&self, vertex: u32) -> Range<u32> {
        self.starts[vertex as usize]..self.starts[vertex as usize + 1]
    }

    pub fn item(&self, place: u32) -> T {
        self.items[place as usize]
    }

    pub fn at(&self, vertex: u32) -> &[T] {
        let places = self.places(vertex);
        &self.items[places.start as usize..places.end as usize]
    }
}

/// The end of the chain of `links` from `vertex`, which is halved on the way.
pub(crate) fn leader(links: &mut [u32], mut vertex: u32) -> u32 {
    while links[vertex as usize] != vertex {
        links[vertex as usize] = links[links[vertex as usize] as usize];
        vertex = links[vertex as usize];
    }
    vertex
}
