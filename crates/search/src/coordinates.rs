//! A position as neutral data, so that tables and contest input can reach any game.

use std::fmt;
use std::rc::Rc;

use lastmove_theory::{IBig, UBig};

use crate::error::{Result, bad_input};
use crate::explain::brief;

/// The value of one coordinate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// An integer of any size.
    Integer(IBig),
    /// A string.
    Text(String),
    /// A list of values.
    Tuple(Vec<Value>),
}

/// One named part of a game's position.
#[derive(Clone, Debug)]
pub struct Coordinate {
    /// What tables and formulas call it.
    pub name: String,
    /// Which values it takes.
    pub kind: Kind,
    /// The only strings that it takes, if it is a name.
    pub choices: Option<Rc<dyn Choices>>,
}

/// The names that a coordinate can take, such as those of a graph's vertices.
pub trait Choices {
    /// How many there are.
    fn count(&self) -> usize;
    /// The one at `index`.
    fn get(&self, index: usize) -> &str;
}

impl fmt::Debug for dyn Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} choices", self.count())
    }
}

/// Which values a coordinate takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One integer.
    Number,
    /// 0 or 1.
    Flag,
    /// Any number of integers.
    List,
    /// A string.
    Text {
        /// The letters that it is made of, or none if the game does not say.
        alphabet: String,
    },
}

impl Coordinate {
    /// A coordinate with this name.
    pub fn new(name: &str, kind: Kind) -> Self {
        let name = name.to_owned();
        Self { name, kind, choices: None }
    }

    /// A coordinate that is one of some names.
    pub fn among(name: &str, choices: Rc<dyn Choices>) -> Self {
        Self { choices: Some(choices), ..Self::new(name, Kind::Text { alphabet: String::new() }) }
    }
}

impl Value {
    /// The value as a number that is not negative.
    pub fn into_natural(self) -> Result<UBig> {
        match self {
            Self::Integer(number) if number < IBig::ZERO => {
                Err(bad_input(format!("expected a number from 0 up, found {}", brief(&number))))
            }
            Self::Integer(number) => Ok(number.into_parts().1),
            other => Err(other.mismatch("a number")),
        }
    }

    /// The value as a list of numbers that are not negative.
    pub fn into_naturals(self) -> Result<Vec<UBig>> {
        match self {
            Self::Tuple(items) => items.into_iter().map(Self::into_natural).collect(),
            other => Err(other.mismatch("a list")),
        }
    }

    /// The value as a list of numbers.
    pub fn into_integers(self) -> Result<Vec<IBig>> {
        let integer = |item| match item {
            Self::Integer(number) => Ok(number),
            other => Err(other.mismatch("a number")),
        };
        match self {
            Self::Tuple(items) => items.into_iter().map(integer).collect(),
            other => Err(other.mismatch("a list")),
        }
    }

    /// The value as a string.
    pub fn into_text(self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text),
            other => Err(other.mismatch("a string")),
        }
    }

    /// Unpacks the values of a game that has `N` coordinates.
    pub fn unpack<const N: usize>(values: Vec<Self>) -> Result<[Self; N]> {
        values.try_into().map_err(|values: Vec<Self>| {
            bad_input(format!("expected {N} coordinates, found {}", values.len()))
        })
    }

    fn mismatch(&self, expected: &str) -> crate::Error {
        let found = match self {
            Self::Integer(_) => "a number",
            Self::Text(_) => "a string",
            Self::Tuple(_) => "a list",
        };
        bad_input(format!("expected {expected}, found {found}"))
    }
}

impl From<UBig> for Value {
    fn from(number: UBig) -> Self {
        Self::Integer(number.into())
    }
}
