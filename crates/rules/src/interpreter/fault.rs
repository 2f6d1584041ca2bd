//! Why running code stopped, and where.

use std::rc::Rc;

use lastmove_search::{Context, Error, ErrorKind};

use super::Value;
use crate::source::{Source, Span};

/// How many callers a message names.
const MAX_CALLERS: usize = 3;

pub type Run<T> = Result<T, Fault>;

/// Fails as Python would, with an exception's name and its message.
///
/// `raise!(TypeError for value, ...)` also records that `value` was used as a sequence or an object.
#[macro_export]
#[doc(hidden)]
macro_rules! raise {
    ($class:ident for $value:expr, $($message:tt)*) => {
        return Err($crate::interpreter::Fault::python(stringify!($class), format_args!($($message)*))
            .misusing($value))
    };
    ($class:ident, $($message:tt)*) => {
        return Err($crate::interpreter::Fault::python(stringify!($class), format_args!($($message)*)))
    };
}

pub struct Fault(Box<Details>);

struct Details {
    cause: Cause,
    /// From the innermost call outwards, without repeats.
    sites: Vec<Site>,
    takes_number_for_sequence: bool,
}

enum Cause {
    /// The exception's class, and the line that Python would print for it.
    Python(String, String),
    Limit(Error),
}

/// One frame of a traceback.
pub struct Site {
    pub source: Rc<Source>,
    pub span: Span,
    /// The loop around it that is likeliest never to end.
    pub in_loop: Option<Span>,
    /// The steps since the call began.
    pub age: u64,
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        Self::new(Cause::Limit(error))
    }
}

impl Fault {
    fn new(cause: Cause) -> Self {
        Self(Box::new(Details { cause, sites: Vec::new(), takes_number_for_sequence: false }))
    }

    #[cold]
    pub fn python(class: &str, message: std::fmt::Arguments<'_>) -> Self {
        let text = format!("{class}: {message}");
        Self::new(Cause::Python(class.into(), text.trim_end_matches([':', ' ']).to_owned()))
    }

    /// Records that `value` was iterated, indexed, measured or asked for an attribute in vain.
    pub fn misusing(mut self, value: &Value) -> Self {
        self.0.takes_number_for_sequence = matches!(value, Value::Int(_) | Value::Big(_));
        self
    }

    #[cold]
    pub fn through(mut self, site: Site) -> Self {
        let same =
            |known: &&mut Site| known.span == site.span && Rc::ptr_eq(&known.source, &site.source);
        match self.0.sites.iter_mut().find(same) {
            Some(inner) => inner.age = site.age,
            None => self.0.sites.push(site),
        }
        self
    }

    /// The limit that stopped the code, or `None` if it raised a Python exception.
    pub fn into_limit(self) -> Option<Error> {
        if let Cause::Limit(error) = self.0.cause { Some(error) } else { None }
    }

    /// Whether a number was used as a string or a tuple would be.
    pub fn takes_number_for_sequence(&self) -> bool {
        self.0.takes_number_for_sequence
    }

    /// Converts it to the error that a user sees. `during` says what was being worked out, as in ` at n = 3`, and `steps`
    /// is how many the whole question has taken.
    pub fn into_error(
        self,
        during: &str,
        steps: u64,
        failed: impl FnOnce(String) -> Error,
    ) -> Error {
        let Details { cause, sites, .. } = *self.0;
        match (cause, &sites[..]) {
            (Cause::Python(_, problem), []) => failed(format!("{problem}{during}")),
            (Cause::Python(class, problem), [site, callers @ ..]) => {
                let place = site.source.place(site.span);
                let callers = callers.iter().filter(|it| it.source.origin(it.span).is_some());
                let callers = callers.map(|it| it.source.place(it.span)).filter(|it| *it != place);
                let mut notes = Vec::from_iter(callers.map(|it| format!("called from {it}")));
                notes.dedup();
                notes.truncate(MAX_CALLERS);
                failed(site.source.point_at(site.span, &format!("{problem}{during}"), &notes))
                    .spanning(site.source.locate(site.span, Some(class)))
            }
            (Cause::Limit(error), _) => blame(error, &sites, during, steps),
        }
    }
}

/// Adds a place to the error of a limit. A time limit is blamed on a call only if that call took
/// most of the work.
fn blame(error: Error, sites: &[Site], during: &str, steps: u64) -> Error {
    let mut long = sites.iter().filter(|site| site.age > steps / 2);
    let place = match (error.kind(), sites.first()) {
        (ErrorKind::Cancelled, _) | (_, None) => None,
        (ErrorKind::TimeLimit | ErrorKind::GaveUp, _) => {
            match long.clone().find_map(|it| Some((it, it.in_loop?))) {
                Some((site, span)) => Some(endless_loop(&site.source, span, during)),
                None => long
                    .next()
                    .map(|it| format!("{} was still running{during}", it.source.place(it.span))),
            }
        }
        (_, Some(site)) => Some(format!("{}{during}", site.source.place(site.span))),
    };
    match place.zip(sites.first()) {
        Some((place, site)) => error.at(|| place).spanning(site.source.locate(site.span, None)),
        None => error,
    }
}

fn endless_loop(source: &Source, span: Span, during: &str) -> String {
    format!("{}: the loop was still running{during}, and may never end", source.place(span))
}
