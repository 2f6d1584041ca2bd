use std::io::Write;

use lastmove_render::{count, json};
use lastmove_rules::Formula;
use lastmove_solver::Purpose;

use crate::arguments::Count;
use crate::failure::{Done, remark};
use crate::progress;
use crate::range::Scope;
use crate::shelf::only_game;

pub fn run(arguments: &Count, out: &mut dyn Write) -> Done {
    find(arguments, |count| {
        progress::erase();
        let write = if arguments.json { json::write_count } else { count::write_text };
        Ok(write(out, &count, arguments.explain)?)
    })
}

pub fn find(
    Count { game, rest, range, sum, resuming, solving, .. }: &Count,
    report: impl FnOnce(lastmove_solver::Count) -> Done,
) -> Done {
    let game = only_game(game, rest)?;
    let budget = solving.budget();
    let scope = Scope::new(game, range, solving, &budget)?;
    let weight = sum.as_ref().map(|it| scope.formula("--sum", it, Formula::integer)).transpose()?;
    let domain = scope.domain(Purpose::Table)?;
    let twin = scope.twin(game, solving);
    let (games, turn) = (std::slice::from_ref(&scope.game), solving.turn());
    resuming.around(&mut solving.solver(&budget), games, turn, |solver| {
        let count = solver.count((&*scope.game, twin.as_deref()), domain, turn, weight)?;
        if count.positions.is_zero() {
            remark("warning", &count.domain.none_taken().to_string());
        }
        report(count)
    })
}
