use std::io::Write;

use lastmove_render::answer::{winner_word, write_text};
use lastmove_render::{dot, json};
use lastmove_search::{Context, Position, bad_input};
use lastmove_solver::{Answer, Question, Solver};

use crate::arguments::Solve;
use crate::failure::{Done, remark};
use crate::output::Destination;
use crate::progress;

const CUT_SHORT: &str = "a limit was reached, so there may be more winning moves";

pub fn run(solve: &Solve, out: &mut dyn Write) -> Done {
    let budget = solve.solving.budget();
    let position =
        super::position(solve.game.as_deref(), &solve.position, &solve.solving, &budget)?;
    let mut solver = solve.solving.solver(&budget);
    let file = match &solve.dot {
        Some(path) if path.as_os_str() != "-" => Some(Destination::open(path)?),
        Some(_) if solve.json || solve.explain || solve.plies || solve.verdicts.is_some() => {
            return Err(bad_input("the graph and the answer cannot share the output; name a file, as in --dot game.dot").into());
        }
        Some(_) => {
            let graph = solver.graph(&position, solve.grundy)?;
            progress::erase();
            return Ok(dot::write(out, &graph)?);
        }
        None => None,
    };
    let games = Vec::from_iter(position.parts().iter().map(|part| part.ruleset()));
    solve.resuming.around(&mut solver, &games, position.turn(), |solver| {
        if let Some(file) = file {
            let mut text = Vec::new();
            dot::write(&mut text, &solver.graph(&position, solve.grundy)?)?;
            file.fill(&text)?;
        }
        respond(solve, solver, &position, None, out)
    })
}

/// Hands `report` the answer, however the flags would have it shown.
pub fn find(solve: &Solve, report: impl FnOnce(Answer) -> Done) -> Done {
    let Solve { grundy, plies, explain, max_moves, ref solving, .. } = *solve;
    let budget = solving.budget();
    let position = super::position(solve.game.as_deref(), &solve.position, solving, &budget)?;
    let games = Vec::from_iter(position.parts().iter().map(|part| part.ruleset()));
    solve.resuming.around(&mut solving.solver(&budget), &games, position.turn(), |solver| {
        let answer = solver.solve(&position, Question { grundy, plies, explain, max_moves })?;
        if answer.moves_cut_short && max_moves.is_some() {
            remark("note", CUT_SHORT);
        }
        report(answer)
    })
}

/// Solves a position and prints what the flags ask for. In a batch it comes from `line`.
pub fn respond(
    solve: &Solve,
    solver: &mut Solver,
    position: &Position,
    line: Option<u64>,
    out: &mut dyn Write,
) -> Done {
    let Solve { grundy, plies, explain, json, max_moves, .. } = *solve;
    let locate = |message: &str| match line {
        Some(line) => format!("line {line}: {message}"),
        None => message.to_owned(),
    };
    let own_word = |outcome| solve.verdicts.as_ref().map(|verdicts| verdicts.word(outcome));
    let one_line = !json && !explain && (line.is_some() || solve.verdicts.is_some());
    if one_line && !grundy && !plies {
        let outcome = solver.outcome(position).reword(locate)?;
        progress::erase();
        return Ok(writeln!(out, "{}", own_word(outcome).unwrap_or(winner_word(outcome)))?);
    }
    let max_moves = if one_line { Some(0) } else { max_moves };
    let question = Question { grundy, plies, explain, max_moves };
    let answer = solver.solve(position, question).reword(locate)?;
    progress::erase();
    let verdict = own_word(answer.outcome);
    if json {
        json::write_answer(out, &answer, verdict)?;
    } else if one_line {
        write!(out, "{}", verdict.unwrap_or(winner_word(answer.outcome)))?;
        answer.grundy.iter().filter(|_| grundy).try_for_each(|value| write!(out, " {value}"))?;
        answer.plies.iter().filter(|_| plies).try_for_each(|plies| write!(out, " {plies}"))?;
        writeln!(out)?;
    } else {
        verdict.into_iter().try_for_each(|verdict| writeln!(out, "{verdict}"))?;
        write_text(out, &answer)?;
        line.into_iter().try_for_each(|_| writeln!(out))?;
    }
    if answer.moves_cut_short && max_moves.is_some() {
        remark("note", &locate(CUT_SHORT));
    }
    Ok(())
}
