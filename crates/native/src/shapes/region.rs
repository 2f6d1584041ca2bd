//! Sets of positions, and values that vary over them in a way that a comparison can cut.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::operation::Bounds;
use crate::operation::Operation::{self, *};

const MAX_STEPS: usize = 16;

/// The bounds of each coordinate.
pub type Cuboid = SmallVec<[Bounds; 2]>;

/// A variable's value at every position at once.
#[derive(Clone)]
pub enum Field {
    Constant(i64),
    Curve(Curve),
    /// The lesser of two with `Min`, and the greater with `Max`.
    Extreme(Operation, Rc<[Field; 2]>),
    /// 1 where a field is at least this, and 0 elsewhere.
    AtLeast(Rc<Field>, i64),
    Not(Rc<Field>),
    Both(Rc<[Field; 2]>),
    /// It differs from place to place in a way that was not followed.
    Lost,
}

/// A function of one coordinate that never turns round: an offset, and then steps with constants.
#[derive(Clone)]
pub struct Curve {
    pub axis: usize,
    pub offset: i64,
    /// Each operation, its constant, and whether the constant comes first.
    pub steps: Vec<(Operation, i64, bool)>,
}

impl Curve {
    fn at(&self, coordinate: i64) -> Option<i64> {
        self.steps.iter().try_fold(
            coordinate.checked_add(self.offset)?,
            |value, &(operation, constant, is_first)| {
                if is_first {
                    operation.apply(constant, value)
                } else {
                    operation.apply(value, constant)
                }
            },
        )
    }

    fn then(mut self, step: (Operation, i64, bool), region: &[Cuboid]) -> Option<Self> {
        let axis = self.axis;
        let mut ends = region.iter().flat_map(|cuboid| <[i64; 2]>::from(cuboid[axis]));
        match step {
            (Add, constant, _) | (Subtract, constant, false) if self.steps.is_empty() => {
                self.offset = step.0.apply(self.offset, constant)?;
            }
            (Add | Subtract | Multiply | Min | Max, ..)
            | (FloorDivide | ShiftLeft | ShiftRight | Isqrt, _, false) => {
                self.steps.push(step);
            }
            (BitLength, _, false) if ends.clone().all(|end| self.at(end) >= Some(0)) => {
                self.steps.push(step)
            }
            _ => return None,
        }
        // What lies between two values that fit, fits.
        (self.steps.len() <= MAX_STEPS && ends.all(|end| self.at(end).is_some())).then_some(self)
    }

    /// The parts of `cuboid` where it is below `bound`, and where it is not.
    fn cut(&self, bound: i64, cuboid: Cuboid, sides: &mut [Vec<Cuboid>; 2]) {
        let side = |coordinate| usize::from(self.at(coordinate) >= Some(bound));
        let (mut low, mut high) = cuboid[self.axis];
        let first = side(low);
        if first == side(high) {
            return sides[first].push(cuboid);
        }
        if self.steps.is_empty() {
            (low, high) = (bound - self.offset - 1, bound - self.offset);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if side(middle) == first { &mut low } else { &mut high } = middle;
        }
        let (mut lower, mut upper) = (cuboid.clone(), cuboid);
        (lower[self.axis].1, upper[self.axis].0) = (low, high);
        sides[first].push(lower);
        sides[1 - first].push(upper);
    }
}

