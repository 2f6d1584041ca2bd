//! A file with an edge on each line, and perhaps a header.

pub(super) mod adjacency;
mod columns;
mod doubts;
mod header;
mod index;
mod letters;
mod links;
mod plain;
mod rows;

use std::borrow::Cow;

use lastmove_search::explain::plural;
use lastmove_search::parameter::{HEADER_NO, HEADER_YES};
use lastmove_search::{Budget, Context, Result, bad_input};
use lastmove_search::{Message, message};

use self::columns::{Columns, Source};
use self::doubts::Doubts;
use self::links::Link;
use self::rows::{Row, Rows};
use super::{Direction, Graph};

const MAX_TITLE_ROWS: usize = 4;
/// How many rows show what the columns hold.
const SAMPLE_ROWS: usize = 100;
const NAMES_AT_ONCE: usize = 512;

pub fn read(graph: &mut Graph, text: &str, budget: &Budget) -> Result<()> {
    let mut rows = Rows::new(text, first_gap(text)?);
    let mut first = rows.next_row()?.ok_or_else(|| bad_input("there is no edge in the file"))?;
    let may_have_header = graph.header != Some(false);
    if may_have_header && let Some((headings, rest)) = below_title(&first, rows.clone()) {
        graph
            .notes
            .push(format!("what stands above line {} was read as a title", headings.number).into());
        (first, rows) = (headings, rest);
    }
    let mut doubts = Doubts::default();
    // What the first line is depends on the others.
    let second = rows.clone().next_row()?;
    let columns = find_columns(&first, rows.clone(), may_have_header)?;
    match &columns {
        Some(columns) => read_edges(graph, &mut rows, columns, &mut doubts, budget)?,
        // Only comments follow.
        None => drop(rows.next_row()?),
    }
    if !take_header(graph, &first, columns.as_ref(), budget)? {
        let advice = |message: Message| {
            message + format!("; if line {} is a header, say ", first.number) + HEADER_YES
        };
        let own = Columns::of_edge(&first).reword(advice)?;
        let columns = columns.unwrap_or(own);
        columns.check(&first).reword(advice)?;
        if graph.header.is_none() && second.is_some_and(|it| is_title(&first, &it, graph)) {
            let problem = "is not written as the edges below are";
            return Err(bad_input(format!("{}, {problem}", first.named()))).reword(advice);
        }
        doubts.see(&first, &columns);
        if first.filled().next().is_some_and(|(column, _)| column < columns.ends[0]) {
            graph.notes.push("the first column was read as the names of the rows".into());
        }
        let [from, to] = columns.ends.map(|end| graph.names.add(first.field(end)));
        graph.add_edge([from?, to?])?;
        describe(graph, graph.edges.len() - 1, &first, &columns)?;
        graph.put_last_edge_first()?;
    }
    doubts.settle(graph, &rows.comments)
}

/// Whether the first row is two words of prose above edges that have commas or dashes.
fn is_title(first: &Row<'_>, second: &Row<'_>, rest: &Graph) -> bool {
    let has_signs = |row: &Row<'_>| matches!(row.gap, ',' | ';') || row.link == Some(Link::Dash);
    first.link.is_none()
        && !first.is_delimited()
        && has_signs(second)
        && first.filled().all(|(_, word)| rest.find(word).is_none())
}

/// What parts the fields, as far as it decides whether the first lines with `#` are comments.
/// Above headings they always are.
fn first_gap(text: &str) -> Result<char> {
    Ok(match Rows::new(text, ' ').next_row()? {
        Some(row) if names_ends(&row) => ' ',
        Some(row) => row.gap,
        None => ',',
    })
}

fn names_ends(row: &Row<'_>) -> bool {
    Columns::of_headings(row, false).is_some_and(|it| it.source == Source::Names)
}

/// The row of headings, if only rows of another shape stand above it.
fn below_title<'a>(first: &Row<'a>, mut rows: Rows<'a>) -> Option<(Row<'a>, Rows<'a>)> {
    let shape = |row: &Row<'_>| (row.gap, row.filled().last().map(|it| it.0));
    let mut shapes = vec![shape(first)];
    let is_number = |(_, field): (usize, &str)| field.parse::<u64>().is_ok();
    while shapes.len() <= MAX_TITLE_ROWS && !first.filled().all(is_number) {
        let row = rows.next_row().ok()??;
        if names_ends(&row) {
            let next = rows.clone().next_row().ok()??;
            let is_title = shape(&row) == shape(&next) && !shapes.contains(&shape(&row));
            return (is_title && !names_ends(first)).then_some((row, rows));
        }
        shapes.push(shape(&row));
    }
    None
}

