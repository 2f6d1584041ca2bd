//! A file with an edge on each line, and perhaps a header.

use std::borrow::Cow;

use lastmove_search::explain::plural;
use lastmove_search::{Budget, Context, Error, Lease, Result, bad_input};

use super::names::too_many_vertices;
use super::rows::{Row, Rows};
use super::{Direction, Graph, MOST_VERTICES, Vertex};
use crate::fold;

/// What a header row calls the two ends of an edge.
const ENDS: [[&str; 2]; 13] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["parent", "child"],
    ["start", "end"],
    ["tail", "head"],
    ["1", "2"],
    ["u", "v"],
    ["a", "b"],
];
/// The first of those can only be headings, so they are trusted in any order.
const SURE_ENDS: usize = 7;
const MOST_TITLE_ROWS: usize = 4;
const NAMES_AT_ONCE: usize = 512;

/// Which field is which.
struct Columns {
    ends: [usize; 2],
    label: Option<usize>,
    width: usize,
    /// The line that shows it.
    model: usize,
}

impl Columns {
    fn of_edge(row: &Row<'_>) -> Result<Self> {
        match Vec::from_iter(row.filled().map(|it| it.0))[..] {
            [from, to] | [from, to, _] => {
                let label = row.filled().nth(2).map_or(to + 1, |it| it.0);
                let width = row.fields.len().min(label + 1);
                Ok(Self { ends: [from, to], label: Some(label), width, model: row.number })
            }
            _ => Err(no_edge(row)),
        }
    }

    /// The columns that a row names, if it reads like headings.
    fn of_headings(row: &Row<'_>) -> Option<Self> {
        let headings = Vec::from_iter(row.fields.iter().map(|field| heading(field)));
        let find = |word: &str| headings.iter().position(|it| it == word);
        let ends = ENDS.iter().enumerate().find_map(|(index, [from, to])| {
            let ends = [find(from)?, find(to)?];
            // `node1` and `node_a` are headings, but `1` and `a` are not.
            let is_bare = ["1", "a"].contains(&&*fold(&row.fields[ends[0]]));
            (index < SURE_ENDS || ends == [0, 1] && !is_bare).then_some(ends)
        })?;
        let label = ["color", "colour", "label"].into_iter().find_map(find);
        let label = label.or((headings.len() == 3 && ends[0] + ends[1] == 1).then_some(2));
        Some(Self { ends, label, width: headings.len(), model: row.number })
    }

    fn check(&self, row: &Row<'_>) -> Result<()> {
        if self.ends.iter().any(|&end| row.fields.get(end).is_none_or(|it| it.is_empty())) {
            return Err(no_edge(row));
        }
        let has_more = row.fields.iter().skip(self.width).any(|field| !field.is_empty());
        // Between spaces, a missing field could be any of them.
        if has_more || row.gap == ' ' && row.fields.len() < self.width {
            let (found, model, width) = (row.filled().count(), self.model, self.width);
            return Err(bad_input(format!(
                "{}, has {found} fields, but line {model} has {width}; a line is one edge, and a \
                 name with spaces needs quotes",
                row.named()
            )));
        }
        Ok(())
    }
}

/// `from` for `From Node` or `from_id`.
fn heading(field: &str) -> String {
    let letters = fold(field).replace(|c: char| !c.is_alphanumeric(), "");
    ["node", "vertex", "id"].iter().fold(letters, |word, noise| word.replace(noise, ""))
}

fn no_edge(row: &Row<'_>) -> Error {
    bad_input(format!(
        "{}, is not an edge: expected two vertices, and at most a label",
        row.named()
    ))
}

