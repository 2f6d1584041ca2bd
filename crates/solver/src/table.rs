//! The outcomes of all the small positions, each with its reason if that is wanted.

use std::collections::BTreeSet;

use lastmove_search::explain::{MOST_ROWS, brief, brief_list};
use lastmove_search::{
    Listing, MeteredVec, Next, Outcome, Player, Position, Result, Ruleset, Turn,
};
use lastmove_theory::{UBig, heap_bytes};

use crate::answer::{Basis, Move, Question};
use crate::domain::Domain;
use crate::method::Finding;
use crate::solver::Solver;

/// How many of a lost position's options its reason names.
const MOST_OPTIONS: usize = 4;

/// One entry for each position of a domain, in its order.
pub struct Table {
    /// The game's name.
    pub game: String,
    /// Whoever cannot move wins, though the game itself does not say so.
    pub made_misere: bool,
    /// Who moves, in a partisan game.
    pub mover: Option<Player>,
    /// The positions.
    pub domain: Domain,
    /// `Theorem` only if a theorem gave every entry.
    pub basis: Basis,
    /// For the player to move.
    pub outcomes: Vec<Outcome>,
    /// The Grundy values, if they were asked for.
    pub values: Option<Vec<UBig>>,
    /// The reasons, if they were asked for.
    pub reasons: Option<Vec<String>>,
    /// What a reader must be told with any explanation of this game.
    pub caveats: Vec<&'static str>,
}

impl Solver {
    /// Solves every position of `domain`. The budget is for the whole table.
    pub fn tabulate(
        &mut self,
        game: &dyn Ruleset,
        domain: Domain,
        turn: Turn,
        question: Question,
    ) -> Result<Table> {
        let at = |index| Position::new(vec![game.at(domain.values(index))?], turn);
        let first = at(0)?;
        let mut outcomes = MeteredVec::new(&self.budget);
        let (mut values, mut reasons) =
            (MeteredVec::new(&self.budget), MeteredVec::new(&self.budget));
        let mut basis = Basis::Theorem;
        for index in 0..domain.size() {
            self.budget.poll()?;
            let position = at(index)?;
            let (finding, reason) = self.attempt(&position, |solver| {
                let finding = solver.find(&position, question)?;
                let reason = question.explain.then(|| solver.reason(&position, &finding, question));
                Ok((finding, reason.transpose()?))
            })?;
            outcomes.push(finding.outcome)?;
            if finding.basis() != Basis::Theorem {
                basis = finding.basis();
            }
            if question.grundy
                && let Some(value) = finding.grundy
            {
                let bytes = heap_bytes(&value);
                values.push_holding(value, bytes)?;
            }
            if let Some(reason) = reason {
                let bytes = reason.capacity();
                reasons.push_holding(reason, bytes)?;
            }
        }
        Ok(Table {
            game: game.name(),
            made_misere: first.is_made_misere(),
            mover: first.convention().partisan.then_some(turn.mover),
            basis,
            outcomes: outcomes.into_vec(),
            values: question.grundy.then(|| values.into_vec()),
            reasons: question.explain.then(|| reasons.into_vec()),
            caveats: first.caveats(),
            domain,
        })
    }

    /// `5 wins: take 1, leaving 4, which loses`.
    fn reason(
        &mut self,
        position: &Position,
        finding: &Finding,
        question: Question,
    ) -> Result<String> {
        let name = short_name(position);
        if question.grundy
            && let Some(value) = &finding.grundy
        {
            return Ok(format!(
                "{name} has value {}: {}",
                brief(value),
                self.mex_reason(position)?
            ));
        }
        let verb = match finding.outcome {
            Outcome::Win => "wins",
            Outcome::Draw => "draws",
            Outcome::Loss => "loses",
        };
        // In a partisan game the table's entries are for one player, and the options for the other.
        let partisan = position.convention().partisan;
        let opponent = position.turn().mover.opponent();
        let for_whom = if partisan { format!(" for {opponent}") } else { String::new() };
        let reason = match finding.outcome {
            _ if position.ending(&self.budget)?.is_some() => "there is no move".into(),
            Outcome::Win => {
                let moves = self.winning_moves(position, finding, Some(1))?.into_moves();
                let Move { say, to } = &moves[0];
                format!("{say}, leaving {}, which loses{for_whom}", name_beside(to, position))
            }
            Outcome::Draw => format!("no move leaves a loss{for_whom}, but one leaves a draw"),
            Outcome::Loss => {
                format!("every move leaves a win{for_whom} ({})", self.options(position)?)
            }
        };
        Ok(format!("{name} {verb}: {reason}"))
    }

    fn options(&self, position: &Position) -> Result<String> {
        let mut names = Vec::new();
        position.each_move(&self.budget, |place, step| {
            if names.len() == MOST_OPTIONS {
                names.push("...".to_owned());
                return Ok(Next::Break(()));
            }
            let name = name_beside(&position.after_step(place, step), position);
            names.extend((!names.contains(&name)).then_some(name));
            Ok(Next::Continue(()))
        })?;
        Ok(names.join(", "))
    }

    fn mex_reason(&mut self, position: &Position) -> Result<String> {
        let (mut reached, mut seen) = (BTreeSet::new(), 0);
        let with_values = Question { grundy: true, ..Question::default() };
        let listing = position.each_move(&self.budget.clone(), |place, step| {
            let to = position.after_step(place, step);
            reached.extend(self.find(&to, with_values)?.grundy);
            seen += 1;
            let enough = reached.len() > MOST_ROWS || seen > 4 * MOST_ROWS;
            Ok(if enough { Next::Break(()) } else { Next::Continue(()) })
        })?;
        Ok(match listing {
            Listing::Stopped => "its moves reach every smaller value, but not that one".into(),
            _ if reached.is_empty() => "there is no move".into(),
            _ => format!("the least not among its options' values ({})", brief_list(reached, ", ")),
        })
    }
}

/// A position without its game's name: `5` or `(1 2)`.
fn short_name(position: &Position) -> String {
    match &position.words()[1..] {
        [word] => word.clone(),
        words => format!("({})", words.join(" ")),
    }
}

/// An option's name, which is short if it is written as the same game.
fn name_beside(option: &Position, position: &Position) -> String {
    match option.words().first() == position.words().first() {
        true => short_name(option),
        false => option.brief(),
    }
}
