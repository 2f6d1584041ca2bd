//! Explanations as data. Games and solvers build them, and the edge lays them out.

use std::fmt::Display;

use lastmove_theory::UBig;

/// How many rows of a table or a sum an explanation shows, however long the input.
pub const MAX_ROWS: usize = 16;

/// One paragraph of an explanation, or of a position's picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// Sentences.
    Text(String),
    /// Cells in columns, under their headings.
    Table {
        /// The heading of each column.
        head: Vec<String>,
        /// The rows that are shown.
        rows: Vec<Vec<String>>,
        /// How many rows are not shown.
        omitted: usize,
    },
    /// Numbers in binary, with their xor and its odd columns marked.
    Binary {
        /// The name and value of each number that is shown.
        rows: Vec<(String, UBig)>,
        /// How many numbers are not shown.
        omitted: usize,
        /// The xor of them all.
        xor: UBig,
    },
}

impl Block {
    /// Sentences.
    pub fn text(sentences: impl Into<String>) -> Self {
        Self::Text(sentences.into())
    }

    /// The first of `count` rows. The others are never computed.
    pub fn table<const N: usize>(
        head: [&str; N],
        count: usize,
        rows: impl Iterator<Item = [String; N]>,
    ) -> Self {
        let rows: Vec<Vec<String>> = rows.take(MAX_ROWS).map(Vec::from).collect();
        Self::Table { head: head.map(str::to_owned).into(), omitted: count - rows.len(), rows }
    }

    /// The first of `numbers` in binary, and the one at `focus` wherever it stands.
    pub fn binary(numbers: &[UBig], focus: Option<usize>, name: impl Fn(usize) -> String) -> Self {
        let first = 0..numbers.len().min(MAX_ROWS);
        let shown = first.chain(focus.filter(|&index| index >= MAX_ROWS));
        let rows: Vec<_> = shown.map(|i| (name(i), numbers[i].clone())).collect();
        Self::Binary {
            omitted: numbers.len() - rows.len(),
            rows,
            xor: numbers.iter().fold(UBig::ZERO, |xor, number| xor ^ number),
        }
    }
}

/// A word for use inside a sentence: whole if it is short, and otherwise its two ends.
pub fn brief(word: &impl Display) -> String {
    const MAX: usize = 40;
    const END: usize = 12;
    let word = word.to_string();
    let length = word.chars().count();
    if length <= MAX {
        return word;
    }
    let head: String = word.chars().take(END).collect();
    let tail: String = word.chars().skip(length - END).collect();
    // On a board, three dots are three free cells.
    match word.contains('.') {
        true => format!("{head}<{} more>{tail}", length - 2 * END),
        false => format!("{head}...{tail}"),
    }
}

/// A list for use inside a sentence: its first items, and how many more there are.
pub fn brief_list<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = (items.by_ref().take(MAX_ROWS)).map(|item| brief(&item)).collect();
    match items.count() {
        0 => shown.join(separator),
        more => format!("{} ... ({more} more)", shown.join(separator)),
    }
}

/// `1 pile` or `3 piles`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