/// The columns of the rows below the first, if there are any.
fn find_columns(
    first: &Row<'_>,
    mut rows: Rows<'_>,
    may_have_header: bool,
) -> Result<Option<Columns>> {
    let mut sample = Vec::new();
    while sample.len() < SAMPLE_ROWS
        && let Some(row) = rows.next_row()?
    {
        sample.push(row);
    }
    let Some(second) = sample.first() else { return Ok(None) };
    let mut headed = None;
    if may_have_header {
        let fit = |it: &Columns| it.width > 2 && first.is_delimited() || it.check(second).is_ok();
        // A vertex may be called `index` or `cost`, but then it or its neighbour is met again.
        let recurs = |word| sample.iter().any(|row| row.filled().any(|it| it.1 == word));
        let is_apart =
            |it: &Columns| it.source == Source::Names || !first.filled().any(|it| recurs(it.1));
        headed = index::indexed_columns(first, &sample)?;
        headed = headed.or_else(|| Columns::of_headings(first, false).filter(fit).filter(is_apart));
    }
    let mut columns = headed.map_or_else(|| Columns::of_edge(second), Ok)?;
    index::settle_guess(&mut columns, first, &sample)?;
    Ok(Some(columns))
}

fn read_edges(
    graph: &mut Graph,
    rows: &mut Rows<'_>,
    columns: &Columns,
    doubts: &mut Doubts,
    budget: &Budget,
) -> Result<()> {
    let (mut row, mut names) = (Row::default(), Vec::<Cow<'_, str>>::new());
    let mut checked_gap = None;
    loop {
        let has_more = rows.advance(&mut row)?;
        if !has_more || names.len() == NAMES_AT_ONCE {
            budget.spend_on(64 * names.len())?;
            for &edge in graph.names.add_all(&names)?.as_chunks().0 {
                graph.add_edge(edge)?;
            }
            names.clear();
        }
        if !has_more {
            return Ok(());
        }
        // Most large files are pairs of numbers, and one such row says all about those like it.
        let gap = row.is_pair_of_numbers().then_some(row.gap);
        if gap.is_none() || gap != checked_gap {
            columns.check(&row)?;
            doubts.see(&row, columns);
            describe(graph, graph.edges.len() + names.len() / 2, &row, columns)?;
            checked_gap = gap;
        }
        names.extend(columns.ends.map(|end| std::mem::take(&mut row.fields[end])));
    }
}

/// Takes what a row says of its edge beside the ends.
fn describe(graph: &mut Graph, edge: usize, row: &Row<'_>, columns: &Columns) -> Result<()> {
    if row.link.is_some_and(|link| link != Link::Dash) {
        graph.direction = Some(Direction::Directed);
    }
    if row.link == Some(Link::Both) {
        graph.two_way.push(edge as u32)?;
    }
    match &row.attributes {
        Some(dictionary) => graph.set_label(edge, label_in(dictionary).unwrap_or_default()),
        None => graph.set_label(edge, columns.label.map_or("", |column| row.field(column))),
    }
}

/// `red` in `{'weight': 2, 'color': 'red'}`.
fn label_in(dictionary: &str) -> Option<&str> {
    let pieces = Vec::from_iter(dictionary.split(['\'', '"']));
    let value =
        |key| pieces.windows(3).find(|it| it[0] == key && it[1].trim() == ":").map(|it| it[2]);
    ["color", "colour", "label"].into_iter().find_map(value)
}

/// Says whether the first row is a header, once `graph` holds the rows below, and takes it if so.
fn take_header(
    graph: &mut Graph,
    first: &Row<'_>,
    columns: Option<&Columns>,
    budget: &Budget,
) -> Result<bool> {
    let source = columns.map_or(Source::Edge, |it| it.source);
    let can_be_edge = Columns::of_edge(first).is_ok_and(|own| {
        columns.is_none_or(|it| {
            it.check(first).is_ok() && (source == Source::Edge || it.ends == own.ends)
        })
    }) && source != Source::Indexed;
    let is_column_numbers = index::is_column_numbers(first);
    let counts: Option<Vec<u64>> = first.filled().map(|(_, field)| field.parse().ok()).collect();
    let counts = counts.filter(|_| source != Source::Indexed && !is_column_numbers);
    let (is_header, is_doubtful) = match (&counts, columns) {
        _ if first.attributes.is_some() || first.link.is_some() && source == Source::Edge => {
            (false, false)
        }
        (Some(counts), _) => header::judge_counts(graph, counts, can_be_edge),
        (_, Some(columns)) if is_column_numbers && source == Source::Edge => {
            header::judge_column_numbers(graph, first, columns)?
        }
        _ => header::judge_words(graph, first, source, can_be_edge),
    };
    let (named, wants_note) = (first.named(), graph.header.is_none() && is_doubtful);
    if !graph.header.unwrap_or(is_header) {
        let edges = plural(graph.edges.len(), "more edge");
        let note =
            format!("{named}, was read as an edge, with {edges} below; if it is a header, say ");
        let note = message![note, HEADER_YES];
        graph.notes.extend(wants_note.then_some(note));
        return Ok(false);
    }
    let meaning = counts.map(|counts| header::declare(graph, &counts, budget)).transpose();
    let meaning = meaning.at(|| format!("{named}, as a header"))?.unwrap_or_default();
    let note = Message::from(format!("{named}, was read as a header{meaning}"));
    graph.notes.extend(wants_note.then(|| if can_be_edge { or_an_edge(note) } else { note }));
    Ok(true)
}

/// Adds how to have the first line read as an edge.
fn or_an_edge(message: Message) -> Message {
    message + "; if it is an edge, say " + HEADER_NO
}
