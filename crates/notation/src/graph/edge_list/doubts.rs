//! Lines that look like edges or comments by themselves, but that the rest of the file puts in doubt.

use lastmove_search::{Message, Result, bad_input};

use super::columns::{Columns, Source, are_sure_headings};
use super::links::Link;
use super::plain::is_colour;
use super::rows::Row;
use crate::graph::Graph;
use crate::quote;

/// The numbers of the first lines of some kinds.
#[derive(Default)]
pub struct Doubts {
    spaced_name: Option<usize>,
    spaced_fields: Option<usize>,
    with_arrow: Option<usize>,
    without_arrow: Option<usize>,
    /// It has no cell for a label, not even an empty one.
    short: Option<usize>,
    /// It reads like headings, with its two words.
    headings: Option<(usize, [String; 2])>,
    /// Every line whose first end begins with `#`, with that end.
    hashed: Vec<(usize, String)>,
}

impl Doubts {
    /// Takes note of a row that is read as an edge.
    pub fn see(&mut self, row: &Row<'_>, columns: &Columns) {
        let note = |first: &mut Option<usize>, is_so: bool| {
            *first = first.or(is_so.then_some(row.number));
        };
        let has_arrow = row.link.is_some_and(|link| link != Link::Dash);
        note(&mut self.spaced_name, row.has_bare_space);
        note(&mut self.spaced_fields, !row.is_delimited());
        note(&mut self.with_arrow, has_arrow);
        note(&mut self.without_arrow, !has_arrow);
        note(&mut self.short, row.fields.len() < columns.width && columns.source == Source::Edge);
        let [from, to] = columns.ends.map(|end| row.field(end));
        if self.headings.is_none() && row.link.is_none() && are_sure_headings(from, to) {
            self.headings = Some((row.number, [from.into(), to.into()]));
        }
        if !row.is_plain && from.starts_with('#') && row.line.trim_start().starts_with('#') {
            self.hashed.push((row.number, from.into()));
        }
    }

    /// Refuses the file if a doubt remains once all of it is read.
    pub fn settle(&self, graph: &Graph, comments: &[(usize, String)]) -> Result<()> {
        let others = || {
            (self.adjacency_list(graph))
                .or_else(|| self.edge_or_comment(graph, comments))
                .or_else(|| number_in_two_spellings(graph))
        };
        let problem = (self.mixed_lines().map(Message::from))
            .or_else(|| self.stray_headings(graph))
            .or_else(|| others().map(Message::from));
        problem.map_or(Ok(()), |problem| Err(bad_input(problem)))
    }

    fn mixed_lines(&self) -> Option<String> {
        if let (Some(name), Some(fields)) = (self.spaced_name, self.spaced_fields) {
            return Some(format!(
                "line {fields} has only spaces between its fields, but line {name} has a space inside a name"
            ));
        }
        let (with, without) = self.with_arrow.zip(self.without_arrow)?;
        Some(format!(
            "line {without} has no arrow, but line {with} has one; give every edge `->`, `<-` or `<->`"
        ))
    }

    /// Two tables that were joined, or one below a title of two words, or one with no rows.
    fn stray_headings(&self, graph: &Graph) -> Option<Message> {
        let (line, [from, to]) = self.headings.as_ref().filter(|_| graph.header != Some(false))?;
        let pair = [graph.find(from)?, graph.find(to)?];
        let is_apart = |edge: &[_; 2]| *edge == pair || !edge.iter().any(|it| pair.contains(it));
        graph.edges.iter().all(is_apart).then(|| {
            super::or_an_edge(
                format!("line {line} holds headings, which belong only above the edges").into(),
            )
        })
    }

    fn adjacency_list(&self, graph: &Graph) -> Option<String> {
        let line = self.short?;
        let label = graph.labels.all().find(|it| !is_colour(it) && graph.find(it).is_some())?;
        Some(format!(
            "line {line} has two fields, but others have a third, such as the vertex {}; write one \
             edge a line",
            quote(label)
        ))
    }

    fn edge_or_comment(&self, graph: &Graph, comments: &[(usize, String)]) -> Option<String> {
        let named = |(_, name): &&(usize, String)| graph.find(name).is_some();
        let (line, name) = comments.iter().find(named).or_else(|| {
            // `#a,b` may be the edge `a,b`, put out of use.
            let mut is_target = vec![false; graph.vertex_count() * self.hashed.len().min(1)];
            if !self.hashed.is_empty() {
                graph.edges.iter().for_each(|edge| is_target[edge[1] as usize] = true);
            }
            self.hashed.iter().find(|(_, name)| {
                graph.find(&name[1..]).is_some()
                    && graph.find(name).is_some_and(|it| !is_target[it as usize])
            })
        })?;
        Some(format!(
            "line {line} could be a comment, or an edge from {}; put that name in quotes, or take \
             the line out",
            quote(name)
        ))
    }
}

/// pandas writes `7.0` throughout a column that has ever had a gap.
fn number_in_two_spellings(graph: &Graph) -> Option<String> {
    let mut wholes = graph.names.all().filter_map(|name| name.strip_suffix(".0"));
    let whole = wholes.find(|it| it.parse::<i64>().is_ok() && graph.find(it).is_some())?;
    Some(format!("`{whole}` and `{whole}.0` could be one vertex or two; write a number in one way"))
}
