//! Formulas as trees, and their values on a sample.

use std::rc::Rc;

use crate::arithmetic::{Function, Operator, Relation};
use crate::table::Table;

/// A term or a condition. A condition has the value 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(Rc<Node>);

#[derive(Debug, PartialEq)]
pub enum Node {
    Literal(i64),
    Truth(bool),
    Column(usize),
    /// The variable of the enclosing [`Aggregate`].
    Item,
    Aggregate(Aggregate),
    Call(Function, Expression),
    Binary(Operator, Expression, Expression),
    Lookup(Vec<i64>, Expression),
    Compare(Relation, Expression, Expression),
    /// Whether the terms, as a tuple, are one of the `members`, or with `wanted` false are none.
    Among {
        terms: Vec<Expression>,
        members: Vec<Vec<i64>>,
        wanted: bool,
    },
    Not(Expression),
    And(Expression, Expression),
    Or(Expression, Expression),
    Choice {
        test: Expression,
        then: Expression,
        otherwise: Expression,
    },
}

/// One number made of a list.
#[derive(Debug, PartialEq)]
pub struct Aggregate {
    pub list: usize,
    pub order: Order,
    /// Where to start, if only every other item is taken.
    pub alternate: Option<usize>,
    pub each: Expression,
    pub fold: Fold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Given,
    Reversed,
    Ascending,
    Descending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Xor,
    Sum,
    Min,
    Max,
    Length,
    Count(i64),
    First,
    Last,
}

/// An expression with the cost by which the search ranks it: about one for each symbol.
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

impl From<Node> for Expression {
    fn from(node: Node) -> Self {
        Self(Rc::new(node))
    }
}

impl From<i64> for Expression {
    fn from(value: i64) -> Self {
        Node::Literal(value).into()
    }
}

impl Expression {
    pub fn node(&self) -> &Node {
        &self.0
    }

    pub fn costing(self, cost: usize) -> Formula {
        Formula { expression: self, cost }
    }

    pub fn binary(&self, operator: Operator, right: impl Into<Self>) -> Self {
        Node::Binary(operator, self.clone(), right.into()).into()
    }

    pub fn compare(&self, relation: Relation, right: impl Into<Self>) -> Self {
        let right = right.into();
        match (self.node(), relation, right.node()) {
            (Node::Binary(Operator::Xor, x, y), Relation::Equal, Node::Literal(0))
                if !matches!(x.node(), Node::Binary(Operator::Xor, ..)) =>
            {
                x.compare(relation, y.clone())
            }
            (_, Relation::Unequal, &Node::Literal(bit @ 0..=1)) if self.modulus() == Some(2) => {
                self.compare(Relation::Equal, 1 - bit)
            }
            _ => Node::Compare(relation, self.clone(), right).into(),
        }
    }

    pub fn negated(&self) -> Self {
        match self.node() {
            Node::Truth(truth) => Node::Truth(!truth),
            Node::Compare(relation, x, y) => return x.compare(relation.opposite(), y.clone()),
            Node::Among { terms, members, wanted } => {
                Node::Among { terms: terms.clone(), members: members.clone(), wanted: !wanted }
            }
            Node::Not(inner) => return inner.clone(),
            Node::And(x, y) => Node::Or(x.negated(), y.negated()),
            Node::Or(x, y) => Node::And(x.negated(), y.negated()),
            Node::Choice { test, then, otherwise } => Node::Choice {
                test: test.clone(),
                then: then.negated(),
                otherwise: otherwise.negated(),
            },
            _ => Node::Not(self.clone()),
        }
        .into()
    }

    pub fn is_bitwise(&self) -> bool {
        matches!(self.node(), Node::Binary(operator, ..) if operator.is_bitwise())
    }

    /// The literal `p`, if this is `t % p`.
    pub fn modulus(&self) -> Option<i64> {
        let Node::Binary(Operator::Modulo, _, right) = self.node() else { return None };
        if let Node::Literal(modulus) = *right.node() { Some(modulus) } else { None }
    }

