//! Answers questions about one position of any size from a law.

use std::ops::ControlFlow;

use lastmove_logic::{Ending, Formula, Symbol};
use lastmove_search::{Next, Outcome, Result, win_if};
use lastmove_theory::UBig;

use crate::automata::{Automaton, Prover, Unrolled};
use crate::conditions::{DRAW, Guess, LOSS};
use crate::law::Law;
use crate::play::{Step, WellFoundedGame};

/// Which moves are wanted.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// All, with those that leave the largest numbers first.
    Any,
    /// Those that leave the opponent a loss.
    Winning,
    /// Those that leave a draw.
    Drawing,
    /// Those that leave this Grundy value, in a law that has values.
    ToValue(&'a UBig),
}

impl WellFoundedGame {
    fn holds_at(
        &self,
        formula: Formula,
        fixed: &[(Symbol, UBig)],
        prover: &mut Prover,
    ) -> Result<bool> {
        let automaton = prover.automaton(formula)?;
        let number = |track: &Symbol| fixed.iter().find(|it| it.0 == *track).map(|it| it.1.clone());
        let numbers = automaton.tracks().iter().map(number).collect::<Option<Vec<_>>>();
        Ok(automaton.label_at(&numbers.expect("every variable is fixed"), &self.budget)? != 0)
    }

    pub(crate) fn fix(&self, position: &[UBig]) -> Vec<(Symbol, UBig)> {
        self.play.game.coordinates.iter().copied().zip(position.iter().cloned()).collect()
    }

    pub(crate) fn covers(&self, position: &[UBig], prover: &mut Prover) -> Result<bool> {
        self.holds_at(self.play.domain, &self.fix(position), prover)
    }

