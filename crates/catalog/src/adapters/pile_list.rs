//! The adapter for games whose one position is several piles: a [`Pair`] or a [`List`].

use std::hash::Hash;

use lastmove_notation::{read_naturals, write_list};

use crate::piles;
use crate::prelude::*;

/// Exactly two piles, with the coordinates `a` and `b`.
pub type Pair = [UBig; 2];

/// Any number of piles, with the one coordinate `piles`.
pub type List = Vec<UBig>;

/// The rules of a game on several piles. By default a move is written as a take from one of them.
pub trait PileGame {
    /// [`Pair`] or [`List`].
    type Position: Layout;

    /// What an error message calls one number of a position.
    const NUMBER: &str = "a pile";

    /// The name, with its parameters: `moore:2`.
    fn name(&self) -> String;

    /// See [`Game::moves`].
    fn moves(&self, piles: &Self::Position, moves: &mut Moves<Self::Position>) -> Flow;

    /// See [`Game::normalize`].
    fn normalize(_piles: &mut Self::Position) {}

    /// Turns the numbers that a person gave into a position, or refuses them.
    fn validate(piles: Self::Position) -> Result<Self::Position> {
        Ok(piles)
    }

    /// A move in words.
    fn say(from: &[UBig], to: &[UBig]) -> String {
        piles::say_change(from, to)
    }

    /// The position after a typed move. See [`Notation::read_move`].
    fn read_move(&self, piles: &Self::Position, text: &str) -> Result<Self::Position> {
        piles::after_take(piles, text)
    }

    /// See [`Notation::move_syntax`].
    fn move_syntax(&self, piles: &[UBig]) -> String {
        piles::take_syntax(piles)
    }

    /// See [`Notation::picture`].
    fn picture(piles: &Self::Position) -> Vec<Block> {
        piles::picture(piles.as_ref())
    }
}

/// A [`PileGame`] with its notation. The game's file implements [`Theorem`] for it.
pub struct Piles<G>(pub G);

/// How a fixed or a variable number of piles is read, and given as coordinates.
pub trait Layout: Clone + Eq + Hash + AsRef<[UBig]> + AsMut<[UBig]> {
    fn from_list(piles: List) -> Result<Self>;
    fn coordinates() -> Vec<Coordinate>;
    fn from_values(values: Vec<Value>) -> Result<Self>;
    fn to_values(&self) -> Vec<Value>;
    fn heap_bytes(&self) -> usize;
}

impl Layout for Pair {
    fn from_list(piles: List) -> Result<Self> {
        let count = piles.len();
        piles.try_into().map_err(|_| bad_input(format!("expected two numbers, found {count}")))
    }

    fn coordinates() -> Vec<Coordinate> {
        ["a", "b"].map(|name| Coordinate::new(name, Kind::Number)).into()
    }

    fn from_values(values: Vec<Value>) -> Result<Self> {
        let [a, b] = Value::unpack(values)?;
        Ok([a.into_natural()?, b.into_natural()?])
    }

    fn to_values(&self) -> Vec<Value> {
        self.clone().map(Value::from).into()
    }

    fn heap_bytes(&self) -> usize {
        heap_bytes(&self[0]) + heap_bytes(&self[1])
    }
}

impl Layout for List {
    fn from_list(piles: List) -> Result<Self> {
        Ok(piles)
    }

    fn coordinates() -> Vec<Coordinate> {
        vec![Coordinate::new("piles", Kind::List)]
    }

    fn from_values(values: Vec<Value>) -> Result<Self> {
        let [piles] = Value::unpack(values)?;
        piles.into_naturals()
    }

    fn to_values(&self) -> Vec<Value> {
        vec![Value::Tuple(self.iter().cloned().map(Value::from).collect())]
    }

    fn heap_bytes(&self) -> usize {
        piles::list_bytes(self)
    }
}

impl<P: Layout, G: PileGame<Position = P>> Game for Piles<G> {
    type Position = P;

    fn moves(&self, piles: &P, moves: &mut Moves<P>) -> Flow {
        self.0.moves(piles, moves)
    }

    fn normalize(&self, piles: &mut P) {
        G::normalize(piles);
    }

    fn heap_bytes(&self, piles: &P) -> usize {
        piles.heap_bytes()
    }
}

impl<P: Layout, G: PileGame<Position = P>> Notation for Piles<G> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn write(&self, pieces: &[P]) -> Vec<String> {
        write_list(&[&self.name()], pieces[0].as_ref())
    }

    fn read(&self, words: &[&str], budget: &Budget) -> Result<Vec<P>> {
        Ok(vec![G::validate(P::from_list(read_naturals(words, G::NUMBER, budget)?)?)?])
    }

    fn coordinates(&self) -> Vec<Coordinate> {
        P::coordinates()
    }

    fn at(&self, values: Vec<Value>) -> Result<P> {
        G::validate(P::from_values(values)?)
    }

    fn values(&self, piles: &P) -> Option<Vec<Value>> {
        Some(piles.to_values())
    }

    fn say(&self, from: &P, to: &[P], _: Option<usize>) -> String {
        G::say(from.as_ref(), to[0].as_ref())
    }

    fn read_move(&self, pieces: &[P], _: Player, text: &str) -> Result<(usize, Vec<P>)> {
        Ok((0, vec![self.0.read_move(&pieces[0], text)?]))
    }

    fn move_syntax(&self, pieces: &[P]) -> String {
        self.0.move_syntax(pieces[0].as_ref())
    }

    fn picture(&self, pieces: &[P]) -> Vec<Block> {
        G::picture(&pieces[0])
    }
}
