//! Expressions with the costs by which the search ranks them.

use crate::expression::{Expression, Node, Relation};

/// An expression with its cost: about one for each symbol.
#[derive(Clone, Debug)]
pub struct Formula {
    pub expression: Expression,
    pub cost: usize,
}

pub fn literal_cost(value: i64) -> usize {
    match value.unsigned_abs() {
        0..=2 => 1,
        3..=8 => 2,
        9..=64 => 3,
        _ => 4,
    }
}

impl Expression {
    pub(crate) fn costing(self, cost: usize) -> Formula {
        Formula { expression: self, cost }
    }
}

impl Formula {
    pub fn truth(truth: bool) -> Self {
        Expression::from(Node::Truth(truth)).costing(0)
    }

    pub fn negated(&self) -> Self {
        self.expression.negated().costing(self.cost)
    }

    pub fn or(self, other: Self) -> Self {
        match (self.expression.node(), other.expression.node()) {
            (Node::Truth(false), _) | (_, Node::Truth(true)) => other,
            (Node::Truth(true), _) | (_, Node::Truth(false)) => self,
            _ => Expression::from(Node::Or(self.expression, other.expression))
                .costing(self.cost + other.cost + 1),
        }
    }

    pub fn and(self, other: Self) -> Self {
        self.negated().or(other.negated()).negated()
    }

    /// `then if self else otherwise`.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        if matches!(self.expression.node(), Node::Compare(Relation::Unequal, ..)) {
            return self.negated().choose(otherwise, then);
        }
        let cost = self.cost + then.cost + otherwise.cost + 2;
        let (test, then, otherwise) = (self.expression, then.expression, otherwise.expression);
        Expression::from(Node::Choice { test, then, otherwise }).costing(cost)
    }

    /// The condition that `terms` are one of `members`.
    pub fn among(terms: &[Self], mut members: Vec<Vec<i64>>) -> Self {
        members.sort_unstable();
        members.dedup();
        let cost = terms.iter().map(|term| term.cost).max().unwrap_or(0) + 1;
        match (terms, &members[..]) {
            (_, []) => Self::truth(false),
            ([term], [member]) => (term.expression.compare(Relation::Equal, member[0]))
                .costing(cost + literal_cost(member[0])),
            _ => {
                let cost = cost + 1 + members.len();
                let terms = terms.iter().map(|term| term.expression.clone()).collect();
                Expression::from(Node::Among { terms, members, wanted: true }).costing(cost)
            }
        }
    }
}
