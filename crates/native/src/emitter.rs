//! Writes a routine's statements, and works out ahead what it can.

use std::collections::HashMap;

use crate::operation::Operation::{self, Add, Multiply, Subtract};
use crate::routine::{Atom, Statement, Variable};

/// Collects statements, and numbers their variables.
pub struct Emitter {
    /// The list being written.
    pub statements: Vec<Statement>,
    /// How many variables there are so far.
    pub variables: Variable,
    sums: HashMap<Variable, Sum>,
}

/// `offset + variable`, or `offset - variable`.
#[derive(Clone, Copy)]
struct Sum {
    variable: Variable,
    is_negated: bool,
    offset: i64,
}

impl Emitter {
    /// Begins after this many variables.
    pub fn new(variables: Variable) -> Self {
        Self { statements: Vec::new(), variables, sums: HashMap::new() }
    }

    /// A variable that nothing has used.
    pub fn variable(&mut self) -> Variable {
        self.variables += 1;
        self.variables - 1
    }

    /// The result of an operation. A chain such as `1 - (n + 1)` becomes one step.
    pub fn compute(
        &mut self,
        operation: Operation,
        a: impl Into<Atom>,
        b: impl Into<Atom>,
    ) -> Atom {
        let (a, b) = (a.into(), b.into());
        match (operation, a.constant(), b.constant()) {
            (_, Some(a), Some(b)) if let Some(result) = operation.apply(a, b) => {
                return result.into();
            }
            (Multiply, Some(0), _) | (Multiply, _, Some(0)) => return 0.into(),
            (Multiply, Some(1), _) => return b,
            (Multiply | Operation::FloorDivide, _, Some(1)) => return a,
            (Multiply, Some(-1), None) => return self.compute(Subtract, 0, b),
            (Multiply, None, Some(-1)) => return self.compute(Subtract, 0, a),
            _ => {}
        }
        let sum = self.sum_of(operation, a, b);
        let (operation, a, b) = match sum {
            Some(Sum { variable, is_negated: false, offset: 0 }) => {
                return Atom::Variable(variable);
            }
            Some(it) if it.is_negated => (Subtract, it.offset.into(), Atom::Variable(it.variable)),
            Some(it) => (Add, Atom::Variable(it.variable), it.offset.into()),
            None => (operation, a, b),
        };
        let result = self.variable();
        self.sums.extend(sum.map(|sum| (result, sum)));
        self.statements.push(Statement::Compute(result, operation, a, b));
        Atom::Variable(result)
    }

    /// Learns of a statement that was written before.
    pub(crate) fn recall(&mut self, statement: &Statement) {
        if let Statement::Compute(result, operation, a, b) = *statement {
            let sum = self.sum_of(operation, a, b);
            self.sums.extend(sum.map(|sum| (result, sum)));
        }
    }

    /// What has been added to `variable` to give `atom`, if that is a constant.
    pub(crate) fn distance(&self, variable: Variable, atom: Atom) -> Option<i64> {
        let Atom::Variable(other) = atom else { return None };
        let sum = self.sum(other);
        (sum.variable == variable && !sum.is_negated).then_some(sum.offset)
    }

    fn sum(&self, variable: Variable) -> Sum {
        self.sums.get(&variable).copied().unwrap_or(Sum { variable, is_negated: false, offset: 0 })
    }

    fn sum_of(&self, operation: Operation, a: Atom, b: Atom) -> Option<Sum> {
        Some(match (operation, a, b) {
            (Add | Subtract, Atom::Variable(a), Atom::Constant(b))
            | (Add, Atom::Constant(b), Atom::Variable(a)) => {
                Sum { offset: operation.apply(self.sum(a).offset, b)?, ..self.sum(a) }
            }
            (Subtract, Atom::Constant(a), Atom::Variable(b)) => {
                let Sum { variable, is_negated, offset } = self.sum(b);
                Sum { variable, is_negated: !is_negated, offset: a.checked_sub(offset)? }
            }
            _ => return None,
        })
    }
}