pub fn read(graph: &mut Graph, text: &str, budget: &Budget) -> Result<()> {
    let mut rows = Rows::new(text);
    let mut first = rows.next_row()?.ok_or_else(|| bad_input("there is no edge in the file"))?;
    let may_have_header = graph.header != Some(false);
    if may_have_header && let Some((headings, rest)) = below_title(&first, rows.clone()) {
        graph.notes.push(format!("what stands above line {} was read as a title", headings.number));
        (first, rows) = (headings, rest);
    }
    let second = rows.clone().next_row()?;
    let headed = Columns::of_headings(&first).filter(|_| may_have_header && second.is_some());
    let has_headings = headed.is_some();
    let columns = match (headed, &second) {
        (Some(columns), Some(row))
            if columns.width > 2 && first.gap != ' ' || columns.check(row).is_ok() =>
        {
            Some(columns)
        }
        (_, Some(row)) => Some(Columns::of_edge(row)?),
        (_, None) => None,
    };
    // What the first line is depends on the others.
    if let Some(columns) = &columns {
        read_edges(graph, rows, columns, budget)?;
    }
    let fits = |columns: &Columns| {
        columns.check(&first).is_ok() && (!has_headings || columns.ends == [0, 1])
    };
    let can_be_edge = columns.as_ref().map_or(Columns::of_edge(&first).is_ok(), fits);
    let counts: Option<Vec<u64>> = first.filled().map(|(_, field)| field.parse().ok()).collect();
    let (is_header, is_doubtful) = match &counts {
        Some(counts) => judge_counts(graph, counts, can_be_edge),
        None => judge_words(graph, &first, has_headings, can_be_edge),
    };
    let named = first.named();
    if graph.header.unwrap_or(is_header) {
        let mut meaning = String::new();
        if let Some(counts) = counts {
            meaning = declare(graph, &counts, budget).at(|| format!("{named}, as a header"))?;
        }
        if graph.header.is_none() && is_doubtful {
            let otherwise = if can_be_edge { "; if it is an edge, say --header no" } else { "" };
            graph.notes.push(format!("{named}, was read as a header{meaning}{otherwise}"));
        }
    } else {
        let advice = |message: &str| {
            format!("{message}; if line {} is a header, say --header yes", first.number)
        };
        let columns = columns.map_or_else(|| Columns::of_edge(&first), Ok)?;
        columns.check(&first).reword(advice)?;
        let edge = [
            graph.names.add(&first.fields[columns.ends[0]])?,
            graph.names.add(&first.fields[columns.ends[1]])?,
        ];
        if graph.header.is_none() && is_doubtful {
            let (edges, otherwise) =
                (plural(graph.edges.len(), "more edge"), "if it is a header, say --header yes");
            graph
                .notes
                .push(format!("{named}, was read as an edge, with {edges} below; {otherwise}"));
        }
        graph.add_edge(edge)?;
        label(graph, graph.edges.len() - 1, &first, &columns)?;
        graph.put_last_edge_first()?;
    }
    Ok(())
}

/// The row of headings, if only rows of another shape stand above it.
fn below_title<'a>(first: &Row<'a>, mut rows: Rows<'a>) -> Option<(Row<'a>, Rows<'a>)> {
    let shape = |row: &Row<'_>| (row.gap, row.filled().count());
    let mut shapes = vec![shape(first)];
    let is_number = |(_, field): (usize, &str)| field.parse::<u64>().is_ok();
    while shapes.len() <= MOST_TITLE_ROWS && !first.filled().all(is_number) {
        let row = rows.next_row().ok()??;
        if Columns::of_headings(&row).is_some() {
            let next = rows.clone().next_row().ok()??;
            let is_title = shape(&row) == shape(&next) && !shapes.contains(&shape(&row));
            return (is_title && Columns::of_headings(first).is_none()).then_some((row, rows));
        }
        shapes.push(shape(&row));
    }
    None
}

