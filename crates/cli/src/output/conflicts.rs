//! Keeps a command from writing over one of its own inputs, or from writing two outputs to one file.
//!
//! The outputs are known from the arguments. Which words name inputs is known only once the games
//! are loaded, so each reader calls [`reading`]. That still comes before any work.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use lastmove_search::{Result, bad_input};
use same_file::{Handle, is_same_file};

use super::atomic::{Target, folder_of};

/// Something that a command reads or writes.
#[derive(Clone)]
pub enum Stream {
    /// A path, with the words that introduce it in a message: `--dot`, or `the graph file`.
    Named(&'static str, PathBuf),
    Stdin,
    Stdout,
    Stderr,
}

struct InUse {
    outputs: Vec<Stream>,
    inputs: Vec<PathBuf>,
}

thread_local! {
    static IN_USE: RefCell<Option<InUse>> = const { RefCell::new(None) };
}

/// Runs a command that writes to `outputs`, unless two of them are one file. Also gives the paths
/// that it read.
pub fn guarding<T>(outputs: Vec<Stream>, work: impl FnOnce() -> T) -> Result<(T, Vec<PathBuf>)> {
    for (index, one) in outputs.iter().enumerate() {
        let collides = |other: &&Stream| {
            // Whatever is written to an open descriptor is added to it, so those can share a file.
            (one.is_replaced() || other.is_replaced()) && one.is_same_file(other)
        };
        if let Some(other) = outputs[..index].iter().find(collides) {
            let (one, other) = (one.name(), other.name());
            return Err(bad_input(format!(
                "{other} and {one} are the same file; give each output a file of its own"
            )));
        }
    }
    let outer = IN_USE.replace(Some(InUse { outputs, inputs: Vec::new() }));
    let done = work();
    Ok((done, IN_USE.replace(outer).map(|it| it.inputs).unwrap_or_default()))
}

/// Refuses an input that the running command would also write to.
pub fn reading(input: Stream) -> Result<()> {
    IN_USE.with_borrow_mut(|in_use| {
        let Some(InUse { outputs, inputs }) = in_use else { return Ok(()) };
        // A refusal would itself be written to standard error, so it cannot protect that.
        let mut outputs = outputs.iter().filter(|it| !matches!(it, Stream::Stderr));
        if let Some(output) = outputs.find(|it| it.is_same_file(&input)) {
            let (output, input) = (output.name(), input.name());
            return Err(bad_input(format!(
                "{output} would write over {input}; send the output to another file"
            )));
        }
        if let Stream::Named(_, path) = input {
            inputs.push(path);
        }
        Ok(())
    })
}

impl Stream {
    fn name(&self) -> String {
        match self {
            Self::Named(what, path) => format!("{what} {}", path.display()),
            Self::Stdin => "standard input".into(),
            Self::Stdout => "standard output".into(),
            Self::Stderr => "standard error".into(),
        }
    }

    fn is_replaced(&self) -> bool {
        self.place().is_some()
    }

    /// Whether both are one regular file, or will be once it is made. A terminal, a pipe or
    /// `/dev/null` holds nothing that could be lost.
    fn is_same_file(&self, other: &Self) -> bool {
        if let (Some(one), Some(other)) = (self.handle(), other.handle()) {
            return one == other;
        }
        let (Some(one), Some(other)) = (self.place(), other.place()) else { return false };
        one.file_name().zip(other.file_name()).is_some_and(|(one, other)| is_same_name(one, other))
            && is_same_folder(folder_of(&one), folder_of(&other))
    }

    /// The identity of a regular file that exists.
    fn handle(&self) -> Option<Handle> {
        let handle = match self {
            // Opening a named pipe would wait for its other end.
            Self::Named(_, path) if !path.is_file() => return None,
            Self::Named(_, path) => Handle::from_path(path),
            Self::Stdin => Handle::stdin(),
            Self::Stdout => Handle::stdout(),
            Self::Stderr => Handle::stderr(),
        };
        handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()))
    }

    /// Where a named file is, or will be.
    fn place(&self) -> Option<PathBuf> {
        let Self::Named(_, path) = self else { return None };
        match Target::of(path) {
            Ok(Target::File(place)) => Some(place),
            _ => None,
        }
    }
}

fn is_same_name(one: &OsStr, other: &OsStr) -> bool {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let lowered = |name: &OsStr| name.to_string_lossy().to_lowercase();
    one == other || ignores_case && lowered(one) == lowered(other)
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    // A folder that may be written but not listed cannot be opened.
    is_same_file(one, other).unwrap_or_else(|_| {
        fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|it| it == one))
    })
}