impl Field {
    /// `None` if the result cannot be followed, or does not exist everywhere in `region`.
    pub fn compute(operation: Operation, a: &Self, b: &Self, region: &[Cuboid]) -> Option<Self> {
        let both = |a: Self, b: Self| Self::Both([a, b].into());
        Some(match (operation, a, b) {
            (_, Self::Lost, _) | (_, _, Self::Lost) => return None,
            (_, Self::Constant(a), Self::Constant(b)) => Self::Constant(operation.apply(*a, *b)?),
            (Less, _, Self::Constant(bound)) => a.at_least(*bound).not(),
            (LessOrEqual, Self::Constant(bound), _) => b.at_least(*bound),
            (Less, Self::Constant(bound), _) => b.at_least(bound.checked_add(1)?),
            (LessOrEqual, _, Self::Constant(bound)) => a.at_least(bound.checked_add(1)?).not(),
            (Equal | NotEqual, field, Self::Constant(value))
            | (Equal | NotEqual, Self::Constant(value), field) => {
                let equal =
                    both(field.at_least(*value), field.at_least(value.checked_add(1)?).not());
                if operation == Equal { equal } else { equal.not() }
            }
            (And, ..) if a.is_truth() && b.is_truth() => both(a.clone(), b.clone()),
            (Or, ..) if a.is_truth() && b.is_truth() => {
                both(a.clone().not(), b.clone().not()).not()
            }
            (_, Self::Curve(curve), Self::Constant(it)) => {
                Self::Curve(curve.clone().then((operation, *it, false), region)?)
            }
            (_, Self::Constant(it), Self::Curve(curve)) => {
                Self::Curve(curve.clone().then((operation, *it, true), region)?)
            }
            (Subtract | Less | LessOrEqual, Self::Curve(a), Self::Curve(b))
                if a.axis == b.axis && a.steps.is_empty() && b.steps.is_empty() =>
            {
                Self::Constant(operation.apply(a.offset, b.offset)?)
            }
            (Min | Max, ..) if a.depth().max(b.depth()) < 4 => {
                Self::Extreme(operation, [a.clone(), b.clone()].into())
            }
            (
                Add | Subtract | Isqrt | FloorDivide,
                Self::Extreme(which, pair),
                Self::Constant(it),
            ) if operation != FloorDivide || *it > 0 => {
                let [x, y] = pair.each_ref().map(|it| Self::compute(operation, it, b, region));
                Self::Extreme(*which, [x?, y?].into())
            }
            _ => return None,
        })
        .filter(|it| it.depth() <= 12)
    }

    fn at_least(&self, bound: i64) -> Self {
        Self::AtLeast(self.clone().into(), bound)
    }

    fn not(self) -> Self {
        Self::Not(self.into())
    }

    fn is_truth(&self) -> bool {
        matches!(self, Self::AtLeast(..) | Self::Not(_) | Self::Both(_) | Self::Constant(0 | 1))
    }

    fn depth(&self) -> usize {
        match self {
            Self::Extreme(_, pair) | Self::Both(pair) => 1 + pair[0].depth().max(pair[1].depth()),
            Self::AtLeast(inner, _) | Self::Not(inner) => 1 + inner.depth(),
            _ => 0,
        }
    }

    /// The parts of `region` where it is 0, and where it is not.
    pub fn cut(&self, region: &[Cuboid]) -> Option<[Vec<Cuboid>; 2]> {
        let truth = if self.is_truth() {
            self
        } else {
            &Self::compute(NotEqual, self, &Self::Constant(0), region)?
        };
        truth.cut_at(1, region.to_vec())
    }

    /// The parts of `region` where it is below `bound`, and where it is not.
    fn cut_at(&self, bound: i64, region: Vec<Cuboid>) -> Option<[Vec<Cuboid>; 2]> {
        let mut sides = [Vec::new(), Vec::new()];
        match self {
            Self::Constant(value) => sides[usize::from(*value >= bound)] = region,
            _ if self.is_truth() && bound != 1 => sides[usize::from(bound < 1)] = region,
            Self::Curve(curve) => {
                region.into_iter().for_each(|it| curve.cut(bound, it, &mut sides))
            }
            Self::AtLeast(inner, bound) => return inner.cut_at(*bound, region),
            Self::Not(inner) => {
                sides = inner.cut_at(1, region)?;
                sides.reverse();
            }
            Self::Both(pair) | Self::Extreme(_, pair) => {
                // The second matters only where the first has not decided.
                let open = usize::from(!matches!(self, Self::Extreme(Max, _)));
                sides = pair[0].cut_at(bound, region)?;
                let more = pair[1].cut_at(bound, std::mem::take(&mut sides[open]))?;
                sides.iter_mut().zip(more).for_each(|(side, more)| side.extend(more));
            }
            Self::Lost => return None,
        }
        Some(sides)
    }
}
