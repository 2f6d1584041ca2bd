//! Lints: valid Python that cannot be what its writer meant, and would silently give a wrong answer.

mod power;

use std::collections::BTreeSet;

use ruff_python_ast::helpers::ReturnStatementVisitor;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};

use super::Lowered;
use super::bindings::{Bindings, Mentions, is_main_guard, reachable};
use crate::source::{Refusal, Span};

const MOVERS: [&str; 3] = ["moves", "left", "right"];

/// Checks the statements that will run, among `all` those of a file.
pub fn check_file(all: &[Stmt], kept: &[&Stmt], text: &str) -> Lowered<()> {
    let read = Mentions::of(all).read;
    all.iter().try_for_each(|statement| check_misere(statement, &read))?;
    let mut linter = Linter { text, found: Ok(()) };
    for statement in kept {
        if let Stmt::FunctionDef(function) = statement {
            check_gives_moves(function, &read)?;
        }
        linter.visit_stmt(statement);
    }
    linter.found
}

pub fn check_formula(formula: &Expr, text: &str) -> Lowered<()> {
    check_test(formula)?;
    let mut linter = Linter { text, found: Ok(()) };
    linter.visit_expr(formula);
    linter.found
}

/// A search keeps what it learns from one start for the next, so `start` must leave the rules as they are.
pub fn check_start(body: &[Stmt]) -> Lowered<()> {
    let functions = |roots| {
        let names = reachable(body, roots);
        body.iter()
            .filter(move |it| it.as_function_def_stmt().is_some_and(|it| names.contains(&*it.name)))
    };
    let rules = Mentions::of(functions(vec!["moves", "left", "right", "result"]));
    for function in functions(vec!["start"]).filter_map(Stmt::as_function_def_stmt) {
        let Bindings { assigned, globals, .. } = Bindings::of_body(&function.body);
        let is_theirs =
            |name: &&&str| rules.read.contains(*name) && !rules.declared_global.contains(*name);
        if let Some(name) = assigned.intersection(&globals).find(is_theirs) {
            let problem = format!(
                "`start` changes `{name}`, but the moves must depend on the position alone"
            );
            return Err(Span::of(&function.name)
                .refuse(problem, format!("make `{name}` a parameter of `moves`")));
        }
    }
    Ok(())
}

fn check_misere(statement: &Stmt, read: &BTreeSet<&str>) -> Lowered<()> {
    let target = match statement {
        Stmt::Assign(assign) => &assign.targets[0],
        Stmt::AnnAssign(assign) => &assign.target,
        _ => return Ok(()),
    };
    let is_misspelt =
        |name: &str| name != "MISERE" && ["misere", "misère"].contains(&&*name.to_lowercase());
    match target {
        Expr::Name(name) if is_misspelt(&name.id) && !read.contains(&*name.id) => {
            Err(Span::of(name).refuse("this has no effect", "write it `MISERE`"))
        }
        _ => Ok(()),
    }
}

fn returns(function: &ast::StmtFunctionDef) -> Vec<&Expr> {
    let mut exits = ReturnStatementVisitor::default();
    exits.visit_body(&function.body);
    exits.returns.iter().filter_map(|exit| exit.value.as_deref()).collect()
}

fn check_gives_moves(function: &ast::StmtFunctionDef, read: &BTreeSet<&str>) -> Lowered<()> {
    let is_idle = |it: &Stmt| {
        it.is_pass_stmt()
            || it.is_return_stmt()
            || it.as_expr_stmt().is_some_and(|it| it.value.is_literal_expr())
    };
    let is_mover = MOVERS.contains(&&*function.name) && !read.contains(&*function.name);
    let gives = Bindings::of_body(&function.body).yields || !returns(function).is_empty();
    if !is_mover || gives || function.body.iter().all(is_idle) {
        return Ok(());
    }
    let advice = "yield each position, or end with `return` and their list";
    Err(Span::of(&function.name).refuse("this never gives a move", advice))
}

/// Python drops what a generator returns.
fn check_generator(function: &ast::StmtFunctionDef) -> Lowered<()> {
    let is_nothing = |value: &Expr| match value {
        Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
            elts.is_empty()
        }
        Expr::Dict(dict) => dict.is_empty(),
        Expr::Call(call) => {
            let is_type =
                call.func.as_name_expr().is_some_and(|it| crate::library::is_type(&it.id));
            is_type && call.arguments.is_empty()
        }
        // Only `moves` could mean a number or a string as a position.
        other if other.is_literal_expr() && !MOVERS.contains(&&*function.name) => true,
        other => other.is_none_literal_expr() || other.is_boolean_literal_expr(),
    };
    match returns(function).into_iter().find(|value| !is_nothing(value)) {
        Some(value) if Bindings::of_body(&function.body).yields => Err(Span::of(value).refuse(
            format!("`{}` also yields, so Python drops what it returns here", function.name),
            "write `yield from` and this list, or `yield` and one position, and then a bare `return`",
        )),
        _ => Ok(()),
    }
}

/// Refuses a formula, or a part of one that is tested, which is true whatever its tests say.
fn check_test(test: &Expr) -> Lowered<()> {
    let refuse = |what: &str, advice: &str| -> Lowered<()> {
        Err(Span::of(test).refuse(format!("this is {what}, which is always true"), advice))
    };
    let is_unfiltered = |clauses: &[ast::Comprehension]| clauses.iter().all(|it| it.ifs.is_empty());
    let has_items = |items: &[Expr]| items.iter().any(|it| !it.is_starred_expr());
    match test {
        Expr::Tuple(it) if has_items(&it.elts) => {
            refuse("a tuple", "join the tests with `and`, not with commas")
        }
        Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. })
            if has_items(elts) =>
        {
            refuse("a container with items", "join the tests with `and`, or write `n in (1, 2)`")
        }
        Expr::ListComp(it) if is_unfiltered(&it.generators) => {
            refuse("a list of tests", "put it in `all(...)` or `any(...)`")
        }
        Expr::StringLiteral(it) if !it.value.is_empty() => {
            refuse("a string", "leave out the inner quotes")
        }
        Expr::BoolOp(it) => it.values.iter().try_for_each(check_test),
        Expr::UnaryOp(it) if it.op == ast::UnaryOp::Not => check_test(&it.operand),
        Expr::If(it) => {
            [&it.test, &it.body, &it.orelse].into_iter().try_for_each(|it| check_test(it))
        }
        _ => Ok(()),
    }
}

/// Visits code at every depth, and keeps the first lint that fires.
struct Linter<'a> {
    text: &'a str,
    found: Result<(), Refusal>,
}

impl<'a> Visitor<'a> for Linter<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::If(guard) if is_main_guard(&guard.test) => {
                return guard
                    .elif_else_clauses
                    .iter()
                    .for_each(|it| self.visit_elif_else_clause(it));
            }
            Stmt::FunctionDef(function) if self.found.is_ok() => {
                self.found = check_generator(function)
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let (Expr::BinOp(operation), Ok(())) = (expression, &self.found) {
            self.found = power::check(operation, self.text);
        }
        visitor::walk_expr(self, expression);
    }
}
