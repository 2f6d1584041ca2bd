//! The nim value of a rooted graph by the colon and fusion principles, and its value after any cut.
//!
//! The vertices of a cycle fuse, so an edge on a cycle is worth 1, like a loop. A bridge that
//! carries the value x is worth x + 1. What meets at a vertex adds by xor.
//!
//! Cutting an edge on a cycle turns into bridges just the edges that disconnect the graph together
//! with it. Such a class of edges is a necklace: a ring of beads, each of which stays fused. So the
//! cut leaves two strings of beads, and [`Strings`] values all those of one necklace together.

use crate::incidence::{Incidence, NONE, leader};

/// A vertex of the depth-first tree, with the edge above it. Nodes are numbered in preorder.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    edge: u32,
    /// One past the last node of its subtree.
    end: u32,
    /// The worth of the edges whose deeper end is in its subtree, but for the edge above it.
    load: u32,
    /// How many back edges jump over the edge above it: none if that is a bridge.
    jumps: u32,
    /// Of those, the one that lands deepest, and where.
    shortest_jump: u32,
    landing: u32,
}

impl Node {
    fn is_root(&self) -> bool {
        self.parent == NONE
    }

    fn hangs_by_bridge(&self) -> bool {
        self.jumps == 0
    }

    /// What it adds to its parent's load.
    fn worth(&self) -> u32 {
        if self.hangs_by_bridge() { self.load + 1 } else { self.load ^ 1 }
    }
}

/// A graph with its cycles fused.
pub struct Fusion {
    nodes: Vec<Node>,
    /// The node of each vertex that was reached.
    node_of: Vec<u32>,
}

/// The edges at one fused vertex.
pub struct Junction {
    /// How many lie on cycles.
    pub loops: usize,
    /// Each bridge that leads away from the ground, with the value that it carries.
    pub bridges: Vec<(u32, u32)>,
}

impl Fusion {
    /// The part of a graph that is connected to `ground`. The work stops when `poll` fails.
    pub fn new<E>(
        vertices: usize,
        edges: &[[u32; 2]],
        ground: &[u32],
        poll: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        // The ground is one more vertex, which stands for all that lie on it.
        let earth = vertices as u32;
        let mut is_ground = vec![false; vertices];
        ground.iter().for_each(|&vertex| is_ground[vertex as usize] = true);
        let fused = |vertex: u32| if is_ground[vertex as usize] { earth } else { vertex };
        let edges = edges.iter().map(|&[a, b]| (fused(a), fused(b)));
        let mut fusion = Self::explore(vertices + 1, edges, earth..earth + 1, &poll)?;
        ground.iter().for_each(|&vertex| fusion.node_of[vertex as usize] = 0);
        Ok(fusion)
    }

    /// For each vertex, the value of the graph if that vertex alone were the ground.
    pub fn value_from_each<E>(
        vertices: usize,
        edges: &[[u32; 2]],
        poll: impl Fn() -> Result<(), E>,
    ) -> Result<Vec<u32>, E> {
        let edges = edges.iter().map(|&[a, b]| (a, b));
        let forest = Self::explore(vertices, edges, 0..vertices as u32, &poll)?;
        let mut values: Vec<u32> = Vec::with_capacity(vertices);
        for node in &forest.nodes {
            values.push(match values.get(node.parent as usize) {
                None => node.load,
                Some(above) if node.hangs_by_bridge() => node.load ^ ((above ^ node.worth()) + 1),
                Some(&above) => above,
            });
        }
        Ok(forest.node_of.iter().map(|&node| values[node as usize]).collect())
    }

    /// About the most memory that any of this takes.
    pub fn bytes_needed(vertices: usize, edges: usize) -> usize {
        96 * vertices + 28 * edges
    }

