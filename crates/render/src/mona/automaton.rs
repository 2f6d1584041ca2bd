//! An automaton as a table, and the predicate that it has an accepting run.
//!
//! The run goes from the high places down, so the table is the very one that lastmove proved.

use lastmove_proof::Automaton;
use lastmove_search::Result;

use super::text::{Text, applied};

/// MONA joins a list from the left, at a cost that grows with the square of its length.
const ROWS_IN_GROUP: usize = 48;

/// Defines the predicate `name` of the automaton's members.
pub fn write(text: &mut Text, name: &str, automaton: &Automaton) -> Result<()> {
    let (states, tracks) = (automaton.labels().len(), automaton.tracks().len());
    let width = states.max(2).next_power_of_two().ilog2() as usize;
    let named = |letter: &str, count| Vec::from_iter((0..count).map(|it| format!("{letter}{it}")));
    let (from, digits, to) = (named("s", width), named("d", tracks), named("t", width));

    text.line("")?;
    text.comment(&format!(
        "The steps of {name}: from the state with the bits s, the digits d lead to the state with \
         the bits t. Digits that have no row are rejected."
    ))?;
    text.line(&format!(
        "pred {name}_step(var0 {}) = (false",
        [&from[..], &digits, &to].concat().join(", ")
    ))?;
    let steps = (0..states as u32).flat_map(|state| {
        (0..automaton.letters())
            .filter_map(move |it| Some((state, it, automaton.after(state, it)?)))
    });
    for (row, (state, letter, next)) in steps.enumerate() {
        if row > 0 && row.is_multiple_of(ROWS_IN_GROUP) {
            text.line(") | (false")?;
        }
        let (before, read, after) =
            (spelled(&from, state as usize), spelled(&digits, letter), spelled(&to, next as usize));
        text.line(&format!("  | {before}  &  {read}  &  {after}  # {state} -> {next}"))?;
    }
    text.line(&format!(");\n\npred {name}_accepts(var0 {}) = false", from.join(", ")))?;
    for state in (0..states).filter(|it| automaton.labels()[*it] != 0) {
        text.line(&format!("  | {}  # {state}", spelled(&from, state)))?;
    }
    text.line(";")?;

    let (run, numbers) = (named("S", width), named("N", tracks));
    let at = |place: &str, sets: &[String]| {
        Vec::from_iter(sets.iter().map(|it| format!("{place} in {it}")))
    };
    let step = [at("p + 1", &run), at("p", &numbers), at("p", &run)].concat();
    let body = format!(
        "ex2 {}:\n    {}\n    & all1 p: {}",
        run.join(", "),
        applied(&format!("{name}_accepts"), &at("0", &run)),
        applied(&format!("{name}_step"), &step),
    );
    let about = "The sets S hold the bits of the state after each place, read from the highest \
                 down. They are finite, so the run begins in state 0.";
    text.predicate(about, name, &numbers, &body)
}

/// That these truths are the bits of the number, the lowest first.
fn spelled(bits: &[String], number: usize) -> String {
    let sign = |place: usize| if number >> place & 1 == 1 { ' ' } else { '~' };
    let each = bits.iter().enumerate().map(|(place, it)| format!("{}{it}", sign(place)));
    if bits.is_empty() { "true".into() } else { Vec::from_iter(each).join(" & ") }
}
