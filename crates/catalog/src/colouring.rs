//! What Snort and Col share: the players colour the vertices of a graph, and a coloured vertex
//! closes its neighbours to one of them.

use std::rc::Rc;

use lastmove_notation::graph::{Graph, Vertex};
use lastmove_notation::{EMPTY, expected, fold, quote};
use lastmove_search::Ruleset;

use crate::automorphisms::Automorphisms;
use crate::board::{Cells, MAX_CELLS, each_cell};
use crate::prelude::*;

const PLAYERS: [Player; 2] = [Player::Left, Player::Right];
const MAX_VERTICES_OF_A_SMALL_REGION: u32 = 8;

/// A set of vertices for each player.
type Sets = [Cells; 2];

pub struct Colouring {
    name: &'static str,
    /// Who may no longer colour the neighbours of a vertex that the given player has coloured.
    closes_to: fn(Player) -> Player,
    graph: Rc<Graph>,
    neighbours: Vec<Cells>,
    automorphisms: Automorphisms,
}

impl Colouring {
    pub fn build(
        name: &'static str,
        closes_to: fn(Player) -> Player,
        graph: Rc<Graph>,
    ) -> Result<Rc<dyn Ruleset>> {
        // In CGSuite, `L-R` is an edge between two coloured vertices.
        if graph.word().contains('-') && fold(graph.word()).chars().all(|it| "lr-,".contains(it)) {
            return Err(bad_input(format!(
                "{} would be read as names, and not as colours; give each vertex a name of its own, \
                 and then the colours, as in `a-b-c left: a right: c`",
                quote(graph.word())
            )));
        }
        let count = graph.vertex_count();
        if count > MAX_CELLS {
            return Err(too_large(format!(
                "the graph has {count} vertices, and may have {MAX_CELLS}"
            )));
        }
        let mut neighbours = vec![0; count];
        for &[one, other] in graph.edges().iter().filter(|[one, other]| one != other) {
            neighbours[one as usize] |= 1 << other;
            neighbours[other as usize] |= 1 << one;
        }
        let automorphisms = Automorphisms::of(&neighbours);
        Ok(erase(Self { name, closes_to, graph, neighbours, automorphisms }))
    }

    /// What each player may still colour once `mover` has coloured `vertex`.
    #[inline]
    fn after(&self, open: Sets, mover: Player, vertex: usize) -> Sets {
        let mut open = open.map(|set| set & !(1 << vertex));
        open[(self.closes_to)(mover) as usize] &= !self.neighbours[vertex];
        open
    }

    /// What each player may colour.
    fn open(&self, coloured: &Sets) -> Sets {
        let all = !Cells::MAX.unbounded_shl(self.neighbours.len() as u32);
        let moves = PLAYERS
            .into_iter()
            .flat_map(|by| each_cell(coloured[by as usize]).map(move |it| (by, it)));
        moves.fold([all; 2], |open, (by, vertex)| self.after(open, by, vertex))
    }

    /// An edge joins two regions only if a move at one end can close the other.
    fn regions(&self, open: Sets) -> impl Iterator<Item = Sets> {
        let [left_closes, right_closes] = PLAYERS.map(|it| open[(self.closes_to)(it) as usize]);
        let mut rest = open[0] | open[1];
        std::iter::from_fn(move || {
            let mut front = (rest != 0).then(|| rest & rest.wrapping_neg())?;
            let before = rest;
            rest ^= front;
            while front != 0 && rest != 0 {
                let vertex = front.trailing_zeros() as usize;
                let reach = |own: Cells, closes| if own >> vertex & 1 == 1 { closes } else { 0 };
                let reach = reach(open[0], left_closes) | reach(open[1], right_closes);
                let found = self.neighbours[vertex] & reach & rest;
                (front, rest) = (front & (front - 1) | found, rest ^ found);
            }
            Some(open.map(|set| set & (before ^ rest)))
        })
    }

    fn coloured(&self, mut coloured: Sets, by: Player, vertex: Vertex) -> Result<Sets> {
        let name = || brief(&self.graph.name(vertex));
        if (coloured[0] | coloured[1]) >> vertex & 1 == 1 {
            return Err(bad_input(format!("vertex {} is already coloured", name())));
        }
        let owner = (self.closes_to)(by);
        if let Some(obstacle) =
            each_cell(self.neighbours[vertex as usize] & coloured[owner as usize]).next()
        {
            let (name, obstacle) = (name(), brief(&self.graph.name(obstacle as Vertex)));
            return Err(bad_input(format!(
                "{by} may not colour {name}, which is next to {owner}'s {obstacle}"
            )));
        }
        coloured[by as usize] |= 1 << vertex;
        Ok(coloured)
    }

    /// The player whose vertices a word begins to list, and the rest of the word.
    fn marker<'a>(&self, word: &'a str) -> Option<(Player, &'a str)> {
        let (marker, rest) = match word.split_once([':', '：', '=']) {
            Some(halves) => halves,
            None => self.graph.find(word).is_none().then_some((word, ""))?,
        };
        let player =
            PLAYERS.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(&fold(marker)));
        Some((player?, rest))
    }

    /// The width of the graph, if it is a grid.
    fn columns(&self) -> Option<usize> {
        self.graph.word().strip_prefix("grid:")?.split_once('x')?.1.parse().ok()
    }
}

impl Game for Colouring {
    /// The vertices that each player has coloured.
    type Position = Sets;