    fn explore<E>(
        vertices: usize,
        edges: impl Iterator<Item = (u32, u32)> + Clone,
        roots: impl Iterator<Item = u32>,
        poll: &impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let welded = weld(vertices, edges.clone(), poll)?;
        let (mut loop_parity, mut links) = (vec![false; vertices], Vec::new());
        for ((a, b), edge) in edges.zip(0u32..) {
            match [a, b].map(|end| welded[end as usize]) {
                [a, b] if a == b => loop_parity[a as usize] ^= true,
                [a, b] => links.push((a, b, edge)),
            }
        }
        let links = links.iter().map(|&(a, b, edge)| [(a, (b, edge)), (b, (a, edge))]);
        let incidence = Incidence::new(vertices, links, poll)?;

        let (mut nodes, mut node_of) = (Vec::<Node>::new(), vec![NONE; vertices]);
        // Links from each node towards the nearest above it that no back edge has jumped over yet.
        let (mut unjumped, mut stack) = (Vec::new(), Vec::new());
        for root in roots.map(|root| welded[root as usize]) {
            let mut entering = (node_of[root as usize] == NONE).then_some((root, NONE, NONE));
            loop {
                poll()?;
                if let Some((vertex, parent, edge)) = entering.take() {
                    let (node, load) = (nodes.len() as u32, loop_parity[vertex as usize].into());
                    let (end, jumps, shortest_jump, landing) = (NONE, 0, NONE, NONE);
                    nodes.push(Node { parent, edge, end, load, jumps, shortest_jump, landing });
                    node_of[vertex as usize] = node;
                    unjumped.push(node);
                    stack.push((node, incidence.places(vertex)));
                }
                let Some((node, places)) = stack.last_mut() else { break };
                let (node, at) = (*node, *node as usize);
                for (vertex, edge) in places.map(|place| incidence.item(place)) {
                    let other = node_of[vertex as usize];
                    if other == NONE {
                        entering = Some((vertex, node, edge));
                        break;
                    } else if other > node {
                        nodes[at].jumps -= 1;
                        let mut below = leader(&mut unjumped, other) as usize;
                        while below != at {
                            (nodes[below].shortest_jump, nodes[below].landing) = (edge, node);
                            unjumped[below] = nodes[below].parent;
                            below = leader(&mut unjumped, below as u32) as usize;
                        }
                    } else if edge != nodes[at].edge {
                        nodes[at].jumps += 1;
                        nodes[at].load ^= 1;
                    }
                }
                if entering.is_none() {
                    stack.pop();
                    nodes[at].end = nodes.len() as u32;
                    let done = nodes[at];
                    if let Some(parent) = nodes.get_mut(done.parent as usize) {
                        parent.jumps += done.jumps;
                        parent.load ^= done.worth();
                    }
                }
            }
        }
        Ok(Self { nodes, node_of: welded.iter().map(|&it| node_of[it as usize]).collect() })
    }

    /// The nim value.
    pub fn value(&self) -> u32 {
        self.nodes[0].load
    }

    /// What meets at the ground once the cycles are fused. `edges` must be the graph's own.
    pub fn at_ground(&self, edges: &[[u32; 2]]) -> Junction {
        let (mut is_fused, mut bridges) = (vec![true], Vec::new());
        for node in &self.nodes[1..] {
            let is_near = is_fused[node.parent as usize];
            is_fused.push(is_near && !node.hangs_by_bridge());
            if is_near && node.hangs_by_bridge() {
                bridges.push((node.edge, node.load));
            }
        }
        let is_fused = |it: u32| is_fused.get(self.node_of[it as usize] as usize) == Some(&true);
        Junction {
            loops: edges.iter().filter(|it| is_fused(it[0]) && is_fused(it[1])).count(),
            bridges,
        }
    }

    /// The index of each edge whose cut leaves the value `target`, in order, in O(m log m) time.
    /// `edges` must be the graph's own.
    pub fn cuts_to<E>(
        &self,
        edges: &[[u32; 2]],
        target: u32,
        poll: impl Fn() -> Result<(), E>,
    ) -> Result<Vec<u32>, E> {
        // By what xor the value of each node's fused vertex must change, if a change there can do.
        let mut changes = vec![Some(self.value() ^ target)];
        let (mut cuts, mut is_settled) = (Vec::new(), vec![false; edges.len()]);
        for node in &self.nodes[1..] {
            let mut change = changes[node.parent as usize];
            if node.hangs_by_bridge() {
                is_settled[node.edge as usize] = true;
                let worth = change.map(|change| change ^ node.worth());
                cuts.extend((worth == Some(0)).then_some(node.edge));
                change = worth.and_then(|it| it.checked_sub(1)).map(|load| load ^ node.load);
            }
            changes.push(change);
        }

        let (mut above, mut strings) = (self.next_in_necklace(), Strings::new(edges.len()));
        let (mut links, mut beads) = (Vec::new(), Vec::new());
        for (lowest, node) in self.nodes.iter().enumerate().rev() {
            if node.is_root() || is_settled[node.edge as usize] {
                continue;
            }
            links.clear();
            beads.clear();
            // With more jumps than one, what lies below is part of the bead that holds the ground.
            if node.jumps == 1 {
                links.push(node.shortest_jump);
                beads.push(node.load ^ 1);
            }
            links.push(node.edge);
            let mut lower = lowest;
            while let Some(upper) = above[lower].take() {
                beads.push(self.nodes[upper as usize].load ^ self.nodes[lower].worth());
                links.push(self.nodes[upper as usize].edge);
                lower = upper as usize;
            }
            links.iter().for_each(|&edge| is_settled[edge as usize] = true);
            let Some(change) = changes[lowest] else { continue };
            let fused = beads.iter().fold(links.len() as u32 % 2, |xor, bead| xor ^ bead);
            let one_way = strings.values(beads.iter().copied(), &poll)?;
            let other_way = strings.values(beads.iter().rev().copied(), &poll)?;
            let left = one_way.iter().zip(other_way.iter().rev()).map(|(a, b)| a ^ b);
            cuts.extend(links.iter().zip(left).filter(|it| it.1 == fused ^ change).map(|it| it.0));
        }

        // Any other cut leaves everything fused, with one loop fewer.
        for (edge, &[end, _]) in edges.iter().enumerate().filter(|it| !is_settled[it.0]) {
            if changes.get(self.node_of[end as usize] as usize) == Some(&Some(1)) {
                cuts.push(edge as u32);
            }
        }
        // Most are in order already, which a merging sort sees.
        cuts.sort();
        Ok(cuts)
    }

