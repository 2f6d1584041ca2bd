//! Positions that are made from another, each aimed at one kind of mistake.

use lastmove_search::Value;
use lastmove_theory::{BitTest, IBig, UBig, UnsignedAbs};

use super::sampler::Sampler;
use super::values::{numbers, with_numbers};

/// A position just beside this one, for a condition that is off by one.
pub fn neighbour(sampler: &mut Sampler, values: &[Value], letters: &[char]) -> Vec<Value> {
    let mut own = numbers(values);
    if own.is_empty() || !letters.is_empty() && sampler.one_in(2) {
        return values.iter().map(|it| with_one_edit(sampler, it, letters)).collect();
    }
    let step = [-1, 1, -1, 1, -2, 2][sampler.random.usize(..6)];
    let (one, other) = (sampler.random.usize(..own.len()), sampler.random.usize(..own.len()));
    match sampler.random.u8(..6) {
        0 => own.iter_mut().for_each(|number| *number += step),
        1 if one != other => own.swap(one, other),
        _ => own[one] += step,
    }
    with_numbers(values, own)
}

fn with_one_edit(sampler: &mut Sampler, value: &Value, letters: &[char]) -> Value {
    let Value::Text(text) = value else { return value.clone() };
    let mut text = Vec::from_iter(text.chars());
    let start = sampler.random.usize(..=text.len());
    let end = text.len().min(start + sampler.random.usize(..2));
    let letter = sampler.random.choice(letters).copied().filter(|_| !sampler.one_in(3));
    text.splice(start..end, letter);
    Value::Text(String::from_iter(text))
}

/// A position that a narrow integer cannot tell from this one: some numbers differ from these by a
/// multiple of a word's range. Their sums, differences and xors then have the same low bits too.
pub fn alias(sampler: &mut Sampler, values: &[Value]) -> Vec<Value> {
    let mut own = numbers(values);
    if own.is_empty() {
        return values.to_vec();
    }
    let (chosen, moves_others) = (sampler.random.usize(..own.len()), sampler.one_in(4));
    let room = (&sampler.top - &own[chosen]).max(&own[chosen] - &sampler.from);
    let shift = sampler.wraparound(&room.unsigned_abs());
    for (index, number) in own.iter_mut().enumerate() {
        if index == chosen || moves_others && sampler.one_in(2) {
            let mut both_ways = [&*number + &shift, &*number - &shift];
            sampler.random.shuffle(&mut both_ways);
            if let Some(shifted) = both_ways.into_iter().find(|it| sampler.contains(it)) {
                *number = shifted;
            }
        }
    }
    with_numbers(values, own)
}

/// Changes one or two numbers, so that a sum, a difference, a xor or a product lands where a word
/// wraps round, or so that one number is close to a multiple of another.
pub fn overflow(sampler: &mut Sampler, values: &[Value]) -> Vec<Value> {
    let (mut own, span) = (numbers(values), sampler.span());
    if own.is_empty() {
        return values.to_vec();
    }
    let (one, other) = (sampler.random.usize(..own.len()), sampler.random.usize(..own.len()));
    let other = if one == other { (one + 1) % own.len() } else { other };
    let (partner, nudge) = (own[other].clone(), [0, 0, 0, -1, 1, -2, 2][sampler.random.usize(..7)]);
    let changed = match sampler.random.u8(..6) {
        0 => {
            let rest = own.iter().sum::<IBig>() - &own[one];
            // The next point above the rest's sum at which the word wraps.
            let word = IBig::ONE << sampler.word_size(&(span * own.len()));
            (&rest / &word + 1) * word - rest
        }
        1 => partner + sampler.wraparound(&span) * if sampler.one_in(2) { 1 } else { -1 },
        2 => partner ^ sampler.wraparound(&span),
        3 => {
            // Each factor holds a part of the word's range, so the product is a multiple of it.
            let bits = sampler.word_size(&span.sqr());
            let most = span.bit_len().saturating_sub(1).min(bits);
            let part = sampler.random.usize(bits.saturating_sub(most).min(most)..=most);
            own[other] = multiple_of_power(sampler, bits - part);
            multiple_of_power(sampler, part)
        }
        4 => {
            let word = IBig::ONE << sampler.word_size(&span.sqr());
            word / partner.max(IBig::ONE)
        }
        _ => partner * sampler.random.u8(1..=3),
    };
    own[one] = changed + nudge;
    with_numbers(values, own)
}

fn multiple_of_power(sampler: &mut Sampler, bits: usize) -> IBig {
    let multiple = sampler.of_any_size() >> bits << bits;
    if multiple.is_zero() { (UBig::ONE << bits).into() } else { multiple }
}
