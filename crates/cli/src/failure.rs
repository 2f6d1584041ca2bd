//! Why a command ends without an answer, and what it then says.

use std::cell::RefCell;
use std::io::{self, Write};

use lastmove_search::{Error, ErrorKind};
use lastmove_solver::NO_LAW;

const REFUTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const LIMIT: u8 = 3;
pub const INTERRUPTED: u8 = 130;

pub type Done = Result<(), Failure>;

/// Why a command ends as it does, if not well.
pub enum Failure {
    /// There is no answer.
    Unanswered(Error),
    /// The answer cannot be written.
    Output(io::Error),
    /// A check has printed its counterexample.
    Refuted,
    /// A check has printed how far it had come.
    Interrupted,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Unanswered(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub(crate) fn report(self) -> u8 {
        let (status, message) = match self {
            Self::Refuted => return REFUTED,
            Self::Interrupted => return INTERRUPTED,
            // Whoever closed the pipe has read all that they want.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Output(error) => (LIMIT, format!("cannot write the output: {error}")),
            Self::Unanswered(error) => match error.kind() {
                ErrorKind::BadInput | ErrorKind::Rules => (BAD_INPUT, error.to_string()),
                ErrorKind::TimeLimit => (LIMIT, advised(&error, "--time-limit")),
                ErrorKind::MemoryLimit => (LIMIT, advised(&error, "--memory-limit")),
                ErrorKind::Cancelled => (INTERRUPTED, "stopped by Ctrl-C".into()),
                _ => (LIMIT, error.to_string()),
            },
        };
        remark("error", &message);
        status
    }
}

fn advised(limit: &Error, flag: &str) -> String {
    let message = limit.to_string();
    let (limit, note) = message.split_at(message.find(NO_LAW).unwrap_or(message.len()));
    format!("{limit}; {flag} raises it{note}")
}

thread_local! {
    static KEPT_REMARKS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives its remarks instead of printing them.
pub fn keeping_remarks<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    let outer = KEPT_REMARKS.replace(Some(Vec::new()));
    (work(), KEPT_REMARKS.replace(outer).unwrap_or_default())
}

/// A line on standard error, such as `note: ...`.
pub fn remark(kind: &str, message: &str) {
    if KEPT_REMARKS
        .with_borrow_mut(|kept| kept.as_mut().map(|it| it.push(message.into())))
        .is_some()
    {
        return;
    }
    crate::progress::erase();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
