//! Statements, and the targets that they assign.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::bindings::is_main_guard;
use super::expression::operator;
use super::imports::only_imports;
use super::{Lowered, Lowering};
use crate::program::{Action, Block, Collector, Constant, Expression, Form, Target, Unary};
use crate::source::Span;

impl Lowering {
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Lowered<Block> {
        let mut block = Block::new();
        statements.iter().try_for_each(|statement| self.statement(statement, &mut block))?;
        Ok(block)
    }

    pub(super) fn statement_as_written(
        &mut self,
        statement: &Stmt,
        block: &mut Block,
    ) -> Lowered<()> {
        let span = Span::of(statement);
        let unsupported =
            |what: &str, advice: &str| Err(span.refuse(format!("{what} is not supported"), advice));
        let action = match statement {
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) => return Ok(()),
            Stmt::Import(_) | Stmt::ImportFrom(_) => return self.import(statement, block),
            Stmt::Match(choice) => return self.choice(choice, block),
            Stmt::Delete(delete) => {
                return delete.targets.iter().try_for_each(|target| self.delete(target, block));
            }
            // A docstring, or `...`.
            Stmt::Expr(it) if it.value.is_literal_expr() => return Ok(()),
            Stmt::Expr(it) => self.effect(&it.value)?,
            Stmt::FunctionDef(function) => self.definition(function)?,
            Stmt::Assign(assign) => {
                let value = self.expression(&assign.value)?;
                let targets = assign.targets.iter().map(|target| self.target(target));
                Action::Assign(targets.collect::<Lowered<_>>()?, value)
            }
            Stmt::AnnAssign(assign) => match &assign.value {
                Some(value) => {
                    Action::Assign(vec![self.target(&assign.target)?], self.expression(value)?)
                }
                None => return Ok(()),
            },
            Stmt::TypeAlias(alias) => {
                Action::Assign(vec![self.target(&alias.name)?], Constant::Type.at(span))
            }
            Stmt::AugAssign(update) => {
                let target = self.target(&update.target)?;
                Action::Update(target, operator(update.op, span)?, self.expression(&update.value)?)
            }
            Stmt::If(choice) => self.branches(choice)?,
            Stmt::While(it) => Action::While {
                test: self.expression(&it.test)?,
                body: self.loop_body(&it.body)?,
                otherwise: self.block(&it.orelse)?,
            },
            Stmt::For(it) if it.is_async => return unsupported("`async`", "write a plain `for`"),
            Stmt::For(it) => Action::For {
                items: self.expression(&it.iter)?,
                target: self.target(&it.target)?,
                body: self.loop_body(&it.body)?,
                otherwise: self.block(&it.orelse)?,
            },
            Stmt::Break(_) | Stmt::Continue(_) if self.scope().loops == 0 => {
                return Err(span.refuse("this is outside any loop", "use `return` to stop early"));
            }
            Stmt::Break(_) => Action::Break,
            Stmt::Continue(_) => Action::Continue,
            Stmt::Return(it) => {
                self.require_function(span)?;
                Action::Return(self.optional(it.value.as_deref(), span)?)
            }
            Stmt::Assert(assert) => {
                let fails = Form::Unary(Unary::Not, self.expression(&assert.test)?.into()).at(span);
                let message = assert.msg.as_deref().map(|it| self.expression(it)).transpose()?;
                let fail = Action::Fail("AssertionError".into(), message).at(span);
                Action::If(vec![(fails, vec![fail])], Block::new())
            }
            Stmt::Raise(raise) => self.raise(raise)?,
            Stmt::ClassDef(class) if self.is_named_tuple(class) => self.named_tuple(class)?,
            Stmt::ClassDef(_) => {
                return unsupported(
                    "a class",
                    "keep the data in a tuple, and write functions of it",
                );
            }
            Stmt::Try(attempt) if only_imports(attempt) => {
                let mut run = attempt.body.iter().chain(&attempt.orelse).chain(&attempt.finalbody);
                return run.try_for_each(|statement| self.statement(statement, block));
            }
            Stmt::Try(_) => {
                return unsupported("`try`", "test first with `if`, as in `if x in items:`");
            }
            Stmt::With(_) => {
                return unsupported(
                    "`with`",
                    "a rules file reads no files; put the data in a constant",
                );
            }
            Stmt::IpyEscapeCommand(_) => return unsupported("a notebook command", "remove it"),
        };
        block.push(action.at(span));
        Ok(())
    }

    fn require_function(&self, span: Span) -> Lowered<()> {
        let advice = "indent it under a function, such as `def moves(n):`";
        if self.is_in_function() {
            Ok(())
        } else {
            Err(span.refuse("this is outside any function", advice))
        }
    }

    fn effect(&mut self, value: &Expr) -> Lowered<Action> {
        let span = Span::of(value);
        match value {
            Expr::Yield(one) => {
                self.require_function(span)?;
                Ok(Action::Yield(self.optional(one.value.as_deref(), span)?))
            }
            Expr::YieldFrom(each) => {
                self.require_function(span)?;
                let slot = self.scope().hidden("each item");
                Ok(Action::For {
                    target: Target::Local(slot),
                    items: self.expression(&each.value)?,
                    body: vec![Action::Yield(Form::Local(slot).at(span)).at(span)],
                    otherwise: Block::new(),
                })
            }
            // The output of `print` is dropped, but its arguments are evaluated for their side effects.
            Expr::Call(call)
                if self.may_print
                    && call.func.as_name_expr().is_some_and(|it| {
                        it.id == "print" && self.meaning("print", span).is_err()
                    }) =>
            {
                let arguments = self.elements(&call.arguments.args)?;
                Ok(Action::Evaluate(Form::Display(Collector::Tuple, arguments).at(span)))
            }
            _ => Ok(Action::Evaluate(self.expression(value)?)),
        }
    }

    fn loop_body(&mut self, body: &[Stmt]) -> Lowered<Block> {
        self.scope().loops += 1;
        let body = self.block(body)?;
        self.scope().loops -= 1;
        Ok(body)
    }

    fn branches(&mut self, choice: &ast::StmtIf) -> Lowered<Action> {
        let (mut branches, mut otherwise) = (Vec::new(), Block::new());
        if !is_main_guard(&choice.test) {
            branches.push((self.expression(&choice.test)?, self.block(&choice.body)?));
        }
        for clause in &choice.elif_else_clauses {
            match &clause.test {
                Some(test) => branches.push((self.expression(test)?, self.block(&clause.body)?)),
                None => otherwise = self.block(&clause.body)?,
            }
        }
        Ok(Action::If(branches, otherwise))
    }

    fn raise(&mut self, raise: &ast::StmtRaise) -> Lowered<Action> {
        let (class, message) = match raise.exc.as_deref() {
            Some(Expr::Call(call)) => (Some(&*call.func), call.arguments.args.first()),
            class => (class, None),
        };
        let Some(Expr::Name(class)) = class else {
            let advice = "write it as `raise ValueError(\"why\")`";
            return Err(Span::of(raise).refuse("this `raise` is not supported", advice));
        };
        Ok(Action::Fail(class.id.to_string(), message.map(|it| self.expression(it)).transpose()?))
    }

    fn delete(&mut self, target: &Expr, block: &mut Block) -> Lowered<()> {
        let span = Span::of(target);
        let Expr::Subscript(item) = target else {
            return Err(span.refuse("`del` is supported only for an item or a slice", "remove it"));
        };
        block.push(Action::Delete(self.changed(&item.value)?, self.key(&item.slice)?).at(span));
        Ok(())
    }

    pub(super) fn target(&mut self, target: &Expr) -> Lowered<Target> {
        let span = Span::of(target);
        let elements = match target {
            Expr::Name(name) => return self.variable(&name.id, span),
            Expr::Subscript(item) => {
                return Ok(Target::Item(self.changed(&item.value)?.into(), self.key(&item.slice)?));
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. })
                if elts.iter().filter(|element| element.is_starred_expr()).count() <= 1 =>
            {
                elts
            }
            _ => {
                return Err(span.refuse(
                    "this cannot be assigned",
                    "use a variable, or an item of a list or dict",
                ));
            }
        };
        let targets = elements.iter().map(|element| match element {
            Expr::Starred(starred) => self.target(&starred.value),
            plain => self.target(plain),
        });
        let targets = targets.collect::<Lowered<_>>()?;
        Ok(Target::Several { targets, starred: elements.iter().position(Expr::is_starred_expr) })
    }

    /// A container that is about to be changed.
    pub(super) fn changed(&mut self, container: &Expr) -> Lowered<Expression> {
        let container = self.expression(container)?;
        let mut root = &container;
        while let Form::Item(outer, _) = &root.form {
            root = outer;
        }
        self.facts.keeps_state |= self.is_in_function() && matches!(root.form, Form::Global(_));
        Ok(container)
    }
}
