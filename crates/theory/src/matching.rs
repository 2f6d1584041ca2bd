//! Maximum matching in any graph, by Edmonds' blossoms.
//!
//! A round grows an alternating tree from every free vertex at once. Two trees that touch give an
//! augmenting path, and sit out the rest of the round. A round that finds none proves the matching
//! maximum, and its even vertices are those that some maximum matching misses (Gallai and Edmonds).

use crate::incidence::{Incidence, NONE, leader};

/// A maximum matching, and the vertices that one can do without.
pub struct Matching {
    mates: Vec<u32>,
    labels: Vec<Label>,
}

impl Matching {
    /// Loops and repeated edges change nothing. The work stops when `poll` fails.
    pub fn maximum<E>(
        vertices: usize,
        edges: impl Iterator<Item = (u32, u32)> + Clone,
        poll: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let edges = edges.filter(|(a, b)| a != b).map(|(a, b)| [(a, b), (b, a)]);
        let neighbors = Incidence::new(vertices, edges, &poll)?;
        let mates = greedy(vertices, &neighbors, &poll)?;
        Self::completing(mates, &neighbors, &poll)
    }

    fn completing<E>(
        mates: Vec<u32>,
        neighbors: &Incidence<u32>,
        poll: &impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut forest = Forest::new(mates);
        while forest.round(neighbors, poll)? {}
        Ok(Self { mates: forest.mates, labels: forest.labels })
    }

    /// About the most memory that [`maximum`](Self::maximum) takes.
    pub fn bytes_needed(vertices: usize, edges: usize) -> usize {
        48 * vertices + 8 * edges
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.mates.iter().filter(|&&mate| mate != NONE).count() / 2
    }

    /// The vertex that this matching pairs with `vertex`.
    pub fn mate(&self, vertex: u32) -> Option<u32> {
        Some(self.mates[vertex as usize]).filter(|&mate| mate != NONE)
    }

    /// Whether some maximum matching, this one or another, leaves `vertex` out.
    pub fn can_miss(&self, vertex: u32) -> bool {
        self.labels[vertex as usize].is_even()
    }
}

/// Karp and Sipser's start: a vertex with one free neighbor loses nothing by taking it.
fn greedy<E>(
    vertices: usize,
    neighbors: &Incidence<u32>,
    poll: &impl Fn() -> Result<(), E>,
) -> Result<Vec<u32>, E> {
    let all = 0..vertices as u32;
    let mut mates = vec![NONE; vertices];
    let mut degrees: Vec<u32> = all.clone().map(|it| neighbors.at(it).len() as u32).collect();
    let mut leaves: Vec<u32> = all.clone().filter(|&it| degrees[it as usize] == 1).collect();
    let mut others = all;
    while let Some(vertex) = leaves.pop().or_else(|| others.next()) {
        poll()?;
        if mates[vertex as usize] != NONE {
            continue;
        }
        let free = neighbors.at(vertex).iter().filter(|&&it| mates[it as usize] == NONE);
        let Some(&mate) = free.min_by_key(|&&it| degrees[it as usize]) else { continue };
        (mates[vertex as usize], mates[mate as usize]) = (mate, vertex);
        for &next in neighbors.at(vertex).iter().chain(neighbors.at(mate)) {
            degrees[next as usize] -= 1;
            if degrees[next as usize] == 1 {
                leaves.push(next);
            }
        }
    }
    Ok(mates)
}

/// How an alternating path from a root reaches a vertex.
#[derive(Clone, Copy)]
enum Label {
    Unreached,
    /// By an unmatched edge.
    Odd,
    /// By its matched edge, or it is the root. Its mate was reached from this even vertex.
    Even(u32),
    /// It was odd, until this edge closed a blossom round it and made it even.
    Blossom(u32, u32),
}

impl Label {
    fn is_even(self) -> bool {
        matches!(self, Self::Even(_) | Self::Blossom(..))
    }
}

struct Forest {
    mates: Vec<u32>,
    labels: Vec<Label>,
    /// The root of each vertex's tree. A tree whose root is matched is out of the round.
    roots: Vec<u32>,
    /// Links towards the base of each vertex's blossom.
    bases: Vec<u32>,
    /// The last walk towards a root that passed each base.
    walked: Vec<u32>,
    walks: u32,
    /// The even vertices, in the order in which they are scanned.
    queue: Vec<u32>,
}

