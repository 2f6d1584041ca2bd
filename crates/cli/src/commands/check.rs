use std::io::Write;

use lastmove_render::check::{self, ProgramTest};
use lastmove_render::json;
use lastmove_rules::Formula;
use lastmove_search::{ErrorKind, Result};
use lastmove_solver::{Claim, Purpose};

use crate::arguments::Check;
use crate::failure::{Done, Failure, remark};
use crate::range::Scope;
use crate::shelf::only_game;
use crate::{progress, stress};

pub fn run(arguments: &Check, out: &mut dyn Write) -> Done {
    let (check, test) = find(arguments)?;
    progress::erase();
    let write = if arguments.json { json::write_check } else { check::write_text };
    let written = write(out, &check, test.as_ref()).and_then(|()| out.flush());
    match check.stopped {
        // The status must tell of a counterexample even if nobody reads the text.
        _ if check.counterexample.is_some() => Err(Failure::Refuted),
        Some(error) if error.kind() == ErrorKind::Cancelled => Err(Failure::Interrupted),
        _ => Ok(written?),
    }
}

pub fn find(arguments: &Check) -> Result<(lastmove_solver::Check, Option<ProgramTest>)> {
    let Check { game, rest, range, solving, .. } = arguments;
    let game = only_game(game, rest)?;
    let budget = solving.budget();
    let scope = Scope::new(game, range, solving, &budget)?;
    let claim = match (&arguments.losing, &arguments.grundy) {
        (Some(text), _) => Some(Claim::Losing(scope.formula("--losing", text, Formula::holds)?)),
        (_, Some(text)) => {
            Some(Claim::Grundy(scope.formula("--grundy", text, Formula::integer)?))
        }
        _ => None,
    };
    let Some(claim) = claim else {
        return stress::run(arguments, &scope, &budget).map(|(check, test)| (check, Some(test)));
    };
    let (domains, twin) = (scope.domains(Purpose::Formula)?, scope.twin(game, solving));
    let games = (&*scope.game, twin.as_deref());
    let check = solving.solver(&budget).check(games, domains, solving.turn(), &claim)?;
    // Any formula can be proved of no positions.
    if check.positions == 0 && check.counterexample.is_none() && check.domains[0].is_filtered() {
        remark("warning", &check.domains[0].none_taken().to_string());
    }
    Ok((check, None))
}
