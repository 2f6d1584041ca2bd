//! A check as text.

use std::io::{self, Write};

use lastmove_search::explain::{brief, brief_list, plural};
use lastmove_solver::{Check, Claimed, Counterexample};
use lastmove_theory::IBig;

use crate::answer;
use crate::layout::{MARKED, STRONG, paint, write_paragraph};
use crate::subject::{every_position, extent, manner};

/// How many lines of a failing input are shown.
const MOST_LINES: usize = 20;

/// What a test of a program has to tell, beyond what any check has.
#[derive(Default)]
pub struct ProgramTest {
    /// The name of the layout that the program was fed.
    pub layout: String,
    /// The word that it was taken to print for a win and for a loss, if those are known.
    pub verdicts: Option<[String; 2]>,
    /// The input on which it fails.
    pub input: String,
    /// The end of what it wrote to standard error on that input.
    pub complaint: String,
    /// How many of the positions were large and random.
    pub random: u64,
    /// The largest number or length among those.
    pub largest: IBig,
}

/// A counterexample with both verdicts, or how far the claim holds.
pub fn write_text(
    out: &mut dyn Write,
    check: &Check,
    test: Option<&ProgramTest>,
) -> io::Result<()> {
    match &check.counterexample {
        Some(counterexample) => write_refutation(out, counterexample, test)?,
        None if check.is_proved => write_proof(out, check)?,
        None => write_agreement(out, check, test)?,
    }
    if let Some(error) = &check.stopped {
        write_paragraph(out, "", &format!("The check ended early: {error}."))?;
    }
    Ok(())
}

fn write_refutation(
    out: &mut dyn Write,
    found: &Counterexample,
    test: Option<&ProgramTest>,
) -> io::Result<()> {
    let which = if found.is_least { "A smallest counterexample" } else { "A counterexample" };
    writeln!(out, "{} {which} is {}.", paint(MARKED, "Refuted."), brief_list(&found.words, " "))?;
    match &found.claimed {
        Claimed::Loses(true) => writeln!(out, "The formula says that the mover loses.")?,
        Claimed::Loses(false) => writeln!(out, "The formula says that the mover does not lose.")?,
        Claimed::Grundy(value) => writeln!(out, "The formula gives the value {}.", brief(value))?,
        Claimed::Did(deed) => writeln!(out, "The program {deed}.")?,
    }
    if let Some(test) = test {
        writeln!(out, "Its input, with --layout {}:", test.layout)?;
        write_indented(out, &test.input)?;
        if !test.complaint.is_empty() {
            writeln!(out, "Its standard error:")?;
            write_indented(out, &test.complaint)?;
        }
    }
    writeln!(out)?;
    answer::write_text(out, &found.answer)
}

fn write_proof(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    let (game, manner, every) =
        (&check.subject.game, manner(&check.subject), every_position(&check.domains[0]));
    let text = format!(
        "{} The formula is right about {game}{manner} for {every}.",
        paint(STRONG, "Proved.")
    );
    write_paragraph(out, "", &text)
}

fn write_indented(out: &mut dyn Write, text: &str) -> io::Result<()> {
    for line in text.lines().take(MOST_LINES) {
        writeln!(out, "  {}", line.replace(char::is_control, " "))?;
    }
    match text.lines().count().saturating_sub(MOST_LINES) {
        0 => Ok(()),
        more => writeln!(out, "  ... and {}; --json has them all", plural(more, "more line")),
    }
}

fn write_agreement(
    out: &mut dyn Write,
    check: &Check,
    test: Option<&ProgramTest>,
) -> io::Result<()> {
    let (who, random) = test.map_or(("formula", 0), |test| ("program", test.random));
    let to = check.checked_to.as_ref().unwrap_or(check.domains[0].ends().0);
    let (game, manner) = (&check.subject.game, manner(&check.subject));
    let mut text = format!(
        "{} The {who} is right about {game}{manner} on all positions {}",
        paint(STRONG, "Holds."),
        extent(&check.domains, to)
    );
    if let Some(test) = test.filter(|_| random > 0) {
        text += &format!(", and on {random} random ones up to {}", brief(&test.largest));
    }
    write_paragraph(out, "", &(text + "."))?;
    if let Some(test) = test {
        let words = test
            .verdicts
            .iter()
            .map(|[win, loss]| format!(" --verdicts {}", for_shell(&format!("{win},{loss}"))));
        writeln!(out, "It was run with --layout {}{}.", test.layout, words.collect::<String>())?;
    }
    if test.is_some_and(|test| test.layout.ends_with("-0")) {
        writeln!(out, "A position that would end that input was left out.")?;
    }
    if check.fails_further {
        return writeln!(
            out,
            "That is proved, but it fails further on. Leave out --to to see where."
        );
    }
    writeln!(out, "This is a test of {}, not a proof.", plural(check.positions, "position"))?;
    check
        .obstacle
        .iter()
        .try_for_each(|why| write_paragraph(out, "", &format!("Not proved: {why}.")))
}

/// A program's own words, as one argument that can be pasted.
fn for_shell(text: &str) -> String {
    match text.chars().all(|it| it.is_alphanumeric() || ",-".contains(it)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''").replace(char::is_control, " ")),
    }
}
