use lastmove_search::{Convention, Player, Ruleset, Turn};

/// The game that a table, a count or a check is about, and how it is played.
#[derive(Clone)]
pub struct Subject {
    /// The game's name.
    pub game: String,
    /// What the game declares.
    pub convention: Convention,
    /// Whoever cannot move wins, though the game itself does not say so.
    pub made_misere: bool,
    /// Who moves, in a partisan game.
    pub mover: Option<Player>,
    /// What a reader must be told with any explanation of this game.
    pub caveat: Option<&'static str>,
}

impl Subject {
    /// `game`, played as `turn` says.
    pub fn of(game: &dyn Ruleset, turn: Turn) -> Self {
        let convention = game.convention();
        Self {
            game: game.name(),
            convention,
            made_misere: turn.misere && !convention.misere,
            mover: convention.partisan.then_some(turn.mover),
            caveat: game.caveat(),
        }
    }
}
