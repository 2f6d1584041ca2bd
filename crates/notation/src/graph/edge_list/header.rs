//! Whether the first line of an edge list is a header, which the lines below it decide.

use lastmove_search::explain::plural;
use lastmove_search::parameter::{HEADER_NO, HEADER_YES};
use lastmove_search::{Budget, Context, Lease, Result, bad_input, message};

use super::columns::{Columns, Source, is_number};
use super::rows::Row;
use crate::fold;
use crate::graph::names::too_many_vertices;
use crate::graph::{Graph, MAX_VERTICES, Vertex};

/// Whether a first line of numbers is a header, and whether it could be taken the other way.
pub fn judge_counts(rest: &Graph, counts: &[u64], can_be_edge: bool) -> (bool, bool) {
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
pub fn judge_words(
    rest: &Graph,
    first: &Row<'_>,
    source: Source,
    can_be_edge: bool,
) -> (bool, bool) {
    let is_apart = !rest.edges.is_empty()
        && first.filled().take(2).all(|(_, word)| rest.find(word).is_none() && !is_number(word));
    let heads_numbers = || {
        let heads_weights = first.filled().nth(2).is_some_and(|(_, word)| !is_number(word))
            && rest.has_labels()
            && rest.labels.all().all(is_number);
        heads_weights || rest.names.all().all(is_number)
    };
    // `v1,v2` are headings above `a,b`, but not above `v3,v4`.
    let has_like_below = || {
        let mut stem = fold(first.filled().next().map_or("", |it| it.1)).into_owned();
        stem.pop();
        rest.names.all().any(|name| {
            fold(name).strip_prefix(&stem).is_some_and(|end| end.len() == 1 || is_number(end))
        })
    };
    // So are `i,j` above whole words.
    let is_letter = |word: &str| word.len() == 1;
    let heads_words = || {
        first.is_delimited()
            && first.filled().all(|it| is_letter(it.1))
            && !rest.names.all().any(is_letter)
    };
    let is_header = match source {
        Source::Edge => is_apart && (heads_numbers() || heads_words()),
        _ if !can_be_edge => true,
        Source::Pair => is_apart && !has_like_below(),
        _ => is_apart,
    };
    let is_doubtful = match source {
        Source::Indexed => false,
        _ => is_header || is_apart || source == Source::Names,
    };
    (is_header, is_doubtful)
}

/// The same for `0,1` or `0,1,2`, which is what pandas calls columns that have no names.
pub fn judge_column_numbers(
    rest: &Graph,
    first: &Row<'_>,
    columns: &Columns,
) -> Result<(bool, bool)> {
    let heads_only = |is_kind: fn(&str) -> bool| {
        !first.field(2).is_empty() && rest.has_labels() && rest.labels.all().all(is_kind)
    };
    if !rest.names.all().any(is_number) || heads_only(|label| !is_number(label)) {
        return Ok((true, true));
    }
    let edge = columns.ends.map(|end| rest.find(first.field(end)));
    let is_repeated = rest.edges.iter().any(|it| it.map(Some) == edge);
    let is_odd = is_repeated || heads_only(|label| label.contains('.'));
    if is_odd && first.is_delimited() && rest.header.is_none() {
        let doubt = ", could be an edge, or the numbers that pandas gives the columns; say ";
        return Err(bad_input(message![first.named(), doubt, HEADER_NO, " or ", HEADER_YES]));
    }
    Ok((false, is_odd || first.gap == ','))
}

/// Adds the vertices that a header counts and no edge names, and says what the header means.
pub fn declare(graph: &mut Graph, counts: &[u64], budget: &Budget) -> Result<String> {
    let (n, edges) = (counts[0], graph.edges.len() as u64);
    match counts {
        // A lone number may count the edges.
        [_] if n == edges => return Ok(String::new()),
        [_, m, ..] if *m != edges => {
            graph.notes.push(
                format!("the header counts {}, but the file has {edges}", plural(m, "edge")).into(),
            );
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
    if n > MAX_VERTICES as u64 {
        return Err(too_many_vertices()).reword(super::or_an_edge);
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
