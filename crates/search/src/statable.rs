//! Rules and expressions that can be put in the logic, where laws are proved.

use std::rc::Rc;

use lastmove_logic::{Logic, StatedGame, StatedValue, Statement, Symbol};
use lastmove_theory::IBig;

use crate::budget::Budget;
use crate::coordinates::Value;
use crate::error::Result;
use crate::ruleset::Ruleset;

/// Rules that are known as text, and not only by running them.
pub trait Statable {
    /// The rules, for positions whose integers are grouped as those of `like` are.
    fn stated(
        &self,
        like: &[Value],
        logic: &Logic,
        budget: &Budget,
    ) -> Result<Statement<StatedGame>>;

    /// If its positions only open another game: that game. Each then has one move, to its opening.
    fn opens(&self, _like: &[Value], _budget: &Budget) -> Result<Option<Opening>> {
        Ok(None)
    }

    /// A Python expression over these names, as `check` would read it.
    fn expression(
        &self,
        text: &str,
        names: &[String],
        budget: &Budget,
    ) -> Result<Rc<dyn Expressed>>;

    /// The names that such an expression would take for the rules' own things.
    fn own_names(&self) -> Vec<String>;
}

/// The game that a position opens.
pub struct Opening {
    /// The game.
    pub game: Rc<dyn Ruleset>,
    /// One of its positions.
    pub like: Vec<Value>,
}

/// An expression over a position's coordinates.
pub trait Expressed {
    /// Whether it is true of these values.
    fn holds(&self, values: &[Value], budget: &Budget) -> Result<bool>;

    /// Its value, which must be an integer.
    fn integer(&self, values: &[Value], budget: &Budget) -> Result<IBig>;

    /// Its value at `numbers`, which are grouped as the integers of `like` are.
    fn stated(
        &self,
        like: &[Value],
        numbers: &[Symbol],
        logic: &Logic,
        budget: &Budget,
    ) -> Result<Statement<StatedValue>>;
}
