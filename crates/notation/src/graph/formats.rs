//! Tells the format of a file from how it opens.

use lastmove_search::{Budget, Result, bad_input};

use super::edge_list::{self, adjacency};
use super::lines::Lines;
use super::{Graph, dot, numbered};
use crate::fold;

pub fn read(graph: &mut Graph, text: &str, budget: &Budget) -> Result<()> {
    let read = if dot::is_dot(text) {
        dot::read
    } else if numbered::is_matrix_market(text) {
        numbered::read_matrix_market
    } else if numbered::is_dimacs(text) {
        numbered::read_dimacs
    } else if adjacency::is_adjacency_list(text) {
        adjacency::read
    } else if let Some((line, format)) = unread_format(text) {
        return Err(bad_input(format!(
            "line {line} opens {format}, which is not read; save the graph as an edge list or as DOT"
        )));
    } else {
        edge_list::read
    };
    read(graph, text, budget)
}

/// The name of a format that must not be taken for an edge list, and the line that shows it.
fn unread_format(text: &str) -> Option<(usize, &'static str)> {
    let is_preamble = |line: &str| {
        line.starts_with(['#', '%'])
            || ["Creator \"", "Version ", "```"].iter().any(|it| line.starts_with(it))
    };
    let mut lines = Lines::filled(text).filter(|(_, line)| !is_preamble(line));
    let ((number, first), (_, second)) = (lines.next()?, lines.next().unwrap_or_default());
    let first = fold(&first[..first.floor_char_boundary(100)]);
    let begins = |openings: &[&str]| openings.iter().any(|it| first.starts_with(it));
    let format = match Vec::from_iter(first.split_whitespace())[..] {
        _ if begins(&["<?xml", "<graphml", "<gexf"]) => "XML, such as GraphML or GEXF",
        _ if begins(&["graph [", "graph["]) || first == "graph" && second == "[" => "GML",
        _ if begins(&["*vertices", "*network", "*arcs", "*edges"]) => "Pajek's format",
        _ if begins(&[">>graph6<<", ">>sparse6<<", ">>digraph6<<"]) => "graph6",
        _ if begins(&["leda.graph"]) => "LEDA's format",
        _ if begins(&["{", "[{"]) || first == "[" => "JSON or a Python literal",
        ["graph" | "flowchart", "td" | "tb" | "bt" | "lr" | "rl" | "td;" | "lr;"] => "Mermaid",
        _ => return None,
    };
    Some((number, format))
}
