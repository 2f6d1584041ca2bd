use std::fmt::{self, Debug};
use std::rc::Rc;

use lastmove_search::{
    Convention, Coordinate, Flow, Game, Kind, Moves, Notation, Result, Theorem, Turn, Value,
    bad_input, erase_shared, part_of, pieces_of,
};

use crate::{GameSpec, LoadedGame, Position};

/// A [`Game`] made ready to solve. Positions made from one `Rules` share a solver's tables.
///
/// The crate's front page has an example.
pub struct Rules<G: Game>(Rc<Plain<G>>);

impl<G: Game<Position: Debug> + 'static> Rules<G> {
    /// Takes a game's rules. Its positions are named as they print with `{:?}`.
    pub fn new(game: G) -> Self {
        let at = Box::new(|_| Err(bad_input("the game has no coordinates")));
        Self(Rc::new(Plain { game, names: Vec::new(), at }))
    }

    /// The same, for a game that tables, counts and checks can range over. `at` gives the position
    /// with one number for each of `names`, which formulas can use.
    ///
    /// ```
    /// # use lastmove::{CountQuery, Flow, Game, Moves, Rules, Solver};
    /// # struct Squares;
    /// # impl Game for Squares {
    /// #     type Position = u64;
    /// #     fn moves(&self, &pile: &u64, moves: &mut Moves<u64>) -> Flow {
    /// #         (1..=pile.isqrt()).try_for_each(|root| moves.to(pile - root * root))
    /// #     }
    /// # }
    /// let squares = Rules::with_coordinates(Squares, ["n"], |[n]| n);
    /// let count = Solver::new().count(&CountQuery::new(&squares).to(20).filter("n > 0"))?;
    /// assert_eq!(count.losing(), 8.into());
    /// # Ok::<(), lastmove::Error>(())
    /// ```
    pub fn with_coordinates<const N: usize>(
        game: G,
        names: [&str; N],
        at: impl Fn([u64; N]) -> G::Position + 'static,
    ) -> Self {
        let at = move |values: Vec<Value>| {
            let mut numbers = [0; N];
            for (number, value) in numbers.iter_mut().zip(Value::unpack::<N>(values)?) {
                *number = value
                    .into_natural()?
                    .try_into()
                    .map_err(|_| bad_input("a coordinate of this game is below 2^64"))?;
            }
            Ok(at(numbers))
        };
        Self(Rc::new(Plain { game, names: names.map(String::from).into(), at: Box::new(at) }))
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

impl<G: Game<Position: Debug> + 'static> From<&Rules<G>> for GameSpec {
    fn from(rules: &Rules<G>) -> Self {
        LoadedGame::new(erase_shared(&rules.0)).into()
    }
}

impl<G: Game> Clone for Rules<G> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<G: Game> Debug for Rules<G> {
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
struct Plain<G: Game> {
    game: G,
    names: Vec<String>,
    at: Box<dyn Fn(Vec<Value>) -> Result<G::Position>>,
}

impl<G: Game> Game for Plain<G> {
    type Position = G::Position;

    fn moves(&self, position: &G::Position, moves: &mut Moves<'_, G::Position>) -> Flow {
        self.game.moves(position, moves)
    }

    fn convention(&self) -> Convention {
        self.game.convention()
    }

    fn normalize(&self, position: &mut G::Position) {
        self.game.normalize(position);
    }

    fn heap_bytes(&self, position: &G::Position) -> usize {
        self.game.heap_bytes(position)
    }
}

impl<G: Game> Theorem for Plain<G> {}

impl<G: Game<Position: Debug>> Notation for Plain<G> {
    fn name(&self) -> String {
        type_name::<G>().to_owned()
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        self.names.iter().map(|name| Coordinate::new(name, Kind::Number)).collect()
    }

    fn at(&self, values: Vec<Value>) -> Result<G::Position> {
        (self.at)(values)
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
