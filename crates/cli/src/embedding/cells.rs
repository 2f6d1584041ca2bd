//! A table as flat arrays, which any thread may hold, and its picture from those alone.

use std::io::Write;

use lastmove_render::{plot, table};
use lastmove_search::{Convention, Coordinate, Kind, Outcome, Value};
use lastmove_solver::{Basis, Domain, Measure, Purpose, Range, Shape, Subject, Table};
use lastmove_theory::IBig;

use crate::failure::Failure;

/// A larger table is not written out as text.
const MAX_WRITTEN: usize = 20_000;
/// The outcome of each code in [`Cells::outcomes`].
const OUTCOMES: [Option<Outcome>; 4] =
    [Some(Outcome::Loss), Some(Outcome::Draw), Some(Outcome::Win), None];

/// A table. The last axis moves fastest.
pub struct Cells {
    /// The game's name.
    pub game: String,
    /// The game and how it is played, as a picture is headed.
    pub title: String,
    /// `theorem`, `search` or `proof`.
    pub basis: &'static str,
    /// What a reader must be told.
    pub note: Option<&'static str>,
    /// Each coordinate's name and values.
    pub axes: Vec<(String, Axis)>,
    /// Whether [`picture`] can draw it.
    pub has_picture: bool,
    /// 0, 1 or 2 as the mover loses, draws or wins, and 3 where the position is left out.
    pub outcomes: Vec<u8>,
    /// Whether the numbers are scores, and not Grundy values.
    pub is_scored: bool,
    /// The Grundy values or the scores.
    pub numbers: Option<Numbers>,
    /// The reasons, if they were asked for.
    pub reasons: Option<Vec<String>>,
}

/// The values that a coordinate takes.
pub enum Axis {
    /// So many numbers, from this one up.
    Numbers(IBig, u64),
    /// Anything else.
    Listed(Vec<Value>),
}

/// One number for each cell.
pub enum Numbers {
    /// Each as a little-endian `i64`.
    Small(Vec<u8>),
    /// Some do not fit in that.
    Large(Vec<IBig>),
}

impl Cells {
    /// Writes a small table to `text` as well.
    pub(super) fn new(table: Table, text: &mut dyn Write) -> Result<Self, Failure> {
        if table.outcomes.len() <= MAX_WRITTEN {
            table::write_text(text, &table)?;
        }
        let axes = table.domain.names().iter().enumerate().map(|(place, name)| {
            let (side, values) = table.domain.axis(place);
            let mut values = values.peekable();
            let axis = match values.peek() {
                Some(Value::Integer(first)) => Axis::Numbers(first.clone(), side),
                _ => Axis::Listed(values.collect()),
            };
            (name.clone(), axis)
        });
        let code = |outcome| OUTCOMES.iter().take_while(|it| *it != outcome).count() as u8;
        Ok(Self {
            game: table.subject.game.clone(),
            title: plot::title(&table.subject),
            basis: table.basis.name(),
            note: table.subject.caveat,
            axes: axes.collect(),
            has_picture: table.domain.shape() != Shape::List,
            outcomes: table.outcomes.iter().map(code).collect(),
            is_scored: table.measure() == Some(Measure::Score),
            numbers: table.values.map(|(_, values)| Numbers::new(values)),
            reasons: table.reasons,
        })
    }
}

impl Numbers {
    fn new(values: Vec<IBig>) -> Self {
        let small = values.iter().map(|it| i64::try_from(it).ok().map(i64::to_le_bytes));
        match small.collect::<Option<Vec<_>>>() {
            Some(bytes) => Self::Small(bytes.into_flattened()),
            None => Self::Large(values),
        }
    }
}

/// Draws the cells of one number or two, each of which runs between the same ends.
pub fn picture(
    title: String,
    (names, from, to): (&[String], IBig, IBig),
    outcomes: &[u8],
    values: Option<(Measure, Vec<IBig>)>,
    format: plot::Format,
) -> Result<Vec<u8>, Failure> {
    let coordinates = Vec::from_iter(names.iter().map(|name| Coordinate::new(name, Kind::Number)));
    let range = Range { from: Some(from), to: Some(to), ..Range::default() };
    let table = Table {
        subject: Subject {
            game: title,
            convention: Convention::NORMAL,
            made_misere: false,
            mover: None,
            caveat: None,
        },
        domain: Domain::new(&coordinates, range, Purpose::Table)?,
        basis: Basis::Search,
        outcomes: outcomes.iter().map(|&code| OUTCOMES[usize::from(code.min(3))]).collect(),
        values,
        plies: Vec::new(),
        reasons: None,
        method: None,
    };
    Ok(plot::picture(&table, format)?)
}
