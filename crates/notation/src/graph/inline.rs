//! Graphs that one word gives: `a-b,b-c`, `path:N`, `cycle:N` and `grid:RxC`.

use lastmove_search::{Budget, Result, bad_input};

use super::arrows::{has_arrow, is_only_signs};
use super::names::too_many_vertices;
use super::{Direction, Graph, MAX_VERTICES, Vertex};
use crate::{did_you_mean, expected, fold, is_separator, quote, read_natural};

const FAMILIES: [&str; 3] = ["path", "cycle", "grid"];

pub fn read(word: &str, budget: &Budget) -> Result<Option<Graph>> {
    let folded = fold(word.trim());
    let has_extension = folded.rsplit_once('.').is_some_and(|(_, end)| {
        !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    match folded.split_once(':') {
        _ if has_extension || folded.contains(['/', '\\']) => Ok(None),
        Some((family, size)) if FAMILIES.contains(&family) => {
            of_family(family, size, budget).map(Some)
        }
        _ if folded.contains(['-', '>', '→']) => of_edges(word, budget).map(Some),
        Some((family, _)) => Err(bad_input(format!(
            "there is no family of graphs {}{}",
            quote(family),
            did_you_mean(family, &FAMILIES)
        ))),
        None => Ok(None),
    }
}

/// Vertices count from 1, row by row, and edges lead to the right and down.
fn of_family(family: &str, size: &str, budget: &Budget) -> Result<Graph> {
    let side = |text: &str, what: &str| {
        let side = usize::try_from(read_natural(text, what, budget)?).unwrap_or(usize::MAX);
        if side == 0 { Err(expected(&format!("{what}, at least 1"), text)) } else { Ok(side) }
    };
    let (rows, columns, word) = if family == "grid" {
        let sides = size.split_once(['x', '*']);
        let (rows, columns) = sides.ok_or_else(|| expected("ROWSxCOLUMNS after grid:", size))?;
        let rows = side(rows, "the number of rows")?;
        let columns = side(columns, "the number of columns")?;
        (rows, columns, format!("grid:{rows}x{columns}"))
    } else {
        let count = side(size, "the number of vertices")?;
        (1, count, format!("{family}:{count}"))
    };
    if rows.saturating_mul(columns) > MAX_VERTICES {
        return Err(too_many_vertices());
    }
    let (count, columns) = ((rows * columns) as Vertex, columns as Vertex);
    let mut graph = Graph::new(&word, budget);
    for vertex in 0..count {
        budget.poll()?;
        graph.names.add(&(vertex + 1).to_string())?;
        if (vertex + 1) % columns != 0 {
            graph.add_edge([vertex, vertex + 1])?;
        }
        if vertex + columns < count {
            graph.add_edge([vertex, vertex + columns])?;
        }
    }
    if family == "cycle" {
        graph.add_edge([count - 1, 0])?;
    }
    Ok(graph)
}

/// Each item is an edge, a chain such as `a-b-c`, or a vertex on its own. A label follows a colon.
fn of_edges(word: &str, budget: &Budget) -> Result<Graph> {
    let mut plain = word.replace(['−', '–', '－', '→'], "-").replace('＞', ">");
    let has_arrows = plain.contains('>') || word.contains('→');
    plain = plain.replace("->", "-").replace('>', "-");
    while plain.contains("--") {
        plain = plain.replace("--", "-");
    }
    let plain = Vec::from_iter(plain.split('-').map(str::trim)).join("-");
    // CGSuite draws a graph with `.` for a vertex and brackets for a branch, as in `.-.(-.;-.)`.
    let is_drawn = |name: &str| !name.is_empty() && is_only_signs(name) && name.contains('.');
    let mut before_brackets = plain.split('(').rev().skip(1);
    if plain.split(|it| it == '-' || is_separator(it)).any(is_drawn)
        || before_brackets.any(|it| it.ends_with(|it| !is_separator(it)))
    {
        return Err(bad_input(format!(
            "{} draws a graph; give each vertex a name of its own, as in `a-b-c,b-d`",
            quote(word)
        )));
    }
    let items = Vec::from_iter(plain.split(is_separator).filter(|item| !item.is_empty()));
    let mut graph = Graph::new(&items.join(","), budget);
    graph.direction = has_arrows.then_some(Direction::Directed);
    for item in items {
        let (chain, label) = item.split_once(':').unwrap_or((item, ""));
        if !label.is_empty() && (label.contains('-') || !chain.contains('-')) {
            return Err(expected("a label only at the end of an edge, as in a-b:red", item));
        }
        let mut before = None;
        for name in chain.split('-') {
            budget.poll()?;
            let is_sign = |c: char| "<=—".contains(c) || c.is_control();
            if is_only_signs(name) || name.contains(is_sign) || has_arrow(name) {
                return Err(expected("an edge such as a-b, which leads from a to b", item));
            }
            let vertex = graph.names.add(name)?;
            if let Some(before) = before.replace(vertex) {
                graph.add_edge([before, vertex])?;
                graph.set_label(graph.edges.len() - 1, label)?;
            }
        }
    }
    Ok(graph)
}
