//! The connected figures of a drawing, and the values of those that are trees.

use foldhash::HashMap;
use lastmove_search::{Budget, Lease, Player, Result, value_error};
use lastmove_theory::IBig;
use lastmove_values::{Closed, Dyadic, Side, Store, ValueId};

use crate::adapters::may_take;

/// The vertex that stands for all of the ground.
pub const GROUND: u32 = 0;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub ends: [u32; 2],
    /// `l`, `r` or `e`.
    pub owner: u8,
}

/// A component of the graph above the ground. Its edges and vertices are numbered in breadth-first
/// order from the ground, so figures of one shape tend to be equal.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Figure(pub Vec<Edge>);

/// Each figure that reaches the ground among the edges that are `kept`, with the index of each of
/// its edges.
pub fn figures(edges: &[Edge], kept: impl Fn(usize) -> bool) -> Vec<(Figure, Vec<u32>)> {
    let vertices = edges.iter().flat_map(|edge| edge.ends).max().unwrap_or(GROUND) as usize + 1;
    // Each vertex has a linked list of the ends that lie on it, two to an edge.
    let (mut first, mut next) = (vec![NONE; vertices], vec![NONE; 2 * edges.len()]);
    for end in (0..next.len()).rev().filter(|end| kept(end / 2)) {
        next[end] =
            std::mem::replace(&mut first[edges[end / 2].ends[end % 2] as usize], end as u32);
    }
    let next = &next;
    let ends_at = |vertex: u32| {
        let link = |end: u32| (end != NONE).then_some(end as usize);
        std::iter::successors(link(first[vertex as usize]), move |&end| link(next[end]))
    };
    let (mut is_met, mut number, mut all) =
        (vec![false; edges.len()], vec![NONE; vertices], Vec::new());
    number[GROUND as usize] = GROUND;
    for foot in ends_at(GROUND) {
        let (mut figure, mut indices, mut waiting) = (Vec::new(), Vec::new(), vec![foot]);
        let (mut count, mut done) = (GROUND, 0);
        while let Some(&end) = waiting.get(done) {
            done += 1;
            if std::mem::replace(&mut is_met[end / 2], true) {
                continue;
            }
            let Edge { ends, owner } = edges[end / 2];
            let (near, far) = (ends[end % 2] as usize, ends[1 - end % 2] as usize);
            if number[far] == NONE {
                count += 1;
                number[far] = count;
                waiting.extend(ends_at(far as u32));
            }
            figure.push(Edge { ends: [number[near], number[far]], owner });
            indices.push(end as u32 / 2);
        }
        all.extend((!figure.is_empty()).then_some((Figure(figure), indices)));
    }
    all
}

/// A red-blue tree's value, and a player's best cut in it, with how much of the value that costs.
type TreeValue = (Dyadic, Option<(Dyadic, usize)>);

impl Figure {
    /// In a tree, edge `i` leads up to vertex `i + 1`.
    pub fn is_tree(&self) -> bool {
        (1..).zip(&self.0).all(|(vertex, edge)| edge.ends[1] == vertex)
    }

    /// The owner, if all the edges have the same.
    pub fn sole_owner(&self) -> Option<u8> {
        let owner = self.0.first()?.owner;
        self.0.iter().all(|edge| edge.owner == owner).then_some(owner)
    }

    pub fn is_red_blue_tree(&self) -> bool {
        self.is_tree() && self.0.iter().all(|edge| edge.owner != b'e')
    }

    /// A tree's value, by the colon principle: an edge's value depends only on that of its load,
    /// which is the part of the tree above it.
    pub fn value_of_tree(&self, store: &mut Store, budget: &Budget) -> Result<ValueId> {
        if self.is_red_blue_tree() {
            return store.number(self.evaluate(None, budget)?.0).map_err(value_error);
        }
        let mut loads = vec![ValueId::ZERO; self.0.len() + 1];
        let mut known = HashMap::default();
        for &Edge { ends: [below, above], owner } in self.0.iter().rev() {
            let branch = value_under(owner, loads[above as usize], store, &mut known, budget)?;
            loads[below as usize] =
                store.add(loads[below as usize], branch).map_err(value_error)?;
        }
        Ok(loads[GROUND as usize])
    }

