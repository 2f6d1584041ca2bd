//! Stops, thermographs and cooling, against their definitions.

use lastmove_values::{Dyadic, Side, Store, ValueId};

use crate::trees::Samples;

fn stop(store: &mut Store, value: ValueId, side: Side) -> Dyadic {
    if let Some(number) = store.as_number(value) {
        return number.clone();
    }
    let options = store.options(value, side).unwrap().into_iter();
    let stops = options.map(|option| stop(store, option, side.other()));
    if side == Side::Left { stops.max() } else { stops.min() }.unwrap()
}

/// Every temperature in the samples is a multiple of 1/2^GRID.
const GRID: usize = 6;

/// The value cooled by each step of the grid: taxed until it is first close to a number.
fn cooling(store: &mut Store, value: ValueId, steps: usize) -> Vec<ValueId> {
    if store.as_number(value).is_some() {
        return vec![value; steps];
    }
    let options = Side::BOTH.map(|side| {
        let options = store.options(value, side).unwrap().into_iter();
        Vec::from_iter(options.map(|option| cooling(store, option, steps)))
    });
    let mut cooled = Vec::new();
    while cooled.len() < steps {
        let step = cooled.len();
        let [left, right] = [(0, -1), (1, 1)].map(|(side, sign)| {
            let tax = store.number(Dyadic::new(sign * step as i64, GRID)).unwrap();
            Vec::from_iter(options[side].iter().map(|it| store.add(it[step], tax).unwrap()))
        });
        cooled.push(store.make(&left, &right).unwrap());
        let [left, right] = store.stops(cooled[step]).unwrap();
        if left == right {
            cooled.resize(steps, store.number(left).unwrap());
        }
    }
    cooled
}

#[test]
fn a_thermograph_charts_the_stops_of_the_cooled_value() {
    let (mut samples, mut hot) = (Samples::new(5), 0);
    for _ in 0..600 {
        let value = samples.value(4);
        let store = &mut samples.store;
        assert_eq!(store.stops(value).unwrap(), Side::BOTH.map(|side| stop(store, value, side)));
        let thermograph = store.thermograph(value).unwrap();
        hot += usize::from(thermograph.temperature > Dyadic::ZERO);
        for (step, cooled) in cooling(store, value, 3 << GRID).into_iter().enumerate() {
            let by = Dyadic::new(step, GRID);
            assert_eq!(store.cool(value, &by).unwrap(), cooled);
            let stops = Side::BOTH.map(|side| thermograph.stop_at(side, &by));
            assert_eq!(store.stops(cooled).unwrap(), stops);
            let frozen = (by > thermograph.temperature).then_some(&thermograph.mean);
            assert_eq!(store.as_number(cooled), frozen);
        }
        for side in Side::BOTH {
            let corners = thermograph.corners(side);
            assert!(corners.iter().all(|(by, stop)| thermograph.stop_at(side, by) == *stop));
        }
    }
    assert!(hot > 50, "{hot}");
}

#[test]
fn cooling_and_means_add_up() {
    let mut samples = Samples::new(6);
    for _ in 0..400 {
        let ([a, b], by) =
            ([3, 2].map(|it| samples.value(it)), Dyadic::new(samples.rng.u8(..8), 2));
        let store = &mut samples.store;
        let all = [a, b, store.add(a, b).unwrap()];
        let [a, b, sum] = all.map(|value| store.cool(value, &by).unwrap());
        assert_eq!(store.add(a, b).unwrap(), sum);
        let [a, b, sum] = all.map(|value| store.thermograph(value).unwrap());
        assert_eq!(&a.mean + &b.mean, sum.mean);
        assert!(sum.temperature <= a.temperature || sum.temperature <= b.temperature);
    }
}

#[test]
fn temperatures_are_as_known() {
    let mut store = Store::unlimited();
    for (text, mean, temperature) in [
        ("0", "0", "-1"),
        ("-13/8", "-13/8", "-1/8"),
        ("1/2^*", "1/2", "0"),
        ("{10||5|-9}", "5", "5"),
        ("{2Miny(2)|0||-1/2|-2}", "-1/8", "9/8"),
        ("{1e20|1}", "100000000000000000001/2", "99999999999999999999/2"),
    ] {
        let value = store.read(text).unwrap().value;
        let found = store.thermograph(value).unwrap();
        assert_eq!([found.mean.to_string(), found.temperature.to_string()], [mean, temperature]);
    }
    assert!(store.cool(ValueId::ZERO, &Dyadic::from(-1)).is_err());
}
