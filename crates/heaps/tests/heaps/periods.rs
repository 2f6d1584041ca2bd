use lastmove_heaps::{Rules, Sequence};

use crate::naive::{self, assert_same, grown, octal, short_codes};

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
        (set(&[1, 2]), 0, 3),
        (set(&[2, 4, 7]), 8, 3),
        (set(&[26, 104, 313, 417]), 18173, 1019643),
    ] {
        let found = grown(&rules, u64::MAX, 1).period().unwrap();
        assert_eq!((found.preperiod, found.period), (preperiod, period), "{rules:?}");
    }
}
