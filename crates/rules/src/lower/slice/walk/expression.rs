//! Expressions, apart from calls. Each gives a variable that holds the objects which its value may be.

use std::collections::BTreeSet;

use ruff_python_ast::visitor;
use ruff_python_ast::{self as ast, Expr};

use super::super::super::bindings::Bindings;
use super::super::outline::{Flow, Kind, Variable};
use super::{NOTHING, Walker};
use crate::library;

impl<'a> Walker<'a> {
    pub(super) fn value(&mut self, expression: &'a Expr) -> Variable {
        match expression {
            Expr::Name(name) if self.may_be_library(&name.id) => {
                let (variable, builtin) =
                    (self.read(&name.id), self.library_value(&name.id, false));
                self.either([variable, builtin])
            }
            Expr::Name(name) => self.read(&name.id),
            Expr::Call(call) => {
                let result = self.call(call);
                self.touch(result)
            }
            Expr::Attribute(dotted) => self.attribute(dotted),
            Expr::Lambda(lambda) => {
                let function = self.function(
                    lambda.parameters.as_deref(),
                    Bindings::of_expression(&lambda.body),
                    |walker| {
                        let result = walker.value(&lambda.body);
                        walker.give(result);
                    },
                );
                self.touch(function)
            }
            Expr::Subscript(item) => {
                let (items, _) = (self.iterated(&item.value), self.value(&item.slice));
                if item.slice.is_slice_expr() { self.make(Kind::Data, items) } else { items }
            }
            Expr::Starred(all) => self.iterated(&all.value),
            Expr::Named(named) => {
                let value = self.value(&named.value);
                named.target.as_name_expr().into_iter().for_each(|it| self.bind(&it.id, value));
                value
            }
            Expr::BoolOp(it) => self.values(&it.values),
            Expr::If(it) => {
                self.value(&it.test);
                self.values([&*it.body, &it.orelse])
            }
            Expr::BinOp(it) => {
                let operands = self.values([&*it.left, &it.right]);
                self.derived(operands)
            }
            Expr::UnaryOp(it) if it.op != ast::UnaryOp::Not => {
                let operand = self.value(&it.operand);
                self.derived(operand)
            }
            Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::List(ast::ExprList { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => {
                let items = self.values(elts);
                self.make(Kind::Data, items)
            }
            Expr::Dict(it) => {
                let entries = it.items.iter().map(|entry| match &entry.key {
                    Some(key) => self.values([key, &entry.value]),
                    None => self.iterated(&entry.value),
                });
                let entries = Vec::from_iter(entries);
                let items = self.either(entries);
                self.make(Kind::Data, items)
            }
            Expr::ListComp(it) => self.comprehension(&it.generators, vec![&it.elt]),
            Expr::SetComp(it) => self.comprehension(&it.generators, vec![&it.elt]),
            Expr::DictComp(it) => self.comprehension(
                &it.generators,
                it.key.iter().chain([&it.value]).map(|it| &**it).collect(),
            ),
            Expr::Generator(it) => self.lazy_generator(it),
            Expr::Yield(ast::ExprYield { value: Some(value), .. }) => {
                let item = self.value(value);
                self.flow(Flow::Copy(self.yielded, item));
                NOTHING
            }
            Expr::YieldFrom(each) => {
                let items = self.iterated(&each.value);
                self.flow(Flow::Copy(self.yielded, items));
                items
            }
            other => {
                visitor::walk_expr(self, other);
                NOTHING
            }
        }
    }

    /// A built-in keeps its meaning until the file gives its name another.
    fn may_be_library(&self, name: &str) -> bool {
        self.is_library(name) || self.owner(name).is_none() && library::builtin(name).is_some()
    }

    pub(super) fn values(&mut self, all: impl IntoIterator<Item = &'a Expr>) -> Variable {
        let each = Vec::from_iter(all.into_iter().map(|it| self.value(it)));
        self.either(each)
    }

    pub(super) fn iterated(&mut self, iterable: &'a Expr) -> Variable {
        let iterable = self.value(iterable);
        self.items(iterable)
    }

    /// What an operator gives: a new container with the operands' items, if an operand is one.
    pub(super) fn derived(&mut self, operands: Variable) -> Variable {
        if operands == NOTHING {
            return NOTHING;
        }
        let (result, items) = (self.variable(), self.items(operands));
        self.flow(Flow::Derive(result, operands, self.outline.objects.len()));
        self.outline.objects.push(Kind::Data);
        self.flow(Flow::Store(result, items));
        result
    }

    /// A comprehension that runs to its end where it stands.
    pub(super) fn comprehension(
        &mut self,
        clauses: &'a [ast::Comprehension],
        elements: Vec<&'a Expr>,
    ) -> Variable {
        let first = self.iterated(&clauses[0].iter);
        let items = self.clauses(first, clauses, elements);
        self.make(Kind::Data, items)
    }

    /// A generator expression is a generator function that is called on the spot.
    fn lazy_generator(&mut self, written: &'a ast::ExprGenerator) -> Variable {
        let source = self.value(&written.generators[0].iter);
        let callee =
            self.function(None, Bindings { yields: true, ..Bindings::default() }, |walker| {
                let source = walker.touch(source);
                let first = walker.items(source);
                let items = walker.clauses(first, &written.generators, vec![&written.elt]);
                walker.flow(Flow::Copy(walker.yielded, items));
            });
        let result = self.variable();
        self.flow(Flow::Call { callee, placed: Vec::new(), unplaced: NOTHING, result });
        self.touch(result)
    }

    fn clauses(
        &mut self,
        first: Variable,
        clauses: &'a [ast::Comprehension],
        elements: Vec<&'a Expr>,
    ) -> Variable {
        let targets = clauses.iter().flat_map(|it| Bindings::of_expression(&it.target).assigned);
        self.open_scope(targets.collect(), BTreeSet::new(), NOTHING);
        for (place, clause) in clauses.iter().enumerate() {
            let items = if place == 0 { first } else { self.iterated(&clause.iter) };
            self.assign(&clause.target, items);
            self.values(&clause.ifs);
        }
        let items = self.values(elements);
        self.scopes.pop();
        items
    }
}
