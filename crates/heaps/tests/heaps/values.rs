use fastrand::Rng;
use lastmove_heaps::{Amounts, Rules};

use crate::naive::{self, assert_is_mex, assert_same, grown, octal, random_amounts, short_codes};

#[track_caller]
fn assert_naive(rules: &Rules, piles: usize) {
    let values = naive::values(rules, piles);
    for threads in [1, 2] {
        let sequence = grown(rules, piles as u64 - 1, threads);
        assert_same(&sequence, &values);
        let largest = *values.iter().max().unwrap();
        let first = values.iter().position(|it| *it == largest).unwrap();
        assert_eq!(sequence.largest(), (first as u64, largest));
    }
}

fn random_code(random: &mut Rng, most_digits: usize) -> Rules {
    let digits: String = (0..random.usize(3..=most_digits)).map(|_| random.digit(8)).collect();
    octal(&format!("{}.{digits}", 4 * random.u8(..2)))
}

#[test]
fn every_short_code() {
    short_codes().for_each(|rules| assert_naive(&rules, 1100));
}

#[test]
fn longer_codes_with_equal_parts_and_without() {
    let mut random = Rng::with_seed(2);
    for _ in 0..60 {
        let rules = random_code(&mut random, 7);
        assert_naive(&rules, 1100);
        assert_naive(&rules.only_unequal(), 1100);
    }
}

#[test]
fn far_enough_for_the_sieve_and_a_second_thread() {
    for code in ["0.6", "0.007", "0.104", "0.106", "0.163", "0.376", "4.045", "0.0404"] {
        assert_naive(&octal(code), 12_000);
    }
    assert_naive(&Rules::grundys_game(), 12_000);
    assert_naive(&octal("0.6").only_unequal(), 12_000);
}

#[test]
fn long_sequences_at_random_piles() {
    let mut random = Rng::with_seed(3);
    for (code, last) in [("0.6", 80_000), ("0.14", 60_000), ("0.127", 90_000), ("0.354", 200_000)] {
        let [one, two] = [1, 2].map(|threads| grown(&octal(code), last, threads));
        assert!(one.checkpoint() == two.checkpoint(), "{code}");
        (0..100).for_each(|_| assert_is_mex(&one, random.u64(1..=last)));
        assert_is_mex(&one, one.rare().unwrap().last_pile);
    }
}

#[test]
fn splits_that_take_large_amounts_and_ranges() {
    let mut random = Rng::with_seed(4);
    for _ in 0..20 {
        let [nothing, one] = [(); 2].map(|()| random_amounts(&mut random, 3, 400));
        let two = [2000, 2000, 4].map(|limit| random.u64(..limit)).into_iter().collect();
        assert_naive(&Rules::new(nothing, one, two), 2500);
    }
    let all: Amounts = [0..=u64::MAX].into_iter().collect();
    assert_naive(&Rules::new(all.clone(), all.clone(), all.clone()), 300);
    assert_naive(&Rules::new(all.clone(), all, [0].into_iter().collect()), 1000);
}

#[test]
fn subtraction_sets_of_every_shape() {
    let mut random = Rng::with_seed(5);
    for most in [3, 10, 150].repeat(20) {
        let [nothing, one] = [(); 2].map(|()| random_amounts(&mut random, most, 600));
        assert_naive(&Rules::new(nothing, one.clone(), Amounts::default()), 2000);
        assert_naive(&Rules::subtraction(one), 2000);
    }
    let squares = || (1..200).map(|it| it * it..=it * it);
    assert_naive(&Rules::subtraction(squares().collect()), 30_000);
    assert_naive(&Rules::subtraction(squares().chain([50..=9000]).collect()), 12_000);
    assert_naive(
        &Rules::subtraction((1..=70).map(|it| 2 * it - 1).chain([u64::MAX]).collect()),
        500,
    );
    assert_naive(&Rules::subtraction((1..300).filter(|it| it % 30 != 0).collect()), 2000);
}

#[test]
fn values_outgrow_one_byte_and_two() {
    let sequence = grown(&Rules::subtraction([1..=70_000].into_iter().collect()), u64::MAX, 1);
    assert_same(&sequence, &(0..200_000).map(|pile| pile % 70_001).collect::<Vec<_>>());
    assert_eq!(sequence.period().unwrap().period, 70_001);
}

#[test]
fn rare_values_are_those_of_the_best_mask() {
    let officers = grown(&octal("0.6"), 30_000, 1).rare().unwrap();
    assert_eq!((officers.last_pile, officers.last_value, officers.count), (20_627, 277, 1583));
    for code in ["0.77", "0.104", "0.106", "0.4", "4.045"] {
        let sequence = grown(&octal(code), 3000, 1);
        let found = sequence.rare().unwrap();
        let rare = |mask: u32, flipped: Option<u8>| -> Vec<u64> {
            let is_even =
                |pile| (sequence.get(pile).unwrap() & mask).count_ones().is_multiple_of(2);
            (1..sequence.piles())
                .filter(|&it| is_even(it) != (flipped == Some(it as u8 % 2)))
                .collect()
        };
        let piles = rare(found.mask, found.flipped);
        assert_eq!((piles.len() as u64, piles.last()), (found.count, Some(&found.last_pile)));
        assert!((0..128).all(|mask| rare(mask, None).len() >= piles.len()), "{code}");
    }
    assert_eq!(grown(&octal("0.33"), 100, 1).rare(), None);
}