    fn moves(&self, coloured: &Sets, moves: &mut Moves<Sets>) -> Flow {
        let mover = moves.mover() as usize;
        each_cell(self.open(coloured)[mover]).try_for_each(|vertex| {
            let mut option = *coloured;
            option[mover] |= 1 << vertex;
            moves.to(option)
        })
    }

    fn convention(&self) -> Convention {
        Convention::NORMAL.partisan()
    }

    fn normalize(&self, coloured: &mut Sets) {
        *coloured = self.automorphisms.images(*coloured).fold(*coloured, Sets::min);
    }
}

impl Theorem for Colouring {
    fn summands(game: &Rc<Self>, coloured: &Sets, sum: &mut Summands<'_>) -> Result<()> {
        sum.add_regions(game, game.regions(game.open(coloured)))
    }
}

impl Regions for Colouring {
    /// The vertices that each player may colour.
    type Region = Sets;

    fn options(&self, open: &Sets, mover: Player, leaves: &mut impl Leaves<Sets>) -> Result<()> {
        (each_cell(open[mover as usize]))
            .try_for_each(|vertex| leaves.add(self.regions(self.after(*open, mover, vertex))))
    }

    fn orient(&self, open: &mut Sets) -> Sign {
        let (mut own, mut negative) = (*open, [open[1], open[0]]);
        for [left, right] in self.automorphisms.images(*open) {
            (own, negative) = (own.min([left, right]), negative.min([right, left]));
        }
        Sign::choose(open, own, negative)
    }

    fn outlook(&self, &[left, right]: &Sets) -> Option<Outlook> {
        let longest = (left | right).count_ones();
        (longest > MAX_VERTICES_OF_A_SMALL_REGION).then(|| Outlook {
            longest,
            ..Outlook::of_moves(left.count_ones(), right.count_ones())
        })
    }
}

impl Notation for Colouring {
    fn name(&self) -> String {
        format!("{} {}", self.name, self.graph.word())
    }

    fn flags(&self) -> Vec<[String; 2]> {
        self.graph.flags()
    }

    fn write(&self, pieces: &[Sets]) -> Vec<String> {
        let mut words = vec![self.name.to_owned(), self.graph.word().to_owned()];
        for (marker, set) in ["left:", "right:"].into_iter().zip(pieces[0]).filter(|it| it.1 != 0) {
            words.push(marker.into());
            words.extend(each_cell(set).map(|vertex| self.graph.write_vertex(vertex as Vertex)));
        }
        words
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<Sets>> {
        let (mut lists, mut owner) = ([Vec::new(), Vec::new()], None);
        for &word in words {
            let (marked, rest) = self.marker(word).unzip();
            match (marked.or(owner), rest.unwrap_or(word)) {
                (_, "") => {}
                (Some(player), rest) => lists[player as usize].push(rest),
                (None, _) if fold(word) == EMPTY => {}
                (None, _) => {
                    return Err(expected("`left:` or `right:` before coloured vertices", word));
                }
            }
            owner = marked.or(owner);
        }
        let mut coloured = [0; 2];
        for (player, list) in PLAYERS.into_iter().zip(lists) {
            for vertex in self.graph.read_vertices(&list, budget)? {
                coloured = self.coloured(coloured, player, vertex)?;
            }
        }
        Ok(vec![coloured])
    }

    fn say(&self, from: &Sets, to: &[Sets], _: Option<usize>) -> String {
        let vertex = ((from[0] ^ to[0][0]) | (from[1] ^ to[0][1])).trailing_zeros();
        format!("colour {}", self.graph.write_vertex(vertex))
    }

    fn read_move(&self, pieces: &[Sets], mover: Player, text: &str) -> Result<(usize, Vec<Sets>)> {
        let name = match text.trim().split_once(' ') {
            Some((verb, name)) if matches!(&*fold(verb), "colour" | "color") => name,
            _ => text,
        };
        match self.graph.read_vertices(&[name], &Budget::default())?[..] {
            [vertex] => Ok((0, vec![self.coloured(pieces[0], mover, vertex)?])),
            _ => Err(bad_input("give one vertex")),
        }
    }

    fn move_syntax(&self, _: &[Sets]) -> String {
        "the vertex to colour".into()
    }

    fn picture(&self, pieces: &[Sets]) -> Vec<Block> {
        let (coloured, count) = (&pieces[0], self.neighbours.len());
        let name = |vertex: usize| brief(&self.graph.name(vertex as Vertex));
        let shown = |vertex: usize| match coloured.map(|set| set >> vertex & 1 == 1) {
            [true, _] => "Left".to_owned(),
            [_, true] => "Right".to_owned(),
            _ => String::new(),
        };
        if let Some(columns) = self.columns() {
            let cell =
                |vertex| Some(shown(vertex)).filter(|it| !it.is_empty()).unwrap_or(name(vertex));
            let line = |row: usize| Vec::from_iter((row * columns..(row + 1) * columns).map(cell));
            let (head, rows) =
                (vec![String::new(); columns], (0..count / columns).map(line).collect());
            return vec![Block::Table { head, rows, omitted: 0 }];
        }
        let rows = (0..count).map(|vertex| {
            vec![
                name(vertex),
                shown(vertex),
                brief_list(each_cell(self.neighbours[vertex]).map(name), " "),
            ]
        });
        let head = ["vertex", "colour", "neighbours"].map(str::to_owned).into();
        vec![Block::Table { head, rows: rows.collect(), omitted: 0 }]
    }
}
