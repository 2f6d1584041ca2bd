use std::io::Write;
use std::path::Path;
use std::rc::Rc;

use lastmove_render::{automaton, json, law, mona};
use lastmove_search::{Budget, ErrorKind, Result, bad_input, too_large};
use lastmove_solver::{Discovery, Solver};

use crate::arguments::Law;
use crate::failure::{Done, Failure};
use crate::output::Destination;
use crate::{family, progress};

pub fn run(arguments: &Law, out: &mut dyn Write) -> Done {
    let Law { explain, json, .. } = arguments;
    let dot_replaces_text = arguments.dot.as_deref() == Some(Path::new("-"));
    if dot_replaces_text && (*json || *explain) {
        let advice = "name a file, as in --dot law.dot";
        return Err(bad_input(format!(
            "the automaton and the law cannot share the output; {advice}"
        ))
        .into());
    }
    let dot = arguments
        .dot
        .as_deref()
        .filter(|_| !dot_replaces_text)
        .map(Destination::open)
        .transpose()?;
    let certificate = arguments.certificate.as_deref().map(Destination::open).transpose()?;
    find(arguments, |found, solver, budget| {
        report(arguments, &found, dot_replaces_text, out)?;
        if let Some(file) = dot {
            file.fill(&drawn(&found)?)?;
        }
        if let Some(file) = certificate {
            file.fill(certified(solver, &found, budget)?.as_bytes())?;
        }
        Ok(())
    })
}

/// Hands `report` what is known of the law, and what it needs for a certificate.
pub fn find(arguments: &Law, report: impl FnOnce(Discovery, &Solver, &Budget) -> Done) -> Done {
    let Law { solving, grundy, .. } = arguments;
    let budget = solving.budget();
    let (members, parameters) = family::members(arguments, &budget)?;
    let mut solver = solving.solver_for_laws(&budget)?;
    let game = [Rc::clone(&members[0].game)];
    if arguments.resuming.is_on() && (members.len() > 1 || arguments.wants_automaton()) {
        return Err(bad_input("--checkpoint is for the period of one take-and-break game").into());
    }
    arguments.resuming.around(&mut solver, &game, solving.turn(), |solver| {
        let discover = if arguments.wants_automaton() {
            Solver::discover_by_automata
        } else {
            Solver::discover
        };
        let found = discover(solver, members, parameters, solving.turn(), *grundy)?;
        report(found, solver, &budget)
    })
}

fn report(
    Law { json, explain, .. }: &Law,
    found: &Discovery,
    dot_replaces_text: bool,
    out: &mut dyn Write,
) -> Done {
    progress::erase();
    match (*json, dot_replaces_text) {
        (true, _) => json::write_law(out, found)?,
        (_, false) => law::write_text(out, found, *explain)?,
        (_, true) => out.write_all(&drawn(found)?)?,
    }
    if found.stopped.as_ref().is_some_and(|it| it.kind() == ErrorKind::Cancelled) {
        return Err(Failure::Interrupted);
    }
    Ok(())
}

fn lacks_proof(found: &Discovery, what: &str) -> lastmove_search::Error {
    match (&found.members[..], &found.obstacle) {
        ([_], Some(why)) => too_large(format!("there is no {what}, since no law is proved: {why}")),
        ([_], None) => too_large(format!("there is no {what}, since no law is proved")),
        _ => bad_input(format!(
            "there is no {what} for a family of games; give --piles, or leave out --vary"
        )),
    }
}

pub fn drawn(found: &Discovery) -> Result<Vec<u8>, Failure> {
    let (proof, mut text) =
        (found.proof.as_ref().ok_or_else(|| lacks_proof(found, "automaton"))?, Vec::new());
    automaton::write_dot(
        &mut text,
        &proof.losing,
        &found.subject.game,
        found.members[0].domain.names(),
    )?;
    Ok(text)
}

pub fn certified(solver: &Solver, found: &Discovery, budget: &Budget) -> Result<String> {
    budget.restart();
    let certificate =
        solver.certificate(found)?.ok_or_else(|| lacks_proof(found, "certificate"))?;
    mona::program(&certificate, &found.subject.game, budget)
}
