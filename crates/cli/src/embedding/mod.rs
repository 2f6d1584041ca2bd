//! The commands for another language to call: arguments go in, data comes out, and nothing is printed.

mod cells;
mod forms;
mod host;
mod reached;

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::error::{ContextKind, ErrorKind};
use lastmove_render::{answer, check, count, json, law};
use lastmove_search::{Value, bad_input};

pub use self::cells::{Axis, Cells, Numbers, picture};
pub use self::forms::Calculator;
pub use self::host::{CALL_BACK, Host, Lent, vet};
pub use self::reached::Term;
use crate::arguments::{self, Command};
use crate::commands;
pub use crate::failure::Failure;
use crate::failure::keeping_remarks;
pub use crate::input::read_python;
use crate::output::Destination;
use crate::output::conflicts::{Stream, guarding, reading};
pub use crate::shelf::is_path;

/// What a command found.
#[derive(Default)]
pub struct Reply {
    /// What it prints with `--json`. A table has `cells` instead.
    pub json: Vec<u8>,
    /// What it prints for people, colours and all.
    pub text: Vec<u8>,
    /// The position that an answer is about, and then the one that each of its moves reaches.
    pub positions: Vec<Vec<Term>>,
    /// Where a check failed.
    pub counterexample: Option<Vec<Value>>,
    /// A table.
    pub cells: Option<Cells>,
    /// A value, as a [`Calculator`] takes it.
    pub form: Option<String>,
    /// The files that a command can write, each by the name of its flag.
    pub files: Vec<(&'static str, Vec<u8>)>,
    /// The notes and warnings that it prints on standard error.
    pub remarks: Vec<String>,
    /// The files that it read, apart from a checkpoint.
    pub inputs: Vec<PathBuf>,
}

/// Runs a command line, which begins with the command's name, on the games of `host`.
pub fn ask(words: &[String], host: Host) -> Result<Reply, Failure> {
    let command = arguments::try_parse(words).map_err(refusal)?;
    // The other outputs come back in the reply.
    let mut outputs = command.outputs();
    outputs.retain(|it| matches!(it, Stream::Named("--checkpoint", _)));
    let ((reply, remarks), inputs) =
        guarding(outputs, || keeping_remarks(|| answered(command, host)))?;
    Ok(Reply { remarks, inputs, ..reply? })
}

/// Writes a picture as the command would: atomically, and not over any of `inputs`.
pub fn write_picture(path: &Path, bytes: &[u8], inputs: Vec<PathBuf>) -> Result<(), Failure> {
    let spare_inputs =
        || inputs.into_iter().try_for_each(|it| reading(Stream::Named("the input", it)));
    guarding(vec![Stream::Named("the picture", path.into())], spare_inputs)?.0?;
    Ok(Destination::open(path)?.fill(bytes)?)
}

fn answered(mut command: Command, host: Host) -> Result<Reply, Failure> {
    let (host, mut reply) = (Rc::new(host), Reply::default());
    command.solving().into_iter().for_each(|solving| solving.host = Some(Rc::clone(&host)));
    let Reply { json, text, positions, counterexample, cells, form, files, .. } = &mut reply;
    match &command {
        Command::Solve(solve) => commands::solve::find(solve, |found| {
            *positions = reached::positions(&found, &host);
            json::write_answer(json, &found, None)?;
            Ok(answer::write_text(text, &found)?)
        })?,
        Command::Table(table) => commands::table::find(table, |found| {
            *cells = Some(Cells::new(found, text)?);
            Ok(())
        })?,
        Command::Count(arguments) => commands::count::find(arguments, |found| {
            json::write_count(json, &found, arguments.explain)?;
            Ok(count::write_text(text, &found, arguments.explain)?)
        })?,
        Command::Check(arguments) => {
            let (found, test) = commands::check::find(arguments)?;
            json::write_check(json, &found, test.as_ref())?;
            check::write_text(text, &found, test.as_ref())?;
            if let Some(wrong) = &found.counterexample {
                *positions = reached::positions(&wrong.answer, &host);
                *counterexample = Some(reached::counterexample(wrong, &host));
            }
        }
        Command::Law(arguments) => commands::law::find(arguments, |found, solver, budget| {
            if arguments.dot.is_some() {
                files.push(("dot", commands::law::drawn(&found)?));
            }
            if arguments.certificate.is_some() {
                let program = commands::law::certified(solver, &found, budget)?;
                files.push(("certificate", program.into_bytes()));
            }
            json::write_law(json, &found)?;
            Ok(law::write_text(text, &found, arguments.explain)?)
        })?,
        Command::Value(arguments) => {
            let mut found = commands::value::find(arguments, &arguments.sum)?;
            *form = Some(forms::write(&mut found.store, found.value)?);
        }
        _ => return Err(io::Error::other("this command works only in a terminal").into()),
    }
    Ok(reply)
}

/// Whether a built-in game's position begins with a graph.
pub fn is_on_graph(game: &str) -> bool {
    lastmove_catalog::entry_on_graph(game).is_some()
}

/// Clap's complaint, without its advice on typing.
fn refusal(error: clap::Error) -> lastmove_search::Error {
    let text = error.to_string();
    let said = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let said = Vec::from_iter(said.lines().map(str::trim)).join(" ");
    bad_input(match (error.kind(), error.get(ContextKind::InvalidArg)) {
        (ErrorKind::UnknownArgument, Some(flag)) => format!("{flag} has no meaning here"),
        _ => said,
    })
}
