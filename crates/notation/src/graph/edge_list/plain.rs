//! Whether a line with the right number of fields is plainly an edge, and not some other notation.

use lastmove_search::{Result, bad_input};

use super::columns::{Columns, Source, is_number};
use super::rows::Row;
use crate::graph::arrows::{DASHES, has_arrow, is_only_signs};
use crate::{fold, quote};

/// What R, pandas, spreadsheets and databases write for a missing value.
const MISSING: [&str; 9] = ["NA", "NaN", "nan", "NULL", "null", "None", "N/A", "#N/A", "<NA>"];
const COLOURS: [&str; 11] =
    ["blue", "red", "green", "left", "right", "either", "b", "r", "g", "l", "e"];

/// Whether a label could be that of an edge in Hackenbush.
pub fn is_colour(label: &str) -> bool {
    COLOURS.contains(&&*fold(label))
}

pub fn refuse_unless_plain(row: &Row<'_>, columns: &Columns) -> Result<()> {
    let refuse = |why: &str| Err(bad_input(format!("{}, is not an edge: {why}", row.named())));
    if let Some(why) = row.flaw.or_else(|| flaw_of_line(row, columns)) {
        return refuse(why);
    }
    // Under headings, a cell is a name unless it stands for a gap, as `-` does.
    let is_cell = columns.source != Source::Edge && row.is_delimited();
    for end in columns.ends.into_iter().filter(|&end| !row.is_quoted(end)) {
        let name = row.field(end);
        if name.starts_with(['N', 'n', '#', '<']) && MISSING.contains(&name) {
            let name = quote(name);
            return refuse(&format!(
                "{name} is a missing value; if it is a name, put it in quotes"
            ));
        }
        let is_odd = || match is_cell {
            true if is_only_signs(name) => {
                name.contains(|it| DASHES.contains(it) || ".?".contains(it))
            }
            true => name.ends_with(':'),
            false => is_only_signs(name) || is_notation(name, row),
        };
        if !row.is_plain && is_odd() {
            return refuse(&format!(
                "{} does not look like a vertex; write one edge a line, as in `a b`, or put the \
                 name in quotes",
                quote(name)
            ));
        }
    }
    Ok(())
}

fn flaw_of_line(row: &Row<'_>, columns: &Columns) -> Option<&'static str> {
    let [from, to, third] = [columns.ends[0], columns.ends[1], 2].map(|it| row.field(it));
    if row.is_plain {
        let is_sentence = to == "to" && !third.is_empty() && !row.is_delimited();
        return is_sentence.then_some("expected two vertices, as in `a b` or `a -> b`");
    }
    let is_integer = |field: &str| field.parse::<i64>().is_ok();
    let is_weight = is_number(third) && !(is_integer(to) && is_integer(third));
    let is_tuple = |end: usize| {
        let name = row.field(end);
        name.starts_with('(') && row.is_quoted(end) && !row.line.contains(&format!("\"{name}"))
    };
    if from.split_once(':').is_some_and(|(a, b)| [a, b, to].into_iter().all(is_integer))
        && !row.is_quoted(columns.ends[0])
    {
        Some(
            "it could list the neighbours of a vertex; write one edge a line, or the name in quotes",
        )
    } else if row.attributes.is_some() {
        (!third.is_empty()).then_some("a name with spaces needs quotes")
    } else if row.link.is_some() && !(third.is_empty() || is_weight || is_colour(third)) {
        Some(
            "it could list two more vertices; write one edge a line, and a name with spaces in quotes",
        )
    } else if row.link.is_none() && is_tuple(columns.ends[0]) {
        // `(0, 1) (1, 2)` joins two tuples, but `(0, 1), (1, 2)` lists two edges.
        let is_list = row.line.contains(&format!("{from}, ")) && !row.line.contains("((");
        (is_list || !is_tuple(columns.ends[1]))
            .then_some("its brackets could hold an edge or a name; write one edge a line, or the name in quotes")
    } else {
        None
    }
}

/// Whether a field is a piece of an adjacency list, a numbered list or a program.
fn is_notation(name: &str, row: &Row<'_>) -> bool {
    let is_open =
        |[open, close]: [char; 2]| name.matches(open).count() != name.matches(close).count();
    name.starts_with([':', '[', '{'])
        || name.ends_with([':', '='])
        || name.strip_suffix('.').is_some_and(is_number)
        || [": ", " - ", " -- ", " = "].iter().any(|sign| name.contains(sign))
        || [['(', ')'], ['[', ']'], ['{', '}']].into_iter().any(is_open)
        || has_arrow(name)
        || !row.is_delimited() && !is_number(name) && (name.starts_with('-') || name.ends_with('-'))
        || row.link.is_some() && name.contains([':', '[', '|', '<', '>'])
}
