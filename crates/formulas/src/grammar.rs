//! The parts that terms are built of, and what each costs.

use crate::arithmetic::{Function, Operator, Relation};
use crate::expression::{Aggregate, Expression, Fold, Node, Order, Variable};
use crate::formula::Formula;
use crate::samples::{Role, Samples};

/// An operation that builds a term from one other term.
#[derive(Clone)]
pub enum Step {
    Call(Function),
    /// The right operand is made of literals and parameters.
    With(Operator, Expression),
    /// `entries[term % len(entries)]`.
    Cycle(Vec<i64>),
}

impl Step {
    pub fn apply(&self, term: &Expression) -> Expression {
        match self {
            Self::Call(function) => Node::Call(*function, term.clone()).into(),
            Self::With(operator, operand) => term.binary(*operator, operand.clone()),
            Self::Cycle(entries) => {
                let index = term.binary(Operator::Modulo, entries.len() as i64);
                Node::Lookup { entries: entries.clone(), index, as_list: false }.into()
            }
        }
    }
}

pub struct Grammar {
    /// The terms that are not built by a step or an operator of this grammar.
    pub seeds: Vec<Formula>,
    /// The conditions that are not comparisons of terms.
    pub facts: Vec<Formula>,
    pub steps: Vec<(Step, usize)>,
    pub operators: Vec<(Operator, usize)>,
}

impl Grammar {
    /// The `hints` are steps that the labels suggest, which makes them cheap.
    pub fn new(samples: &Samples, hints: Vec<Step>) -> Self {
        use Operator::*;
        let mut operators = vec![(Add, 1), (Subtract, 1), (Xor, 2), (Distance, 1), (Min, 1)];
        operators.extend([(Max, 1), (BitAnd, 1), (BitOr, 3), (Multiply, 4)]);
        operators
            .retain(|(operator, _)| operator.built_in().is_none_or(|name| samples.is_free(name)));
        let mut steps: Vec<_> = hints.into_iter().map(|hint| (hint, 2)).collect();
        steps.extend(parameter_steps(samples));
        steps.extend(fixed_steps(samples));
        let mut seeds =
            samples.terms(&[Role::Number, Role::Flag, Role::TextCount, Role::Parameter]);
        let mut facts = samples.terms(&[Role::TextTest]);
        facts.iter_mut().for_each(|fact| fact.cost = 3);
        facts.extend(all_equal(samples));
        let chains = chains(&steps);
        seeds.extend(folds_of_numbers(samples, &chains));
        for list in &samples.lists {
            seeds.extend(aggregates(samples, &list.variable, &chains));
        }
        Self { seeds, facts, steps, operators }
    }
}

fn fixed_steps(samples: &Samples) -> Vec<(Step, usize)> {
    use Operator::*;
    let with_literals = [
        (Modulo, 2..=4, 2),
        (Modulo, 5..=8, 3),
        (Modulo, 9..=12, 4),
        (Add, 1..=1, 2),
        (Subtract, 1..=1, 2),
        (Multiply, 2..=2, 2),
        (Divide, 2..=2, 2),
        (Add, 2..=3, 3),
        (Subtract, 2..=3, 3),
        (Multiply, 3..=3, 3),
        (Divide, 3..=4, 3),
        (Xor, 1..=1, 4),
        (Multiply, 4..=5, 4),
        (Divide, 5..=6, 4),
    ];
    let mut steps = Vec::new();
    for (operator, literals, cost) in with_literals {
        steps.extend(literals.map(|literal| (Step::With(operator, literal.into()), cost)));
    }
    for function in [Function::Lowbit, Function::FloorPhi, Function::ZeckendorfLow] {
        steps.extend(samples.is_free(function.name()).then_some((Step::Call(function), 2)));
    }
    // These cost more because the prover cannot handle them.
    steps.extend(
        [Function::BitCount, Function::BitLength].map(|function| (Step::Call(function), 5)),
    );
    steps
}

fn parameter_steps(samples: &Samples) -> Vec<(Step, usize)> {
    let parameters = samples.terms(&[Role::Parameter]);
    let mut divisors = Vec::new();
    for (index, Formula { expression: parameter, .. }) in parameters.iter().enumerate() {
        let mut bases = vec![(parameter.clone(), 2), (parameter.binary(Operator::Multiply, 2), 4)];
        for earlier in &parameters[..index] {
            bases.push((earlier.expression.binary(Operator::Add, parameter.clone()), 3));
        }
        for (base, cost) in bases {
            divisors.push((base.binary(Operator::Add, 1), cost + 1));
            divisors.push((base.binary(Operator::Add, 2), cost + 2));
            divisors.push((base.binary(Operator::Subtract, 1), cost + 2));
            divisors.push((base, cost));
        }
    }
    let both = |(divisor, cost): (Expression, usize)| {
        [Operator::Modulo, Operator::Divide]
            .map(|operator| (Step::With(operator, divisor.clone()), cost))
    };
    divisors.into_iter().flat_map(both).collect()
}

