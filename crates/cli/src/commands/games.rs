use std::io::Write;

use lastmove_catalog::{Catalog, ENTRIES, entry_named, rules_file, split_words};
use lastmove_render::{answer, games, json};
use lastmove_search::{Budget, Turn};
use lastmove_solver::{Method, Question, Solver};

use crate::arguments::Games;
use crate::failure::Done;

pub fn run(arguments: &Games, out: &mut dyn Write) -> Done {
    match (arguments.name.as_deref().map(entry_named).transpose()?, arguments.json) {
        (None, false) => games::write_list(out, ENTRIES)?,
        (None, true) => json::write_games(out, ENTRIES)?,
        (Some(entry), _) if arguments.rules => {
            let name = arguments.name.as_deref().unwrap_or_default();
            out.write_all(rules_file(entry, name, &Budget::default())?.as_bytes())?;
        }
        (Some(entry), true) => json::write_game(out, entry)?,
        (Some(entry), false) => {
            let (budget, words) = (Budget::default(), split_words(entry.example));
            let example = Catalog::default().position(&words, Turn::default(), &budget)?;
            let solved = Solver::new(&budget, Method::Auto).solve(&example, Question::default())?;
            games::write_page(out, entry)?;
            answer::write_text(out, &solved)?;
        }
    }
    Ok(())
}
