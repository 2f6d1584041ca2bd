//! Valid Python that cannot be what its writer meant, and would give a wrong answer in silence.

use std::collections::BTreeSet;

use ruff_python_ast::helpers::ReturnStatementVisitor;
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, Stmt};

use super::Lowered;
use super::survey::Bindings;
use crate::source::Span;

/// `read` holds every name that the file reads.
pub fn refuse_slip(statement: &Stmt, read: &BTreeSet<&str>) -> Lowered<()> {
    match statement {
        Stmt::Assign(assign) => match &assign.targets[0] {
            Expr::Name(name) if is_misspelt_misere(&name.id) && !read.contains(&*name.id) => {
                Err(Span::of(name).refuse("this has no effect", "write it `MISERE`"))
            }
            _ => Ok(()),
        },
        Stmt::FunctionDef(function) if ["moves", "left", "right"].contains(&&*function.name) => {
            let mut exits = ReturnStatementVisitor::default();
            exits.visit_body(&function.body);
            let is_idle = |it: &Stmt| {
                it.is_pass_stmt()
                    || it.is_return_stmt()
                    || it.as_expr_stmt().is_some_and(|it| it.value.is_literal_expr())
            };
            let gives = Bindings::of_body(&function.body).yields
                || exits.returns.iter().any(|it| it.value.is_some());
            if gives || function.body.iter().all(is_idle) || read.contains(&*function.name) {
                return Ok(());
            }
            let advice = "yield each position, or end with `return` and their list";
            Err(Span::of(&function.name).refuse("this never gives a move", advice))
        }
        _ => Ok(()),
    }
}

fn is_misspelt_misere(name: &str) -> bool {
    name != "MISERE" && ["misere", "misère"].contains(&&*name.to_lowercase())
}
