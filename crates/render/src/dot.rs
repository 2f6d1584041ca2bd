//! A game's graph in Graphviz's language.

use std::io::{self, Write};

use lastmove_search::{Outcome, Position};
use lastmove_solver::{Graph, Node};
use lastmove_theory::IBig;

/// Losing positions are red and doubly outlined, drawn ones yellow and dashed, and the moves that
/// keep a win are bold.
pub fn write(out: &mut dyn Write, graph: &Graph) -> io::Result<()> {
    let root = &graph.nodes[0].position;
    let misere = if root.is_made_misere() { ", in misère play" } else { "" };
    let draws = graph.nodes.iter().any(|node| node.outcome == Outcome::Draw);
    let draws = if draws { " Yellow, dashed: a draw." } else { "" };
    let key = format!("Red, double: the mover loses.{draws} Bold: a winning move.");
    writeln!(out, "digraph game {{")?;
    writeln!(out, "  label={};", quoted(&[format!("{}{misere}", root.brief()), key]))?;
    writeln!(out, "  labelloc=t;\n  node [shape=box, style=rounded];\n  edge [color=gray50];")?;
    for (number, node) in graph.nodes.iter().enumerate() {
        let mark = match node.outcome {
            Outcome::Win => "",
            Outcome::Draw => {
                r##", class=draw, style="rounded,filled,dashed", fillcolor="#fbe7a1""##
            }
            Outcome::Loss => {
                r##", class=losing, style="rounded,filled", fillcolor="#f4a9a0", peripheries=2"##
            }
        };
        writeln!(out, "  p{number} [label={}{mark}];", quoted(&label(node, root)))?;
    }
    for (number, node) in graph.nodes.iter().enumerate() {
        for (to, points) in &node.moves {
            let mut style = Vec::new();
            style.extend((*points != IBig::ZERO).then(|| format!("label=\"{points:+}\"")));
            style.extend(
                wins(node, points, &graph.nodes[*to]).then(|| "color=black, penwidth=2".into()),
            );
            let style =
                if style.is_empty() { String::new() } else { format!(" [{}]", style.join(", ")) };
            writeln!(out, "  p{number} -> p{to}{style};")?;
        }
    }
    writeln!(out, "}}")
}

fn wins(from: &Node, points: &IBig, to: &Node) -> bool {
    match &to.value {
        Some(reply) if from.position.convention().scoring => points > reply,
        _ => to.outcome == Outcome::Loss,
    }
}

fn label(node: &Node, root: &Position) -> Vec<String> {
    let (position, convention) = (&node.position, node.position.convention());
    let is_one_game = root.parts().len() == 1 && position.words().first() == root.words().first();
    let words = if is_one_game { position.own_words() } else { position.words() };
    let mut lines = vec![words.join(" ")];
    lines.extend(convention.partisan.then(|| format!("{} to move", position.turn().mover)));
    let measure = if convention.scoring { "score" } else { "value" };
    lines.extend(node.value.as_ref().map(|value| format!("{measure} {value}")));
    lines
}

/// Graphviz reads escapes and HTML entities even inside quotes.
pub(crate) fn quoted(lines: &[String]) -> String {
    let escaped = lines.iter().map(|line| {
        let plain = line.replace(char::is_control, " ");
        plain.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    });
    format!("\"{}\"", escaped.collect::<Vec<_>>().join("\\n"))
}
