use std::io::Write;
use std::path::Path;

use lastmove_notation::expected;
use lastmove_render::{json, plot, table};
use lastmove_search::{ErrorKind, Result, Shortcut, bad_input};
use lastmove_solver::{Purpose, Question, Shape};

use crate::arguments::{Format, Table};
use crate::failure::Done;
use crate::output::Destination;
use crate::progress;
use crate::range::Scope;
use crate::shelf::game_name;

pub fn run(arguments: &Table, out: &mut dyn Write) -> Done {
    let Table { grundy, explain, ref solving, .. } = *arguments;
    let budget = solving.budget();
    let game = game_name(&arguments.game, arguments.graph.as_deref())?;
    let scope = Scope::new(&game, &arguments.range, solving, &budget)?;
    let shape = scope.domain(Purpose::Table)?.shape();
    let picture = arguments.plot.as_deref().map(|path| prepare_plot(path, shape)).transpose()?;
    let format = if arguments.json { Some(Format::Json) } else { arguments.format };
    let mut solver = solving.solver(&budget);
    let mut tabulate = |grundy| {
        let question = Question { grundy, explain, ..Question::default() };
        solver.tabulate(&*scope.game, scope.domain(Purpose::Table)?, solving.turn(), question)
    };
    // A scatter shows more with Grundy values, so it has them unless a cycle rules them out.
    let mut convention = scope.game.convention();
    convention.misere |= solving.turn().misere;
    let is_scatter = picture.is_some() && shape == Shape::Row;
    let adds_values =
        is_scatter && !grundy && !explain && Shortcut::Grundy.is_sound(convention.into());
    let mut table = match tabulate(grundy || adds_values) {
        Err(error) if adds_values && error.kind() == ErrorKind::BadInput => tabulate(false)?,
        table => table?,
    };
    if let Some((file, kind)) = picture {
        file.fill(&plot::picture(&table, kind)?)?;
    }
    progress::erase();
    if adds_values {
        table.values = None;
    }
    match (format, &arguments.plot) {
        (None, Some(path)) if !explain => writeln!(out, "Wrote {}.", path.display())?,
        (None | Some(Format::Text), _) => table::write_text(out, &table)?,
        (Some(Format::Csv), _) => table::write_csv(out, &table)?,
        (Some(Format::Json), _) => json::write_table(out, &table)?,
    }
    Ok(())
}

/// Refuses what cannot be drawn before the work, and not after it.
fn prepare_plot(path: &Path, shape: Shape) -> Result<(Destination<'_>, plot::Format)> {
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => plot::Format::Svg,
        Some("png") => plot::Format::Png,
        _ => return Err(expected("FILE.svg or FILE.png after --plot", &path.to_string_lossy())),
    };
    if shape == Shape::List {
        return Err(bad_input(
            "--plot draws positions of one number or two; for a list use --piles 2, and for other \
             games give the rules a `start` of one or two numbers and use --start",
        ));
    }
    Ok((Destination::open(path)?, format))
}