impl Forest {
    fn new(mates: Vec<u32>) -> Self {
        let vertices = mates.len();
        Self {
            mates,
            labels: vec![Label::Unreached; vertices],
            roots: vec![NONE; vertices],
            bases: vec![0; vertices],
            walked: vec![0; vertices],
            walks: 0,
            queue: Vec::new(),
        }
    }

    /// Whether the matching grew.
    fn round<E>(
        &mut self,
        neighbors: &Incidence<u32>,
        poll: &impl Fn() -> Result<(), E>,
    ) -> Result<bool, E> {
        self.plant();
        let (mut scanned, mut grew) = (0, false);
        while let Some(&vertex) = self.queue.get(scanned) {
            poll()?;
            scanned += 1;
            if self.is_growing(self.roots[vertex as usize]) {
                grew |= self.scan(vertex, neighbors.at(vertex));
            }
        }
        Ok(grew)
    }

    fn plant(&mut self) {
        self.labels.fill(Label::Unreached);
        self.roots.fill(NONE);
        self.walked.fill(0);
        self.walks = 0;
        self.queue.clear();
        for vertex in 0..self.mates.len() as u32 {
            self.bases[vertex as usize] = vertex;
            if self.mates[vertex as usize] == NONE {
                self.reach(vertex, Label::Even(NONE), vertex);
            }
        }
    }

    fn is_growing(&self, root: u32) -> bool {
        self.mates[root as usize] == NONE
    }

    fn reach(&mut self, vertex: u32, label: Label, root: u32) {
        (self.labels[vertex as usize], self.roots[vertex as usize]) = (label, root);
        if label.is_even() {
            self.queue.push(vertex);
        }
    }

    /// Follows the edges of an even vertex, and says whether one gave an augmenting path.
    fn scan(&mut self, vertex: u32, neighbors: &[u32]) -> bool {
        let root = self.roots[vertex as usize];
        for &next in neighbors {
            let other_root = self.roots[next as usize];
            if other_root == NONE {
                self.reach(next, Label::Odd, root);
                self.reach(self.mates[next as usize], Label::Even(vertex), root);
            } else if self.is_growing(other_root) && self.labels[next as usize].is_even() {
                if other_root != root {
                    self.augment(vertex, next);
                    return true;
                }
                self.shrink(vertex, next);
            }
        }
        false
    }

    /// The base of the blossom next nearer the root than that of `base`.
    fn base_above(&mut self, base: u32) -> u32 {
        match self.labels[base as usize] {
            Label::Even(above) if above != NONE => leader(&mut self.bases, above),
            _ => NONE,
        }
    }

    /// Makes one blossom of the odd cycle that an edge between two even vertices closes.
    fn shrink(&mut self, one: u32, other: u32) {
        let ends = [one, other].map(|end| leader(&mut self.bases, end));
        if ends[0] == ends[1] {
            return;
        }
        // The two walks take turns, so that neither goes far past where they meet.
        self.walks += 1;
        let [mut meeting, mut waiting] = ends;
        while meeting == NONE || self.walked[meeting as usize] != self.walks {
            if meeting != NONE {
                self.walked[meeting as usize] = self.walks;
                meeting = self.base_above(meeting);
            }
            (meeting, waiting) = (waiting, meeting);
        }
        for mut base in ends {
            while base != meeting {
                let odd = self.mates[base as usize];
                self.reach(odd, Label::Blossom(one, other), self.roots[one as usize]);
                (self.bases[base as usize], self.bases[odd as usize]) = (meeting, meeting);
                base = self.base_above(base);
            }
        }
    }