fn read_edges(
    graph: &mut Graph,
    mut rows: Rows<'_>,
    columns: &Columns,
    budget: &Budget,
) -> Result<()> {
    let (mut row, mut names) = (Row::default(), Vec::<Cow<'_, str>>::new());
    let (mut spaced_name, mut spaced_fields) = (None, None);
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
        columns.check(&row)?;
        spaced_name = spaced_name.or(row.has_bare_space.then_some(row.number));
        spaced_fields = spaced_fields.or((row.gap == ' ').then_some(row.number));
        if let (Some(name), Some(fields)) = (spaced_name, spaced_fields) {
            return Err(bad_input(format!(
                "line {fields} has only spaces between its fields, but line {name} has a space inside a name"
            )));
        }
        label(graph, graph.edges.len() + names.len() / 2, &row, columns)?;
        names.extend(columns.ends.map(|end| std::mem::take(&mut row.fields[end])));
    }
}

/// Takes what a row says of its edge beside the ends.
fn label(graph: &mut Graph, edge: usize, row: &Row<'_>, columns: &Columns) -> Result<()> {
    if row.gap == '>' {
        graph.direction = Some(Direction::Directed);
    }
    let label = columns.label.and_then(|column| row.fields.get(column));
    label.map_or(Ok(()), |label| graph.set_label(edge, label))
}

/// Whether a first line of numbers is a header, and whether it could be taken the other way.
fn judge_counts(rest: &Graph, counts: &[u64], can_be_edge: bool) -> (bool, bool) {
    let (vertices, edges) = (rest.vertex_count() as u64, rest.edges.len() as u64);
    match *counts {
        [count] => (vertices <= count || edges == count, false),
        [n, m] => (edges == m && vertices <= n, edges > 0 && vertices <= n || edges == m),
        // Contests put a start or a number of queries after the counts.
        [n, m, ..] => (edges == m && vertices <= n && !can_be_edge, edges == m && vertices <= n),
        [] => (false, false),
    }
}

/// The same for a first line of words. A header's words are not met again as vertices.
fn judge_words(
    rest: &Graph,
    first: &Row<'_>,
    has_headings: bool,
    can_be_edge: bool,
) -> (bool, bool) {
    let is_number = |name: &str| name.parse::<i64>().is_ok();
    let is_apart = !rest.edges.is_empty()
        && first.filled().take(2).all(|(_, word)| rest.find(word).is_none() && !is_number(word));
    let is_header = has_headings && !can_be_edge
        || is_apart && (has_headings || rest.names.all().all(is_number));
    (is_header, is_header || is_apart || Columns::of_headings(first).is_some())
}

/// Adds the vertices that a header counts and no edge names, and says what the header means.
fn declare(graph: &mut Graph, counts: &[u64], budget: &Budget) -> Result<String> {
    let (n, edges) = (counts[0], graph.edges.len() as u64);
    match counts {
        // A lone number may count the edges.
        [_] if n == edges => return Ok(String::new()),
        [_, m, ..] if *m != edges => {
            graph
                .notes
                .push(format!("the header counts {}, but the file has {edges}", plural(m, "edge")));
        }
        _ => {}
    }
    let number = |name: &str| {
        name.parse::<u64>().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
    };
    let base = u64::from(graph.find("0").is_none());
    let edges = plural(edges, "edge");
    if !graph.names.all().all(|name| number(name).is_some_and(|it| it - base < n)) {
        return Ok(format!(", for {edges}"));
    }
    if n > MOST_VERTICES as u64 {
        return Err(too_many_vertices())
            .reword(|it| format!("{it}; if it is an edge, say --header no"));
    }
    let mut lease = Lease::new(budget);
    lease.grow(n as usize)?;
    let mut is_named = vec![false; n as usize];
    graph.names.all().filter_map(number).for_each(|it| is_named[(it - base) as usize] = true);
    for (number, _) in (base as Vertex..).zip(is_named).filter(|(_, is_named)| !is_named) {
        budget.poll()?;
        graph.names.add(&number.to_string())?;
    }
    Ok(if n == 0 {
        String::new()
    } else {
        format!(", for vertices {base} to {} and {edges}", n - 1 + base)
    })
}
