//! The position that green Hackenbush and Hackenbush on a coloured graph share.

use std::rc::Rc;

use lastmove_notation::fold;
use lastmove_notation::graph::{Graph, Vertex};

use crate::graphs::CUT;
use crate::prelude::*;

/// A graph's ground vertices, and the edges that have been cut. Both lists are sorted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bush<Edge> {
    pub ground: Rc<[Vertex]>,
    pub cut: Vec<Edge>,
}

impl<Edge: Copy + Ord> Bush<Edge> {
    /// The whole graph, with the vertex at these coordinates as its ground.
    pub fn at(graph: &Graph, values: Vec<Value>) -> Result<Self> {
        Ok(Self { ground: [graph.vertex_at(values)?].into(), cut: Vec::new() })
    }

    /// The inverse of [`at`](Self::at).
    pub fn values(&self, graph: &Graph) -> Option<Vec<Value>> {
        (self.ground.len() == 1 && self.cut.is_empty())
            .then(|| vec![Value::Text(graph.name(self.ground[0]).into())])
    }

    /// The position after one more cut.
    pub fn without(&self, edge: Edge) -> Self {
        let mut next = self.clone();
        next.cut.insert(self.cut.partition_point(|&other| other < edge), edge);
        next
    }

    /// The edge whose cut leads from this position to `next`.
    pub fn cut_to(&self, next: &Self) -> Edge {
        next.cut[self.cut.iter().zip(&next.cut).take_while(|(a, b)| a == b).count()]
    }
}

/// An edge's ends in increasing order.
pub fn sorted([a, b]: [Vertex; 2]) -> [Vertex; 2] {
    [a.min(b), a.max(b)]
}

/// A typed move without its leading word `cut`, if it has one.
pub fn without_verb(text: &str) -> &str {
    let halves = text.trim().split_once(' ').filter(|(verb, _)| fold(verb) == CUT);
    halves.map_or(text, |(_, edge)| edge)
}
