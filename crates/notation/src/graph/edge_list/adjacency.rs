//! NetworkX's adjacency list: a line for each vertex, with the vertices that its edges lead to.
//!
//! Only its opening comments tell `1 2 3` from an edge with a weight.

use lastmove_search::{Budget, Context, Result, bad_input};

use super::letters::{Letters, cleaned, is_gap};
use crate::graph::Graph;
use crate::graph::lines::{Lines, name_line};
use crate::{expected, quote};

/// Whether the text opens as `write_adjlist` does: with the command, and then the time.
pub fn is_adjacency_list(text: &str) -> bool {
    let mut comments = Lines::filled(text).map(|it| it.1).take_while(|it| it.starts_with('#'));
    comments.any(|line| line.split_whitespace().take(2).eq(["#", "GMT"]))
}

pub fn read(graph: &mut Graph, text: &str, budget: &Budget) -> Result<()> {
    let lines = || Lines::filled(text).filter(|(_, line)| !line.starts_with('#'));
    for (number, line) in lines() {
        budget.spend_on(line.len())?;
        let Some(name) = names(number, line)?.into_iter().next() else { continue };
        if graph.find(&name).is_some() {
            let (line, name) = (name_line(number, line), quote(&name));
            return Err(bad_input(format!(
                "{line}, is the second for the vertex {name}; {SPACES}"
            )));
        }
        graph.names.add(&name)?;
    }
    for (number, line) in lines() {
        budget.spend_on(line.len())?;
        let mut from = None;
        for name in names(number, line)? {
            let vertex = graph.find(&name).ok_or_else(|| {
                let (line, name) = (name_line(number, line), quote(&name));
                bad_input(format!(
                    "{line}, leads to {name}, which has no line of its own; {SPACES}"
                ))
            })?;
            match from {
                Some(from) => graph.add_edge([from, vertex])?,
                None => from = Some(vertex),
            }
        }
    }
    Ok(())
}

const SPACES: &str = "in an adjacency list, a name with spaces needs quotes";

fn names(number: usize, line: &str) -> Result<Vec<String>> {
    // With a word before it, a lone `(0, 1)` is a name and not the brackets round a line.
    let letters =
        Letters::read(&format!("_ {}", cleaned(line)), ' ').at(|| format!("line {number}"))?;
    if letters.attributes.is_some() {
        return Err(bad_input(format!(
            "{}, belongs to a multiline adjacency list, which is not read; use `write_edgelist`",
            name_line(number, line)
        )));
    }
    let words = letters.all.split(is_gap).filter(|word| !word.is_empty()).skip(1);
    let names = Vec::from_iter(words.map(|word| String::from_iter(word.iter().map(|it| it.0))));
    match names.iter().find(|name| name.contains(char::is_control)) {
        Some(name) => Err(expected("text", name)).at(|| format!("line {number}")),
        None => Ok(names),
    }
}