    /// Matches two even vertices, and flips the path from each to its root, as Gabow does.
    fn augment(&mut self, one: u32, other: u32) {
        let mut pending = vec![(one, other), (other, one)];
        while let Some((vertex, mate)) = pending.pop() {
            let former = std::mem::replace(&mut self.mates[vertex as usize], mate);
            if former == NONE || self.mates[former as usize] != vertex {
                continue;
            }
            match self.labels[vertex as usize] {
                Label::Even(above) => {
                    self.mates[former as usize] = above;
                    pending.push((above, former));
                }
                Label::Blossom(a, b) => pending.extend([(a, b), (b, a)]),
                Label::Odd | Label::Unreached => unreachable!("only even vertices are rematched"),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go_on() -> Result<(), ()> {
        Ok(())
    }

    fn maximum(vertices: u32, edges: &[(u32, u32)]) -> Matching {
        Matching::maximum(vertices as usize, edges.iter().copied(), go_on).unwrap()
    }

    /// From a careless start, which leaves the blossoms far more to do.
    fn without_greed(vertices: u32, edges: &[(u32, u32)]) -> Matching {
        let edges = edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| [(a, b), (b, a)]);
        let neighbors = Incidence::new(vertices as usize, edges, &go_on).unwrap();
        Matching::completing(vec![NONE; vertices as usize], &neighbors, &go_on).unwrap()
    }

    fn random_edges(random: &mut fastrand::Rng, vertices: u32) -> Vec<(u32, u32)> {
        let (count, reach) = (random.u32(..3 * vertices), random.u32(1..=vertices));
        let mut edge = || {
            let from = random.u32(..vertices);
            (from, (from + random.u32(..=reach)) % vertices)
        };
        (0..count).map(|_| edge()).collect()
    }

    fn assert_is_a_matching(matching: &Matching, vertices: u32, edges: &[(u32, u32)]) {
        for (a, b) in (0..vertices).filter_map(|it| Some((it, matching.mate(it)?))) {
            assert!(a != b && matching.mate(b) == Some(a), "{edges:?}");
            assert!(edges.contains(&(a, b)) || edges.contains(&(b, a)), "{edges:?}");
        }
    }

    #[test]
    fn agrees_with_trying_every_set_of_vertices() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let vertices = random.u32(1..=12);
            let edges = random_edges(&mut random, vertices);
            let mut best = vec![0; 1 << vertices];
            for set in 0..best.len() {
                let pairs = edges.iter().filter(|(a, b)| a != b).map(|(a, b)| 1 << a | 1 << b);
                let sizes = pairs.filter(|pair| set & pair == *pair).map(|it| best[set ^ it] + 1);
                best[set] = sizes.max().unwrap_or(0);
            }
            let all = best.len() - 1;
            for matching in [maximum(vertices, &edges), without_greed(vertices, &edges)] {
                assert_is_a_matching(&matching, vertices, &edges);
                assert_eq!(matching.size(), best[all], "{edges:?}");
                for vertex in 0..vertices {
                    let is_spare = best[all ^ 1 << vertex] == best[all];
                    assert_eq!(matching.can_miss(vertex), is_spare, "{vertex} in {edges:?}");
                }
            }
        }
    }

    /// Without the neighbors of the spare vertices, enough odd components are left to prove the size.
    #[test]
    fn meets_the_bound_of_tutte_and_berge() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..1500 {
            let vertices = random.u32(13..300);
            let edges = random_edges(&mut random, vertices);
            let matching = without_greed(vertices, &edges);
            assert_is_a_matching(&matching, vertices, &edges);
            let mut is_removed = vec![false; vertices as usize];
            for (a, b) in edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
                is_removed[b as usize] |= matching.can_miss(a) && !matching.can_miss(b);
            }
            let mut links = Vec::from_iter(0..vertices);
            for &(a, b) in &edges {
                if !is_removed[a as usize] && !is_removed[b as usize] {
                    let a = leader(&mut links, a);
                    links[a as usize] = leader(&mut links, b);
                }
            }
            let mut sizes = vec![0; vertices as usize];
            (0..vertices).for_each(|it| sizes[leader(&mut links, it) as usize] += 1);
            let removed = is_removed.iter().filter(|&&it| it).count();
            assert_eq!(matching.size(), removed + sizes.iter().map(|it| it / 2).sum::<usize>());
            let greedy = maximum(vertices, &edges);
            assert!((0..vertices).all(|it| greedy.can_miss(it) == matching.can_miss(it)));
        }
    }

    #[test]
    fn stops_when_told() {
        assert!(Matching::maximum(2, [(0, 1)].into_iter(), || Err(())).is_err());
    }
}
