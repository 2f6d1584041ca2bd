//! The plain mex.

use crate::lanes::Lane;
use crate::rules::{Leaves, Rules};

pub(crate) fn next<L: Lane>(rules: &Rules, values: &[L], largest: usize, steps: &mut u64) -> usize {
    let (pile, mut seen) = (values.len(), vec![false; (largest + 1).next_power_of_two() + 1]);
    seen[0] = rules.amounts(Leaves::Nothing).contains(pile as u64);
    for amount in rules.amounts(Leaves::One).up_to(pile as u64 - 1) {
        seen[values[pile - amount as usize].index()] = true;
        *steps += 1;
    }
    for amount in rules.amounts(Leaves::Two).up_to(pile as u64 - 1) {
        let rest = pile - amount as usize;
        for part in 1..=(rest - usize::from(rules.is_unequal())) / 2 {
            seen[(values[part] ^ values[rest - part]).index()] = true;
        }
        *steps += rest as u64 / 2;
    }
    *steps += 1;
    seen.iter().take_while(|it| **it).count()
}
