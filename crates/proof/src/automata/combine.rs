//! Operations on automata: products, relabelling (which gives complements) and projection.

use std::rc::Rc;

use foldhash::HashMap;
use lastmove_logic::Symbol;
use lastmove_search::{Budget, Lease, Result};

use super::{Alphabet, Automaton};

impl Automaton {
    /// The intersection.
    pub(crate) fn and(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let (alphabet, own, others) = self.joint(other)?;
        let step = |&(a, b): &(u32, u32), letter: usize| {
            Ok(self.after(a, own[letter]).and_then(|a| Some((a, other.after(b, others[letter])?))))
        };
        let label = |&(a, b): &(u32, u32)| {
            u32::from(self.labels()[a as usize] != 0 && other.labels()[b as usize] != 0)
        };
        Self::explore(alphabet, (0, 0), step, label, budget)
    }

    /// The product automaton, whose label is a function of the two labels.
    pub(crate) fn pair(
        &self,
        other: &Self,
        label: impl Fn(u32, u32) -> u32,
        budget: &Budget,
    ) -> Result<Self> {
        let (alphabet, own, others) = self.joint(other)?;
        let step = |&(a, b): &(u32, u32), letter: usize| {
            Some((self.target(a, own[letter]), other.target(b, others[letter])))
        };
        let label =
            |&(a, b): &(u32, u32)| label(self.labels()[a as usize], other.labels()[b as usize]);
        Self::explore_numbers(alphabet, (0, 0), step, label, budget)
    }

    /// Applies a function to every label.
    pub fn relabelled(&self, label: impl Fn(u32) -> u32, budget: &Budget) -> Result<Self> {
        self.widened(self.tracks().to_vec(), label, budget)
    }

    /// Like [`relabelled`](Self::relabelled), but on these tracks, which must include its own.
    pub(crate) fn widened(
        &self,
        tracks: Vec<Symbol>,
        label: impl Fn(u32) -> u32,
        budget: &Budget,
    ) -> Result<Self> {
        assert!(self.tracks().iter().all(|it| tracks.contains(it)));
        let alphabet = Alphabet::new(self.numeration(), tracks)?;
        let own = alphabet.seen_by(&self.alphabet);
        let step = |state: &u32, letter: usize| Some(self.target(*state, own[letter]));
        Self::explore_numbers(
            alphabet,
            0,
            step,
            |state| label(self.labels()[*state as usize]),
            budget,
        )
    }

    /// Projects `track` away by the subset construction: the existential quantifier.
    pub(crate) fn exists(&self, track: Symbol, budget: &Budget) -> Result<Self> {
        let weight = self.alphabet.weight_of(track);
        if weight == 0 {
            return Ok(self.clone());
        }
        let others = self.tracks().iter().copied().filter(|it| *it != track).collect();
        let alphabet = Alphabet::new(self.numeration(), others)?;
        let (own, radix) = (alphabet.seen_by(&self.alphabet), self.numeration().radix());
        let targets = |state: u32, letter: usize| {
            let letter = own[letter];
            (0..radix).filter_map(move |digit| self.after(state, letter + digit * weight))
        };

        // The hidden number may have more digits than the others, so start from every state that
        // is reached while they read zeros.
        let (mut start, mut is_in, mut done) = (vec![0], vec![false; self.labels().len()], 0);
        is_in[0] = true;
        while let Some(&state) = start.get(done) {
            let new =
                targets(state, 0).filter(|it| !std::mem::replace(&mut is_in[*it as usize], true));
            (_, done) = (start.extend(new), done + 1);
        }
        start.sort_unstable();

        let sets = std::cell::RefCell::new(Sets::new(budget));
        let (start, mut image) = (sets.borrow_mut().number(&start)?, Vec::new());
        let step = |set: &u32, letter: usize| {
            let mut sets = sets.borrow_mut();
            image.clear();
            image.extend(sets.all[*set as usize].iter().flat_map(|it| targets(*it, letter)));
            if image.is_empty() {
                return Ok(None);
            }
            budget.spend_on(16 * image.len())?;
            image.sort_unstable();
            image.dedup();
            sets.number(&image).map(Some)
        };
        let label = |set: &u32| {
            sets.borrow().all[*set as usize]
                .iter()
                .any(|it| self.labels()[*it as usize] != 0)
                .into()
        };
        Self::explore(alphabet, start, step, label, budget)
    }

    #[inline]
    fn target(&self, state: u32, letter: usize) -> u32 {
        self.states.next[state as usize * self.letters() + letter]
    }

    /// The letters on the tracks of both, and what each automaton sees of them.
    fn joint(&self, other: &Self) -> Result<(Alphabet, Vec<usize>, Vec<usize>)> {
        assert_eq!(self.numeration(), other.numeration());
        let more = other.tracks().iter().filter(|it| !self.tracks().contains(it));
        let tracks = self.tracks().iter().chain(more).copied().collect();
        let alphabet = Alphabet::new(self.numeration(), tracks)?;
        let (own, others) = (alphabet.seen_by(&self.alphabet), alphabet.seen_by(&other.alphabet));
        Ok((alphabet, own, others))
    }
}

/// Interns sets of states.
struct Sets {
    all: Vec<Rc<[u32]>>,
    numbers: HashMap<Rc<[u32]>, u32>,
    lease: Lease,
}

impl Sets {
    fn new(budget: &Budget) -> Self {
        Self { all: Vec::new(), numbers: HashMap::default(), lease: Lease::new(budget) }
    }

    fn number(&mut self, set: &[u32]) -> Result<u32> {
        if let Some(known) = self.numbers.get(set) {
            return Ok(*known);
        }
        self.lease.grow(size_of_val(set) + super::STATE_BYTES)?;
        let (set, number) = (Rc::from(set), self.all.len() as u32);
        self.all.push(Rc::clone(&set));
        self.numbers.insert(set, number);
        Ok(number)
    }
}
