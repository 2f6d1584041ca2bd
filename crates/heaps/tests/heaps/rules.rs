use lastmove_heaps::{Amounts, CodeError, Rules};

use crate::naive::octal;

#[test]
fn a_game_is_the_same_however_it_is_written() {
    assert_eq!(octal(".77"), octal("0.7700"));
    assert_eq!(octal("4"), octal("4.0"));
    assert_eq!(octal("4.0").only_unequal(), Rules::grundys_game());
    assert_eq!(octal("0.33").only_unequal(), octal("0.33"));
    assert_eq!(Rules::subtraction([4, 0, 1, 3, 3].into_iter().collect()), octal("0.3033"));
    let digits: Vec<_> = (0..10).map(|amount| octal("4.1234567").digit(amount)).collect();
    assert_eq!(digits, [4, 1, 2, 3, 4, 5, 6, 7, 0, 0]);
}

#[test]
fn ranges_are_joined() {
    let amounts: Amounts =
        [20..=u64::MAX, 1..=9, 2..=3, 10..=10, 12..=12, 30..=31].into_iter().collect();
    assert_eq!(amounts.ranges(), [1..=10, 12..=12, 20..=u64::MAX]);
    assert_eq!(amounts.up_to(21).skip(9).collect::<Vec<_>>(), [10, 12, 20, 21]);
}

#[test]
fn a_bad_code_names_its_fault() {
    for (code, error) in [
        ("", CodeError::Empty),
        (".", CodeError::Empty),
        ("0.9z", CodeError::Digit('9')),
        ("0.7.7", CodeError::Digit('.')),
        ("0.7é", CodeError::Digit('é')),
        ("77", CodeError::Start("77".into())),
        ("2.3", CodeError::Start("2".into())),
    ] {
        assert_eq!(Rules::octal(code), Err(error));
    }
}