    /// The value on a row, or `None` if it overflows or Python would raise an exception.
    pub fn at(&self, table: &Table, row: usize) -> Option<i64> {
        self.evaluate(table, row, 0)
    }

    /// The work that one evaluation takes.
    pub fn weight(&self, table: &Table) -> usize {
        let sum = |parts: &[&Self]| parts.iter().map(|part| part.weight(table)).sum::<usize>();
        4 + match self.node() {
            Node::Literal(_) | Node::Truth(_) | Node::Column(_) | Node::Item => 0,
            Node::Aggregate(it) => 20 + table.lists[it.list].mean_length() * sum(&[&it.each]),
            Node::Call(_, x) => 15 + sum(&[x]),
            Node::Lookup(_, x) | Node::Not(x) => sum(&[x]),
            Node::Binary(_, x, y) | Node::Compare(_, x, y) | Node::And(x, y) | Node::Or(x, y) => {
                sum(&[x, y])
            }
            Node::Among { terms, .. } => 30 + terms.iter().map(|it| sum(&[it])).sum::<usize>(),
            Node::Choice { test, then, otherwise } => sum(&[test, then, otherwise]),
        }
    }

    fn evaluate(&self, table: &Table, row: usize, item: i64) -> Option<i64> {
        let of = |part: &Self| part.evaluate(table, row, item);
        Some(match self.node() {
            Node::Literal(value) => *value,
            Node::Truth(truth) => (*truth).into(),
            Node::Column(column) => table.columns[*column].values[row],
            Node::Item => item,
            Node::Aggregate(aggregate) => aggregate.evaluate(table, row)?,
            Node::Call(function, x) => function.apply(of(x)?)?,
            Node::Binary(operator, x, y) => operator.apply(of(x)?, of(y)?)?,
            Node::Lookup(entries, index) => *entries.get(usize::try_from(of(index)?).ok()?)?,
            Node::Compare(relation, x, y) => relation.holds(of(x)?, of(y)?).into(),
            Node::Among { terms, members, wanted } => {
                let key = terms.iter().map(of).collect::<Option<Vec<_>>>()?;
                (members.binary_search(&key).is_ok() == *wanted).into()
            }
            Node::Not(x) => (of(x)? == 0).into(),
            Node::And(x, y) => (of(x)? != 0 && of(y)? != 0).into(),
            Node::Or(x, y) => (of(x)? != 0 || of(y)? != 0).into(),
            Node::Choice { test, then, otherwise } => {
                of(if of(test)? != 0 { then } else { otherwise })?
            }
        })
    }
}

impl Aggregate {
    fn evaluate(&self, table: &Table, row: usize) -> Option<i64> {
        let mut items = table.lists[self.list].at(row);
        let mut arranged;
        if self.order != Order::Given {
            arranged = items.to_vec();
            if self.order != Order::Reversed {
                arranged.sort_unstable();
            }
            if self.order != Order::Ascending {
                arranged.reverse();
            }
            items = &arranged;
        }
        let (start, stride) = self.alternate.map_or((0, 1), |start| (start, 2));
        let mut so_far = None;
        for &item in items.iter().skip(start).step_by(stride) {
            let value = self.each.evaluate(table, row, item)?;
            so_far = Some(match self.fold {
                Fold::Xor => so_far.unwrap_or(0) ^ value,
                Fold::Sum => value.checked_add(so_far.unwrap_or(0))?,
                Fold::Min => value.min(so_far.unwrap_or(value)),
                Fold::Max => value.max(so_far.unwrap_or(value)),
                Fold::Length => so_far.unwrap_or(0) + 1,
                Fold::Count(counted) => so_far.unwrap_or(0) + i64::from(value == counted),
                Fold::First => so_far.unwrap_or(value),
                Fold::Last => value,
            });
        }
        so_far.or((!matches!(self.fold, Fold::First | Fold::Last)).then_some(0))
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
