//! Large numbers, nimbers and multiples of up; deep values; and limits.

use std::cell::Cell;
use std::rc::Rc;

use lastmove_theory::IBig;
use lastmove_values::{
    Closed, Dyadic, Fault, MAX_DEPTH, Meter, Outcome, Relation, Result, Side, Store, ValueId,
};

use crate::trees::Samples;

/// Fails for good once its steps or bytes are gone.
#[derive(Clone)]
struct Ration(Rc<[Cell<usize>; 2]>);

impl Ration {
    fn new(steps: usize, bytes: usize) -> Self {
        Self(Rc::new([steps.into(), bytes.into()]))
    }

    fn take(&self, kind: usize, amount: usize) -> Result<()> {
        let left = self.0[kind].get().checked_sub(amount);
        self.0[kind].set(left.ok_or_else(|| Fault::Stopped("the ration is gone".into()))?);
        Ok(())
    }
}

impl Meter for Ration {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.take(0, steps)
    }

    fn claim(&mut self, bytes: usize) -> Result<()> {
        self.take(1, bytes)
    }
}

fn rewrite(store: &mut Store, text: &str) -> Result<String> {
    let value = store.read(text)?.value;
    Ok(store.write(value)?.unwrap())
}

#[test]
fn size_costs_nothing() {
    for (text, value) in [
        ("{0|1/1073741824}", "1/2147483648"),
        ("9223372036854775807 + 1", "9223372036854775808"),
        ("{1e30|} - 10^30", "1"),
        ("{|-16384}", "-16385"),
        ("{1e20 + 1/4|1e20 + 1} - 1e20", "1/2"),
        ("*1000000 + *40 + ^1000 + 100000", "100000+^1000*1000040"),
        ("{0|^999999*}", "^1000000"),
        ("{1|0} + *1000000", "{1*1000000|*1000000}"),
        ("{3|2||-1} + v1000000", "{3v1000000|2v1000000||-1v1000000}"),
        ("{*1000000|*999999}", "0"),
        ("{0|*1000000}", "^*1000001"),
        ("{*1000000|-1}", "{*1000000|-1}"),
        ("Tiny(1) + ^1000000", "{^1000000||^1000000|-1^1000000}"),
        ("{0,^*|0} + *1000000", "{^*1000001|*1000000}"),
        ("{*|v} + ^1000000", "{^1000000*|^999998*,^999999}"),
        ("Tiny(2) + 100000", "100000Tiny(2)"),
    ] {
        let mut store = Store::new(Ration::new(5000, 100_000));
        assert_eq!(rewrite(&mut store, text).unwrap(), value);
    }
    for (a, b, relation) in [
        ("Tiny(1)", "*1e30", Relation::Confused),
        ("{0|^,+-{*,^}}", "^1000000", Relation::Less),
        ("{0|Tiny(1)}", "*1000000", Relation::Greater),
    ] {
        let mut store = Store::new(Ration::new(5000, 100_000));
        let [a, b] = [a, b].map(|text| store.read(text).unwrap().value);
        assert_eq!(store.compare(a, b).unwrap(), relation);
    }
}

/// The same game with each closed form in it changed.
fn mapped(store: &mut Store, value: ValueId, change: &impl Fn(Closed) -> Closed) -> ValueId {
    if let Some(closed) = store.as_closed(value) {
        return store.intern(change(closed.clone())).unwrap();
    }
    let [left, right] = Side::BOTH.map(|side| {
        let options = store.options(value, side).unwrap().into_iter();
        Vec::from_iter(options.map(|option| mapped(store, option, change)))
    });
    store.make(&left, &right).unwrap()
}

#[test]
fn numbers_past_a_machine_word_behave_like_small_ones() {
    let mut samples = Samples::new(7);
    let shifts = [
        Dyadic::from(16383),
        Dyadic::from(-16384),
        Dyadic::new(IBig::ONE << 70, 0),
        Dyadic::new(1, 14),
        Dyadic::new(-3, 90),
    ];
    for round in 0..1000 {
        let (a, b, shift) = (samples.value(3), samples.value(2), &shifts[round % shifts.len()]);
        let store = &mut samples.store;
        let by = store.number(shift.clone()).unwrap();
        let [far_a, far_b] = [a, b].map(|value| store.add(value, by).unwrap());
        let shifted = |closed: Closed| Closed { number: &closed.number + shift, ..closed };
        assert_eq!(mapped(store, a, &shifted), far_a);
        assert_eq!(store.compare(far_a, far_b).unwrap(), store.compare(a, b).unwrap());
        assert_eq!(store.subtract(far_a, far_b).unwrap(), store.subtract(a, b).unwrap());
        assert_eq!(store.stops(far_a).unwrap(), store.stops(a).unwrap().map(|it| &it + shift));
    }
}

#[test]
fn every_number_is_made_again_from_its_options() {
    let (mut store, mut rng) = (Store::unlimited(), fastrand::Rng::with_seed(8));
    for _ in 0..5000 {
        let number = Dyadic::new(rng.i128(..) >> rng.u8(..128), rng.usize(..100) >> rng.u8(..4));
        let value = store.number(number).unwrap();
        let [left, right] = Side::BOTH.map(|side| store.options(value, side).unwrap());
        assert_eq!(store.make(&left, &right).unwrap(), value);
    }
}