/// The sequences of up to two steps that are worth applying to every pile, with their costs.
fn chains(steps: &[(Step, usize)]) -> Vec<(Vec<&Step>, usize)> {
    let mut chains = vec![(Vec::new(), 0)];
    chains.extend(steps.iter().map(|(step, cost)| (vec![step], *cost)));
    for (first, first_cost) in steps {
        let seconds = steps.iter().filter(|(_, cost)| first_cost + cost <= 5);
        chains.extend(seconds.map(|(second, cost)| (vec![first, second], first_cost + cost)));
    }
    chains
}

fn through(chain: &[&Step], term: &Expression) -> Expression {
    chain.iter().fold(term.clone(), |term, step| step.apply(&term))
}

fn folds_of_numbers(samples: &Samples, chains: &[(Vec<&Step>, usize)]) -> Vec<Formula> {
    let (numbers, mut folds) = (samples.terms(&[Role::Number]), Vec::new());
    if numbers.len() < 2 {
        return folds;
    }
    for operator in [Operator::Add, Operator::Xor, Operator::Min, Operator::Max] {
        if operator.built_in().is_some_and(|name| !samples.is_free(name)) {
            continue;
        }
        let longest = if operator == Operator::Xor { 2 } else { 1 };
        for (chain, cost) in chains.iter().filter(|(chain, _)| chain.len() <= longest) {
            let parts = numbers.iter().map(|number| through(chain, &number.expression));
            let fold = parts.reduce(|so_far, part| so_far.binary(operator, part));
            // The surcharge lets `(a + b) % 2` come before `a % 2 ^ b % 2`.
            folds.extend(
                fold.map(|fold| fold.costing(numbers.len().min(3) + cost + usize::from(*cost > 0))),
            );
        }
    }
    folds
}

fn all_equal(samples: &Samples) -> Option<Formula> {
    let numbers = samples.terms(&[Role::Number]);
    let links = (numbers.windows(2))
        .map(|pair| pair[0].expression.compare(Relation::Equal, pair[1].expression.clone()));
    let chain = links.reduce(|so_far, link| Node::And(so_far, link).into())?;
    Some(chain.costing(4))
}

fn aggregates(samples: &Samples, list: &Variable, chains: &[(Vec<&Step>, usize)]) -> Vec<Formula> {
    let item = Expression::from(Node::Item(samples.item_name()));
    let mut terms = Vec::new();
    let mut add = |fold, order, alternate, each: &Expression, cost| {
        let built_in = match fold {
            Fold::Xor => Some("xor"),
            Fold::Sum => Some("sum"),
            Fold::Min => Some("min"),
            Fold::Max => Some("max"),
            Fold::Length => Some("len"),
            Fold::Count(_) | Fold::First | Fold::Last => None,
        };
        let sorts = matches!(order, Order::Ascending | Order::Descending);
        if built_in.into_iter().chain(sorts.then_some("sorted")).all(|name| samples.is_free(name)) {
            let aggregate = Aggregate {
                list: list.clone(),
                order,
                alternate,
                item: samples.item_name(),
                each: each.clone(),
                fold,
            };
            terms.push(Expression::from(Node::Aggregate(aggregate)).costing(cost));
        }
    };
    for fold in [Fold::Xor, Fold::Sum, Fold::Length, Fold::Max, Fold::Min] {
        add(fold, Order::Given, None, &item, 1);
    }
    for fold in [Fold::Count(0), Fold::Count(1), Fold::Count(2), Fold::First, Fold::Last] {
        add(fold, Order::Given, None, &item, 2);
    }
    for fold in [Fold::Xor, Fold::Sum] {
        let orders = [Order::Given, Order::Reversed, Order::Ascending, Order::Descending];
        for (order, cost) in orders.into_iter().zip([2, 3, 3, 4]) {
            add(fold, order, Some(0), &item, cost);
            add(fold, order, Some(1), &item, cost);
        }
        for (chain, cost) in chains.iter().filter(|(chain, _)| !chain.is_empty()) {
            if chain.len() == 1 || fold == Fold::Xor {
                add(fold, Order::Given, None, &through(chain, &item), 2 + cost);
            }
        }
    }
    for bound in 0..=2 {
        add(Fold::Sum, Order::Given, None, &item.compare(Relation::Greater, bound), 4);
    }
    terms
}
