//! `class Point(NamedTuple):`, as the call of `namedtuple` that it stands for.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{self as ast, Expr, Stmt};

use super::{Lowered, Lowering};
use crate::library;
use crate::program::{Action, Arguments, Callee, Collector, Constant, Form};
use crate::source::Span;

impl Lowering {
    pub(super) fn named_tuple(&mut self, class: &ast::StmtClassDef) -> Lowered<Action> {
        let span = Span::of(&class.name);
        let (mut fields, mut defaults) = (Vec::<&str>::new(), Vec::new());
        for statement in &class.body {
            match statement {
                Stmt::Pass(_) => {}
                Stmt::Expr(docstring) if docstring.value.is_literal_expr() => {}
                Stmt::AnnAssign(field)
                    if let Expr::Name(name) = &*field.target
                        && (field.value.is_some() || defaults.is_empty())
                        && !field.value.as_deref().is_some_and(|it| mentions_any(it, &fields)) =>
                {
                    fields.push(&name.id);
                    if let Some(value) = &field.value {
                        defaults.push(self.expression(value)?.into());
                    }
                }
                _ => {
                    return Err(Span::of(statement).refuse(
                        "a named tuple can have only fields here, those with defaults last",
                        "write each as `name: int` or `name: int = 0`, and a method as a plain function",
                    ));
                }
            }
        }
        let text = |text: &str| Constant::Text(text.into()).at(span);
        let mut arguments = Arguments::plain(vec![text(&class.name), text(&fields.join(" "))]);
        arguments
            .named
            .push(("defaults".into(), Form::Display(Collector::Tuple, defaults).at(span)));
        let value = Form::Call(Callee::Builtin(&library::NAMED_TUPLE), arguments).at(span);
        Ok(Action::Assign(vec![self.variable(&class.name, span)?], value))
    }

    /// Whether its one base is `typing.NamedTuple`, under any name.
    pub(super) fn is_named_tuple(&mut self, class: &ast::StmtClassDef) -> bool {
        let ([base], [], []) = (class.bases(), class.keywords(), &class.decorator_list[..]) else {
            return false;
        };
        self.expression(base).is_ok_and(|base| {
            matches!(base.form, Form::Constant(Constant::Builtin(it)) if it.is("typing.NamedTuple"))
        })
    }
}

/// In a class, such a name would mean the earlier field's default, and not a variable outside.
fn mentions_any(default: &Expr, fields: &[&str]) -> bool {
    any_over_expr(default, &|it: &Expr| {
        it.as_name_expr().is_some_and(|name| fields.contains(&&*name.id))
    })
}

/// Whether it is written as a call of `namedtuple` or `NamedTuple`, whose result can annotate a position.
pub(super) fn is_named_tuple_call(call: &ast::ExprCall) -> bool {
    let name = match &*call.func {
        Expr::Name(name) => name.id.as_str(),
        Expr::Attribute(dotted) => dotted.attr.as_str(),
        _ => "",
    };
    matches!(name, "namedtuple" | "NamedTuple")
}
