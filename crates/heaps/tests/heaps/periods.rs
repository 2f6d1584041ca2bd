use fastrand::Rng;
use lastmove_heaps::{Amounts, Proof, Rules, Sequence};

use crate::naive::{self, assert_same, grown, octal, random_amounts, short_codes};

/// The period holds for all of `values`, and no shorter or earlier one does.
fn assert_least(sequence: &Sequence, values: &[u32]) {
    assert_same(sequence, values);
    let proved = sequence.period().unwrap();
    let (start, period) = (proved.preperiod as usize, proved.period as usize);
    let holds =
        |start: usize, period: usize| values[start..].starts_with(&values[start + period..]);
    assert!(holds(start, period) && (start == 0 || !holds(start - 1, period)), "{sequence:?}");
    assert!((1..period).all(|shorter| !holds(start, shorter)), "{sequence:?}");
}

#[test]
fn periods_of_short_codes_hold_far_beyond_their_proofs() {
    let mut proved = 0;
    for sequence in short_codes().map(|rules| grown(&rules, 400, 1)) {
        if sequence.period().is_some() {
            assert_least(&sequence, &naive::values(sequence.rules(), 1200));
            proved += 1;
        }
    }
    assert!(proved > 500, "{proved}");
}

#[test]
fn published_periods_are_found() {
    let set = |amounts: &[u64]| Rules::subtraction(amounts.iter().copied().collect());
    for (rules, preperiod, period) in [
        (octal("0.131"), 4, 4),
        (octal("4.0"), 1, 2),
        (octal("0.0"), 0, 1),
        (octal("0.11"), 3, 1),
        (octal("0.356"), 7315, 142),
        (octal("0.165"), 5181, 1550),
        (octal("0.16"), 105351, 149459),
        (octal("0.56"), 326640, 144),
        (set(&[1, 2]), 0, 3),
        (set(&[2, 4, 7]), 8, 3),
        (set(&[26, 104, 313, 417]), 18173, 1019643),
    ] {
        let found = grown(&rules, u64::MAX, 1).period().unwrap();
        assert_eq!((found.preperiod, found.period), (preperiod, period), "{rules:?}");
    }
}

#[test]
fn periods_of_random_games_hold_far_beyond_their_proofs() {
    let (mut random, mut proved) = (Rng::with_seed(1), [0, 0]);
    for round in 0..3000 {
        let limit = [6, 12, 100][round % 3];
        let [nothing, one] = [(); 2].map(|()| random_amounts(&mut random, 4, limit));
        let two =
            if round % 9 == 0 { random_amounts(&mut random, 2, 6) } else { Amounts::default() };
        let rules =
            if round % 2 == 0 { Rules::new(nothing, one, two) } else { Rules::subtraction(one) };
        let sequence = grown(&rules, 500, 1);
        if let Some(period) = sequence.period() {
            assert_least(&sequence, &naive::values(&rules, 1500));
            assert!(period.piles_needed <= sequence.piles());
            proved[usize::from(period.proof == Proof::GuySmith)] += 1;
        }
    }
    assert!(proved[0] > 2000 && proved[1] > 30, "{proved:?}");
}

#[test]
fn growth_stops_at_the_pile_that_completes_the_proof() {
    for (code, piles) in [("0.77", 168), ("0.07", 176), ("0.45", 1038), ("0.356", 14917)] {
        let sequence = grown(&octal(code), u64::MAX, 1);
        assert_eq!((sequence.piles(), sequence.period().unwrap().piles_needed), (piles, piles));
    }
}

#[test]
fn no_period_is_claimed_where_no_theorem_applies() {
    // These values do repeat.
    let unequal = octal("4.3").only_unequal();
    let endless =
        Rules::new([1..=u64::MAX].into_iter().collect(), Amounts::default(), Amounts::default());
    for rules in [unequal, endless] {
        assert_eq!(Proof::of(&rules), None);
        let sequence = grown(&rules, 3000, 1);
        assert_eq!((sequence.period(), sequence.get(3001)), (None, None));
    }
}

#[test]
fn a_large_amount_delays_the_proof() {
    let rules = Rules::subtraction([1, 5000].into_iter().collect());
    assert_eq!(grown(&rules, 4999, 1).period(), None);
    assert_least(&grown(&rules, u64::MAX, 1), &naive::values(&rules, 30_000));
}
