//! Why a command ends without an answer, and what it then says.

use std::error::Error as _;
use std::io;

use lastmove::{Error, ErrorKind};
use lastmove_search::unwritten;

use crate::terminal::{INTERRUPTED, as_flag, remark};

const REFUTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const LIMIT: u8 = 3;

pub type Done = Result<(), Failure>;

/// Why a command ends as it does, if not well.
pub enum Failure {
    /// There is no answer, or it cannot be written.
    Unanswered(Error),
    /// A check has printed its counterexample.
    Refuted,
    /// A check or a law has printed how far it had come.
    Interrupted,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Unanswered(error)
    }
}

impl From<io::Error> for Failure {
    /// A writer that holds its bytes under the memory limit fails with an [`Error`].
    fn from(error: io::Error) -> Self {
        Self::Unanswered(error.downcast().unwrap_or_else(unwritten))
    }
}

/// Whoever closed the pipe has read all that they want.
pub fn is_broken_pipe(error: &Error) -> bool {
    let cause = error.source().and_then(|it| it.downcast_ref::<io::Error>());
    cause.is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

impl Failure {
    /// Prints the message, and gives the exit status.
    pub fn report(self) -> u8 {
        let (status, message) = match self {
            Self::Refuted => return REFUTED,
            Self::Interrupted => return INTERRUPTED,
            Self::Unanswered(error) if is_broken_pipe(&error) => return 0,
            Self::Unanswered(error) => match error.kind() {
                ErrorKind::BadInput | ErrorKind::Rules => (BAD_INPUT, error.spelled(as_flag)),
                ErrorKind::Cancelled => (INTERRUPTED, "stopped by Ctrl-C".into()),
                _ => (LIMIT, error.spelled(as_flag)),
            },
        };
        remark("error", &message);
        status
    }
}
