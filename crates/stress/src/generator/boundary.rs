//! Where the outcome changes: the two sides of a law's boundary, and the slope of that boundary.

use lastmove_search::{Outcome, Result, Value};
use lastmove_theory::IBig;

use super::oracle::Oracle;
use super::sampler::Sampler;
use super::values::{numbers, with_numbers};

/// No floating-point type is precise beyond numbers of so many bits.
const MAX_BITS: usize = 128;
/// A bisection of larger numbers is left unfinished.
const MAX_HALVINGS: usize = 4 * MAX_BITS;
/// A law may have several rays, so the slope is taken from several positions.
const SLOPE_SAMPLES: usize = 6;

/// Two adjacent positions on the line from `inside` to `outside`, of which `is_inside` holds only
/// for the first. Both ends must have the same shape.
pub fn bisect(
    inside: &[Value],
    outside: &[Value],
    mut is_inside: impl FnMut(Vec<Value>) -> Result<bool>,
) -> Result<[Vec<Value>; 2]> {
    let (mut near, mut far) = (numbers(inside), numbers(outside));
    for _ in 0..MAX_HALVINGS {
        let middle = Vec::from_iter(near.iter().zip(&far).map(|(near, far)| (near + far) / 2));
        if middle == near || middle == far {
            break;
        }
        let end =
            if is_inside(with_numbers(inside, middle.clone()))? { &mut near } else { &mut far };
        *end = middle;
    }
    Ok([with_numbers(inside, near), with_numbers(inside, far)])
}

/// For a game of two numbers whose boundary is a ray: the points of the range that come closest to
/// that ray, the largest of each ray first. A program that has the slope in floating point goes
/// wrong there long before it does anywhere else. For the golden ratio they are Fibonacci numbers.
pub fn closest_to_rays(oracle: &mut Oracle, sampler: &mut Sampler) -> Result<Vec<Vec<[IBig; 2]>>> {
    let top = sampler.top.clone().min(IBig::ONE << MAX_BITS);
    // A point of size N gives the convergents of the slope up to about the square root of N.
    let mut far = Sampler::new(sampler.random.u64(..), &IBig::ZERO, &(&top * &top * 1000));
    let (domains, mut rays) = (oracle.domains, Vec::new());
    let Some(domain) = domains.iter().find(|it| numbers(&it.values(0)).len() == 2) else {
        return Ok(rays);
    };
    for _ in 0..SLOPE_SAMPLES {
        let Some(won) = oracle.case_anywhere(far.position(domain, None, Sampler::uniform))? else {
            break;
        };
        let lost = oracle.after_winning_move(&won)?.filter(|it| numbers(it).len() == 2);
        let Some(lost) = lost else { continue };
        let mut is_in_reach = true;
        let [edge, _] = bisect(&lost, &won.values, |values| {
            let case = if is_in_reach { oracle.case_anywhere(values)? } else { None };
            is_in_reach = case.is_some();
            Ok(case.is_some_and(|it| it.outcome != Outcome::Win))
        })?;
        let Ok(edge) = numbers(&edge).try_into() else { continue };
        let mut closest = convergents(edge, &top);
        closest.reverse();
        if !rays.contains(&closest) {
            rays.push(closest);
        }
    }
    Ok(rays)
}

/// The best approximations to the ratio of two numbers, by its continued fraction, up to `top`.
fn convergents([mut above, mut below]: [IBig; 2], top: &IBig) -> Vec<[IBig; 2]> {
    let mut found = Vec::new();
    let (mut older, mut last) = ([IBig::ZERO, IBig::ONE], [IBig::ONE, IBig::ZERO]);
    while below > IBig::ZERO {
        let term = &above / &below;
        let next = [0, 1].map(|side| &term * &last[side] + &older[side]);
        if next.iter().any(|it| it > top) {
            break;
        }
        found.push(next.clone());
        (older, last) = (last, next);
        (above, below) = (below.clone(), above - term * below);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_golden_ratio_gives_fibonacci_numbers() {
        let found = convergents([1_618_033_988.into(), 1_000_000_000.into()], &10.into());
        assert_eq!(found, [[1, 1], [2, 1], [3, 2], [5, 3], [8, 5]].map(|it| it.map(IBig::from)));
    }
}
