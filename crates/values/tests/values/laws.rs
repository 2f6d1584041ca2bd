//! Canonical forms, sums and order.

use std::collections::BTreeSet;

use lastmove_values::{Closed, Dyadic, Outcome, Relation, Side, Store, ValueId};

use crate::trees::Samples;

fn relation_of(difference: Outcome) -> Relation {
    match difference {
        Outcome::Left => Relation::Greater,
        Outcome::Right => Relation::Less,
        Outcome::Previous => Relation::Equal,
        Outcome::Next => Relation::Confused,
    }
}

#[test]
fn values_outcomes_and_order_agree_with_search() {
    let mut samples = Samples::new(1);
    for round in 0..1500 {
        let [(a_tree, a), (b_tree, b)] = [0; 2].map(|_| samples.game(1 + round % 3));
        assert_eq!(samples.store.outcome(a), samples.forest.outcome(a_tree));
        assert!(samples.is_value_of(a, a_tree));
        let by_search = relation_of(samples.difference(a_tree, b_tree));
        assert_eq!(samples.store.compare(a, b).unwrap(), by_search);
    }
}

#[test]
fn a_sum_is_the_value_of_the_sum_of_the_trees() {
    let mut samples = Samples::new(2);
    for round in 0..1500 {
        let [(a_tree, a), (b_tree, b)] = [1 + round % 3, round % 2].map(|it| samples.game(it));
        let whole = samples.forest.sum(a_tree, b_tree);
        assert_eq!(samples.store.add(a, b).unwrap(), samples.value_of(whole));
    }
}

#[test]
fn no_option_is_dominated_or_reversible() {
    let mut samples = Samples::new(3);
    for _ in 0..2000 {
        let value = samples.value(4);
        let store = &mut samples.store;
        for (side, better) in [(Side::Left, Relation::Greater), (Side::Right, Relation::Less)] {
            let options = store.options(value, side).unwrap();
            for &option in &options {
                assert!(options.iter().all(|&it| store.compare(it, option).unwrap() != better));
                for reply in store.options(option, side.other()).unwrap() {
                    let relation = store.compare(value, reply).unwrap();
                    assert!(relation != better && relation != Relation::Equal);
                }
            }
        }
    }
}

#[test]
fn values_form_an_ordered_group() {
    let mut samples = Samples::new(4);
    for round in 0..400 {
        let [a, b, c] = [2, 1 + round % 2, 1].map(|depth| samples.value(depth));
        let store = &mut samples.store;
        let (ab, bc, ac) = (store.add(a, b), store.add(b, c), store.add(a, c));
        let (ab, bc, ac) = (ab.unwrap(), bc.unwrap(), ac.unwrap());
        assert_eq!(store.add(ab, c).unwrap(), store.add(a, bc).unwrap());
        assert_eq!(store.subtract(ab, b).unwrap(), a);
        let negative = store.negate(a).unwrap();
        assert_eq!(store.add(a, negative).unwrap(), ValueId::ZERO);
        assert_eq!(store.compare(ac, bc).unwrap(), store.compare(a, b).unwrap());
        if store.at_most(a, b).unwrap() && store.at_most(b, c).unwrap() {
            assert!(store.at_most(a, c).unwrap());
        }
    }
}

/// Every set of values in which no two are comparable.
fn antichains(store: &mut Store, values: &BTreeSet<ValueId>) -> Vec<Vec<ValueId>> {
    let mut found = vec![Vec::new()];
    for &value in values {
        for mut set in found.clone() {
            if set.iter().all(|&it| store.compare(it, value).unwrap() == Relation::Confused) {
                set.push(value);
                found.push(set);
            }
        }
    }
    found
}

#[test]
fn the_games_born_by_each_day_are_as_many_as_known() {
    let mut store = Store::unlimited();
    let mut born = BTreeSet::from([ValueId::ZERO]);
    for count in [4, 22, 1474] {
        let sets = antichains(&mut store, &born);
        for left in &sets {
            born.extend(sets.iter().map(|right| store.make(left, right).unwrap()));
        }
        assert_eq!(born.len(), count);
    }
}

#[test]
fn a_closed_form_is_made_again_from_its_options() {
    let mut store = Store::unlimited();
    for number in [0, 1, -5, 64, 1i64 << 40] {
        for (ups, star) in (-3..4).flat_map(|ups| (0..20u8).map(move |star| (ups, star))) {
            let closed =
                Closed { number: Dyadic::new(number, 3), ups: ups.into(), star: star.into() };
            let value = store.intern(closed).unwrap();
            let [left, right] = Side::BOTH.map(|side| store.options(value, side).unwrap());
            assert_eq!(store.make(&left, &right).unwrap(), value);
        }
    }
}
