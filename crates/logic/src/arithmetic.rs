//! Python's arithmetic. Each operation gives `None` where the logic cannot express it.

use lastmove_theory::{IBig, floor_divide};

use crate::cases::Cases;
use crate::linear::Linear;
use crate::store::{Formula, Logic, Predicate};

/// A sum with more values than this is not taken value by value.
const MAX_VALUES: u32 = 64;

impl Logic {
    /// 1 where the formula holds, and otherwise 0.
    pub fn truth(&self, formula: Formula) -> Option<Cases> {
        self.choose(formula, 1, 0)
    }

    /// The same value with a constant in each case, if it has few values.
    pub fn spelled_out(&self, a: &Linear) -> Option<Cases> {
        let (Some(least), Some(most)) = self.bounds(a) else { return None };
        let span = u32::try_from(most - &least).ok().filter(|it| *it < MAX_VALUES)?;
        let values = (0..=span).map(|it| Linear::of(&least + it));
        self.select(values.map(|value| (self.equal(a, &value), value.into())))
    }

    /// Applies an operation that needs a constant to each value of the sum, if it has few.
    pub fn each_value(&self, a: &Linear, apply: impl Fn(&IBig) -> Option<Cases>) -> Option<Cases> {
        self.map(&self.spelled_out(a)?, |it| apply(it.offset()))
    }

    /// `a * b`.
    pub fn product(&self, a: &Linear, b: &Linear) -> Option<Cases> {
        let by = |a: &Linear, b| self.each_value(b, |it| Some((a.clone() * it).into()));
        if a.constant().is_some() { by(b, a) } else { by(a, b).or_else(|| by(b, a)) }
    }

    /// `a // divisor`, or 0 if the divisor is 0.
    pub fn quotient(&self, a: &Linear, divisor: &IBig) -> Option<Cases> {
        if *divisor <= IBig::ZERO {
            let opposite = || self.quotient(&-a.clone(), &-divisor);
            return if divisor.is_zero() { Some(0.into()) } else { opposite() };
        }
        if a.terms().values().all(|it| (it % divisor).is_zero()) {
            return Some(a.mapped(|it| it / divisor, floor_divide(a.offset(), divisor)).into());
        }
        let of_natural = |a: &Linear| {
            self.natural_function(&[a], self.bounds(a).1.map(|it| it / divisor), |quotient| {
                let rest = a.clone() - quotient * divisor;
                self.and([self.at_most(0, &rest), self.less(rest, Linear::of(divisor.clone()))])
            })
        };
        self.choose(self.at_most(0, a), of_natural(a), inverse(&of_natural(&inverse(a))))
    }

    /// `a % divisor`, or 0 if the divisor is 0.
    pub fn modulo(&self, a: &Linear, divisor: &IBig) -> Option<Cases> {
        let sign = divisor.signum();
        let modulus = u32::try_from(divisor * &sign).ok()?.max(1);
        Some((self.remainder(&(a.clone() * &sign), modulus.into()) * &sign).into())
    }

    /// `min(a, b)`.
    pub fn least(&self, a: &Linear, b: &Linear) -> Option<Cases> {
        self.choose(self.at_most(a, b), a, b)
    }

    /// `max(a, b)`.
    pub fn greatest(&self, a: &Linear, b: &Linear) -> Option<Cases> {
        self.choose(self.at_most(a, b), b, a)
    }

    /// The floor of `a` times the golden ratio.
    ///
    /// For `a` above 0 it is one more than `a - 1` with a 0 put after its Zeckendorf digits.
    pub fn floor_phi(&self, a: &Linear) -> Option<Cases> {
        let of_positive = |a: Linear| self.image(Predicate::Shift, &[&(a - 1)], None) + 1;
        self.select([
            (self.equal(a, 0), 0.into()),
            (self.less(0, a), of_positive(a.clone()).into()),
            (self.less(a, 0), inverse(&of_positive(-a.clone())).into()),
        ])
    }

    /// The least term in the Zeckendorf digits of `a`, and 0 if there is none.
    pub fn least_term(&self, a: &Linear) -> Cases {
        self.image(Predicate::LeastTerm, &[a], None).into()
    }

    /// The last argument of a predicate that is a function of the others, or 0 if one is negative.
    pub(crate) fn image(&self, predicate: Predicate, of: &[&Linear], most: Option<IBig>) -> Linear {
        self.natural_function(of, most, |result| {
            self.holds(predicate, of.iter().copied().cloned().chain([result]).collect())
        })
    }

    /// The solution of `definition`, or 0 where an argument is negative. `definition` must have
    /// exactly one solution where no argument is negative, and none elsewhere.
    fn natural_function(
        &self,
        arguments: &[&Linear],
        most: Option<IBig>,
        definition: impl FnOnce(Linear) -> Formula,
    ) -> Linear {
        let is_negative = self.or(arguments.iter().map(|it| self.less(*it, 0)));
        self.the(most.map(|it| it.max(IBig::ZERO)), |result| {
            self.or([definition(result.into()), self.and([is_negative, self.equal(result, 0)])])
        })
    }
}

/// `~a`.
pub(crate) fn inverse(a: &Linear) -> Linear {
    -a.clone() - 1
}