    /// For each node, the nearest above it that the very same back edges jump over.
    fn next_in_necklace(&self) -> Vec<Option<u32>> {
        let most_jumps = self.nodes.iter().map(|node| node.jumps).max().unwrap_or(0);
        // For each count of jumps, a stack of the nodes that have it, linked through `earlier`.
        let mut latest = vec![NONE; most_jumps as usize + 1];
        let mut earlier = Vec::with_capacity(self.nodes.len());
        let nearest = (0..).zip(&self.nodes).map(|(index, node)| {
            let mut upper = std::mem::replace(&mut latest[node.jumps as usize], index);
            while upper != NONE && self.nodes[upper as usize].end <= index {
                upper = earlier[upper as usize];
            }
            earlier.push(upper);
            // If all of this node's jumps pass that one too, equal counts mean equal sets.
            (upper != NONE && upper > node.landing).then_some(upper)
        });
        nearest.collect()
    }
}

/// For each vertex, one that stands for it and for some others that three separate paths join it to.
///
/// They stay fused after any one cut, so the search can take them as one. It is slow for each
/// vertex and edge, and this leaves few of either in a dense graph.
fn weld<E>(
    vertices: usize,
    edges: impl Iterator<Item = (u32, u32)>,
    poll: &impl Fn() -> Result<(), E>,
) -> Result<Vec<u32>, E> {
    // Each edge goes into the first forest where it closes no cycle. The third joins what is welded.
    let mut forests = [(); 3].map(|()| Vec::from_iter(0..vertices as u32));
    for (a, b) in edges {
        poll()?;
        if forests[2][a as usize] == forests[2][b as usize] {
            continue;
        }
        for links in &mut forests {
            let (a, b) = (leader(links, a), leader(links, b));
            if a != b {
                links[a.max(b) as usize] = a.min(b);
                break;
            }
        }
    }
    Ok((0..vertices as u32).map(|vertex| leader(&mut forests[2], vertex)).collect())
}

/// Values every beginning of a string of beads: `1 + (a ^ (1 + (b ^ ...)))`.
///
/// Each further bead goes innermost, so it keeps the whole function from what hangs at the far end
/// to the value. Under xor and adding 1, a bit depends only on lower bits. So the function is a
/// binary tree, lowest bit first, that says where a bit is flipped, and adding 1 changes one path.
struct Strings {
    /// All false between strings.
    flips: Vec<bool>,
}

impl Strings {
    /// No value exceeds the number of edges.
    fn new(edges: usize) -> Self {
        Self { flips: vec![false; (edges + 1).next_power_of_two()] }
    }

    /// The value of no beads, of the first, of the first two, and so on.
    fn values<E>(
        &mut self,
        beads: impl DoubleEndedIterator<Item = u32> + Clone,
        poll: &impl Fn() -> Result<(), E>,
    ) -> Result<Vec<u32>, E> {
        let most = beads.clone().map(|bead| bead + 1).sum::<u32>();
        let bits = u32::BITS - most.leading_zeros();
        let (mut values, mut xor) = (Vec::new(), 0);
        for bead in beads.clone().chain([0]) {
            poll()?;
            values.push(self.flip_path(xor, bits));
            xor ^= bead;
        }
        // Subtracting 1 flips the path of all ones. Undoing costs less than clearing the tree.
        for bead in beads.chain([0]).rev() {
            poll()?;
            xor ^= bead;
            self.flip_path(!xor, bits);
        }
        Ok(values)
    }

