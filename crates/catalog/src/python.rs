//! A built-in game as a rules file.

use lastmove_search::{Budget, Result, bad_input};

use crate::{Catalog, Entry};

/// The rules of the game that `word` names, with its parameter if it gives one.
pub fn rules_file(entry: &Entry, word: &str, budget: &Budget) -> Result<String> {
    let python = entry
        .python
        .ok_or_else(|| bad_input(format!("a rules file cannot express {}", entry.name())))?;
    let mut text = python.to_owned();
    if word.contains(':') && word != entry.usage {
        let name = Catalog::default().game(word, budget)?.name();
        if let (Some((_, letter)), Some((_, value))) =
            (entry.usage.split_once(':'), name.split_once(':'))
            && let Some(line) = python.lines().find(|it| it.starts_with(&format!("{letter} = ")))
        {
            text = python.replacen(
                line,
                &format!("{letter} = {}", (entry.in_python)(value, budget)?),
                1,
            );
        }
    }
    Ok(text)
}
