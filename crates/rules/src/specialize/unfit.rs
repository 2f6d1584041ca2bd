//! Why code cannot be compiled to a routine, with a quotation of that code.

use std::fmt;
use std::rc::Rc;

use super::{Halt, Step};
use crate::source::{Source, Span};

/// How many letters of the code a message quotes.
const MAX_QUOTED: usize = 40;

/// Something that the specialiser cannot follow.
pub struct Unfit {
    /// What the code uses, as in "a string".
    pub what: &'static str,
    /// The routine grew too large, which less unrolling may cure.
    pub(super) is_too_long: bool,
    /// The innermost expression or statement around it.
    code: Option<(Rc<Source>, Span)>,
}

impl Unfit {
    pub fn new(what: &'static str) -> Self {
        Self { what, is_too_long: false, code: None }
    }

    pub(super) fn too_long() -> Self {
        Self { is_too_long: true, ..Self::new("too much code") }
    }

    pub fn line(&self) -> Option<usize> {
        self.code.as_ref().and_then(|(source, span)| source.origin(*span)).map(|(_, line)| line)
    }

    /// `game.py, line 3`.
    pub fn place(&self) -> Option<String> {
        self.code.as_ref().map(|(source, span)| source.place(*span))
    }
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((source, span)) = &self.code else { return f.write_str(self.what) };
        // Only the lines that stand in for a function of the host have no origin.
        if source.origin(*span).is_none() {
            return f.write_str("a function that is called back");
        }
        let line =
            source.text[span.range()].lines().next().unwrap_or_default().trim_end_matches(':');
        let quoted =
            String::from_iter(line.chars().take(MAX_QUOTED)).replace(char::is_control, " ");
        let dots = if line.chars().count() > MAX_QUOTED { "..." } else { "" };
        write!(f, "{} in `{quoted}{dots}`", self.what)
    }
}

/// Blames the code at `span`, unless something inside it has been blamed.
pub(super) fn located<T>(mut step: Step<T>, source: &Rc<Source>, span: Span) -> Step<T> {
    if let Err(Halt::Unfit(unfit)) = &mut step {
        unfit.code.get_or_insert_with(|| (Rc::clone(source), span));
    }
    step
}
