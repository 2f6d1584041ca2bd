//! DIMACS and Matrix Market, whose headers count the vertices, numbered from 1, and the edges.

use lastmove_search::{Budget, Context, Error, MeteredVec, Result, bad_input};

use super::lines::{Lines, name_line};
use super::names::too_many_vertices;
use super::{Direction, Graph, MAX_VERTICES, Vertex};
use crate::{expected, fold};

/// The lines of a DIMACS file that are not comments.
fn dimacs_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_comment =
        |line: &str| line.split_whitespace().next() == Some("c") || line.starts_with(['#', '%']);
    Lines::filled(text).filter(move |(_, line)| !is_comment(line))
}

/// Whether the text opens with a line such as `p edge 4 3`, or is made of lines such as `e 1 2`.
pub fn is_dimacs(text: &str) -> bool {
    let is_count = |word: &&str| word.parse::<u64>().is_ok();
    let mut lines = dimacs_lines(text).map(|it| Vec::from_iter(it.1.split_whitespace().take(6)));
    let is_edge = |words: &[&str]| matches!(words, ["e", ends @ ..] if ends.len() == 2 && ends.iter().all(is_count));
    match lines.next().as_deref() {
        Some(["p", _, vertices, edges, ..]) => is_count(vertices) && is_count(edges),
        Some(first) => is_edge(first) && lines.take(100).all(|words| is_edge(&words)),
        None => false,
    }
}

pub fn read_dimacs(graph: &mut Graph, text: &str, budget: &Budget) -> Result<()> {
    let mut lines = dimacs_lines(text);
    let (header, line) = lines.next().unwrap_or_default();
    let counts = match Vec::from_iter(line.split_whitespace())[..] {
        ["p", kind, vertices, edges, ..] if !kind.contains("cnf") => {
            count(vertices).zip(count(edges))
        }
        _ => None,
    };
    let (vertices, declared) = counts
        .ok_or_else(|| expected("DIMACS's line `p edge VERTICES EDGES`", line))
        .at(|| format!("line {header}"))?;
    add_vertices(graph, vertices, budget).at(|| format!("line {header}"))?;
    for (number, line) in lines {
        budget.poll()?;
        let (direction, rest) = match line.split_once(char::is_whitespace) {
            Some(("e", rest)) => (Direction::Undirected, rest),
            Some(("a", rest)) => (Direction::Directed, rest),
            // It gives a vertex a weight, or makes it the source or the sink of a flow.
            Some(("n", _)) => continue,
            _ => (Direction::Undirected, line),
        };
        let mut words = rest.split_whitespace();
        let edge =
            ends(&mut words, vertices).ok_or_else(|| no_edge(number, line, "e 1 2", vertices))?;
        if *graph.direction.get_or_insert(direction) != direction {
            let line = name_line(number, line);
            return Err(bad_input(format!("{line}: a file has either edges `e` or arcs `a`")));
        }
        graph.add_edge(edge)?;
        graph.set_label(graph.edges.len() - 1, words.next().unwrap_or_default())?;
    }
    let listed = graph.edges.len();
    join_opposites(graph, budget)?;
    // Some files count an undirected edge once for each of its ends.
    let is_doubled = graph.direction == Some(Direction::Undirected) && declared == 2 * listed;
    match declared == listed || declared == graph.edges.len() || is_doubled {
        true => Ok(()),
        false => Err(miscounted(header, declared, listed)),
    }
}

/// Whether the text opens with Matrix Market's banner.
pub fn is_matrix_market(text: &str) -> bool {
    let mut comments =
        Lines::filled(text).map(|it| it.1).take_while(|it| it.starts_with(['%', '#']));
    comments.any(is_banner)
}

fn is_banner(line: &str) -> bool {
    fold(line).trim_start_matches('%').starts_with("matrixmarket") && line.starts_with('%')
}

