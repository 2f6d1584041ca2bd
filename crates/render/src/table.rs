//! A table as a row, a grid or a list, and as CSV.

use std::io::{self, Write};

use lastmove_notation::EMPTY;
use lastmove_search::Outcome;
use lastmove_search::explain::plural;
use lastmove_solver::{Basis, Shape, Table};

use crate::answer::winner_word;
use crate::layout::{FAINT, STRONG, WIDTH, paint, right_aligned, style_of, write_paragraph};

/// The table in the layout that suits its positions, and then any reasons.
pub fn write_text(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let misere = if table.made_misere { " in misère play" } else { "" };
    let mover = table.mover.map(|mover| format!(" with {mover} to move")).unwrap_or_default();
    let basis = if table.basis == Basis::Theorem { "by its theorem" } else { "by search" };
    let draws = table.outcomes.contains(&Outcome::Draw);
    let legend = match (table.domain.shape(), draws) {
        _ if table.values.is_some() => "Grundy values; the mover loses on 0",
        (Shape::List, true) => "the positions where the mover loses or draws",
        (Shape::List, false) => "the positions where the mover loses",
        (_, true) => "the mover wins (W), draws (D) or loses (L)",
        (_, false) => "the mover wins (W) or loses (L)",
    };
    writeln!(out, "{}{misere}{mover}, {basis}: {legend}.\n", paint(STRONG, &table.game))?;
    match table.domain.shape() {
        Shape::Row => write_row(out, table)?,
        Shape::Grid(side) => write_grid(out, table, side)?,
        Shape::List => write_list(out, table)?,
    }
    if let Some(reasons) = &table.reasons {
        writeln!(out, "\nFrom the end of the game backwards:")?;
        reasons.iter().try_for_each(|reason| writeln!(out, "  {reason}"))?;
        for caveat in &table.caveats {
            writeln!(out)?;
            write_paragraph(out, "", caveat)?;
        }
    }
    Ok(())
}

fn entry(table: &Table, index: usize) -> String {
    match (&table.values, table.outcomes[index]) {
        (Some(values), _) => values[index].to_string(),
        (None, Outcome::Win) => "W".into(),
        (None, Outcome::Draw) => "D".into(),
        (None, Outcome::Loss) => "L".into(),
    }
}

fn cell(table: &Table, index: usize, width: usize) -> String {
    paint(style_of(table.outcomes[index]), right_aligned(&entry(table, index), width))
}

/// The width of the widest entry or coordinate.
fn cell_width(table: &Table) -> usize {
    let last = table.domain.words(table.outcomes.len() - 1);
    let largest = table.values.as_ref().and_then(|values| values.iter().max());
    largest.map_or(1, |value| value.to_string().len()).max(last[0].len())
}

fn write_row(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let (name, width) = (&table.domain.names()[0], cell_width(table) + 1);
    let per_line = (WIDTH.saturating_sub(name.len() + 3) / width).max(1);
    // Lines of ten or twenty keep a column to one last digit.
    let fits = table.outcomes.len() <= per_line;
    let per_line = if fits || per_line < 10 { per_line } else { per_line / 10 * 10 };
    for start in (0..table.outcomes.len()).step_by(per_line) {
        let line = start..table.outcomes.len().min(start + per_line);
        let numbers = line.clone().map(|index| right_aligned(&table.domain.words(index)[0], width));
        let entries: String = line.map(|index| cell(table, index, width)).collect();
        let gap = if start == 0 { "" } else { "\n" };
        writeln!(
            out,
            "{gap}  {}",
            paint(FAINT, format!("{name} {}", numbers.collect::<String>()))
        )?;
        writeln!(out, "  {} {entries}", " ".repeat(name.len()))?;
    }
    Ok(())
}

fn write_grid(out: &mut dyn Write, table: &Table, side: usize) -> io::Result<()> {
    let width = cell_width(table) + 1;
    let corner = table.domain.names().join(" \\ ");
    let margin = corner.len().max(width);
    let labels: Vec<String> = (0..side).map(|index| table.domain.words(index).remove(1)).collect();
    let head: String = labels.iter().map(|label| right_aligned(label, width)).collect();
    writeln!(out, "  {}", paint(FAINT, format!("{} {head}", right_aligned(&corner, margin))))?;
    for (row, label) in labels.iter().enumerate() {
        let cells: String =
            (0..side).map(|column| cell(table, row * side + column, width)).collect();
        writeln!(out, "  {} {cells}", paint(FAINT, right_aligned(label, margin)))?;
    }
    Ok(())
}

fn write_list(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    for (index, &outcome) in table.outcomes.iter().enumerate() {
        let note = match (&table.values, outcome) {
            (Some(_), _) => format!(": {}", cell(table, index, 0)),
            (None, Outcome::Win) => continue,
            (None, Outcome::Draw) => ": a draw".into(),
            (None, Outcome::Loss) => String::new(),
        };
        let words = table.domain.words(index).join(" ");
        writeln!(out, "  {}{note}", if words.is_empty() { EMPTY } else { &words })?;
    }
    let losing = table.outcomes.iter().filter(|&&outcome| outcome == Outcome::Loss).count();
    writeln!(out, "\nThe mover loses {losing} of {}.", plural(table.outcomes.len(), "position"))
}

/// A header, and a record for each position.
pub fn write_csv(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let mut head = table.domain.names().to_vec();
    head.push("winner".into());
    head.extend(table.values.is_some().then(|| "grundy".into()));
    head.extend(table.reasons.is_some().then(|| "reason".into()));
    let records = table.outcomes.iter().enumerate().map(|(index, &outcome)| {
        let mut record = table.domain.words(index);
        record.push(winner_word(outcome).into());
        record.extend(table.values.as_ref().map(|values| values[index].to_string()));
        record.extend(table.reasons.as_ref().map(|reasons| reasons[index].clone()));
        record
    });
    for record in [head].into_iter().chain(records) {
        csv.write_record(record).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    csv.flush()
}
