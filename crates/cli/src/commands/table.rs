use std::io::Write;

use lastmove_catalog::Catalog;
use lastmove_notation::{fold, read_natural, tokens};
use lastmove_render::{json, table};
use lastmove_search::{Context, Result};
use lastmove_solver::{Domain, Question, Range};

use crate::arguments::{Format, Table};
use crate::failure::Done;
use crate::progress;

pub fn run(arguments: Table, out: &mut dyn Write) -> Done {
    let budget = arguments.solving.budget();
    let game = Catalog::default().game(arguments.game.trim(), &budget)?;
    let bound = |flag: &str, text: Option<String>| {
        let number = text.map(|text| read_natural(&fold(text.trim()), "a bound", &budget));
        number.transpose().at(|| flag.into())
    };
    let letters = |alphabet: String| tokens(&alphabet).collect::<Result<String>>();
    let range = Range {
        from: bound("--from", arguments.from)?,
        to: bound("--to", arguments.to)?,
        piles: arguments.piles,
        alphabet: arguments.alphabet.map(letters).transpose()?,
    };
    let domain = Domain::new(&game.coordinates(), range)?;
    let question =
        Question { grundy: arguments.grundy, explain: arguments.explain, ..Question::default() };
    let mut solver = arguments.solving.solver(&budget);
    let table = solver.tabulate(&*game, domain, arguments.solving.turn(), question)?;
    progress::erase();
    match if arguments.json { Format::Json } else { arguments.format } {
        Format::Text => table::write_text(out, &table)?,
        Format::Csv => table::write_csv(out, &table)?,
        Format::Json => json::write_table(out, &table)?,
    }
    Ok(())
}
