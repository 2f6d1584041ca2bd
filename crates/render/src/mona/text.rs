//! The lines of a program, and the pieces of MONA's syntax that all its parts use.

use lastmove_search::{Budget, Lease, Result};

const COMMENT_WIDTH: usize = 98;

/// Lines that count against the budget.
pub struct Text {
    lines: String,
    lease: Lease,
    budget: Budget,
}

impl Text {
    pub fn new(budget: &Budget) -> Self {
        Self { lines: String::new(), lease: Lease::new(budget), budget: budget.clone() }
    }

    /// Code. It must hold nothing that a user wrote.
    pub fn line(&mut self, code: &str) -> Result<()> {
        self.push(code)?;
        self.push("\n")
    }

    /// Any text. All but printable ASCII is escaped, so that nothing in it can end the comment.
    pub fn comment(&mut self, text: &str) -> Result<()> {
        let mut plain = String::new();
        for letter in text.chars() {
            match letter {
                ' '..='~' => plain.push(letter),
                _ => plain.extend(letter.escape_default()),
            }
        }
        textwrap::wrap(&plain, COMMENT_WIDTH)
            .iter()
            .try_for_each(|it| self.line(&format!("# {it}")))
    }

    /// A predicate of numbers, under a comment if `about` is not empty.
    pub fn predicate(
        &mut self,
        about: &str,
        name: &str,
        numbers: &[impl AsRef<str>],
        body: &str,
    ) -> Result<()> {
        self.line("")?;
        if !about.is_empty() {
            self.comment(about)?;
        }
        let parameters = Vec::from_iter(numbers.iter().map(|it| format!("var2 {}", it.as_ref())));
        self.line(&format!("pred {} =\n  {body};", applied(name, &parameters)))
    }

    pub fn append(&mut self, other: &Self) -> Result<()> {
        self.push(&other.lines)
    }

    fn push(&mut self, text: &str) -> Result<()> {
        self.budget.spend_on(text.len())?;
        self.lease.grow(text.len())?;
        self.lines.push_str(text);
        Ok(())
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.lines
    }
}

/// `name(a, b)`
pub fn applied(name: &str, arguments: &[String]) -> String {
    format!("{name}({})", arguments.join(", "))
}
