//! Integers of any size along an axis.

use std::ops::Range;

use lastmove_search::explain::brief;
use lastmove_theory::IBig;

/// Up to this, a float holds every integer and a label stays short.
const LARGEST_PLAIN: f64 = 1e12;

/// An axis over the integers between two ends. Huge ends are shifted and scaled to fit a float.
pub struct Axis {
    pub title: String,
    origin: IBig,
    unit: IBig,
    low: f64,
    high: f64,
}

impl Axis {
    pub fn new(name: &str, low: &IBig, high: &IBig) -> Self {
        let is_plain = |number: &IBig| float(number).abs() <= LARGEST_PLAIN;
        let (span, mut title) = (high - low, name.to_owned());
        let (mut origin, mut unit) = (IBig::ZERO, IBig::ONE);
        if !is_plain(&span) {
            let digits = low.to_string().len().max(high.to_string().len()) - 6;
            (unit, title) = (IBig::from(10).pow(digits), format!("{name} / 10^{digits}"));
        } else if !is_plain(low) {
            let sign = if *low < IBig::ZERO { '+' } else { '-' };
            (origin, title) =
                (low.clone(), format!("{name} {sign} {}", brief(low).replace('-', "")));
        }
        let mut axis = Self { title, origin, unit, low: 0.0, high: 0.0 };
        (axis.low, axis.high) = (axis.place(low), axis.place(high));
        axis
    }

    pub fn place(&self, number: &IBig) -> f64 {
        if self.origin.is_zero() && self.unit.is_one() {
            return float(number);
        }
        float(&((number - &self.origin) / &self.unit))
    }

    /// The place of the lower end.
    pub fn low(&self) -> f64 {
        self.low
    }

    /// From 0 at the lower end to 1 at the upper.
    pub fn fraction(&self, place: f64) -> f64 {
        (place - self.low) / (self.high - self.low).max(1.0)
    }

    /// The ends, with half a step and `padding` times the whole to spare at each.
    pub fn range(&self, padding: f64) -> Range<f64> {
        let spare = 0.5 + padding * (self.high - self.low);
        self.low - spare..self.high + spare
    }

    /// Few enough that they fall on integers and do not touch.
    pub fn ticks(&self) -> usize {
        let most = if self.label_width() > 7 { 5.0 } else { 12.0 };
        (self.high - self.low + 2.0).min(most) as usize
    }

    /// In characters.
    pub fn label_width(&self) -> u32 {
        label(&self.low).len().max(label(&self.high).len()) as u32
    }
}

pub fn label(place: &f64) -> String {
    let whole = place.round();
    if (place - whole).abs() < 0.01 { (whole as i64).to_string() } else { String::new() }
}

fn float(number: &IBig) -> f64 {
    number.to_f64().value()
}
