//! The `lastmove` command: arguments, standard input and output, and the exit status.
//!
//! It is a library so that the Python package can install the same command. It is internal to
//! lastmove, and may change in any release.

mod arguments;
mod checkpoint;
mod commands;
pub mod embedding;
mod failure;
mod family;
mod generator;
mod input;
mod options;
mod output;
mod progress;
mod range;
mod shelf;
mod stress;
mod twin;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use arguments::Command;
use failure::Done;
use output::conflicts::{Stream, guarding};

/// Runs a command line, which begins with the program's name, and gives the exit status.
pub fn main(arguments: impl Iterator<Item = OsString>) -> u8 {
    let command = arguments::parse(arguments);
    let mut out =
        BufWriter::with_capacity(1 << 16, anstream::AutoStream::auto(io::stdout().lock()));
    let outputs = [command.outputs(), vec![Stream::Stdout, Stream::Stderr]].concat();
    let done = match guarding(outputs, || run(command, &mut out)) {
        Ok((done, _)) => done,
        Err(conflict) => Err(conflict.into()),
    };
    // Answers that came before a failure still count.
    let flushed = out.flush();
    match done.and(flushed.map_err(Into::into)) {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}

fn run(command: Command, out: &mut dyn Write) -> Done {
    match command {
        Command::Solve(solve) if solve.batch || solve.layout.is_some() => {
            commands::batch::run(&solve, out)
        }
        Command::Solve(solve) => commands::solve::run(&solve, out),
        Command::Table(table) => commands::table::run(&table, out),
        Command::Count(count) => commands::count::run(&count, out),
        Command::Check(check) => commands::check::run(&check, out),
        Command::Law(law) => commands::law::run(&law, out),
        Command::Value(value) => commands::value::run(&value, out),
        Command::Play(play) => commands::play::run(&play, out),
        Command::Judge(judge) => commands::judge::run(&judge, out),
        Command::Games(games) => commands::games::run(&games, out),
        Command::Completions { shell } => Ok(out.write_all(&arguments::completions(shell))?),
    }
}