    pub(crate) fn ending(&self, position: &[UBig], prover: &mut Prover) -> Result<Option<Ending>> {
        for ending in [Ending::Loss, Ending::Draw, Ending::Win] {
            let ends = self.play.ends_in(ending);
            if ends != Formula::FALSE && self.holds_at(ends, &self.fix(position), prover)? {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    pub(crate) fn has_move(
        &self,
        position: &[UBig],
        leaves: &[Vec<UBig>],
        prover: &mut Prover,
    ) -> Result<bool> {
        for step in self.play.steps.iter().filter(|it| it.pieces.len() == leaves.len()) {
            let mut fixed = self.fix(position);
            fixed.extend(step.pieces.concat().into_iter().zip(leaves.concat()));
            let is_one_value = |(track, value): &(Symbol, UBig)| {
                fixed.iter().all(|it| it.0 != *track || it.1 == *value)
            };
            if fixed.iter().all(is_one_value) && self.holds_at(step.relation, &fixed, prover)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Hands `sink` the pieces of each move of `step` on which the automata end with wanted labels.
    pub(crate) fn each_solution(
        &self,
        step: &Step,
        automata: Vec<Automaton>,
        fixed: &[(Symbol, UBig)],
        is_wanted: &dyn Fn(&[u32]) -> bool,
        is_largest_first: bool,
        sink: &mut dyn FnMut(Vec<Vec<UBig>>) -> Result<Next>,
    ) -> Result<Next> {
        let unrolled = Unrolled::new(automata, fixed, &step.changed, &self.budget)?;
        unrolled.with_room(1)?.each(is_wanted, is_largest_first, |changed| {
            let known =
                step.changed.iter().zip(&changed).chain(fixed.iter().map(|it| (&it.0, &it.1)));
            let number = |track| known.clone().find(|it| it.0 == track).map(|it| it.1.clone());
            sink(
                step.pieces.iter().map(|piece| piece.iter().filter_map(number).collect()).collect(),
            )
        })
    }
}

impl Law {
    /// Whether the law applies to this position. The other methods assume that it does.
    pub fn covers(&self, position: &[UBig]) -> Result<bool> {
        self.with_prover(|prover| self.game.covers(position, prover))
    }

    /// The outcome for the player to move.
    pub fn outcome(&self, position: &[UBig]) -> Result<Outcome> {
        let Guess::Outcomes(automaton) = &self.truth else {
            return Ok(win_if(self.value(position)? != Some(UBig::ZERO)));
        };
        let label = automaton.label_at(position, &self.game.budget)?;
        Ok(if label == DRAW { Outcome::Draw } else { win_if(label != LOSS) })
    }

    /// The Grundy value, if the law has values.
    pub fn value(&self, position: &[UBig]) -> Result<Option<UBig>> {
        let (budget, mut value) = (&self.game.budget, None);
        match &self.truth {
            Guess::Outcomes(_) => {}
            Guess::Values(automaton) => {
                value = automaton.label_at(position, budget)?.checked_sub(1).map(UBig::from)
            }
            Guess::Graph(graph) => {
                let (own, last) = graph.tracks().split_at(position.len());
                let fixed = Vec::from_iter(own.iter().copied().zip(position.iter().cloned()));
                let unrolled =
                    Unrolled::new(vec![graph.clone()], &fixed, last, budget)?.with_room(1)?;
                let _ = unrolled.each(
                    |_| true,
                    false,
                    |mut found| {
                        value = found.pop();
                        Ok(ControlFlow::Break(()))
                    },
                )?;
            }
        }
        Ok(value)
    }

    /// How the rules end the game here, if they do.
    pub fn ending(&self, position: &[UBig]) -> Result<Option<Outcome>> {
        let ending = self.with_prover(|prover| self.game.ending(position, prover))?;
        Ok(ending.map(|ending| match ending {
            Ending::Loss => Outcome::Loss,
            Ending::Draw => Outcome::Draw,
            Ending::Win => Outcome::Win,
        }))
    }

    /// Whether some move leaves these pieces, in this order.
    pub fn allows(&self, position: &[UBig], leaves: &[Vec<UBig>]) -> Result<bool> {
        self.with_prover(|prover| self.game.has_move(position, leaves, prover))
    }

    /// Hands `sink` what each such move leaves. A move that two `yield`s give comes twice.
    pub fn each_move(
        &self,
        position: &[UBig],
        wanted: Wanted<'_>,
        sink: &mut dyn FnMut(Vec<Vec<UBig>>) -> Result<Next>,
    ) -> Result<Next> {
        let wanted = match wanted {
            Wanted::Winning if self.has_values() => Wanted::ToValue(&UBig::ZERO),
            Wanted::Drawing if self.has_values() => return Ok(ControlFlow::Continue(())),
            other => other,
        };
        let is_wanted = |labels: &[u32]| match (wanted, &self.truth) {
            (Wanted::Winning, _) => labels[1] == LOSS,
            (Wanted::Drawing, _) => labels[1] == DRAW,
            (Wanted::ToValue(value), Guess::Values(_)) => {
                UBig::from(labels[1..].iter().fold(0, |xor, label| xor ^ (label - 1))) == *value
            }
            _ => true,
        };
        for step in &self.game.play.steps {
            let mut fixed = self.game.fix(position);
            let automata =
                self.with_prover(|prover| self.readers(step, wanted, &mut fixed, prover))?;
            let is_any = matches!(wanted, Wanted::Any);
            let next = self.game.each_solution(step, automata, &fixed, &is_wanted, is_any, sink)?;
            if next.is_break() {
                return Ok(next);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The automaton of the move's relation, followed by those that label the pieces it leaves.
    fn readers(
        &self,
        step: &Step,
        wanted: Wanted<'_>,
        fixed: &mut Vec<(Symbol, UBig)>,
        prover: &mut Prover,
    ) -> Result<Vec<Automaton>> {
        let (play, mut automata) = (&self.game.play, vec![prover.automaton(step.relation)?]);
        match (wanted, &self.truth) {
            (Wanted::Any, _) => {}
            (Wanted::ToValue(value), Guess::Graph(graph)) => {
                let track = graph.tracks()[play.game.coordinates.len()];
                let has_it = play.have_value(track, &step.pieces, prover.give(graph.clone()));
                fixed.push((track, value.clone()));
                automata.push(prover.automaton(has_it)?);
            }
            (_, truth) => {
                automata.extend(step.pieces.iter().map(|piece| truth.automaton().on(piece.clone())))
            }
        }
        Ok(automata)
    }
}
