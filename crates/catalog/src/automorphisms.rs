//! Some symmetries of a small graph, as tables that map sets of vertices.

use crate::board::{Cells, each_cell};

/// Any subset of the symmetries is sound to use, so the search for them may stop early.
const MAX_KEPT: usize = 64;
const MAX_TRIES: usize = 100_000;

/// For each symmetry but the identity, and each byte of a set, the image of that byte.
pub struct Automorphisms {
    images: Vec<[Cells; 256]>,
    bytes: usize,
}

impl Automorphisms {
    pub fn of(neighbours: &[Cells]) -> Self {
        let mut search =
            Search { neighbours, image: vec![0; neighbours.len()], found: Vec::new(), tries: 0 };
        search.extend(0, 0);
        let is_identity = |image: &[usize]| image.iter().enumerate().all(|(from, &to)| from == to);
        let table = |targets: &[usize]| {
            let image = |byte: usize| each_cell(byte as Cells).filter_map(|bit| targets.get(bit));
            std::array::from_fn(|byte| image(byte).fold(0, |set, target| set | 1 << target))
        };
        let others = search.found.iter().filter(|image| !is_identity(image));
        let images = others.flat_map(|image| image.chunks(8).map(table)).collect();
        Self { images, bytes: neighbours.len().div_ceil(8).max(1) }
    }

    /// The sets under each symmetry but the identity.
    #[inline]
    pub fn images(&self, sets: [Cells; 2]) -> impl Iterator<Item = [Cells; 2]> {
        let sets = sets.map(Cells::to_le_bytes);
        self.images.chunks_exact(self.bytes).map(move |tables| {
            let bytes = tables.iter().zip(sets[0].iter().zip(&sets[1]));
            bytes.fold([0; 2], |[one, other], (table, (&a, &b))| {
                [one | table[usize::from(a)], other | table[usize::from(b)]]
            })
        })
    }
}

struct Search<'a> {
    neighbours: &'a [Cells],
    image: Vec<usize>,
    found: Vec<Vec<usize>>,
    tries: usize,
}

impl Search<'_> {
    /// Maps the vertices outside `mapped` to those outside `taken`, in every way that keeps edges.
    fn extend(&mut self, mapped: Cells, taken: Cells) {
        let unused = |used: Cells| (0..self.neighbours.len()).filter(move |it| used >> it & 1 == 0);
        let next = unused(mapped).max_by_key(|&it| (self.neighbours[it] & mapped).count_ones());
        let Some(vertex) = next else { return self.found.push(self.image.clone()) };
        let around = self.neighbours[vertex];
        let wanted = each_cell(around & mapped).fold(0, |set: Cells, it| set | 1 << self.image[it]);
        for target in unused(taken) {
            if self.found.len() == MAX_KEPT || self.tries == MAX_TRIES {
                return;
            }
            self.tries += 1;
            let theirs = self.neighbours[target];
            if theirs & taken == wanted && theirs.count_ones() == around.count_ones() {
                self.image[vertex] = target;
                self.extend(mapped | 1 << vertex, taken | 1 << target);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_has_its_turns_and_reflections() {
        let cycle = Vec::from_iter((0..11).map(|it| 1 << ((it + 1) % 11) | 1 << ((it + 10) % 11)));
        let mut images = Vec::from_iter(Automorphisms::of(&cycle).images([1 << 9, 1 << 10]));
        assert!(images.iter().all(|&[one, other]| cycle[one.ilog2() as usize] & other != 0));
        images.sort_unstable();
        images.dedup();
        assert_eq!(images.len(), 21);
    }
}
