//! Python's `&`, `|` and `^`, which treat a negative number as infinite two's complement.

use lastmove_theory::IBig;

use crate::arithmetic::inverse;
use crate::cases::Cases;
use crate::linear::Linear;
use crate::store::{Logic, Predicate};

impl Logic {
    /// `a & b`.
    pub fn bit_and(&self, a: &Linear, b: &Linear) -> Option<Cases> {
        let masked = |a, mask: &Linear| {
            let modulus = u32::try_from(mask.constant()? + 1u8).ok()?;
            (modulus.is_power_of_two() && modulus <= 1024)
                .then(|| self.modulo(a, &modulus.into()))?
        };
        let general = || {
            self.by_signs(a, b, |x, y, signs| {
                let most = self.bounds(x).1.into_iter().chain(self.bounds(y).1).min();
                let both = self.image(Predicate::And, &[x, y], most);
                match signs {
                    [false, false] => both,
                    [false, true] => x.clone() - both,
                    [true, false] => y.clone() - both,
                    [true, true] => inverse(&(x.clone() + y - both)),
                }
            })
        };
        let few = || self.on_few_values(a, b, |a, b| a & b);
        masked(a, b).or_else(|| masked(b, a)).or_else(few).or_else(general)
    }

    /// `a | b`.
    pub fn bit_or(&self, a: &Linear, b: &Linear) -> Option<Cases> {
        self.on_few_values(a, b, |a, b| a | b)
            .or_else(|| self.map(&self.bit_and(a, b)?, |both| Some((a.clone() + b - both).into())))
    }

    /// `a ^ b`.
    pub fn bit_xor(&self, a: &Linear, b: &Linear) -> Option<Cases> {
        if [a, b].contains(&&Linear::default()) {
            return Some((a.clone() + b).into());
        }
        self.on_few_values(a, b, |a, b| a ^ b).or_else(|| {
            self.by_signs(a, b, |x, y, signs| {
                let xor = self.image(Predicate::Xor, &[x, y], None);
                if signs[0] == signs[1] { xor } else { inverse(&xor) }
            })
        })
    }

    /// Tabulates the operation if both operands have few values, so that it works in any numeration.
    fn on_few_values(
        &self,
        a: &Linear,
        b: &Linear,
        apply: fn(&IBig, &IBig) -> IBig,
    ) -> Option<Cases> {
        self.pair(&self.spelled_out(a)?, &self.spelled_out(b)?, |a, b| {
            Some(Linear::of(apply(a.offset(), b.offset())).into())
        })
    }

    /// `apply` gets each operand, or its inverse if it is negative, and which of them were.
    fn by_signs(
        &self,
        a: &Linear,
        b: &Linear,
        apply: impl Fn(&Linear, &Linear, [bool; 2]) -> Linear,
    ) -> Option<Cases> {
        let natural = |operand: &Linear, is_negative| match is_negative {
            true => (self.less(operand, 0), inverse(operand)),
            false => (self.at_most(0, operand), operand.clone()),
        };
        self.select([[false, false], [false, true], [true, false], [true, true]].map(|signs| {
            let ((when_a, x), (when_b, y)) = (natural(a, signs[0]), natural(b, signs[1]));
            (self.and([when_a, when_b]), apply(&x, &y, signs).into())
        }))
    }
}
