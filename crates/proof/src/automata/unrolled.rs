//! Several automata run side by side, with the numbers on some tracks fixed: the rest are counted or listed.

use std::ops::ControlFlow;

use foldhash::{HashMap, HashSet};
use lastmove_logic::Symbol;
use lastmove_search::{Budget, Lease, MeteredVec, Next, Result};
use lastmove_theory::{UBig, heap_bytes};

use super::{Alphabet, Automaton, STATE_BYTES};

const NOWHERE: u32 = u32::MAX;

/// A state of each automaton.
type Tuple = Box<[u32]>;

pub struct Unrolled<'a> {
    readers: Vec<Reader>,
    free: Alphabet,
    /// How many digits are read.
    places: usize,
    budget: &'a Budget,
}

struct Reader {
    automaton: Automaton,
    /// What each letter of the free tracks contributes to this automaton's letter.
    free: Vec<usize>,
    /// What the fixed numbers contribute in each place, least significant first.
    fixed: Vec<usize>,
}

impl<'a> Unrolled<'a> {
    /// Each track must be fixed or free, and each free track be read by some automaton.
    pub fn new(
        automata: Vec<Automaton>,
        fixed: &[(Symbol, UBig)],
        free: &[Symbol],
        budget: &'a Budget,
    ) -> Result<Self> {
        let numeration = automata[0].numeration();
        let alphabet = Alphabet::new(numeration, free.to_vec())?;
        let digits =
            fixed.iter().map(|it| numeration.digits(&it.1, budget)).collect::<Result<Vec<_>>>()?;
        let places = digits.iter().map(Vec::len).max().unwrap_or(0);
        let readers = automata.into_iter().map(|automaton| {
            let is_known = |track| free.contains(track) || fixed.iter().any(|it| it.0 == *track);
            assert!(automaton.tracks().iter().all(is_known));
            let mut letters = vec![0; places];
            for ((track, _), digits) in fixed.iter().zip(&digits) {
                let weight = automaton.alphabet.weight_of(*track);
                letters
                    .iter_mut()
                    .zip(digits)
                    .for_each(|(it, digit)| *it += weight * usize::from(*digit));
            }
            Reader { free: alphabet.seen_by(&automaton.alphabet), fixed: letters, automaton }
        });
        Ok(Self { readers: readers.collect(), free: alphabet, places, budget })
    }

    /// Adds enough leading digits to reach every solution, given that the first `count` automata
    /// allow only finitely many.
    ///
    /// A longer solution would repeat a state before the fixed numbers begin, and so could be pumped.
    pub fn with_room(mut self, count: usize) -> Result<Self> {
        let start = Tuple::from(vec![0; count]);
        let (mut seen, mut waiting) = (HashSet::from_iter([start.clone()]), vec![start]);
        let mut lease = Lease::new(self.budget);
        while let Some(tuple) = waiting.pop() {
            self.budget.spend_on(64 * self.free.letters)?;
            lease.grow(2 * STATE_BYTES)?;
            let targets =
                (0..self.free.letters).filter_map(|it| self.after(&tuple, self.places, it));
            waiting.extend(targets.filter(|it| seen.insert(it.clone())));
        }
        self.places += seen.len();
        Ok(self)
    }

    /// Reads at least so many digits.
    pub fn with_places(self, places: usize) -> Self {
        Self { places: self.places.max(places), ..self }
    }

    #[inline]
    fn after(&self, tuple: &[u32], place: usize, letter: usize) -> Option<Tuple> {
        let next =
            self.readers.iter().zip(tuple).map(|(Reader { automaton, free, fixed }, state)| {
                automaton.after(*state, free[letter] + fixed.get(place).unwrap_or(&0))
            });
        next.collect()
    }

    fn labels(&self, tuple: &[u32]) -> Vec<u32> {
        self.readers
            .iter()
            .zip(tuple)
            .map(|(it, state)| it.automaton.labels()[*state as usize])
            .collect()
    }

