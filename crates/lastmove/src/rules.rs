use std::fmt::{self, Debug};
use std::rc::Rc;

use lastmove_search::{Convention, Flow, Game, Moves, Notation, Theorem, Turn, part_of, pieces_of};

use crate::Position;

/// A [`Game`] made ready to solve. Positions made from one `Rules` share a solver's tables.
///
/// The crate's front page has an example.
pub struct Rules<G>(Rc<Plain<G>>);

impl<G: Game<Position: Debug> + 'static> Rules<G> {
    /// Takes a game's rules. Its positions are named as they print with `{:?}`.
    pub fn new(game: G) -> Self {
        Self(Rc::new(Plain(game)))
    }

    /// This game at `position`.
    pub fn at(&self, position: G::Position) -> Position {
        Position { parts: vec![part_of(&self.0, vec![position])], turn: Turn::default() }
    }

    /// This game's own positions inside `position`: one, unless it is a sum or a move has split it.
    pub fn pieces<'a>(&self, position: &'a Position) -> Vec<&'a G::Position> {
        position.parts.iter().flat_map(|part| pieces_of(&self.0, &**part)).collect()
    }
}

impl<G> Clone for Rules<G> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<G> Debug for Rules<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({})", type_name::<G>())
    }
}

/// The type's name without its path or its parameters.
fn type_name<G>() -> &'static str {
    let path = std::any::type_name::<G>().split('<').next().unwrap_or_default();
    path.rsplit("::").next().unwrap_or_default()
}

/// A game with rules and nothing else: no theorem, and `Debug` for a notation.
struct Plain<G>(G);

impl<G: Game> Game for Plain<G> {
    type Position = G::Position;

    fn moves(&self, position: &G::Position, moves: &mut Moves<'_, G::Position>) -> Flow {
        self.0.moves(position, moves)
    }

    fn convention(&self) -> Convention {
        self.0.convention()
    }

    fn normalize(&self, position: &mut G::Position) {
        self.0.normalize(position);
    }

    fn heap_bytes(&self, position: &G::Position) -> usize {
        self.0.heap_bytes(position)
    }
}

impl<G: Game> Theorem for Plain<G> {}

impl<G: Game<Position: Debug>> Notation for Plain<G> {
    fn name(&self) -> String {
        type_name::<G>().to_owned()
    }

    fn write(&self, pieces: &[G::Position]) -> Vec<String> {
        let pieces = pieces.iter().map(|piece| format!("{piece:?}"));
        [self.name()].into_iter().chain(pieces).collect()
    }

    fn say(&self, from: &G::Position, to: &[G::Position], _: Option<usize>) -> String {
        match to {
            [] => format!("remove {from:?}"),
            [to] => format!("move from {from:?} to {to:?}"),
            _ => format!("split {from:?} into {to:?}"),
        }
    }
}
