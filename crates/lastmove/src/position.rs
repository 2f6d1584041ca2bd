use std::fmt;
use std::ops::Add;
use std::rc::Rc;
use std::str::FromStr;

use lastmove_catalog::{Catalog, split_words};
use lastmove_search::{Budget, Error, Part, Player, Turn};

/// A position of one game or of a sum of games, with the player to move.
///
/// Parse it from the words of the `lastmove solve` command, or make it with [`Rules::at`]. Add
/// positions with `+`.
///
/// ```
/// use lastmove::{Player, Position};
///
/// let sum = "nim [3, 4]".parse::<Position>()? + "bash:3 1e3".parse()?;
/// assert_eq!(sum.to_string(), "nim 3 4 + bash:3 1000");
///
/// let ring = "ring 01011".parse::<Position>()?.first(Player::Right);
/// assert_eq!(ring.mover(), Player::Right);
/// # Ok::<(), lastmove::Error>(())
/// ```
///
/// [`Rules::at`]: crate::Rules::at
#[derive(Clone)]
pub struct Position {
    pub(crate) parts: Vec<Rc<dyn Part>>,
    pub(crate) turn: Turn,
}

impl Position {
    /// The same position, where whoever cannot move wins. It holds for any sum that this is part of.
    /// An outcome that the game gives to [`Moves::end`](crate::Moves::end) stays as it is.
    #[must_use]
    pub fn misere(mut self) -> Self {
        self.turn.misere = true;
        self
    }

    /// The same position with `player` to move. Left moves unless this says otherwise.
    #[must_use]
    pub fn first(mut self, player: Player) -> Self {
        self.turn.mover = player;
        self
    }

    /// Who is to move. It matters only in a partisan game.
    pub fn mover(&self) -> Player {
        self.turn.mover
    }

    /// Checks that the parts can be played together.
    #[doc(hidden)]
    pub fn checked(&self) -> Result<lastmove_search::Position, Error> {
        lastmove_search::Position::new(self.parts.clone(), self.turn)
    }

    #[doc(hidden)]
    pub fn reached(position: &lastmove_search::Position, mover: Player) -> Self {
        let turn = Turn { mover, misere: position.is_made_misere() };
        Self { parts: position.parts().to_vec(), turn }
    }
}

/// Reads `GAME POSITION [+ GAME POSITION]...` for the built-in games.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = Catalog::default().parts(&split_words(text), &Budget::default())?;
        Ok(Self { parts, turn: Turn::default() })
    }
}

/// The sum, in which a move is a move in either position. The left one says who is to move.
impl Add for Position {
    type Output = Self;

    fn add(mut self, mut other: Self) -> Self {
        self.parts.append(&mut other.parts);
        self.turn.misere = self.turn.misere || other.turn.misere;
        self
    }
}

/// The games and their positions, without the mover or the convention.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.parts.iter().map(|part| part.words().join(" ")).collect();
        f.pad(&parts.join(" + "))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Position").field("games", &self.to_string()))
            .field("mover", &self.turn.mover)
            .field("misere", &self.turn.misere)
            .finish()
    }
}
