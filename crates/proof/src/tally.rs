//! Counting by a law, digit by digit.

use std::collections::BTreeMap;

use lastmove_logic::{Cases, Formula, Linear, Node};
use lastmove_search::{Outcome, Result};
use lastmove_theory::{IBig, UBig, heap_bytes};

use crate::automata::{Automaton, Unrolled};
use crate::conditions::{DRAW, Guess, LOSS, WIN};
use crate::view::View;

/// The positions of one label in a range.
#[derive(Clone, Default)]
pub struct Tally {
    /// How many there are.
    pub count: UBig,
    /// Their total weight.
    pub sum: IBig,
}

impl View {
    /// The positions of `range` that the mover loses, wins and draws. No number in it exceeds `largest`.
    pub fn tally(
        &self,
        range: Formula,
        largest: &UBig,
        weight: Option<&Cases>,
    ) -> Result<[Tally; 3]> {
        let outcomes = self.law.with_prover(|prover| {
            let [lost, drawn] = [Outcome::Loss, Outcome::Draw].map(|outcome| {
                self.has_outcome(outcome, prover)
                    .and_then(|formula| prover.over(formula, &self.numbers))
            });
            let label = |lost, drawn| [[WIN, DRAW], [LOSS, LOSS]][lost as usize][drawn as usize];
            lost?.pair(&drawn?, label, &self.law.game.budget)
        })?;
        let mut tallies = self.by_label(&outcomes, range, largest, weight)?;
        Ok([LOSS, WIN, DRAW].map(|label| tallies.remove(&label).unwrap_or_default()))
    }

    /// How many sums of so many positions of `range` lose, and how many there are. `None` if values have no bound.
    pub fn tally_sums(
        &self,
        pieces: usize,
        range: Formula,
        largest: &UBig,
    ) -> Result<Option<[UBig; 2]>> {
        let Guess::Values(values) = &self.law.truth else { return Ok(None) };
        let each = self.by_label(values, range, largest, None)?;
        let mut ways = BTreeMap::from([(0, UBig::ONE)]);
        for _ in 0..pieces {
            for (xor, count) in std::mem::take(&mut ways) {
                self.law.game.budget.spend_on((64 + 4 * heap_bytes(&count)) * each.len())?;
                for (label, tally) in &each {
                    *ways.entry(xor ^ (label - 1)).or_default() += &count * &tally.count;
                }
            }
        }
        Ok(Some([ways.get(&0).cloned().unwrap_or_default(), ways.values().sum()]))
    }

    fn by_label(
        &self,
        labelled: &Automaton,
        range: Formula,
        largest: &UBig,
        weight: Option<&Cases>,
    ) -> Result<BTreeMap<u32, Tally>> {
        let (logic, budget) = (self.logic(), &self.law.game.budget);
        // One automaton for several large bounds would be huge, so each conjunct keeps its own, and
        // they run side by side.
        let mut prover = self.law.with_prover(|prover| prover.with_open_constants());
        let parts =
            if let Node::And(parts) = &*logic.node(range) { parts.clone() } else { vec![range] };
        let parts = parts.into_iter().map(|it| prover.automaton(it));
        let automata = [Ok(labelled.on(self.numbers.clone()))].into_iter().chain(parts);
        let automata = automata.collect::<Result<Vec<_>>>()?;
        let (track, mut tallies) = (logic.variable(), BTreeMap::<u32, Tally>::new());
        // A track holds only natural numbers, so positive and negative weights are summed separately.
        for sign in [IBig::ONE, IBig::NEG_ONE].iter().take(1 + usize::from(weight.is_some())) {
            let (mut automata, mut free) = (automata.clone(), self.numbers.clone());
            if let Some(weight) = weight {
                let is_share = |share: Linear| {
                    logic.or([
                        logic.equal(track, &share),
                        logic.and([logic.less(share, 0), logic.equal(track, 0)]),
                    ])
                };
                automata
                    .push(prover.automaton(logic.test(weight, |it| is_share(it.clone() * sign)))?);
                free.push(track);
            }
            let (fixed, all) = (Vec::from_iter(prover.constants()), automata.len());
            let places = self.law.numeration().digits(largest, budget)?.len();
            let unrolled = Unrolled::new(automata, &fixed, &free, budget)?.with_places(places);
            let unrolled = if weight.is_some() { unrolled.with_room(all)? } else { unrolled };
            for (labels, (count, sum)) in unrolled.count()? {
                let tally = tallies.entry(labels[0]).or_default();
                tally.count += if sign.is_one() { count } else { UBig::ZERO };
                tally.sum += if weight.is_some() { sign * sum } else { IBig::ZERO };
            }
        }
        Ok(tallies)
    }
}
