//! An automaton from a table, after Trakhtenbrot and Barzdin.
//!
//! Two lists of first digits are taken for one state if the table shows no difference between them,
//! whatever digits follow.

use lastmove_logic::Symbol;
use lastmove_search::{Budget, Result};

use crate::automata::{Alphabet, Automaton, Numeration, Prefix};

/// A label for each position of a box. 0 is that of a position that is not spoken of.
pub struct Labels {
    /// How many values each coordinate has.
    pub sides: Vec<usize>,
    /// Which coordinates have no values beyond those.
    pub flags: Vec<bool>,
    /// The last coordinate moves fastest.
    pub labels: Vec<u32>,
}

impl Labels {
    /// The position at an index.
    pub fn point(&self, mut index: usize) -> Vec<usize> {
        let mut point = vec![0; self.sides.len()];
        for (number, side) in point.iter_mut().zip(&self.sides).rev() {
            (*number, index) = (index % side, index / side);
        }
        point
    }
}

const MOST_COORDINATES: usize = 9;

/// The first digits of each coordinate.
#[derive(Clone, Copy)]
struct Start {
    prefixes: [(i32, i32); MOST_COORDINATES],
    /// A bit for each track whose next digit must be 0.
    need_zero: u16,
    label: u32,
}

/// What lies one letter further.
#[derive(Clone, Copy)]
enum Reach {
    Inside(Start),
    /// Every label from here on is 0.
    Nothing,
    Unknown,
}

struct Learner<'a> {
    table: &'a Labels,
    numeration: Numeration,
    /// The digits of each letter.
    letters: Vec<Vec<usize>>,
    budget: &'a Budget,
}

/// The automaton, if one of at most so many states explains the whole table.
pub fn learn(
    table: &Labels,
    tracks: &[Symbol],
    numeration: Numeration,
    most_states: usize,
    budget: &Budget,
) -> Result<Option<Automaton>> {
    let alphabet = Alphabet::new(numeration, tracks.to_vec())?;
    if tracks.len() > MOST_COORDINATES {
        return Ok(None);
    }
    let letters = Vec::from_iter((0..alphabet.letters).map(|it| alphabet.digits(it).collect()));
    let learner = Learner { table, numeration, letters, budget };
    let root = Start { prefixes: [(0, 0); MOST_COORDINATES], need_zero: 0, label: table.labels[0] };
    let (mut states, mut next) = (vec![Reach::Inside(root), Reach::Nothing], Vec::new());
    while let Some(&state) = states.get(next.len() / alphabet.letters) {
        for letter in 0..alphabet.letters {
            let target = learner.after(&state, letter);
            let same = match target {
                _ if next.is_empty() => Some(0),
                Reach::Unknown => return Ok(None),
                Reach::Nothing => Some(1),
                Reach::Inside(_) => learner.first_like(&target, &states)?,
            };
            next.push(same.unwrap_or(states.len()));
            states.extend(same.is_none().then_some(target));
        }
        if states.len() > most_states {
            return Ok(None);
        }
    }
    let (labels, letters) = (Vec::from_iter(states.iter().map(label)), alphabet.letters);
    let step = |state: &usize, letter| Some(next[state * letters + letter]);
    let automaton = Automaton::explore_numbers(alphabet, 0, step, |it| labels[*it], budget)?;
    let fits = learner.fits(&automaton, Some(0), &states[0], 1)?;
    Ok(fits.then_some(automaton))
}

fn label(reach: &Reach) -> u32 {
    if let Reach::Inside(start) = reach { start.label } else { 0 }
}

impl Learner<'_> {
    #[inline]
    fn after(&self, reach: &Reach, letter: usize) -> Reach {
        let Reach::Inside(start) = reach else { return *reach };
        let (mut next, mut index, mut is_known) = (Start { need_zero: 0, ..*start }, 0, true);
        for (track, &digit) in self.letters[letter].iter().enumerate() {
            let (high, low) = start.prefixes[track];
            let prefix: Prefix = self.numeration.extend((high.into(), low.into()), digit as i64);
            let (value, side) = (self.numeration.value(prefix) as usize, self.table.sides[track]);
            if digit != 0 && start.need_zero >> track & 1 == 1
                || value >= side && self.table.flags[track]
            {
                return Reach::Nothing;
            }
            next.prefixes[track] = (prefix.0 as i32, prefix.1 as i32);
            next.need_zero |= u16::from(self.numeration.needs_zero(digit)) << track;
            (index, is_known) = (index * side + value.min(side), is_known && value < side);
        }
        if !is_known {
            return Reach::Unknown;
        }
        let is_number = self.numeration != Numeration::Pell || next.need_zero == 0;
        Reach::Inside(Start { label: if is_number { self.table.labels[index] } else { 0 }, ..next })
    }

    /// Most differences are near, so all states are tried a little way before any is tried far.
    fn first_like(&self, new: &Reach, states: &[Reach]) -> Result<Option<usize>> {
        let mut alike = Vec::from_iter(0..states.len());
        for depth in [0, 1, 2, 4, u32::MAX] {
            let mut left = Vec::new();
            for state in alike {
                if self.agree(new, &states[state], depth)? {
                    if depth == u32::MAX {
                        return Ok(Some(state));
                    }
                    left.push(state);
                }
            }
            alike = left;
        }
        Ok(None)
    }

    /// `new` has a digit other than 0, so it leaves the table in the end.
    fn agree(&self, new: &Reach, old: &Reach, depth: u32) -> Result<bool> {
        match (new, old) {
            (Reach::Unknown, _) | (_, Reach::Unknown) | (Reach::Nothing, Reach::Nothing) => {
                return Ok(true);
            }
            _ if label(new) != label(old) || depth == 0 => return Ok(label(new) == label(old)),
            _ => self.budget.spend_on(16 * self.letters.len())?,
        }
        // Zeros alone never leave the table, and no number in it has more digits than this.
        let depth = depth.min(48) - 1;
        for letter in 0..self.letters.len() {
            let next = self.after(new, letter);
            if !matches!(next, Reach::Unknown)
                && !self.agree(&next, &self.after(old, letter), depth)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the automaton gives the table's labels from here on, by the letters from `first` up.
    fn fits(
        &self,
        automaton: &Automaton,
        state: Option<u32>,
        reach: &Reach,
        first: usize,
    ) -> Result<bool> {
        if state.map_or(0, |it| automaton.labels()[it as usize]) != label(reach) {
            return Ok(false);
        }
        self.budget.spend_on(8 * self.letters.len())?;
        for letter in first..self.letters.len() {
            if let next @ Reach::Inside(_) = self.after(reach, letter)
                && !self.fits(
                    automaton,
                    state.and_then(|it| automaton.after(it, letter)),
                    &next,
                    0,
                )?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
