//! Random members of an automaton's set.

use fastrand::Rng;
use lastmove_search::{Budget, MeteredVec, Result};
use lastmove_theory::UBig;

use super::Automaton;

/// Draws numbers with a given count of digits, which starts at 0.
pub struct Members<'a> {
    set: &'a Automaton,
    length: usize,
    /// For each count of remaining digits and each state, whether some such digits lead to a member.
    can_end: MeteredVec<bool>,
    budget: &'a Budget,
}

impl Automaton {
    /// A source of its members.
    pub fn members<'a>(&'a self, budget: &'a Budget) -> Members<'a> {
        Members { set: self, length: 0, can_end: MeteredVec::new(budget), budget }
    }
}

impl Members<'_> {
    /// Adds one digit to the numbers that are drawn.
    pub fn lengthen(&mut self) -> Result<()> {
        for (state, label) in (0..).zip(self.set.labels()) {
            self.budget.spend_on(4 * self.set.letters())?;
            let can_end = match self.length.checked_sub(1) {
                Some(more) => self.letters(state, more).next().is_some(),
                None => *label != 0,
            };
            self.can_end.push(can_end)?;
        }
        self.length += 1;
        Ok(())
    }

    fn letters(&self, state: u32, more: usize) -> impl Iterator<Item = usize> {
        let can_end = &self.can_end[more * self.set.labels().len()..];
        (0..self.set.letters()).filter(move |letter| {
            self.set.after(state, *letter).is_some_and(|next| can_end[next as usize])
        })
    }

    /// A number for each track: a member if that is wanted and there is one, and otherwise any.
    pub fn draw(&self, wants_member: bool, random: &mut Rng) -> Result<Vec<UBig>> {
        let (mut state, mut digits) =
            (wants_member.then_some(0), vec![vec![0; self.length]; self.set.tracks().len()]);
        for place in (0..self.length).rev() {
            self.budget.spend_on(4 * self.set.letters())?;
            let letters = Vec::from_iter(state.into_iter().flat_map(|it| self.letters(it, place)));
            let letter =
                random.choice(letters).unwrap_or_else(|| random.usize(..self.set.letters()));
            digits
                .iter_mut()
                .zip(self.set.digits(letter))
                .for_each(|(all, it)| all[place] = it as u8);
            state = state.and_then(|it| self.set.after(it, letter));
        }
        Ok(digits.iter().map(|it| self.set.numeration().number(it)).collect())
    }
}
