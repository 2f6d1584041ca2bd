//! Python text, and messages that point into it.

use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use lastmove_search::{Error, Result, bad_input, too_large};

/// The largest rules file or formula.
pub const MAX_BYTES: usize = 4_000_000;

/// A rules file, a formula or a setting.
pub struct Source {
    /// The file's path, or the flag that gave the text.
    pub name: String,
    pub text: String,
    is_file: bool,
}

/// A stretch of a source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// Why some text is not in the subset, and how to write it instead.
#[derive(Debug)]
pub struct Refusal {
    pub span: Span,
    pub problem: String,
    pub advice: String,
}

impl Span {
    pub fn of(node: &impl ruff_text_size::Ranged) -> Self {
        Self { start: node.start().into(), end: node.end().into() }
    }

    pub fn refuse(self, problem: impl Into<String>, advice: impl Into<String>) -> Refusal {
        Refusal { span: self, problem: problem.into(), advice: advice.into() }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Source {
    pub fn file(name: &str, text: &str) -> Result<Rc<Self>> {
        // Ctrl-Z ends a text file for some Windows programs.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        Self::new(name, text.replace("\r\n", "\n").replace('\r', "\n"), true)
    }

    pub fn argument(flag: &str, text: &str) -> Result<Rc<Self>> {
        Self::new(flag, text.trim().to_owned(), false)
    }

    fn new(name: &str, text: String, is_file: bool) -> Result<Rc<Self>> {
        if text.len() > MAX_BYTES {
            let megabytes = MAX_BYTES / 1_000_000;
            return Err(too_large(format!("{name}: Python text has at most {megabytes} MB")));
        }
        Ok(Rc::new(Self { name: name.to_owned(), text, is_file }))
    }

    pub fn line(&self, span: Span) -> usize {
        1 + self.text.bytes().take(span.start as usize).filter(|&byte| byte == b'\n').count()
    }

    /// `game.py, line 3`.
    pub fn place(&self, span: Span) -> String {
        match self.is_file {
            true => format!("{}, line {}", self.name, self.line(span)),
            false => self.name.clone(),
        }
    }

    /// The place and the problem, then the line with carets under `span`, then any notes.
    pub fn point_at(&self, span: Span, problem: &str, notes: &[String]) -> String {
        let start = self.text.floor_char_boundary(span.start as usize);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |at| start + at);
        let end = self.text.ceil_char_boundary(span.end as usize).clamp(start, line_end);
        let carets = AnnotationKind::Primary.span(start..end);
        let snippet = Snippet::source(&self.text).fold(true).annotation(carets);
        let notes = notes.iter().map(|note| Level::NOTE.no_name().message(note));
        let group = Group::with_level(Level::ERROR).element(snippet).elements(notes);
        let picture = Renderer::plain().render(&[group]);
        format!("{}: {problem}\n{}", self.place(span), picture.trim_end())
    }

    pub fn refusal(&self, Refusal { span, problem, advice }: &Refusal) -> Error {
        bad_input(self.point_at(*span, problem, &[format!("help: {advice}")]))
    }
}
