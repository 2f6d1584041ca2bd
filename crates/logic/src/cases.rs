//! An integer that is given by a different sum in each of several cases.

use crate::linear::{Linear, Symbol};
use crate::store::{Formula, Logic};

/// An expression that exceeds these limits is not encoded.
const MAX_CASES: usize = 1100;
const MAX_PAIRS: usize = 5000;

/// A piecewise linear term. Wherever it is used, exactly one of its conditions holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cases(Vec<(Formula, Linear)>);

impl<T: Into<Linear>> From<T> for Cases {
    fn from(linear: T) -> Self {
        Self(vec![(Formula::TRUE, linear.into())])
    }
}

impl Cases {
    /// Each condition with its sum.
    pub fn iter(&self) -> impl Iterator<Item = (Formula, &Linear)> {
        self.0.iter().map(|(when, value)| (*when, value))
    }

    /// The sum, if there is just one.
    pub fn linear(&self) -> Option<&Linear> {
        if let [(_, only)] = &self.0[..] { Some(only) } else { None }
    }
}

impl Logic {
    /// Each value where its condition holds. No two conditions may hold together.
    pub fn select(&self, options: impl IntoIterator<Item = (Formula, Cases)>) -> Option<Cases> {
        let mut merged: Vec<(Vec<Formula>, Linear)> = Vec::new();
        for (outer, Cases(cases)) in options {
            for (inner, value) in cases {
                let when = self.and([outer, inner]);
                match merged.iter().position(|(_, it)| *it == value) {
                    _ if when == Formula::FALSE => {}
                    Some(same) => merged[same].0.push(when),
                    None if merged.len() == MAX_CASES => return None,
                    None => merged.push((vec![when], value)),
                }
            }
        }
        Some(match merged.len() {
            0 | 1 => merged.pop().map_or_else(Linear::default, |it| it.1).into(),
            _ => Cases(merged.into_iter().map(|(when, value)| (self.or(when), value)).collect()),
        })
    }

    /// `yes if test else no`.
    pub fn choose(
        &self,
        test: Formula,
        yes: impl Into<Cases>,
        no: impl Into<Cases>,
    ) -> Option<Cases> {
        self.select([(test, yes.into()), (self.not(test), no.into())])
    }

    /// An operation on sums, in every case.
    pub fn map(&self, a: &Cases, apply: impl Fn(&Linear) -> Option<Cases>) -> Option<Cases> {
        let each = a.iter().map(|(when, a)| Some((when, apply(a)?)));
        self.select(each.collect::<Option<Vec<_>>>()?)
    }

    /// An operation on sums, in every pair of cases.
    pub fn pair(
        &self,
        a: &Cases,
        b: &Cases,
        apply: impl Fn(&Linear, &Linear) -> Option<Cases>,
    ) -> Option<Cases> {
        if a.0.len() * b.0.len() > MAX_PAIRS || self.is_full() {
            return None;
        }
        self.map(a, |a| self.map(b, |b| apply(a, b)))
    }

    /// Where the value passes a test.
    pub fn test(&self, a: &Cases, test: impl Fn(&Linear) -> Formula) -> Formula {
        self.or(a.iter().map(|(when, value)| self.and([when, test(value)])))
    }

    /// Where the value is not 0.
    pub fn is_true(&self, a: &Cases) -> Formula {
        self.test(a, |it| self.not(self.equal(it, 0)))
    }

    /// Whether the value depends on the variable.
    pub fn varies(&self, a: &Cases, variable: Symbol) -> bool {
        a.iter().any(|(when, value)| self.mentions(when, variable) || self.depends(value, variable))
    }

    /// The value with each sum in place of its variable, as in [`substitute`](Self::substitute).
    pub fn substitute_cases(&self, a: &Cases, values: &[(Symbol, Linear)]) -> Cases {
        let each = a.iter().map(|(when, value)| {
            (self.substitute(when, values), self.substitute_in(value, values))
        });
        Cases(each.collect())
    }
}
