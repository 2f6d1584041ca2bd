//! Which positions a table ranges over, and in what order.

use lastmove_search::explain::brief;
use lastmove_search::{Coordinate, Kind, Result, Value, bad_input, too_large};
use lastmove_theory::UBig;

/// The most positions in a table.
const MOST_POSITIONS: usize = 20_000_000;
/// The most digits in all the numbers of a table's positions.
const MOST_DIGITS: usize = 1_000_000_000;
/// The most piles, or letters, in a table's position.
const MOST_COORDINATES: usize = 1000;

/// What a user says about the positions wanted. Whatever is left out has a default.
#[derive(Clone, Debug, Default)]
pub struct Range {
    /// The least of each number, or the shortest string.
    pub from: Option<UBig>,
    /// The greatest of each number, or the longest string.
    pub to: Option<UBig>,
    /// How many numbers a list has.
    pub piles: Option<usize>,
    /// The letters of a string.
    pub alphabet: Option<String>,
}

/// How a table is best laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One number.
    Row,
    /// Two numbers, each with this many values.
    Grid(usize),
    /// Anything else.
    List,
}

/// Positions in a fixed order, in which smaller ones come first.
pub struct Domain {
    /// The name of each number or string in a position.
    names: Vec<String>,
    len: usize,
    points: Points,
}

enum Points {
    Numbers { from: UBig, side: usize, as_list: bool },
    Strings { shortest: usize, letters: Vec<char> },
}

impl Domain {
    /// The positions of a game with these coordinates that lie in `range`.
    pub fn new(coordinates: &[Coordinate], range: Range) -> Result<Self> {
        if let [Coordinate { name, kind: Kind::Text { alphabet } }] = coordinates {
            return Self::of_strings(name, alphabet, range);
        }
        if range.alphabet.is_some() {
            return Err(bad_input("--alphabet is for games on strings, and this one has numbers"));
        }
        let all_numbers = coordinates.iter().all(|coordinate| coordinate.kind == Kind::Number);
        let piles = match (coordinates, range.piles) {
            ([only], piles) if only.kind == Kind::List => Some(piles.unwrap_or(2)),
            ([_], piles) => piles,
            ([_, ..], None) if all_numbers => None,
            (_, Some(_)) => return Err(bad_input("--piles is for games on a pile or on a list")),
            _ => return Err(bad_input("this game's positions cannot be listed")),
        };
        let names = match piles {
            Some(0) => return Err(bad_input("expected --piles of at least 1, found `0`")),
            Some(piles) => {
                (1..=at_most(&piles.into(), "piles")?).map(|n| format!("pile{n}")).collect()
            }
            None => {
                coordinates.iter().map(|coordinate| coordinate.name.clone()).collect::<Vec<_>>()
            }
        };
        let usual_span: u8 = match names.len() {
            1 => 20,
            2 => 10,
            3 => 7,
            _ => 3,
        };
        let (from, to) = ends(range.from, range.to, usual_span)?;
        let side = usize::try_from(&to - &from + 1u8).ok();
        let len = within_limit(side.and_then(|side| side.checked_pow(names.len() as u32)))?;
        if (len * names.len()).saturating_mul(to.to_string().len()) > MOST_DIGITS {
            return Err(too_large(format!(
                "a table's positions have at most {MOST_DIGITS} digits in all"
            )));
        }
        let points = Points::Numbers { from, side: side.unwrap_or(len), as_list: piles.is_some() };
        Ok(Self { names, len, points })
    }

    fn of_strings(name: &str, alphabet: &str, range: Range) -> Result<Self> {
        if range.piles.is_some() {
            return Err(bad_input("--piles is for games on numbers, and this one has strings"));
        }
        let mut letters: Vec<char> =
            range.alphabet.as_deref().unwrap_or(alphabet).chars().collect();
        letters.sort_unstable();
        letters.dedup();
        if letters.is_empty() {
            return Err(bad_input("expected at least one letter in --alphabet"));
        }
        let (from, to) = ends(range.from, range.to, 5)?;
        let (shortest, longest) = (at_most(&from, "letters")?, at_most(&to, "letters")?);
        let len = within_limit((shortest..=longest).try_fold(0, |sum: usize, length| {
            sum.checked_add(letters.len().checked_pow(length as u32)?)
        }))?;
        Ok(Self {
            names: vec![name.to_owned()],
            len,
            points: Points::Strings { shortest, letters },
        })
    }

    /// The name of each number or string in a position.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How many positions there are: at least one.
    pub fn size(&self) -> usize {
        self.len
    }

    /// How the positions are best laid out.
    pub fn shape(&self) -> Shape {
        match (&self.points, self.names.len()) {
            (Points::Numbers { .. }, 1) => Shape::Row,
            (Points::Numbers { side, .. }, 2) => Shape::Grid(*side),
            _ => Shape::List,
        }
    }

    /// The position at `index`, as one word for each name.
    pub fn words(&self, index: usize) -> Vec<String> {
        match &self.points {
            Points::Numbers { from, side, .. } => {
                digits(index, *side, self.names.len()).map(|n| (from + n).to_string()).collect()
            }
            Points::Strings { shortest, letters } => vec![string(index, *shortest, letters)],
        }
    }

    /// The position at `index`, as one value for each of the game's coordinates.
    pub fn values(&self, index: usize) -> Vec<Value> {
        match &self.points {
            Points::Numbers { from, side, as_list } => {
                let numbers = digits(index, *side, self.names.len()).map(|n| (from + n).into());
                if *as_list { vec![Value::Tuple(numbers.collect())] } else { numbers.collect() }
            }
            Points::Strings { shortest, letters } => {
                vec![Value::Text(string(index, *shortest, letters))]
            }
        }
    }
}

fn ends(from: Option<UBig>, to: Option<UBig>, usual_span: u8) -> Result<(UBig, UBig)> {
    let from = from.unwrap_or_default();
    let to = to.unwrap_or_else(|| &from + usual_span);
    if from > to {
        return Err(bad_input(format!("--from {} is past --to {}", brief(&from), brief(&to))));
    }
    Ok((from, to))
}

fn at_most(count: &UBig, things: &str) -> Result<usize> {
    usize::try_from(count).ok().filter(|&count| count <= MOST_COORDINATES).ok_or_else(|| {
        too_large(format!("a position in a table has at most {MOST_COORDINATES} {things}"))
    })
}

fn within_limit(len: Option<usize>) -> Result<usize> {
    len.filter(|&len| len <= MOST_POSITIONS).ok_or_else(|| {
        too_large(format!("a table has at most {MOST_POSITIONS} positions; lower --to"))
    })
}

/// The digits of `index` in base `base`, the most significant first.
fn digits(index: usize, base: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..count as u32).rev().map(move |place| index / base.pow(place) % base)
}

/// Strings come by length, and then in the order of their letters.
fn string(mut index: usize, mut length: usize, letters: &[char]) -> String {
    while let Some(later) = index.checked_sub(letters.len().pow(length as u32)) {
        (index, length) = (later, length + 1);
    }
    digits(index, letters.len(), length).map(|digit| letters[digit]).collect()
}
