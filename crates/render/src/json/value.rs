//! A partisan value.

use serde::Serialize;

use crate::value::Valuation;

#[derive(Serialize)]
struct ValueJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    /// In place of a value that is too long to write.
    #[serde(skip_serializing_if = "Option::is_none")]
    value_begins: Option<&'a str>,
    outcome: String,
    mean: String,
    temperature: String,
    left_stop: String,
    right_stop: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cooled_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relation: Option<String>,
}

/// A value and its figures.
pub fn value(valuation: &Valuation) -> impl Serialize {
    let Valuation { text, brief, outcome, stops, thermograph, cooled_by, comparison } = valuation;
    ValueJson {
        value: text.as_deref(),
        value_begins: text.is_none().then_some(brief),
        outcome: outcome.to_string(),
        mean: thermograph.mean.to_string(),
        temperature: thermograph.temperature.to_string(),
        left_stop: stops[0].to_string(),
        right_stop: stops[1].to_string(),
        cooled_by: cooled_by.as_ref().map(ToString::to_string),
        relation: comparison.as_ref().map(|(relation, _)| relation.to_string()),
    }
}
