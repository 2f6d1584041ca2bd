//! The column of row names that pandas and R write unless they are told not to.
//!
//! Each function judges by `sample`, the first rows of the table.

use std::collections::HashSet;

use lastmove_search::{Error, Result, bad_input};

use super::columns::{Columns, Source, is_number, letters_of};
use super::plain::is_colour;
use super::rows::Row;

const NAME_THE_ENDS: &str = "head the columns of the two ends `source` and `target`";

/// Whether a row is `0,1` or `0,1,2`, which is what pandas calls columns that have no names.
pub fn is_column_numbers(row: &Row<'_>) -> bool {
    let names = Vec::from_iter(row.filled().map(|it| it.1));
    matches!(names[..], ["0", "1"] | ["0", "1", "2"])
        && row.link.is_none()
        && row.attributes.is_none()
}

/// The columns, if `first` holds headings with a blank or nothing above the names of the rows.
pub fn indexed_columns(first: &Row<'_>, sample: &[Row<'_>]) -> Result<Option<Columns>> {
    let Some(second) = sample.first().filter(|it| it.gap == first.gap) else { return Ok(None) };
    let mut headings = first.clone();
    // Empty cells between tabs are not kept, so the tabs themselves must tell.
    let tabs = |row: &Row<'_>| (row.line.starts_with('\t'), row.line.matches('\t').count());
    let has_blank =
        tabs(first) == (true, first.fields.len()) && tabs(second) == (false, first.fields.len());
    if has_blank || second.fields.len() == first.fields.len() + 1 && lacks_a_heading(first, sample)?
    {
        headings.fields.insert(0, "".into());
    }
    let begins = |row: &Row<'_>| row.filled().next().map(|it| it.0);
    let is_indexed = begins(&headings) > begins(second)
        && headings.filled().count() >= 2
        && (has_blank || headings.filled().count() < second.fields.len());
    if !is_indexed {
        return Ok(None);
    }
    if is_labelled_matrix(&headings, sample) {
        return Err(matrix(first));
    }
    Columns::of_headings(&headings, true).map(Some).ok_or_else(|| {
        bad_input(format!(
            "{}, does not say which columns are the edge; {NAME_THE_ENDS}",
            first.named()
        ))
    })
}

/// R's `write.table` gives the row names no heading at all.
fn lacks_a_heading(first: &Row<'_>, sample: &[Row<'_>]) -> Result<bool> {
    let second = &sample[0];
    let is_words = first.filled().all(|(_, field)| !is_number(field));
    if first.link.is_some() || first.fields.len() < 2 || second.field(first.fields.len()).is_empty()
    {
        return Ok(false);
    }
    let has_names = Columns::of_headings(first, false).is_some();
    let is_quoted = first.is_quoted(0) && second.is_quoted(0);
    let is_indented = first.line.starts_with([' ', '\t']) && !second.line.starts_with([' ', '\t']);
    let is_counted = counts_rows(sample, 0);
    if !is_words {
        return Ok(is_column_numbers(first) && (is_quoted || is_indented));
    }
    if is_quoted && (has_names || is_number(second.field(0)))
        || is_indented && (has_names || is_counted || first.gap == '\t')
        || is_counted && has_names && !is_weighted_path(sample, [0, 1, 2])
    {
        return Ok(true);
    }
    match is_counted || has_names {
        true => Err(bad_input(format!(
            "{}, has a field fewer than line {}, whose first may be the row's name; give each \
             column a heading, and {NAME_THE_ENDS}",
            first.named(),
            second.number
        ))),
        false => Ok(false),
    }
}

/// Where the first two of three columns were taken for the ends, sees if the last two are likelier.
pub fn settle_guess(columns: &mut Columns, first: &Row<'_>, sample: &[Row<'_>]) -> Result<()> {
    let [left, middle] = columns.ends;
    let right = middle + 1;
    // The first row counts too, unless it is a header.
    let is_edge = columns.source == Source::Edge
        && is_number(first.field(left))
        && !first.field(right).is_empty();
    let rows = Vec::from_iter(is_edge.then_some(first).into_iter().chain(sample).cloned());
    let cells = |column: usize| rows.iter().map(move |row| row.field(column));
    if !columns.is_guess || rows.len() < 2 || rows.iter().any(|row| row.link.is_some()) {
        return Ok(());
    }
    if rows.len() == 3 && [left, middle, right].into_iter().flat_map(cells).all(is_bit) {
        return Err(matrix(&rows[0]));
    }
    if cells(right).all(is_colour) && !cells(middle).all(is_colour) {
        return Ok(());
    }
    let is_words = |column| cells(column).all(|it| !it.is_empty() && !is_number(it));
    let is_whole = |column| cells(column).all(|it| it.parse::<i64>().is_ok());
    let are_words = is_words(middle) && is_words(right);
    let names = HashSet::<&str>::from_iter(cells(middle));
    if are_words && cells(left).all(is_number) && cells(right).any(|it| names.contains(it)) {
        (columns.ends, columns.label) = ([middle, right], None);
        if !is_edge && columns.source == Source::Edge {
            columns.source = Source::Others;
        }
        return Ok(());
    }
    // Contests and NetworkX part weighted edges by spaces, and never name their rows.
    let may_have_index = rows[0].is_delimited()
        || rows[0].is_quoted(left)
        || is_edge && rows.len() >= 4 && rows[0].field(left) == "0";
    let is_index = may_have_index
        && counts_rows(&rows, left)
        && !is_weighted_path(&rows, [left, middle, right]);
    let are_alike = are_words || is_whole(middle) && is_whole(right);
    if are_alike && (is_index || letters_of(first.field(left)) == "id") {
        return Err(bad_input(format!(
            "{}: the first of the three columns may only name the rows; {NAME_THE_ENDS}, as in \
             `index,source,target` or `source,target,weight`",
            first.named()
        )));
    }
    Ok(())
}

/// Whether a column counts the rows, from 0 or from 1.
fn counts_rows(rows: &[Row<'_>], column: usize) -> bool {
    let from =
        |start: u64| (start..).zip(rows).all(|(it, row)| row.field(column).parse() == Ok(it));
    from(0) || from(1)
}

/// Whether each row leads to the next, as in a path or a cycle. Its first column counts the rows too.
fn is_weighted_path(rows: &[Row<'_>], [from, to, weight]: [usize; 3]) -> bool {
    let is_chain = |from, to| rows.windows(2).all(|it| it[0].field(to) == it[1].field(from));
    is_chain(from, to) && !rows[0].is_quoted(from) && (rows.len() < 2 || !is_chain(to, weight))
}

/// Whether the rows have the names of the columns.
fn is_labelled_matrix(headings: &Row<'_>, sample: &[Row<'_>]) -> bool {
    let names = headings.filled().map(|it| it.1);
    let is_square = names.eq(sample.iter().map(|row| row.field(0)));
    // Two edges under `,0,1` are square too.
    let is_zero = |cell: &str| cell.parse() == Ok(0.0);
    is_square
        && (!is_column_numbers(headings)
            || sample.iter().all(|row| row.filled().skip(1).all(|it| is_bit(it.1)))
            || sample.iter().enumerate().all(|(index, row)| is_zero(row.field(index + 1))))
}

fn is_bit(cell: &str) -> bool {
    matches!(cell, "0" | "1" | "0.0" | "1.0")
}

fn matrix(row: &Row<'_>) -> Error {
    bad_input(format!(
        "{}, seems to begin an adjacency matrix, which is not read; list the edges, under the \
         headings `source` and `target`",
        row.named()
    ))
}
