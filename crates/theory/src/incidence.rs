//! The edges at each vertex of a graph, in one array.

use std::ops::Range;

/// No vertex, or no edge.
pub(crate) const NONE: u32 = u32::MAX;

/// A list of items for each vertex.
pub(crate) struct Incidence<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Incidence<T> {
    /// Each edge gives an item to one of its ends, or to both.
    pub fn new<E, const ENDS: usize>(
        vertices: usize,
        edges: impl Iterator<Item = [(u32, T); ENDS]> + Clone,
        poll: &impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        const EDGES_BETWEEN_POLLS: usize = 256;
        let mut starts = vec![0u32; vertices + 2];
        edges.clone().flatten().for_each(|(vertex, _)| starts[vertex as usize + 2] += 1);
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

/// For each vertex, whether a path of `edges` joins it to one of `roots`.
pub fn joined_to(vertices: usize, edges: &[[u32; 2]], roots: &[u32]) -> Vec<bool> {
    // The last vertex stands for all the roots. The greater leader wins, so it stays a leader.
    let mut links = Vec::from_iter(0..=vertices as u32);
    roots.iter().for_each(|&root| links[root as usize] = vertices as u32);
    for edge in edges {
        let [a, b] = edge.map(|end| leader(&mut links, end));
        links[a.min(b) as usize] = a.max(b);
    }
    (0..vertices as u32).map(|it| leader(&mut links, it) == vertices as u32).collect()
}
