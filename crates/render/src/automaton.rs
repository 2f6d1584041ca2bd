//! An automaton in Graphviz's language.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lastmove_proof::Automaton;

use crate::dot::quoted;

/// Accepting states are red and doubly outlined. A letter that leads to none of them is left out.
pub fn write_dot(
    out: &mut dyn Write,
    automaton: &Automaton,
    game: &str,
    names: &[String],
) -> io::Result<()> {
    let key = [
        format!(
            "{game}: read the digits of {} together, in {}, from the left.",
            names.join(", "),
            automaton.numeration()
        ),
        "End in a red, double state: the mover loses. Anywhere else, or with no arrow: not.".into(),
    ];
    writeln!(out, "digraph law {{\n  label={};\n  labelloc=t;\n  rankdir=LR;", quoted(&key))?;
    writeln!(
        out,
        "  node [shape=circle, label=\"\", width=0.3];\n  start [shape=point];\n  start -> s0;"
    )?;
    let separator = if automaton.numeration().radix() > 10 { "." } else { "" };
    for (state, &label) in (0..).zip(automaton.labels()) {
        if label != 0 {
            writeln!(
                out,
                r##"  s{state} [shape=doublecircle, style=filled, fillcolor="#f4a9a0"];"##
            )?;
        }
        let mut arrows = BTreeMap::<u32, Vec<String>>::new();
        for letter in 0..automaton.letters() {
            let digits =
                Vec::from_iter(automaton.digits(letter).map(|it| it.to_string())).join(separator);
            automaton
                .after(state, letter)
                .into_iter()
                .for_each(|to| arrows.entry(to).or_default().push(digits.clone()));
        }
        for (to, mut letters) in arrows {
            letters.sort();
            let lines = Vec::from_iter(letters.chunks(4).map(|it| it.join(" ")));
            writeln!(out, "  s{state} -> s{to} [label={}];", quoted(&lines))?;
        }
    }
    writeln!(out, "}}")
}