    /// The cut in a red-blue tree that costs the player least, with its cost.
    pub fn best_cut(&self, player: Player, budget: &Budget) -> Result<Option<(Dyadic, usize)>> {
        Ok(self.evaluate(Some(player), budget)?.1)
    }

    /// Values a red-blue tree from the leaves down, for `player`, and finds their best cut. Without a
    /// player it gives Left's value and no cut.
    fn evaluate(&self, player: Option<Player>, budget: &Budget) -> Result<TreeValue> {
        let mut lease = Lease::new(budget);
        lease.grow((self.0.len() + 1) * size_of::<TreeValue>())?;
        let mut loads = vec![TreeValue::default(); self.0.len() + 1];
        for (index, &Edge { ends: [below, above], owner }) in self.0.iter().enumerate().rev() {
            let is_own = may_take(player.unwrap_or(Player::Left), owner);
            let (load, cut) = std::mem::take(&mut loads[above as usize]);
            let value = number_under(is_own, &load);
            budget.spend_on(value.exponent() / 8)?;
            // A cut above this edge beats cutting the edge, and the best one above stays the best.
            let cut = match cut {
                Some((cost, at)) => Some((&value - &number_under(is_own, &(&load - &cost)), at)),
                None => (is_own && player.is_some()).then(|| (value.clone(), index)),
            };
            let (total, best) = &mut loads[below as usize];
            (*total, *best) = (&*total + &value, best.take().into_iter().chain(cut).min());
        }
        Ok(loads.swap_remove(GROUND as usize))
    }
}

/// The value of an edge that carries the number x. One's own is worth (x + n) / 2^(n - 1), for the
/// least n from 1 up that makes x + n more than 1.
fn number_under(is_own: bool, load: &Dyadic) -> Dyadic {
    if !is_own {
        return -&number_under(true, &-load);
    }
    // A load is worth no more than its number of edges.
    let halvings = usize::try_from((-load).scaled(0) + IBig::ONE).unwrap_or(0);
    let raised = load + &Dyadic::new(halvings + 1, 0);
    Dyadic::new(raised.numerator().clone(), raised.exponent() + halvings)
}

/// The value of an edge that carries `load`: a player cuts the edge, or moves in the load.
fn value_under(
    owner: u8,
    load: ValueId,
    store: &mut Store,
    known: &mut HashMap<(u8, ValueId), ValueId>,
    budget: &Budget,
) -> Result<ValueId> {
    let mut waiting = vec![load];
    while let Some(&load) = waiting.last() {
        budget.poll()?;
        let value = match (known.get(&(owner, load)), owner, store.as_closed(load)) {
            (Some(&value), ..) => value,
            (_, b'l' | b'r', Some(closed)) if closed.ups.is_zero() => {
                let number = number_under(owner == b'l', &closed.number);
                store.intern(Closed { number, ..closed.clone() }).map_err(value_error)?
            }
            _ if let Some(star) = store.as_nimber(load) => {
                store.nimber(star + 1u8).map_err(value_error)?
            }
            _ => {
                let mut options = [
                    store.options(load, Side::Left).map_err(value_error)?,
                    store.options(load, Side::Right).map_err(value_error)?,
                ];
                let unknown =
                    options.iter().flatten().filter(|&&it| !known.contains_key(&(owner, it)));
                waiting.extend(unknown);
                if waiting.last() != Some(&load) {
                    continue;
                }
                for (options, player) in options.iter_mut().zip([Player::Left, Player::Right]) {
                    options.iter_mut().for_each(|option| *option = known[&(owner, *option)]);
                    options.extend(may_take(player, owner).then_some(ValueId::ZERO));
                }
                store.make(&options[0], &options[1]).map_err(value_error)?
            }
        };
        known.insert((owner, load), value);
        waiting.pop();
    }
    Ok(known[&(owner, load)])
}
