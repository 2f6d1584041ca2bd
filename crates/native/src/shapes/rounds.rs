//! Sets of a loop's rounds, whose ends are worked out before the loop. Rounds count from 0.

use std::rc::Rc;

use crate::emitter::Emitter;
use crate::operation::Operation::{Add, FloorDivide, LessOrEqual, Max, Min, Multiply, Subtract};
use crate::routine::Atom;

/// More rounds than any table has room for.
pub const FAR: i64 = 1 << 40;
const MAX_STRETCHES: usize = 8;
const MAX_STATEMENTS: usize = 4000;

/// `base + slope * round`.
#[derive(Clone, Copy, PartialEq)]
pub struct Linear {
    pub base: Atom,
    pub slope: i64,
}

/// Something that is true of some rounds.
pub enum Test {
    AtLeastZero(Linear),
    Not(Rc<Test>),
    All(Vec<Rc<Test>>),
    Any(Vec<Rc<Test>>),
}

/// From the first round up to, but without, the second. `None` is no bound.
#[derive(Clone, Copy, Default)]
pub struct Stretch(pub Option<Atom>, pub Option<Atom>);

impl Test {
    /// Stretches that together hold exactly the rounds in which the test gives `wanted`.
    pub fn stretches(&self, wanted: bool, out: &mut Emitter) -> Option<Vec<Stretch>> {
        let (tests, must_all_hold) = match self {
            Self::AtLeastZero(linear) if wanted => return Some(linear.at_least_zero(out)),
            Self::AtLeastZero(Linear { base, slope }) => {
                let base = out.compute(Subtract, -1, *base);
                return Some(Linear { base, slope: -slope }.at_least_zero(out));
            }
            Self::Not(test) => return test.stretches(!wanted, out),
            Self::All(tests) => (tests, wanted),
            Self::Any(tests) => (tests, !wanted),
        };
        let mut all = Vec::from_iter(must_all_hold.then(Stretch::default));
        for test in tests {
            let more = test.stretches(wanted, out)?;
            if must_all_hold {
                let pairs = all.iter().flat_map(|a| more.iter().map(move |b| (*a, *b)));
                all = pairs.map(|(a, b)| a.meet(b, out)).collect();
            } else if more.iter().any(|it| matches!(it, Stretch(None, None))) {
                return Some(vec![Stretch::default()]);
            } else {
                all.extend(more);
            }
            if all.len() > MAX_STRETCHES || out.statements.len() > MAX_STATEMENTS {
                return None;
            }
        }
        Some(all)
    }
}

impl Linear {
    fn at_least_zero(self, out: &mut Emitter) -> Vec<Stretch> {
        if self.slope == 0 {
            return match out.compute(LessOrEqual, 0, self.base) {
                Atom::Constant(holds) => Vec::from_iter((holds != 0).then(Stretch::default)),
                holds => vec![Stretch(None, Some(out.compute(Multiply, holds, 2 * FAR)))],
            };
        }
        let quotient = out.compute(FloorDivide, self.base, self.slope.abs());
        vec![match self.slope > 0 {
            true => Stretch(Some(out.compute(Subtract, 0, quotient)), None),
            false => Stretch(None, Some(out.compute(Add, quotient, 1))),
        }]
    }
}

impl Stretch {
    pub fn meet(self, other: Self, out: &mut Emitter) -> Self {
        let mut tighter = |operation, a: Option<Atom>, b: Option<Atom>| match (a, b) {
            (Some(a), Some(b)) => Some(out.compute(operation, a, b)),
            _ => a.or(b),
        };
        Self(tighter(Max, self.0, other.0), tighter(Min, self.1, other.1))
    }

    pub fn start(self, out: &mut Emitter) -> Atom {
        out.compute(Max, self.0.unwrap_or(0.into()), 0)
    }

    /// Its first round, or at least [`FAR`] if it has none.
    pub fn first(self, out: &mut Emitter) -> Atom {
        let start = self.start(out);
        let Some(end) = self.1 else { return start };
        let is_empty = out.compute(LessOrEqual, end, start);
        let far = out.compute(Multiply, is_empty, FAR);
        out.compute(Max, start, far)
    }
}
