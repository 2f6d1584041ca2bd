use std::io::{self, IsTerminal, Read, Write};

use lastmove_search::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::{Scanner, standard_input, unreadable};
use crate::failure::Failure;

/// Where a player's lines come from.
pub enum Keyboard {
    /// A terminal, with editing and history.
    Terminal(Box<DefaultEditor>),
    /// A file or a pipe, whose lines are echoed so that the game can be followed.
    /// It is opened at the first prompt, since whoever feeds it may be waiting to see one.
    Script(Option<Scanner<Box<dyn Read>>>),
}

impl Keyboard {
    pub fn open() -> Result<Self> {
        Ok(match io::stdin().is_terminal() {
            true => Self::Terminal(Box::new(DefaultEditor::new().map_err(unreadable)?)),
            false => Self::Script(None),
        })
    }

    /// The next line, or `None` when the player has left.
    pub fn read(&mut self, prompt: &str, out: &mut dyn Write) -> Result<Option<String>, Failure> {
        match self {
            Self::Terminal(editor) => {
                out.flush()?;
                match editor.readline(prompt) {
                    Ok(line) => {
                        editor.add_history_entry(&line).map_err(unreadable)?;
                        Ok(Some(line))
                    }
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(error) => Err(unreadable(error).into()),
                }
            }
            Self::Script(scanner) => {
                write!(out, "{prompt}")?;
                out.flush()?;
                let scanner = match scanner {
                    Some(scanner) => scanner,
                    None => scanner.insert(Scanner::new(standard_input()?)),
                };
                let line = scanner.next_line()?;
                writeln!(
                    out,
                    "{}",
                    line.as_deref().unwrap_or_default().replace(char::is_control, " ")
                )?;
                Ok(line)
            }
        }
    }
}
