//! Why there is no answer, as data: a kind, a message, a place in the rules, a hint and notes.

use std::fmt;

use crate::message::parameter::{FROM, MEMORY_LIMIT, TIME_LIMIT, TO};
use crate::message::{Message, Parameter, Spelling};

/// The result of anything that reads input, runs rules or spends a budget.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why there is no answer. It prints as a sentence that names the cause.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: Message,
    span: Option<Span>,
    hint: Option<Hint>,
    notes: Vec<Message>,
    cause: Option<Cause>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The position is malformed, or the question has no meaning for it.
    BadInput,
    /// The game's own code failed, or contradicted its convention.
    Rules,
    /// The input is past a fixed limit, such as the number of digits.
    TooLarge,
    /// The time limit was reached.
    TimeLimit,
    /// The memory limit was reached.
    MemoryLimit,
    /// The caller stopped the work.
    Cancelled,
    /// The work used up the steps that it was allowed. That does not depend on the machine.
    GaveUp,
    /// An output could not be written. The source is the [`std::io::Error`].
    Output,
}

/// The place in Python text that an error is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The name of the rules or of the formula.
    pub source: String,
    /// The line, from 1.
    pub line: usize,
    /// The letters of that line that are to blame, from 0.
    pub columns: std::ops::Range<usize>,
    /// The class of the Python exception that was raised there, if one was.
    pub exception: Option<String>,
}

/// What the user could change to get an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Give this limit a larger value.
    Raise(Parameter),
    /// Give this parameter a smaller value.
    Lower(Parameter),
    /// Ask again without this parameter.
    LeaveOut(Parameter),
    /// Give the range other ends.
    MoveRange,
}

impl Hint {
    /// The hint in English, as a clause.
    pub fn message(self) -> Message {
        match self {
            Self::Raise(limit) => crate::message![limit, " raises it"],
            Self::Lower(parameter) => crate::message!["lower ", parameter],
            Self::LeaveOut(parameter) => crate::message!["leave out ", parameter],
            Self::MoveRange => crate::message![FROM, " and ", TO, " move the range"],
        }
    }
}

impl Error {
    /// An error of any kind, for a host that has something to refuse.
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        let (message, notes) = (message.into(), Vec::new());
        Self(Box::new(Details { kind, message, span: None, hint: None, notes, cause: None }))
    }

    /// A failure in a game's own code. `cause` is a message or any error, and stays as the source.
    pub fn rules(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let cause = cause.into();
        let mut error = Self::new(ErrorKind::Rules, format!("the rules failed: {cause}"));
        error.0.cause = Some(cause);
        error
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause in words, without the hint or the notes.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The place in the rules or in a formula, if one is to blame.
    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// What the user could change.
    pub fn hint(&self) -> Option<Hint> {
        self.0.hint.or(match self.kind() {
            ErrorKind::TimeLimit => Some(Hint::Raise(TIME_LIMIT)),
            ErrorKind::MemoryLimit => Some(Hint::Raise(MEMORY_LIMIT)),
            _ => None,
        })
    }

    /// Whole sentences that follow the message, such as why no law could answer either.
    pub fn notes(&self) -> &[Message] {
        &self.0.notes
    }

    /// The message, the hint and a line for each note, with parameters as `spelling` writes them.
    pub fn spelled(&self, spelling: Spelling) -> String {
        self.with_hint(self.hint()).spelled(spelling)
    }

    /// The whole text without advice on limits, for a report of work that a limit ended.
    pub fn summary(&self) -> Message {
        self.with_hint(self.0.hint)
    }

    fn with_hint(&self, hint: Option<Hint>) -> Message {
        let text = hint.iter().fold(self.message().clone(), |text, it| text + "; " + it.message());
        self.notes().iter().fold(text, |text, note| text + "\n" + note.clone())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

/// Whether the work stopped for want of time, steps or room, and not for a fault or on request.
pub fn is_limit(error: &Error) -> bool {
    is_overrun(error) || matches!(error.kind(), ErrorKind::MemoryLimit | ErrorKind::TooLarge)
}

/// Whether the work ran too long, in seconds or in steps.
pub fn is_overrun(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::GaveUp)
}

/// An error of the kind [`ErrorKind::BadInput`].
pub fn bad_input(message: impl Into<Message>) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

/// An error of the kind [`ErrorKind::TooLarge`].
pub fn too_large(message: impl Into<Message>) -> Error {
    Error::new(ErrorKind::TooLarge, message)
}

/// An error of the kind [`ErrorKind::Output`].
pub fn unwritten(cause: std::io::Error) -> Error {
    let mut error = Error::new(ErrorKind::Output, format!("cannot write the output: {cause}"));
    error.0.cause = Some(cause.into());
    error
}

/// Adds to an error on its way up. The kind stays.
pub trait Context: Sized {
    /// Changes the error, if there is one.
    fn amend(self, change: impl FnOnce(Error) -> Error) -> Self;

    /// Replaces the message with one that is made from it.
    fn reword(self, reword: impl FnOnce(Message) -> Message) -> Self {
        self.amend(|mut error| {
            error.0.message = reword(std::mem::take(&mut error.0.message));
            error
        })
    }

    /// Says where the error arose, as in `line 3: ...`.
    fn at<T: Into<Message>>(self, place: impl FnOnce() -> T) -> Self {
        self.reword(|message| place().into() + ": " + message)
    }

    /// Says what the user could change.
    fn hinting(self, hint: Hint) -> Self {
        self.amend(|mut error| {
            error.0.hint = Some(hint);
            error
        })
    }

    /// Adds a sentence on a line of its own.
    fn noting<T: Into<Message>>(self, note: impl FnOnce() -> T) -> Self {
        self.amend(|mut error| {
            error.0.notes.push(note().into());
            error
        })
    }

    /// Blames a place in Python text.
    fn spanning(self, span: Span) -> Self {
        self.amend(|mut error| {
            error.0.span = Some(span);
            error
        })
    }
}

impl<T> Context for Result<T> {
    fn amend(self, change: impl FnOnce(Error) -> Error) -> Self {
        self.map_err(change)
    }
}

impl Context for Error {
    fn amend(self, change: impl FnOnce(Error) -> Error) -> Self {
        change(self)
    }
}
