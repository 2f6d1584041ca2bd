//! Python text, and messages that point into it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use lastmove_search::{Context, Error, Message, Result, bad_input, too_large};

/// The largest rules file or formula.
pub const MAX_BYTES: usize = 4_000_000;

/// For text that a program wrote from a user's functions: the file and line that each line came from.
pub type Origins = BTreeMap<usize, (String, usize)>;

/// The text of a Python file.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// What messages call it.
    pub name: &'a str,
    /// The Python.
    pub text: &'a str,
    /// With these, messages point into the user's own files, and never at a line that has no origin.
    pub origins: Option<&'a Origins>,
}

impl<'a> Text<'a> {
    /// Text that the user wrote.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text, origins: None }
    }
}

/// A rules file, a formula or a setting.
pub struct Source {
    /// The file's path, or the parameter that gave the text.
    pub name: String,
    pub text: String,
    /// `None` if each line is the user's own. A formula has no line that is worth naming.
    origins: Option<Origins>,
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
    pub advice: Message,
}

impl Span {
    pub fn of(node: &impl ruff_text_size::Ranged) -> Self {
        Self { start: node.start().into(), end: node.end().into() }
    }

    pub fn refuse(self, problem: impl Into<String>, advice: impl Into<Message>) -> Refusal {
        Refusal { span: self, problem: problem.into(), advice: advice.into() }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Source {
    pub fn file(Text { name, text, origins }: Text<'_>) -> Result<Rc<Self>> {
        // Ctrl-Z ends a text file for some Windows programs.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.into(), text, origins: origins.cloned(), is_file: true }.checked()
    }

    pub fn argument(name: &str, text: &str) -> Result<Rc<Self>> {
        Self { name: name.into(), text: text.trim().into(), origins: None, is_file: false }
            .checked()
    }

    fn checked(self) -> Result<Rc<Self>> {
        if self.text.len() > MAX_BYTES {
            let (name, megabytes) = (self.name, MAX_BYTES / 1_000_000);
            return Err(too_large(format!("{name}: Python text has at most {megabytes} MB")));
        }
        Ok(Rc::new(self))
    }

    fn own_line(&self, span: Span) -> usize {
        1 + self.text.bytes().take(span.start as usize).filter(|&byte| byte == b'\n').count()
    }

    /// The user's file and line at `span`, unless a program made that line up.
    pub fn origin(&self, span: Span) -> Option<(&str, usize)> {
        match &self.origins {
            Some(origins) => origins.get(&self.own_line(span)).map(|(file, line)| (&**file, *line)),
            None => Some((&self.name, self.own_line(span))),
        }
    }

    /// `game.py, line 3`.
    pub fn place(&self, span: Span) -> String {
        match self.origin(span).filter(|_| self.is_file) {
            Some((file, line)) => format!("{file}, line {line}"),
            None => self.name.clone(),
        }
    }

    /// The first line of `span`, and the bytes of that line which the span covers.
    fn first_line(&self, span: Span) -> (&str, Range<usize>) {
        let start = self.text.floor_char_boundary(span.start as usize);
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |at| start + at);
        let end = self.text.ceil_char_boundary(span.end as usize).clamp(start, line_end);
        (&self.text[line_start..line_end], start - line_start..end - line_start)
    }

    /// The span as an error carries it.
    pub fn locate(&self, span: Span, exception: Option<String>) -> lastmove_search::Span {
        let (text, bytes) = self.first_line(span);
        let columns = text[..bytes.start].chars().count()..text[..bytes.end].chars().count();
        let (source, line) = (self.name.clone(), self.own_line(span));
        lastmove_search::Span { source, line, columns, exception }
    }

    /// The place and the problem, then the line with carets under `span`, then any notes.
    pub fn point_at(&self, span: Span, problem: &str, notes: &[String]) -> String {
        let headline = format!("{}: {problem}", self.place(span));
        let Some((_, line)) = self.origin(span) else {
            return notes.iter().fold(headline, |text, note| text + "\n  = " + note);
        };
        let (text, bytes) = self.first_line(span);
        let carets = AnnotationKind::Primary.span(bytes);
        let snippet = Snippet::source(text).line_start(line).annotation(carets);
        let notes = notes.iter().map(|note| Level::NOTE.no_name().message(note));
        let group = Group::with_level(Level::ERROR).element(snippet).elements(notes);
        format!("{headline}\n{}", Renderer::plain().render(&[group]).trim_end())
    }

    pub fn refusal(&self, Refusal { span, problem, advice }: &Refusal) -> Error {
        let message =
            Message::from(self.point_at(*span, problem, &["help:".into()])) + " " + advice.clone();
        bad_input(message).spanning(self.locate(*span, None))
    }
}
