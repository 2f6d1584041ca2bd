//! Which field of a line is which.

use lastmove_search::{Error, Result, bad_input};

use super::plain::refuse_unless_plain;
use super::rows::Row;
use crate::fold;

/// What a header row calls the two ends of an edge.
const ENDS: [[&str; 2]; 14] = [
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
    ["row", "col"],
];
/// The first of those can only be headings, so they are trusted in any order.
const SURE_ENDS: usize = 7;
const LABELS: [&str; 3] = ["color", "colour", "label"];
const MEASURES: [&str; 5] = ["weight", "cost", "length", "distance", "capacity"];
/// The headings of a column that numbers the rows.
const INDEXES: [&str; 6] = ["#", "index", "idx", "unnamed0", "edge", "edgeid"];

/// What shows which columns hold the ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// An edge, whose ends come first.
    Edge,
    /// Headings that name them, such as `from,to`.
    Names,
    /// Headings that make a pair, such as `V1,V2`.
    Pair,
    /// The other headings, such as `weight`.
    Others,
    /// Headings with a blank above the rows' names, as pandas and R write them.
    Indexed,
}

pub struct Columns {
    pub ends: [usize; 2],
    pub label: Option<usize>,
    pub width: usize,
    pub source: Source,
    /// The column after the ends has no known heading, so it could be one of them.
    pub is_guess: bool,
    /// The line that shows it.
    model: usize,
}

impl Columns {
    pub fn of_edge(row: &Row<'_>) -> Result<Self> {
        let filled = Vec::from_iter(row.filled().map(|it| it.0));
        let ([from, to] | [from, to, _]) = filled[..] else { return Err(no_edge(row)) };
        let label = filled.get(2).map_or(to + 1, |it| *it);
        Ok(Self {
            ends: [from, to],
            label: Some(label),
            width: row.fields.len().min(label + 1),
            source: Source::Edge,
            is_guess: filled.len() == 3,
            model: row.number,
        })
    }

    /// The columns that a row names, if it reads like headings. With `is_indexed` it is known to.
    pub fn of_headings(row: &Row<'_>, is_indexed: bool) -> Option<Self> {
        let words = Vec::from_iter(row.fields.iter().map(|field| letters_of(field)));
        let filled = Vec::from_iter(row.filled().map(|it| it.0));
        let mut free = filled.clone();
        for known in [&LABELS[..], &MEASURES, &INDEXES] {
            let others =
                Vec::from_iter(free.iter().copied().filter(|&it| !known.contains(&&*words[it])));
            free = if others.len() >= 2 { others } else { free };
        }
        if let [first, _, _, ..] = free[..]
            && words[first] == "id"
            && are_a_pair(&words[free[1]], &words[free[2]])
        {
            free.remove(0);
        }
        let is_words = row.filled().all(|(_, field)| !is_number(field));
        let (ends, source) = match (named_ends(row, &words), &free[..]) {
            (Some(ends), _) => (ends, Source::Names),
            // In a line of plain words, a vertex may well be called `cost`.
            _ if !is_indexed && !row.is_delimited() && !filled.starts_with(free.get(..2)?) => {
                return None;
            }
            (_, &[from, to] | &[from, to, _])
                if is_words && are_a_pair(&words[from], &words[to]) =>
            {
                ([from, to], Source::Pair)
            }
            (_, &[_, to]) if MEASURES.contains(&&*words[to]) => return None,
            (_, &[from, to] | &[from, to, _]) if is_indexed || is_words && free != filled => {
                ([from, to], Source::Others)
            }
            _ => return None,
        };
        let is_other = |it: &usize| !ends.contains(it) && !INDEXES.contains(&&*words[*it]);
        let others = Vec::from_iter(filled.into_iter().filter(is_other));
        let label = LABELS.iter().find_map(|label| others.iter().find(|&&it| words[it] == *label));
        let label = label.or(others.first().filter(|&&it| others.len() == 1 && it > ends[0]));
        Some(Self {
            ends,
            label: label.copied(),
            width: words.len(),
            is_guess: source == Source::Others && free.len() == 3,
            source: if is_indexed { Source::Indexed } else { source },
            model: row.number,
        })
    }

    /// Refuses a row that is not an edge in these columns.
    pub fn check(&self, row: &Row<'_>) -> Result<()> {
        if self.ends.iter().any(|&end| row.field(end).is_empty()) {
            return Err(no_edge(row));
        }
        refuse_unless_plain(row, self)?;
        let has_more = row.fields.iter().skip(self.width).any(|field| !field.is_empty());
        // Between spaces, a missing field could be any of them. So it could between two tabs.
        let has_fewer = row.fields.len() < self.width
            && (row.gap == ' ' || row.gap == '\t' && row.line.trim_end().contains("\t\t"));
        if has_more || has_fewer {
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

/// The columns whose headings say that they are the two ends.
fn named_ends(row: &Row<'_>, words: &[String]) -> Option<[usize; 2]> {
    // `from` for `From Node` or `from_id`.
    let heading = |word: &String| {
        ["node", "vertex", "id"].iter().fold(word.clone(), |word, noise| word.replace(noise, ""))
    };
    let headings = Vec::from_iter(words.iter().map(heading));
    let find = |word: &str| headings.iter().position(|it| it == word);
    let exact = ENDS.iter().enumerate().find_map(|(index, [from, to])| {
        let ends = [find(from)?, find(to)?];
        // `node1` and `node_a` may be vertices too, so they count as any other pair.
        let is_pair = ["1", "a"].contains(from) && (words.len() <= 3 || words[ends[0]] == *from);
        let is_in_place = ends == [0, 1] || row.is_delimited() && ends[0] + 1 == ends[1];
        (index < SURE_ENDS || is_in_place && !is_pair).then_some(ends)
    });
    // `from_city` and `to_city`.
    exact.or_else(|| {
        ENDS[..SURE_ENDS].iter().find_map(|[from, to]| {
            let first = headings.iter().position(|it| it.starts_with(from))?;
            let noun = &headings[first][from.len()..];
            Some([first, find(&format!("{to}{noun}"))?]).filter(|_| noun.len() > 2)
        })
    })
}

/// Whether two words differ as `v1` and `v2` do, or as `player_a` and `player_b`.
fn are_a_pair(first: &str, second: &str) -> bool {
    [('1', '2', 1), ('a', 'b', 4)].into_iter().any(|(one, two, shortest)| {
        let stem = first.strip_suffix(one).filter(|stem| stem.len() >= shortest);
        stem.is_some_and(|it| it.chars().all(char::is_alphabetic))
            && stem == second.strip_suffix(two)
    })
}

/// Whether two names can only be the headings of the ends.
pub fn are_sure_headings(from: &str, to: &str) -> bool {
    let are_named =
        |it: &[&str; 2]| from.eq_ignore_ascii_case(it[0]) && to.eq_ignore_ascii_case(it[1]);
    ENDS[..SURE_ENDS].iter().any(are_named)
}

/// A heading without its spaces and signs, unless it has nothing else.
pub fn letters_of(field: &str) -> String {
    let letters = fold(field).replace(|c: char| !c.is_alphanumeric(), "");
    if letters.is_empty() { field.into() } else { letters }
}

pub fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok()
}

fn no_edge(row: &Row<'_>) -> Error {
    bad_input(format!(
        "{}, is not an edge: expected two vertices, and at most a label",
        row.named()
    ))
}
