//! Explanations and pictures as text.

use std::io::{self, Write};

use lastmove_search::explain::{Block, brief};
use lastmove_theory::{BitTest, UBig};

use crate::layout::{FAINT, MARKED, paint, right_aligned, write_columns, write_paragraph};

const MAX_COLUMNS: usize = 64;
/// Up to this many columns are set apart by spaces.
const MAX_SPACED_COLUMNS: usize = 24;

/// Writes each block after a blank line.
pub fn write_blocks(out: &mut dyn Write, blocks: &[Block]) -> io::Result<()> {
    blocks.iter().try_for_each(|block| {
        writeln!(out)?;
        match block {
            Block::Text(text) => write_paragraph(out, "", text),
            Block::Table { head, rows, omitted } => {
                write_columns(out, head, rows)?;
                write_omitted(out, *omitted)
            }
            Block::Binary { rows, omitted, xor } => write_binary(out, rows, *omitted, xor),
        }
    })
}

fn write_omitted(out: &mut dyn Write, omitted: usize) -> io::Result<()> {
    if omitted == 0 { Ok(()) } else { writeln!(out, "  ... and {omitted} more") }
}

fn write_binary(
    out: &mut dyn Write,
    rows: &[(String, UBig)],
    omitted: usize,
    xor: &UBig,
) -> io::Result<()> {
    let length = rows.iter().map(|(_, n)| n.bit_len()).chain([xor.bit_len(), 1]).max().unwrap_or(1);
    // Of long numbers, show the columns from the leftmost odd one, which decides the move.
    let top = if xor.is_zero() { length } else { xor.bit_len().max(MAX_COLUMNS).min(length) };
    let shown = top.saturating_sub(MAX_COLUMNS)..top;
    let gap = if shown.len() <= MAX_SPACED_COLUMNS { " " } else { "" };
    let across = |cell: &dyn Fn(usize) -> String| shown.clone().rev().map(cell).collect::<Vec<_>>();

    let names = rows.iter().map(|(name, number)| (name.as_str(), number)).chain([("xor", xor)]);
    let lines: Vec<_> = names.map(|(name, number)| (name, brief(number), number)).collect();
    let name_width = lines.iter().map(|line| line.0.chars().count()).max().unwrap_or(0);
    let value_width = lines.iter().map(|line| line.1.len()).max().unwrap_or(0);
    let margin = " ".repeat(2 + name_width + 2 + value_width + 3);
    for (index, (name, value, number)) in lines.iter().enumerate() {
        if index == rows.len() {
            write_omitted(out, omitted)?;
            writeln!(out, "{margin}{}", paint(FAINT, across(&|_| "-".into()).join(gap)))?;
        }
        let digits = across(&|bit| match number.bit(bit) {
            true if xor.bit(bit) => paint(MARKED, 1),
            digit => u8::from(digit).to_string(),
        });
        let value = right_aligned(value, value_width);
        writeln!(out, "  {name:name_width$}  {value} = {}", digits.join(gap))?;
    }
    if !xor.is_zero() {
        let marks = across(&|bit| if xor.bit(bit) { "^" } else { " " }.into()).join(gap);
        writeln!(out, "{margin}{}  odd", paint(MARKED, marks))?;
    }
    if shown.len() < length {
        let (high, low) = (shown.end - 1, shown.start);
        writeln!(out, "  Of {length} columns, these are the ones for 2^{high} down to 2^{low}.")?;
    }
    Ok(())
}
