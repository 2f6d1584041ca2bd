//! The move to make in any position: won, drawn or lost.

use std::cmp::Reverse;

use lastmove_proof::Wanted;
use lastmove_search::{Listing, Next, Outcome, Position, Result, Source, Step};
use lastmove_theory::IBig;

use crate::answer::{Move, Question};
use crate::engine::{Engine, Method};
use crate::laws::{Need, optional};
use crate::winning_moves::STEPS_FOR_EXTRAS;

impl Engine {
    /// A move that wins if one does, or else draws if one does, or else makes the win hard.
    /// There is none when the game is over.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>> {
        let answer =
            self.answer(position, Question { max_moves: Some(1), ..Question::default() }, false)?;
        if answer.over || answer.outcome == Outcome::Win {
            return Ok(answer.moves.into_iter().next());
        }
        self.attempt(position, |engine| {
            if position.convention().scoring {
                return engine.best_by(position, |engine, to, gain| Ok(gain - engine.score(to)?));
            }
            if answer.outcome == Outcome::Draw {
                return engine.first_drawing_move(position);
            }
            // A law gives no length of play to judge by.
            if engine.method == Method::Proof {
                return engine.stalling_move(position);
            }
            let hardest = optional(&engine.budget.clone(), 4 * STEPS_FOR_EXTRAS, || {
                engine.best_by(position, |engine, to, _| engine.difficulty(to))
            })?;
            hardest.map_or_else(|| engine.stalling_move(position), Ok)
        })
    }

    /// The first move with the greatest merit.
    fn best_by<M: Ord>(
        &mut self,
        position: &Position,
        mut merit: impl FnMut(&mut Self, &Position, &IBig) -> Result<M>,
    ) -> Result<Option<Move>> {
        let mut best: Option<(M, Move)> = None;
        position.each_move(&self.budget.clone(), |place, step| {
            let merit = merit(self, &position.after_step(place, step), step.gain())?;
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                best = Some((merit, Move::of(position, place, step)));
            }
            Ok(Next::Continue(()))
        })?;
        Ok(best.map(|(_, made)| made))
    }

    fn first_drawing_move(&mut self, position: &Position) -> Result<Option<Move>> {
        let mut drawing = None;
        if let (Some(piece), Some(place)) = (position.lone_piece(), position.places().next())
            && let Some(it) = self.covered(piece, 0, position.turn(), Need::Outcomes)?
        {
            let take = |step: &dyn Step| {
                drawing = Some(Move::of(position, place, step));
                Ok(Next::Break(()))
            };
            return self
                .moves_by_law((position, place), &it, Wanted::Drawing, take)
                .map(|_| drawing);
        }
        position.each_move(&self.budget.clone(), |place, step| {
            let to = position.after_step(place, step);
            if self.find(&to, Question::default())?.outcome != Outcome::Draw {
                return Ok(Next::Continue(()));
            }
            drawing = Some(Move::of(position, place, step));
            Ok(Next::Break(()))
        })?;
        Ok(drawing)
    }

    /// How hard a won position is to win: a long game first, and then few right moves.
    fn difficulty(&mut self, won: &Position) -> Result<(Option<u32>, Reverse<usize>)> {
        let with_plies = Question { plies: true, ..Question::default() };
        let plies = self.find(won, with_plies)?.plies();
        let mut right_moves = 0;
        won.each_move(&self.budget.clone(), |place, step| {
            let reply = self.find(&won.after_step(place, step), with_plies)?;
            right_moves += usize::from(reply.outcome == Outcome::Loss);
            Ok(Next::Continue(()))
        })?;
        Ok((plies, Reverse(right_moves)))
    }

    /// For a position too large to search: the game's own advice, or else any move.
    fn stalling_move(&self, position: &Position) -> Result<Option<Move>> {
        let mut found = None;
        let mut take = |place, step: &dyn Step| {
            found = Some(Move::of(position, place, step));
            Ok(Next::Break(()))
        };
        for place in position.places() {
            let advice = position
                .moves_at(place, Source::Stalling, &self.budget, |step| take(place, step))?;
            if advice == Some(Listing::Stopped) {
                return Ok(found);
            }
        }
        self.each_move(position, take)?;
        Ok(found)
    }
}
