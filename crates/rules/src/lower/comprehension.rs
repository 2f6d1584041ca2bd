//! Comprehensions and generator expressions.

use std::collections::HashMap;

use ruff_python_ast::{self as ast, Expr};

use super::bindings::Bindings;
use super::scope::Scope;
use super::{Lowered, Lowering};
use crate::library;
use crate::program::{
    Action, Annotation, Arguments, Block, Callee, Clause, Collect, Collector, Expression, Form,
    Function, Parameter, Passing, Slot,
};
use crate::source::Span;

/// Each clause nests inside the one before.
const MAX_CLAUSES: usize = 100;

impl Lowering {
    pub(super) fn collect(
        &mut self,
        into: Collector,
        written: &[ast::Comprehension],
        key: Option<&Expr>,
        element: &Expr,
    ) -> Lowered<Form> {
        let first = self.expression(&written[0].iter)?;
        self.scope().layers.push(HashMap::new());
        let (slots, clauses) = self.clauses(first, written)?;
        let element = self.entry(key, element)?;
        self.scope().layers.pop();
        Ok(Form::Collect(Box::new(Collect { into, slots, clauses, element })))
    }

    /// A generator function, called on an iterator over the first clause's items.
    pub(super) fn lazy_generator(&mut self, written: &ast::ExprGenerator) -> Lowered<Form> {
        let span = Span::of(written);
        let first = self.expression(&written.generators[0].iter)?;
        let first = Form::call(library::named("iter"), vec![first]).at(span);
        self.scopes.push(Scope::new());
        let items = Form::Local(self.scope().hidden("the items")).at(span);
        let (_, clauses) = self.clauses(items, &written.generators)?;
        let mut body = vec![Action::Yield(self.expression(&written.elt)?).at(span)];
        for clause in clauses.into_iter().rev() {
            let otherwise = Block::new();
            let action = match clause {
                Clause::For(target, items) => Action::For { target, items, body, otherwise },
                Clause::If(test) => Action::If(vec![(test, body)], otherwise),
            };
            body = vec![action.at(span)];
        }
        let (passing, annotation) = (Passing::PositionOnly, Annotation::Other);
        let parameter = Parameter { name: "items".into(), span, passing, annotation };
        let function = self.finish(Function::EXPRESSION, span, vec![parameter], body, true);
        let function = Form::Closure(function, vec![None]).at(span);
        Ok(Form::Call(Callee::Value(function.into()), Arguments::plain(vec![first])))
    }

    /// The variables that the clauses bind, and the clauses. `first` comes from the scope outside.
    fn clauses(
        &mut self,
        first: Expression,
        written: &[ast::Comprehension],
    ) -> Lowered<(Vec<Slot>, Vec<Clause>)> {
        let names = written.iter().flat_map(|it| Bindings::of_expression(&it.target).assigned);
        let slots = names.map(|name| self.scope().declare(name)).collect();
        let (mut first, mut clauses) = (Some(first), Vec::new());
        for clause in written {
            if clause.is_async || clauses.len() + clause.ifs.len() >= MAX_CLAUSES {
                return Err(
                    Span::of(clause).refuse("this clause is not supported", "write plain loops")
                );
            }
            let items = first.take().map_or_else(|| self.expression(&clause.iter), Ok)?;
            clauses.push(Clause::For(self.target(&clause.target)?, items));
            for test in &clause.ifs {
                clauses.push(Clause::If(self.expression(test)?));
            }
        }
        Ok((slots, clauses))
    }
}
