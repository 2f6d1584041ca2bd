use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use lastmove_render::{bfile, json, plot, table};
use lastmove_search::explain::brief;
use lastmove_search::{Budget, ErrorKind, Limits, Result, Shortcut, Turn, bad_input};
use lastmove_solver::{Domain, Purpose, Question, Shape, Solver};

use crate::arguments::{Format, Table};
use crate::failure::{Done, Failure, remark};
use crate::output::{Destination, picture_format};
use crate::progress;
use crate::range::Scope;
use crate::shelf::{built_in, game_name};

pub fn run(arguments: &Table, out: &mut dyn Write) -> Done {
    let (solving, is_bfile) = (&arguments.solving, matches!(arguments.format, Some(Format::Bfile)));
    // A b-file is written as it is computed, so a limit that nobody asked for would leave part of one.
    let time = if is_bfile { Duration::MAX } else { Limits::default().time };
    let budget = solving.budget_from(Limits { time, ..Limits::default() });
    let scope = scope(arguments, &budget)?;
    if is_bfile {
        check_bfile(arguments, &scope.domain(Purpose::Table)?)?;
    }
    let (games, turn) = (std::slice::from_ref(&scope.game), solving.turn());
    arguments.resuming.around(&mut solving.solver(&budget), games, turn, |solver| {
        if !is_bfile || arguments.plot.is_some() {
            show(arguments, &scope, solver, out)?;
        }
        if is_bfile { write_bfile(&scope, solver, turn, out) } else { Ok(()) }
    })
}

/// Hands `report` the table, however the flags would have it shown.
pub fn find(arguments: &Table, report: impl FnOnce(lastmove_solver::Table) -> Done) -> Done {
    let Table { grundy, explain, ref resuming, ref solving, .. } = *arguments;
    let (budget, turn) = (solving.budget(), solving.turn());
    let (scope, question) =
        (scope(arguments, &budget)?, Question { grundy, explain, ..Question::default() });
    resuming.around(
        &mut solving.solver(&budget),
        std::slice::from_ref(&scope.game),
        turn,
        |solver| {
            report(solver.tabulate(&*scope.game, scope.domain(Purpose::Table)?, turn, question)?)
        },
    )
}

fn scope(Table { game, graph, range, solving, .. }: &Table, budget: &Budget) -> Result<Scope> {
    let mut scope = Scope::new(&game_name(game, graph.as_deref())?, range, solving, budget)?;
    if let Some(end) = built_in(game).and_then(|it| it.table_ends_at) {
        let range = &mut scope.range;
        range.to.get_or_insert(range.from.clone().unwrap_or_default().max(end.into()));
    }
    Ok(scope)
}

fn check_bfile(arguments: &Table, domain: &Domain) -> Result<()> {
    let problem = match domain.shape() {
        Shape::Grid(_) | Shape::List => "is for a game on one number",
        _ if domain.is_filtered() => "has no gaps, so it cannot go with --where",
        _ if arguments.explain => "has no room for the reasons of --explain",
        _ => return Ok(()),
    };
    Err(bad_input(format!("a b-file {problem}; try --format csv")))
}

fn write_bfile(scope: &Scope, solver: &mut Solver, turn: Turn, out: &mut dyn Write) -> Done {
    let (domain, mut lines) = (scope.domain(Purpose::Table)?, bfile::Lines::default());
    let shares_terminal = io::stdout().is_terminal();
    let written = solver.each_term(&*scope.game, &domain, turn, |terms| {
        if shares_terminal {
            progress::erase();
        }
        Ok(lines.write(out, terms)?)
    });
    progress::erase();
    if let (Err(Failure::Unanswered(_)), Some(last)) = (&written, lines.last()) {
        remark("warning", &format!("the b-file is incomplete: it ends at {}", brief(&last)));
    }
    written
}

fn show(arguments: &Table, scope: &Scope, solver: &mut Solver, out: &mut dyn Write) -> Done {
    let Table { grundy, explain, ref solving, .. } = *arguments;
    let shape = scope.domain(Purpose::Table)?.shape();
    if arguments.plot.is_some() && arguments.graph.is_some() {
        return Err(bad_input(
            "--plot draws positions of one number or two; `solve --dot` draws a small graph",
        )
        .into());
    }
    let picture = arguments.plot.as_deref().map(|path| prepare_plot(path, shape)).transpose()?;
    let format = if arguments.json { Some(Format::Json) } else { arguments.format };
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
        (Some(Format::Bfile), _) => {}
    }
    Ok(())
}

/// Refuses what cannot be drawn before the work, and not after it.
fn prepare_plot(path: &Path, shape: Shape) -> Result<(Destination<'_>, plot::Format)> {
    let format = picture_format(path)?;
    if shape == Shape::List {
        return Err(bad_input(
            "--plot draws positions of one number or two; for a list use --piles 2, and for other \
             games give the rules a `start` of one or two numbers and use --start",
        ));
    }
    Ok((Destination::open(path)?, format))
}
