//! Which positions a translation is tried on.

use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove_theory::{BitTest, IBig, UnsignedAbs};

use crate::Script;
use crate::specialize::Specialized;

/// Each number of a small position is below this.
const SMALL: u8 = 9;
const SMALL_POSITIONS: u8 = 14;
const MAX_CONSTANTS: usize = 10;
/// Arithmetic on a longer constant could take long.
const MAX_BITS: usize = 4096;

/// The sizes at which the rules may begin to act differently: their constants, without the sign.
pub fn constants(script: &Script, written: &Specialized) -> BTreeSet<IBig> {
    let named = script.constants().iter().filter_map(|name| script.integer(name));
    let literals = script.facts.literals.iter().copied().map(IBig::from);
    let long = written.constants.iter().map(|(_, value)| value.clone());
    let folded = written.routine.constants().map(IBig::from).chain(long);
    let sizes = named.chain(literals).chain(folded).map(UnsignedAbs::unsigned_abs);
    sizes.filter(|size| size.bit_len() <= MAX_BITS).map(IBig::from).collect()
}

/// Small positions, and then some on and beside each constant. They are the same in every run.
pub fn sample(flags: &[bool], constants: &BTreeSet<IBig>) -> Vec<Vec<IBig>> {
    let mut random = Rng::with_seed(0);
    let large = constants.iter().filter(|constant| **constant >= SMALL.into());
    let near = random.choose_multiple(large, MAX_CONSTANTS).into_iter();
    let near = near.flat_map(|constant| [constant - 1, constant.clone(), constant + 1]);
    let sizes = (0..SMALL_POSITIONS).map(|size| IBig::from(size % SMALL)).chain(near);
    let numbers = Vec::from_iter((0..flags.len()).filter(|&place| !flags[place]));
    let mut positions = Vec::new();
    for (index, size) in sizes.enumerate() {
        // One coordinate is near the constant. Each other one is near it too, or is small.
        let chosen = random.choice(&numbers).copied();
        let position =
            Vec::from_iter(flags.iter().enumerate().map(|(place, &is_flag)| match is_flag {
                true => random.u8(..2).into(),
                false if index == 0 || Some(place) == chosen || random.u8(..4) == 0 => size.clone(),
                false => random.u8(..SMALL).into(),
            }));
        if !positions.contains(&position) {
            positions.push(position);
        }
    }
    positions
}