    /// For each list of labels without a 0: how many solutions get it, and the sum of their last free number.
    pub fn count(&self) -> Result<HashMap<Vec<u32>, (UBig, UBig)>> {
        let numeration = self.free.numeration;
        let last_digits =
            Vec::from_iter((0..self.free.letters).map(|it| self.free.digits(it).last()));
        let mut layer = HashMap::default();
        layer.insert(Tuple::from(vec![0; self.readers.len()]), (UBig::ONE, UBig::ZERO));
        let mut lease = Lease::new(self.budget);
        lease.grow(self.places * self.places / 2)?;
        let weights = Vec::from_iter(numeration.weights().take(self.places));
        for (place, weight) in weights.iter().enumerate().rev() {
            let (mut next, mut lease) =
                (HashMap::<_, (UBig, UBig)>::default(), Lease::new(self.budget));
            for (tuple, (count, sum)) in &layer {
                let (bytes, share) = (heap_bytes(count) + heap_bytes(sum), count * weight);
                self.budget.spend_on((64 + bytes) * self.free.letters)?;
                lease.grow(2 * (bytes + STATE_BYTES))?;
                for (letter, digit) in last_digits.iter().enumerate() {
                    let Some(target) = self.after(tuple, place, letter) else { continue };
                    let totals = next.entry(target).or_default();
                    totals.0 += count;
                    totals.1 += sum + &share * digit.unwrap_or(0);
                }
            }
            layer = next;
        }
        let mut by_labels = HashMap::<_, (UBig, UBig)>::default();
        for (tuple, (count, sum)) in layer.into_iter().filter(|it| !self.labels(&it.0).contains(&0))
        {
            let totals = by_labels.entry(self.labels(&tuple)).or_default();
            (totals.0, totals.1) = (&totals.0 + count, &totals.1 + sum);
        }
        Ok(by_labels)
    }

    /// Hands `sink` the free numbers of each solution whose labels are not 0 and pass the test.
    pub fn each(
        &self,
        is_wanted: impl Fn(&[u32]) -> bool,
        largest_first: bool,
        mut sink: impl FnMut(Vec<UBig>) -> Result<Next>,
    ) -> Result<Next> {
        let Some(Paths { edges, firsts }) = self.paths(is_wanted)? else {
            return Ok(ControlFlow::Continue(()));
        };
        let letters = self.free.letters;
        let letter_at = |turn: usize| if largest_first { letters - 1 - turn } else { turn };
        // For each digit so far: the state before it, and how many letters have been tried there.
        let mut path = vec![(0, 0)];
        while let Some(&(state, turn)) = path.last() {
            self.budget.poll()?;
            let depth = path.len() - 1;
            if depth == self.places {
                let word = path[..depth].iter().map(|(_, turn)| letter_at(turn - 1));
                if sink(self.numbers(word.rev()))?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            if depth == self.places || turn == letters {
                path.pop();
                continue;
            }
            path[depth].1 += 1;
            let target = edges[firsts[depth] + state * letters + letter_at(turn)];
            path.extend((target != NOWHERE).then_some((target as usize, 0)));
        }
        Ok(ControlFlow::Continue(()))
    }

    /// `None` if there is no solution.
    fn paths(&self, is_wanted: impl Fn(&[u32]) -> bool) -> Result<Option<Paths>> {
        let (mut edges, mut firsts) = (MeteredVec::new(self.budget), Vec::new());
        let mut layer = vec![Tuple::from(vec![0; self.readers.len()])];
        for place in (0..self.places).rev() {
            let (mut next, mut numbers) = (Vec::new(), HashMap::default());
            let mut lease = Lease::new(self.budget);
            firsts.push(edges.len());
            for tuple in &layer {
                self.budget.spend_on(64 * self.free.letters)?;
                lease.grow(3 * STATE_BYTES)?;
                for letter in 0..self.free.letters {
                    edges.push(self.after(tuple, place, letter).map_or(NOWHERE, |target| {
                        *numbers.entry(target).or_insert_with_key(|target: &Tuple| {
                            next.push(target.clone());
                            next.len() as u32 - 1
                        })
                    }))?;
                }
            }
            layer = next;
        }
        let ends = layer.iter().map(|it| self.labels(it));
        let mut is_live = Vec::from_iter(ends.map(|it| !it.contains(&0) && is_wanted(&it)));
        let mut end = edges.len();
        for &first in firsts.iter().rev() {
            let rows = edges[first..end].chunks_mut(self.free.letters).map(|row| {
                let dead = row.iter_mut().filter(|it| **it != NOWHERE && !is_live[**it as usize]);
                dead.for_each(|it| *it = NOWHERE);
                row.iter().any(|it| *it != NOWHERE)
            });
            (is_live, end) = (rows.collect(), first);
        }
        Ok(is_live[0].then_some(Paths { edges, firsts }))
    }

    fn numbers(&self, from_last: impl Iterator<Item = usize>) -> Vec<UBig> {
        let mut digits = vec![Vec::new(); self.free.tracks.len()];
        for letter in from_last {
            digits
                .iter_mut()
                .zip(self.free.digits(letter))
                .for_each(|(all, it)| all.push(it as u8));
        }
        digits.iter().map(|it| self.free.numeration.number(it)).collect()
    }
}

/// The transitions that lead to a solution, layer after layer, and where each layer begins.
struct Paths {
    edges: MeteredVec<u32>,
    firsts: Vec<usize>,
}
