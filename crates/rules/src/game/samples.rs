//! The interpreter's moves at sample positions, against which a routine is cross-checked.

use lastmove_search::{Budget, Player, Result, Value};
use lastmove_theory::IBig;

use super::Rules;
use super::key::{Key, Shape};
use super::moves::Packed;
use super::signature::Signature;
use crate::cross_check::{End, Samples};
use crate::program::Annotation;
use crate::specialize::Specialized;

impl Rules {
    /// Sample positions of this shape, with their moves. In a partisan game the mover comes last.
    pub(super) fn samples(
        &self,
        shape: &Shape,
        written: &Specialized,
        budget: &Budget,
    ) -> Result<Samples> {
        let (is_partisan, mut flags) = (self.convention.partisan, self.shape().flags(shape));
        flags.extend(is_partisan.then_some(true));
        Samples::take(&self.script, written, &flags, budget, |vm, numbers, trace| {
            let is_right = is_partisan && numbers.last() == Some(&IBig::ONE);
            let mover = if is_right { Player::Right } else { Player::Left };
            let position = key_of(shape, numbers);
            if let Some(outcome) = self.ending(vm, &position)? {
                return Ok(End::Over(outcome));
            }
            self.each_move(vm, &position, mover, |made| {
                let mut pieces = made.integers();
                for piece in &mut pieces {
                    piece.extend(is_partisan.then(|| IBig::from(!is_right)));
                }
                Ok(trace.add(pieces, made.points.clone()))
            })?;
            Ok(trace.end_of_listing())
        })
    }
}

impl Signature {
    /// Which integers of a position of this shape are 0 or 1.
    pub fn flags(&self, shape: &Shape) -> Vec<bool> {
        let values = key_of(shape, &vec![IBig::ZERO; shape.len()]).neutral_values();
        let each = values.into_iter().enumerate().flat_map(|(place, value)| {
            let is_flag = self.kind(place) == Some(Annotation::Truth);
            std::iter::repeat_n(is_flag, integers_in(vec![value]).len())
        });
        each.collect()
    }
}

impl Packed {
    /// The integers of each piece.
    pub fn integers(&self) -> Vec<Vec<IBig>> {
        self.pieces.iter().map(|piece| integers_in(piece.neutral_values())).collect()
    }
}

/// The position of this shape with the first of these integers.
pub(super) fn key_of(shape: &Shape, numbers: &[IBig]) -> Key {
    let (mut key, mut numbers) = (Key::default(), numbers.iter());
    for token in shape {
        match token {
            Some(length) => key.push_tuple((*length).into()),
            None => key.push_integer(numbers.next().expect("a shape has its integers")),
        }
    }
    key
}

/// The integers at any depth, in order.
pub(super) fn integers_in(values: Vec<Value>) -> Vec<IBig> {
    let mut integers = Vec::with_capacity(values.len() + 1);
    for value in values {
        match value {
            Value::Integer(number) => integers.push(number),
            Value::Tuple(items) => integers.append(&mut integers_in(items)),
            Value::Text(_) => {}
        }
    }
    integers
}
