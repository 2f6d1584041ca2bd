//! Colours, columns and paragraphs.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use lastmove_search::explain::brief_list;
use lastmove_search::{Outcome, Position};

pub const WIDTH: usize = 88;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
/// For the few things that the eye should find: losing positions and odd columns.
pub const MARKED: Style = AnsiColor::Red.on_default().bold();

pub fn style_of(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Win => AnsiColor::Green.on_default(),
        Outcome::Draw => AnsiColor::Yellow.on_default(),
        Outcome::Loss => MARKED,
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Pads on the left. Widths in a format string stop at 65,535, and numbers do not.
pub fn right_aligned(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.chars().count())) + text
}

/// Wraps sentences, with `lead` before the first line and the others in line with it.
pub fn write_paragraph(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    let hang = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&hang)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    writeln!(out, "{}", textwrap::fill(text, options))
}

/// Lines of cells in columns: numbers to the right, and words to the left.
pub fn write_columns(out: &mut dyn Write, head: &[String], rows: &[Vec<String>]) -> io::Result<()> {
    let is_number = |cell: &String| cell.bytes().all(|byte| byte.is_ascii_digit());
    let columns: Vec<(usize, bool)> = (head.iter().enumerate())
        .map(|(index, heading)| {
            let cells = rows.iter().map(|row| &row[index]);
            let width = cells.clone().chain([heading]).map(|cell| cell.chars().count()).max();
            (width.unwrap_or(0), cells.into_iter().all(is_number))
        })
        .collect();
    let line = |cells: &[String]| {
        let padded = cells.iter().zip(&columns).map(|(cell, &(width, numeric))| match numeric {
            true => right_aligned(cell, width),
            false => cell.clone() + &" ".repeat(width - cell.chars().count()),
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    writeln!(out, "  {}", paint(FAINT, line(head)))?;
    rows.iter().try_for_each(|row| writeln!(out, "  {}", line(row)))
}

/// A position in full if that takes a few lines at most, and otherwise cut short.
pub fn position_line(position: &Position) -> String {
    // A board's last cell would pass for the sentence's full stop, and its first for a comment.
    let quoted = |word: String| {
        if word.ends_with('.') || word.starts_with('#') { format!("'{word}'") } else { word }
    };
    let words = Vec::from_iter(position.words().into_iter().map(quoted));
    match words.iter().map(|word| word.len() + 1).sum::<usize>() <= 4 * WIDTH {
        true => words.join(" "),
        false => brief_list(words, " "),
    }
}
