//! The input is a graph's file, or an inline graph. A graph is the same once saved on Windows or
//! written as DOT, and its vertices read back as they are written.

#![no_main]

use lastmove_fuzz::{STEPS, borrowed, budget, saved_on_windows, unless_limited};
use lastmove_notation::graph::{Graph, Vertex};
use lastmove_search::Budget;

const MAX_EXAMINED: usize = 50;

type Contents<'a> = (Vec<&'a str>, Vec<([Vertex; 2], Option<&'a str>)>);

fn vertices(graph: &Graph) -> impl Iterator<Item = Vertex> {
    0..graph.vertex_count() as Vertex
}

fn contents(graph: &Graph) -> Contents<'_> {
    let edges = graph.edges().iter().enumerate().map(|(index, &ends)| (ends, graph.label(index)));
    (vertices(graph).map(|it| graph.name(it)).collect(), edges.collect())
}

fn has_any(graph: &Graph, signs: &[char]) -> bool {
    let (names, edges) = contents(graph);
    names.into_iter().chain(edges.into_iter().filter_map(|it| it.1)).any(|it| it.contains(signs))
}

fn as_dot(graph: &Graph) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\\\""));
    let (names, edges) = contents(graph);
    let mut dot = String::from_iter(names.iter().map(|name| quoted(name) + "\n"));
    for (ends, label) in edges {
        let [from, to] = ends.map(|end| quoted(graph.name(end)));
        dot += &format!("{from} -> {to} [label={}]\n", quoted(label.unwrap_or_default()));
    }
    format!("digraph {{\n{dot}}}")
}

fn examine(graph: &Graph, budget: &Budget) -> Option<()> {
    if graph.vertex_count().max(graph.edges().len()) > MAX_EXAMINED {
        return None;
    }
    let mut lists = Vec::from_iter(vertices(graph).map(|it| vec![it]));
    lists.extend([Vec::new(), vertices(graph).collect()]);
    for list in lists {
        let words = graph.write_position("graph", &list);
        let read = graph.read_vertices(&borrowed(&words[2..]), budget);
        assert_eq!(unless_limited(read, &words)?, list, "{words:?}");
    }
    // DOT has no way to end a name with a backslash.
    if graph.vertex_count() > 0 && !has_any(graph, &['\\']) {
        let dot = as_dot(graph);
        let read = unless_limited(Graph::from_file("file", &dot, None, budget), &dot)?;
        assert_eq!(contents(&read), contents(graph), "{dot}");
    }
    Some(())
}

fn examine_file(text: &str, budget: &Budget) -> Option<()> {
    let header = [None, None, Some(true), Some(false)][text.len() % 4];
    let graph = Graph::from_file("file", text, header, budget).ok()?;
    examine(&graph, budget)?;
    // A line end inside quotes is part of the name.
    if !text.contains('\r') && !has_any(&graph, &['\n']) {
        let saved = Graph::from_file("file", &saved_on_windows(text), header, budget);
        let saved = unless_limited(saved, text)?;
        assert_eq!((contents(&saved), saved.direction()), (contents(&graph), graph.direction()));
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = budget();
    budget.within(STEPS, || examine_file(text, &budget));
    budget.within(STEPS, || examine(&Graph::from_word(text, &budget).ok()??, &budget));
});
