//! The values of a game on one number, handed over as they are found and never all held.

use lastmove_search::{Error, Ruleset, Turn, bad_input};
use lastmove_theory::IBig;

use crate::answer::Question;
use crate::domain::Domain;
use crate::engine::Engine;
use crate::range::Positions;

/// The next numbers of a range, with their values.
pub enum Terms<'a> {
    /// The first of some numbers in a row, and the value of each.
    Run(i64, &'a [u32]),
    /// A number and its value.
    One(IBig, IBig),
}

impl Engine {
    /// Gives the Grundy value, or the score, of each number of a row that has no filter, in order.
    pub fn each_term<E: From<Error>>(
        &mut self,
        game: &dyn Ruleset,
        domain: &Domain,
        turn: Turn,
        mut take: impl FnMut(Terms<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let question = Question { grundy: !game.convention().scoring, ..Question::default() };
        let mut refusal = None;
        let bulk =
            self.label_range(Positions { game, domain, turn }, true, &mut |first, labels| {
                refusal = take(Terms::Run(first[0], labels)).err();
                if refusal.is_some() { Err(bad_input("no more terms are wanted")) } else { Ok(()) }
            });
        let done = refusal.map_or_else(|| Ok(bulk?.done), Err)?;
        for index in done..domain.size() {
            self.budget.set_share(index, domain.size());
            if let Some(position) =
                domain.position(game, &domain.values(index), turn, &self.budget)?
            {
                let finding =
                    self.in_domain(&position, |engine| engine.find(&position, question))?;
                let value = finding.score().or(finding.grundy.map(IBig::from)).unwrap_or_default();
                take(Terms::One(domain.ends().0 + index, value))?;
            }
        }
        Ok(())
    }
}
