use std::fmt;

/// The result of anything that reads input, runs rules or spends a budget.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why there is no answer. It prints as a sentence that names the cause.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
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
}

impl Error {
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

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), cause: None }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

/// Whether the work stopped for want of time or room, and not for a fault or on request.
pub fn is_limit(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit | ErrorKind::TooLarge)
}

/// An error of the kind [`ErrorKind::BadInput`].
pub fn bad_input(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

/// An error of the kind [`ErrorKind::TooLarge`].
pub fn too_large(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::TooLarge, message)
}

/// Adds to an error's message on its way up.
pub trait Context: Sized {
    /// Replaces the message, and keeps the kind.
    fn reword(self, reword: impl FnOnce(&str) -> String) -> Self;

    /// Says where the error arose, as in `line 3: ...`.
    fn at(self, place: impl FnOnce() -> String) -> Self {
        self.reword(|message| format!("{}: {message}", place()))
    }
}

impl<T> Context for Result<T> {
    fn reword(self, reword: impl FnOnce(&str) -> String) -> Self {
        self.map_err(|error| error.reword(reword))
    }
}

impl Context for Error {
    fn reword(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }
}