    /// The function's value at `input`, whose path is then flipped.
    fn flip_path(&mut self, input: u32, bits: u32) -> u32 {
        let mut output = 0;
        for bit in (0..bits).map(|place| 1 << place) {
            let flip = &mut self.flips[(bit | output) as usize];
            output |= (input & bit) ^ if *flip { bit } else { 0 };
            *flip = !*flip;
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go_on() -> Result<(), ()> {
        Ok(())
    }

    fn fuse(vertices: u32, edges: &[[u32; 2]], ground: &[u32]) -> Fusion {
        Fusion::new(vertices as usize, edges, ground, go_on).unwrap()
    }

    /// Mostly a tree with long paths, so that a few more edges make long necklaces.
    fn random_graph(random: &mut fastrand::Rng, vertices: u32, more: u32) -> Vec<[u32; 2]> {
        let (mut edges, reach) = (Vec::new(), random.u32(1..5));
        for vertex in 1..vertices {
            if random.u32(..vertices) > 0 {
                edges.push([vertex, random.u32(vertex.saturating_sub(reach)..vertex)]);
            }
        }
        for _ in 0..random.u32(..=more) {
            edges.push([random.u32(..vertices), random.u32(..vertices)]);
        }
        random.shuffle(&mut edges);
        edges
    }

    /// The Grundy value of each set of edges, from the rules.
    fn by_the_rules(edges: &[[u32; 2]], ground: &[u32]) -> Vec<u32> {
        let mut values = vec![0; 1 << edges.len()];
        for set in 0..values.len() {
            let present = (0..edges.len()).filter(|edge| set >> edge & 1 == 1);
            let ends = |edge: usize| 1u32 << edges[edge][0] | 1 << edges[edge][1];
            let mut held = ground.iter().fold(0, |held, vertex| held | 1 << vertex);
            for edge in edges.iter().flat_map(|_| present.clone()) {
                held |= if held & ends(edge) == 0 { 0 } else { ends(edge) };
            }
            let cuts = present.filter(|&edge| held & ends(edge) != 0);
            let reached = cuts.fold(0u32, |seen, edge| seen | 1 << values[set ^ 1 << edge]);
            values[set] = reached.trailing_ones();
        }
        values
    }

    #[test]
    fn the_value_is_the_grundy_value() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1500 {
            let vertices = random.u32(1..=7);
            let edges = random_graph(&mut random, vertices, 4);
            let ground = Vec::from_iter((0..random.u32(..4)).map(|_| random.u32(..vertices)));
            let expected = by_the_rules(&edges, &ground).pop();
            assert_eq!(Some(fuse(vertices, &edges, &ground).value()), expected, "{edges:?}");
        }
    }

    #[test]
    fn cuts_and_other_grounds_agree_with_starting_afresh() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..3000 {
            let vertices = random.u32(1..=[6, 20, 70][round % 3]);
            let edges = random_graph(&mut random, vertices, [2, 6, 25][round / 3 % 3]);
            let ground = Vec::from_iter((0..random.u32(1..3)).map(|_| random.u32(..vertices)));
            let fusion = fuse(vertices, &edges, &ground);
            let is_held = crate::joined_to(vertices as usize, &edges, &ground);
            let after = Vec::from_iter((0..edges.len()).map(|edge| {
                let rest = [&edges[..edge], &edges[edge + 1..]].concat();
                is_held[edges[edge][0] as usize].then(|| fuse(vertices, &rest, &ground).value())
            }));
            for target in (0..edges.len() as u32 + 2).chain([u32::MAX]) {
                let expected = (0..).zip(&after).filter(|it| *it.1 == Some(target));
                let expected = Vec::from_iter(expected.map(|it| it.0));
                let found = fusion.cuts_to(&edges, target, go_on).unwrap();
                assert_eq!(found, expected, "{edges:?} on {ground:?} to {target}");
            }

            let Junction { loops, bridges } = fusion.at_ground(&edges);
            let xor = bridges.iter().fold(loops as u32 % 2, |xor, (_, load)| xor ^ (load + 1));
            assert_eq!(xor, fusion.value());

            let each =
                Vec::from_iter((0..vertices).map(|it| fuse(vertices, &edges, &[it]).value()));
            assert_eq!(Fusion::value_from_each(vertices as usize, &edges, go_on), Ok(each));
        }
    }
}
