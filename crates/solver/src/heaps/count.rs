//! Counts from a sequence, in time that does not grow with the range once there is a period.

use std::ops::Range;

use lastmove_logic::Logic;
use lastmove_search::{Budget, Lease, Result};
use lastmove_theory::{IBig, UBig, UnsignedAbs, heap_bytes};

use super::Heap;
use crate::count::{Count, CountTask};
use crate::domain::Domain;
use crate::engine::Engine;
use crate::range::{Expression, Positions};
use crate::subject::Subject;

/// What a set of piles holds.
struct Census {
    /// How many have each value. The length is a power of two.
    of_value: Vec<IBig>,
    /// The sum of those with the value 0.
    lost_total: IBig,
}

impl Engine {
    /// The count, if the game has a sequence and no expression needs a look at each position.
    pub(crate) fn count_by_sequence(&self, task: &CountTask<'_>) -> Result<Option<Count>> {
        let CountTask { positions: Positions { game, domain, turn }, weight } = *task;
        let found = (!domain.is_filtered()).then(|| self.heap_over(game, domain, turn));
        let Some((heap, [from, to])) = found.transpose()?.flatten() else { return Ok(None) };
        let line = match weight.map(|it| as_line(it, domain)).transpose()? {
            Some(None) => return Ok(None),
            line => line.flatten(),
        };
        heap.reach(&to)?;
        let (budget, end, piles) = (&self.budget, &to + 1u8, domain.piles().unwrap_or(1));
        let mut census = heap.census_below(&end, budget)?;
        census.add(&heap.census_below(&from, budget)?, &IBig::NEG_ONE);
        let losing = ways_to_xor_to_zero(census.of_value, piles, budget)?;
        Ok(Some(Count {
            subject: Subject::of(game, turn),
            domain: domain.clone(),
            basis: heap.basis(&to),
            positions: (end - from).pow(piles),
            sum: line.map(|(slope, offset)| slope * census.lost_total + offset * &losing),
            losing: losing.unsigned_abs(),
            drawn: UBig::ZERO,
            method: Some(heap.method()),
            trace: Vec::new(),
        }))
    }
}

/// The slope and the offset of a weight that is linear in the one pile.
fn as_line(weight: &Expression<IBig>, domain: &Domain) -> Result<Option<(IBig, IBig)>> {
    if domain.piles().is_some() {
        return Ok(None);
    }
    let logic = Logic::default();
    let pile = logic.variable();
    let encoded = weight.encode(&domain.values(0), &[pile], &logic)?.ok();
    let value = encoded.as_ref().filter(|it| it.faults.is_empty()).and_then(|it| it.value.linear());
    let line = value.filter(|it| it.terms().keys().all(|symbol| *symbol == pile));
    Ok(line.map(|it| (it.coefficient(pile), it.offset().clone())))
}

impl Heap {
    /// Of the piles below `end`, which have been reached.
    fn census_below(&self, end: &UBig, budget: &Budget) -> Result<Census> {
        let period = self.growth.sequence().period().filter(|it| *end > it.preperiod.into());
        let Some((start, length)) = period.map(|it| (it.preperiod, it.period)) else {
            return self.census(0..self.growth.representative(end), budget);
        };
        let (rounds, rest) = (IBig::from((end - start) / length), (end - start) % length);
        let round = self.census(start..start + length, budget)?;
        let last = self.census(start..start + rest, budget)?;
        let mut all = self.census(0..start, budget)?;
        all.add(&round, &rounds);
        all.add(&last, &IBig::ONE);
        // The piles of round k are k periods larger than those that were counted for them.
        let shifts =
            &rounds * (&rounds - 1u8) / 2u8 * &round.of_value[0] + rounds * &last.of_value[0];
        all.lost_total += shifts * length;
        Ok(all)
    }

    fn census(&self, piles: Range<u64>, budget: &Budget) -> Result<Census> {
        let sequence = self.growth.sequence();
        let mut of_value = vec![0u64; (sequence.largest().1 as usize + 1).next_power_of_two()];
        let mut lost_total = 0u128;
        for pile in piles {
            if pile % 1024 == 0 {
                budget.spend_on(1024)?;
            }
            let value = sequence.get(pile).expect("the pile has been reached");
            of_value[value as usize] += 1;
            lost_total += u128::from(if value == 0 { pile } else { 0 });
        }
        let of_value = of_value.into_iter().map(IBig::from).collect();
        Ok(Census { of_value, lost_total: lost_total.into() })
    }
}

impl Census {
    fn add(&mut self, other: &Self, times: &IBig) {
        self.of_value.iter_mut().zip(&other.of_value).for_each(|(own, more)| *own += more * times);
        self.lost_total += &other.lost_total * times;
    }
}

/// How many lists of so many `piles` have values that xor to 0.
///
/// The Walsh-Hadamard transform turns the xor of independent values into a product.
fn ways_to_xor_to_zero(mut of_value: Vec<IBig>, piles: usize, budget: &Budget) -> Result<IBig> {
    if piles == 1 {
        return Ok(of_value.swap_remove(0));
    }
    let bytes = heap_bytes(&of_value.iter().sum::<IBig>().unsigned_abs());
    Lease::new(budget).grow(bytes.saturating_mul(of_value.len() + 8 * piles))?;
    for bit in (0..of_value.len().ilog2()).map(|it| 1 << it) {
        for low in (0..of_value.len()).filter(|it| it & bit == 0) {
            budget.spend_on(bytes)?;
            let (a, b) = (&of_value[low], &of_value[low | bit]);
            (of_value[low], of_value[low | bit]) = (a + b, a - b);
        }
    }
    let powers = of_value.iter().map(|it| budget.spend_on(bytes * piles).map(|()| it.pow(piles)));
    Ok(powers.sum::<Result<IBig>>()? / of_value.len())
}