/// Each entry of the matrix is an edge from its row to its column.
pub fn read_matrix_market(graph: &mut Graph, text: &str, budget: &Budget) -> Result<()> {
    let (number, banner) = Lines::filled(text).find(|it| is_banner(it.1)).unwrap_or_default();
    let is_general = match Vec::from_iter(fold(banner).split_whitespace())[..] {
        [
            _,
            "matrix",
            "coordinate",
            "pattern" | "integer" | "real",
            kind @ ("general" | "symmetric"),
        ] => kind == "general",
        _ => {
            return Err(bad_input(format!(
                "line {number}: of Matrix Market, only a sparse matrix is read: `coordinate`, then \
                 `pattern`, `integer` or `real`, then `general` or `symmetric`"
            )));
        }
    };
    let mut lines = Lines::filled(text).filter(|(_, line)| !line.starts_with(['%', '#']));
    let (header, line) = lines.next().unwrap_or((number, ""));
    let (vertices, declared) = match Vec::from_iter(line.split_whitespace().map(count))[..] {
        [Some(rows), Some(columns), Some(entries)] if rows == columns => Ok((rows, entries)),
        _ => Err(expected("the rows, columns and entries of a square matrix", line)),
    }
    .at(|| format!("line {header}"))?;
    add_vertices(graph, vertices, budget).at(|| format!("line {header}"))?;
    graph.direction = Some(if is_general { Direction::Directed } else { Direction::Undirected });
    for (number, line) in lines {
        budget.poll()?;
        let (mut words, no_edge) =
            (line.split_whitespace(), || no_edge(number, line, "1 2 1", vertices));
        graph.add_edge(ends(&mut words, vertices).ok_or_else(no_edge)?)?;
        let value = words.next().unwrap_or("1");
        match (value.parse::<f64>(), words.next()) {
            (Ok(1.0), None) => {}
            (Ok(0.0), None) => {
                let line = name_line(number, line);
                return Err(bad_input(format!(
                    "{line}: an entry of 0 could be an edge or none; take it out"
                )));
            }
            (Ok(_), None) => graph.set_label(graph.edges.len() - 1, value)?,
            _ => return Err(no_edge()),
        }
    }
    if declared != graph.edges.len() {
        return Err(miscounted(header, declared, graph.edges.len()));
    }
    graph
        .notes
        .push(format!("the vertices are the rows of the matrix, from 1 to {vertices}").into());
    join_opposites(graph, budget)
}

fn count(word: &str) -> Option<usize> {
    word.parse().ok()
}

fn add_vertices(graph: &mut Graph, count: usize, budget: &Budget) -> Result<()> {
    if count > MAX_VERTICES {
        return Err(too_many_vertices());
    }
    (1..=count)
        .try_for_each(|number| budget.poll().and(graph.names.add(&number.to_string())).map(drop))
}

fn ends<'a>(words: &mut impl Iterator<Item = &'a str>, vertices: usize) -> Option<[Vertex; 2]> {
    let mut end =
        || Some(count(words.next()?).filter(|it| (1..=vertices).contains(it))? as Vertex - 1);
    Some([end()?, end()?])
}

fn no_edge(number: usize, line: &str, model: &str, vertices: usize) -> Error {
    bad_input(format!(
        "{}, is not an edge: expected two vertices from 1 to {vertices}, as in `{model}`",
        name_line(number, line)
    ))
}

fn miscounted(header: usize, declared: usize, listed: usize) -> Error {
    bad_input(format!("line {header} counts the edges as {declared}, but the file has {listed}"))
}

/// Both formats may give an undirected graph by listing every edge from each end. That is one edge.
fn join_opposites(graph: &mut Graph, budget: &Budget) -> Result<()> {
    let rising = graph.edges.iter().filter(|[from, to]| from < to).count();
    if rising == 0 || rising != graph.edges.iter().filter(|[from, to]| from > to).count() {
        return Ok(());
    }
    let [mut rising, mut falling] = [(); 2].map(|()| MeteredVec::new(budget));
    for (index, &[from, to]) in graph.edges.iter().enumerate().filter(|(_, [from, to])| from != to)
    {
        let side = if from < to { &mut rising } else { &mut falling };
        // Edges of two colours are two edges, but weights mean nothing to any game.
        let colour = graph.label(index).filter(|it| it.parse::<f64>().is_err());
        side.push(([from.min(to), from.max(to)], colour.and_then(|it| graph.labels.find(it))))?;
    }
    rising.sort_unstable();
    falling.sort_unstable();
    if *rising == *falling {
        graph.keep_edges(|[from, to]| from <= to);
        graph.direction = Some(Direction::Undirected);
    }
    Ok(())
}
