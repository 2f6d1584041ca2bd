//! Values through the public interface.

use std::cmp::Ordering;

use lastmove::{ErrorKind, Player, Value};

fn value(text: &str) -> Value {
    text.parse().unwrap()
}

#[test]
fn values_from_different_stores_mix() {
    let (switch, tiny) = (value("{2|1||0}"), value("Tiny(1)"));
    let sum = (&switch + &tiny).unwrap();
    assert_eq!(sum, value("Tiny(1) + {{2|1}|0}"));
    assert!(sum != switch && sum != tiny && value("1") != value("2"));
    assert_eq!((&sum - &tiny).unwrap(), switch);
    assert_eq!((-&tiny).unwrap(), value("Miny(1)"));
    assert_eq!(sum.compare(&switch).unwrap(), Some(Ordering::Greater));
    let [left, right] = [Player::Left, Player::Right].map(|player| sum.options(player).unwrap());
    assert_eq!(Value::from_options(&left, &right).unwrap(), sum);
    assert_eq!(Value::from_options(&[value("0")], &[value("*")]).unwrap(), value("^"));
    assert_eq!(Value::from_options(&[], &[]).unwrap(), value("0"));
}

#[test]
fn a_wall_runs_from_the_stop_to_the_mast() {
    let game = value("{2|1||0}");
    let corners = [("0", "1"), ("1/2", "1"), ("3/4", "3/4")].map(|(t, x)| (value(t), value(x)));
    assert_eq!(game.thermograph(Player::Left).unwrap(), corners);
    assert_eq!(game.stop(Player::Right).unwrap(), value("0"));
}

#[test]
fn errors_have_their_kinds() {
    let kind = |text: &str| text.parse::<Value>().unwrap_err().kind();
    assert_eq!((kind("{1|"), kind(&"(".repeat(999))), (ErrorKind::BadInput, ErrorKind::TooLarge));
    assert_eq!(value("1").cool(&value("*")).unwrap_err().kind(), ErrorKind::BadInput);
}
