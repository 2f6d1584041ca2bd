//! A partisan value as text.

use std::io::{self, Write};
use std::rc::Rc;

use lastmove_search::{Result, value_error};
use lastmove_values::{Dyadic, MAX_TEXT, Outcome, Relation, Store, Thermograph, ValueId};

use crate::layout::{STRONG, paint};

/// How much is shown of a value that is not written in full.
const BRIEF: usize = 60;

/// What there is to say about a value, apart from its store.
pub struct Valuation {
    pub(crate) text: Option<String>,
    pub(crate) brief: String,
    pub(crate) outcome: Outcome,
    pub(crate) stops: [Dyadic; 2],
    pub(crate) thermograph: Rc<Thermograph>,
    pub(crate) cooled_by: Option<Dyadic>,
    /// The relation to another value, and the start of that value's text.
    pub(crate) comparison: Option<(Relation, String)>,
}

impl Valuation {
    /// Describes `value`, which may have been cooled, and compares it with `other`.
    pub fn new(
        store: &mut Store,
        value: ValueId,
        cooled_by: Option<Dyadic>,
        other: Option<ValueId>,
    ) -> Result<Self> {
        let comparison = match other {
            Some(other) => Some((
                store.compare(value, other).map_err(value_error)?,
                store.write_briefly(other, BRIEF).map_err(value_error)?,
            )),
            None => None,
        };
        let text = store.write(value).map_err(value_error)?;
        let brief = match &text {
            Some(text) if text.len() > BRIEF => format!("{}...", &text[..BRIEF]),
            Some(text) => text.clone(),
            None => store.write_briefly(value, BRIEF).map_err(value_error)?,
        };
        let (stops, thermograph) = (
            store.stops(value).map_err(value_error)?,
            store.thermograph(value).map_err(value_error)?,
        );
        Ok(Self {
            text,
            brief,
            outcome: store.outcome(value),
            stops,
            thermograph,
            cooled_by,
            comparison,
        })
    }
}

/// The canonical form and its figures, a line each.
pub fn write_text(out: &mut dyn Write, valuation: &Valuation) -> io::Result<()> {
    let Valuation { brief, stops: [left, right], thermograph, .. } = valuation;
    if let Some(by) = &valuation.cooled_by {
        writeln!(out, "Cooled by:   {by}")?;
    }
    match &valuation.text {
        Some(text) => writeln!(out, "Value:       {}", paint(STRONG, text))?,
        None => writeln!(out, "Value:       {brief} (more than {MAX_TEXT} characters)")?,
    }
    let winner = match valuation.outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "the first player wins",
        Outcome::Previous => "the second player wins",
    };
    writeln!(out, "Outcome:     {} ({winner})", valuation.outcome)?;
    writeln!(out, "Mean:        {}", thermograph.mean)?;
    writeln!(out, "Temperature: {}", thermograph.temperature)?;
    if left != right {
        writeln!(out, "Stops:       {left} if Left starts, {right} if Right starts")?;
    }
    let Some((relation, other)) = &valuation.comparison else { return Ok(()) };
    let words = match relation {
        Relation::Less => "less than",
        Relation::Equal => "equal to",
        Relation::Greater => "greater than",
        Relation::Confused => "confused with",
    };
    writeln!(out, "Relation:    {} ({words} {other})", paint(STRONG, relation))
}
