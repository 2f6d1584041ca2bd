//! The reasoning behind an answer that values gave.

use lastmove_search::explain::{Block, MAX_ROWS, brief, brief_list};
use lastmove_search::{Attempt, Player, Position, Result, Sum, is_limit, value_error};
use lastmove_theory::UBig;
use lastmove_values::{Outcome, ValueId};

use super::{Reckoning, without_abort};
use crate::answer::{Answer, Basis, Move};
use crate::engine::Engine;
use crate::finding::Route;
use crate::winning_moves::STEPS_FOR_EXTRAS;

const MAX_CHARACTERS: usize = 60;

impl Reckoning {
    pub fn why(&self, position: &Position) -> String {
        match (position.lone_piece(), self.basis()) {
            (Some(piece), Basis::Theorem) => piece.claim(0, position.turn()),
            (Some(_), _) => {
                "a search, in which independent parts are replaced by their values".into()
            }
            (None, Basis::Theorem) => "the values of the games, which add".into(),
            (None, _) => "a search, and the values of the games, which add".into(),
        }
    }
}

impl Engine {
    pub(crate) fn explain_reckoning(
        &mut self,
        answer: &Answer,
        route: &Route,
        reckoning: &Reckoning,
    ) -> Result<Vec<Block>> {
        let position = &answer.position;
        let mut blocks = match position.lone_piece() {
            Some(piece) if answer.basis == Basis::Theorem => piece.explain(0, position.turn()),
            Some(_) => Vec::new(),
            None => self.explain_terms(position, reckoning)?,
        };
        let Some(value) = self.cheap_value(&reckoning.sum, &reckoning.nimbers.total)? else {
            blocks.push(Block::text("The winner was found without the value of the whole."));
            blocks.extend(match (position.lone_piece(), answer.moves.first()) {
                (Some(_), _) => self.explain_search(answer, route)?,
                (None, Some(Move { say, .. })) => {
                    vec![Block::Text(format!("This move leaves the opponent a loss: {say}."))]
                }
                (None, None) => vec![Block::text("Every move leaves the opponent a win.")],
            });
            return Ok(blocks);
        };
        let meaning = match self.store().outcome(value) {
            Outcome::Left => "more than 0: Left wins, whoever starts",
            Outcome::Right => "less than 0: Right wins, whoever starts",
            Outcome::Next => "confused with 0: whoever starts wins",
            Outcome::Previous => "whoever starts loses",
        };
        let (joint, text) =
            (if value == ValueId::ZERO { ":" } else { ", which is" }, self.in_brief(Some(value))?);
        let whole =
            if position.lone_piece().is_some() { "The position's value" } else { "The sum" };
        blocks.push(Block::Text(format!("{whole} is {text}{joint} {meaning}.")));
        if let Some(Move { say, to, .. }) = answer.moves.first() {
            let mover = position.turn().mover;
            let side = if mover == Player::Left { "at least" } else { "at most" };
            let reached = self.cheaply(|engine| engine.find_value(to))?;
            let reached = match reached {
                Some(_) => format!(" That leaves {}.", self.in_brief(reached)?),
                None => String::new(),
            };
            blocks.push(Block::Text(format!(
                "{mover} wins by moving to a value of {side} 0: {say}.{reached}"
            )));
        }
        Ok(blocks)
    }

    fn explain_terms(&mut self, position: &Position, reckoning: &Reckoning) -> Result<Vec<Block>> {
        let (mut rows, mut nimbers) = (Vec::new(), reckoning.nimbers.of_pieces.iter());
        for place in position.places().take(MAX_ROWS) {
            let part = &position.parts()[place.part];
            let (value, how) = match (!part.convention().partisan).then(|| nimbers.next()).flatten()
            {
                Some((nimber, _)) => {
                    (self.cheap_value(&Sum::default(), nimber)?, "its Grundy value")
                }
                None => {
                    let (sum, _) = self.sum_of(position, [place].into_iter())?;
                    (
                        self.cheap_value(&sum, &UBig::ZERO)?,
                        if sum.is_searched() { "search" } else { "theorem" },
                    )
                }
            };
            let name = brief(&brief_list(part.only(place.piece).words(), " "));
            rows.push([name, self.in_brief(value)?, how.into()]);
        }
        Ok(vec![
            Block::text("Each game has a value, and the value of a sum is the sum of the values."),
            Block::table(["game", "value", "from"], position.places().count(), rows.into_iter()),
        ])
    }

    fn cheap_value(&mut self, sum: &Sum, nimber: &UBig) -> Result<Option<ValueId>> {
        self.cheaply(|engine| engine.workspace.evaluator().value(sum, nimber))
    }

    /// A value that nobody asked for, unless it comes dear.
    fn cheaply(
        &mut self,
        find: impl FnOnce(&mut Self) -> Attempt<ValueId>,
    ) -> Result<Option<ValueId>> {
        let found = without_abort(self.budget.clone().within(2 * STEPS_FOR_EXTRAS, || find(self)));
        match found {
            Err(error) if is_limit(&error) => Ok(None),
            found => found.map(Some),
        }
    }

    fn in_brief(&mut self, value: Option<ValueId>) -> Result<String> {
        let text = value.map(|value| self.store().write_briefly(value, MAX_CHARACTERS));
        Ok(text.transpose().map_err(value_error)?.unwrap_or_else(|| "not needed".into()))
    }
}