#[test]
fn a_large_nimber_needs_few_of_its_options() {
    for seed in 0..3000 {
        // A store that has listed a nimber's options uses them all, so each round has a new one.
        let mut samples = Samples::new(seed);
        let text = samples.nimbers_in_braces(3);
        let star = samples.rng.u8(9..14);
        let store = &mut samples.store;
        let (value, nimber) = (store.read(&text).unwrap().value, store.nimber(star).unwrap());
        let found = (store.write(value).unwrap(), store.compare(value, nimber).unwrap());

        let mut thorough = Store::unlimited();
        for star in 0..20u8 {
            let nimber = thorough.nimber(star).unwrap();
            thorough.options(nimber, Side::Left).unwrap();
        }
        let (value, nimber) = (thorough.read(&text).unwrap().value, thorough.nimber(star).unwrap());
        let wanted = (thorough.write(value).unwrap(), thorough.compare(value, nimber).unwrap());
        assert_eq!(found, wanted, "{text} against *{star}");
    }
}

#[test]
fn many_ups_and_large_nimbers_add_as_their_trees_do() {
    let mut samples = Samples::new(9);
    let awkward = ["{1,1*|-1,-1*}", "{1,1*|0}", "Tiny(1)", "{0|v*}", "+-{*,^}"].map(String::from);
    let nimbers = Vec::from_iter((0..150).map(|_| samples.nimbers_in_braces(2)));
    let texts = awkward.into_iter().chain(nimbers);
    let mut values = Vec::from_iter(texts.map(|text| samples.store.read(&text).unwrap().value));
    values.extend((0..400).map(|_| samples.value(3)));
    for value in values {
        for text in ["*9", "1/2*12", "^*10", "v*11", "^9", "-1v10*"] {
            let large = samples.store.read(text).unwrap().value;
            let [a, b] = [value, large].map(|it| samples.forest.plant(&mut samples.store, it));
            let whole = samples.forest.sum(a, b);
            assert_eq!(samples.store.add(value, large).unwrap(), samples.value_of(whole));
        }
    }
}

fn tower(depth: usize, top: &str) -> String {
    format!("{}{top}{}", "{0|".repeat(depth), "}".repeat(depth))
}

#[test]
fn the_deepest_values_fit_a_small_stack() {
    let work = || {
        let mut store = Store::unlimited();
        let [a, b] = ["-1", "-2"].map(|top| store.read(&tower(MAX_DEPTH, top)).unwrap().value);
        assert_eq!(store.compare(a, b).unwrap(), Relation::Greater);
        assert_eq!(store.outcome(a), Outcome::Left);
        let text = store.write(a).unwrap().unwrap();
        assert_eq!(store.read(&text).unwrap().value, a);
        assert_eq!(store.cool(a, &Dyadic::new(1, 1)).unwrap(), ValueId::ZERO);
        let star = store.nimber(1000u16).unwrap();
        assert_eq!(store.compare(a, star).unwrap(), Relation::Greater);
        let refused = [
            tower(MAX_DEPTH + 1, "-1"),
            "(".repeat(100_000),
            "+-{".repeat(100_000),
            "Tiny(".repeat(100_000),
            "{0|*,^} + ^1000000".into(),
            "{0|v*} + *1000000".into(),
            "9**9999999999".into(),
        ];
        for text in refused {
            let fault = store.read(&text).err().unwrap().into_fault();
            assert!(matches!(fault, Fault::TooLarge(_)), "{fault:?}");
        }
        assert!(matches!(store.make(&[a], &[a]).unwrap_err().into_fault(), Fault::TooLarge(_)));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn text_that_would_be_too_long_is_cut_short() {
    let mut store = Store::unlimited();
    let hot = (1..30).map(|size| format!("{{{size}|0}}"));
    let value = store.read(&Vec::from_iter(hot).join("+")).unwrap().value;
    assert_eq!(store.write(value).unwrap(), None);
    let brief = store.write_briefly(value, 40).unwrap();
    assert!(brief.len() == 43 && brief.ends_with("..."), "{brief}");
}

#[test]
fn a_store_is_sound_after_it_is_stopped() {
    let text = "{5|1||0} + {3|*||-2,{1|-4}} + Tiny(1) + ^* + {4|0} + {2|1||1/2|-3}";
    let wanted = rewrite(&mut Store::unlimited(), text).unwrap();
    for (steps, bytes) in [(600, usize::MAX), (usize::MAX, 3000)] {
        let ration = Ration::new(0, 0);
        let mut store = Store::new(ration.clone());
        let mut stops = 0;
        let found = loop {
            ration.0[0].set(steps.saturating_mul(stops));
            ration.0[1].set(bytes.saturating_mul(stops));
            match rewrite(&mut store, text) {
                Ok(found) => break found,
                Err(error) => assert!(matches!(error.into_fault(), Fault::Stopped(_))),
            }
            stops += 1;
        };
        assert!(stops > 2 && found == wanted, "{stops}");
    }
}
