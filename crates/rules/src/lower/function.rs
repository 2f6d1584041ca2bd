//! `def` and `lambda`, with their parameters and annotations.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::bindings::Bindings;
use super::named_tuple::is_named_tuple_call;
use super::scope::Scope;
use super::{Lowered, Lowering};
use crate::program::{
    Action, Annotation, Arguments, Block, Callee, Expression, Form, Parameter, Passing,
};
use crate::source::Span;

impl Lowering {
    pub(super) fn definition(&mut self, function: &ast::StmtFunctionDef) -> Lowered<Action> {
        let span = Span::of(&function.name);
        if function.is_async {
            return Err(span.refuse("`async` is not supported", "write a plain `def`"));
        }
        let bindings = Bindings::of_body(&function.body);
        let body = |lowering: &mut Self| lowering.block(&function.body);
        let mut value = self.closure(
            &function.name,
            span,
            &function.parameters,
            (&function.body, &bindings),
            body,
        )?;
        for decorator in function.decorator_list.iter().rev() {
            let callee = Callee::Value(self.expression(&decorator.expression)?.into());
            value = Form::Call(callee, Arguments::plain(vec![value])).at(Span::of(decorator));
        }
        Ok(Action::Assign(vec![self.variable(&function.name, span)?], value))
    }

    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda) -> Lowered<Expression> {
        let (span, none) = (Span::of(lambda), ast::Parameters::default());
        let body = |it: &mut Self| Ok(vec![Action::Return(it.expression(&lambda.body)?).at(span)]);
        let parameters = lambda.parameters.as_deref().unwrap_or(&none);
        self.closure(
            "lambda",
            span,
            parameters,
            (&[], &Bindings::of_expression(&lambda.body)),
            body,
        )
    }

    fn closure(
        &mut self,
        name: &str,
        span: Span,
        written: &ast::Parameters,
        (statements, bindings): (&[Stmt], &Bindings<'_>),
        body: impl FnOnce(&mut Self) -> Lowered<Block>,
    ) -> Lowered<Expression> {
        if let Some(keywords) = &written.kwarg {
            return Err(
                Span::of(&**keywords).refuse("`**` is not supported", "name each parameter")
            );
        }
        fn with_defaults(
            list: &[ast::ParameterWithDefault],
            passing: Passing,
        ) -> impl Iterator<Item = (&ast::Parameter, Option<&Expr>, Passing)> {
            list.iter().map(move |it| (&it.parameter, it.default.as_deref(), passing))
        }
        let written = with_defaults(&written.posonlyargs, Passing::PositionOnly)
            .chain(with_defaults(&written.args, Passing::Either))
            .chain(written.vararg.as_deref().map(|rest| (rest, None, Passing::Rest)))
            .chain(with_defaults(&written.kwonlyargs, Passing::NameOnly));
        let (mut scope, mut parameters, mut defaults) = (Scope::new(), Vec::new(), Vec::new());
        for (parameter, default, passing) in written {
            let (name, span) = (parameter.name.to_string(), Span::of(parameter));
            if scope.declare(&name) as usize != parameters.len() {
                return Err(span.refuse(format!("two parameters are named `{name}`"), "rename one"));
            }
            let annotation =
                parameter.annotation().map_or(Annotation::Missing, |it| self.annotation(it));
            parameters.push(Parameter { name, span, passing, annotation });
            let lowered = default.map(|default| self.expression(default)).transpose()?;
            // A default such as `memo={}` lasts from call to call.
            self.facts.keeps_state |= !self.is_in_function()
                && !lowered.as_ref().is_some_and(makes_no_container)
                && default.is_some_and(|it| {
                    matches!(it, Expr::List(_) | Expr::Dict(_) | Expr::Set(_) | Expr::Call(_))
                });
            defaults.push(lowered);
        }
        self.scopes.push(scope);
        self.declare(statements, bindings, span)?;
        let body = body(self)?;
        let function = self.finish(name, span, parameters, body, bindings.yields);
        Ok(Form::Closure(function, defaults).at(span))
    }

    /// Annotations are read, and never run.
    fn annotation(&self, written: &Expr) -> Annotation {
        let name = match written {
            Expr::Subscript(generic) => {
                return match (self.annotation(&generic.value), self.annotation(&generic.slice)) {
                    (Annotation::List(_), Annotation::List(depth)) => {
                        Annotation::List(depth.saturating_add(1))
                    }
                    (outer, _) => outer,
                };
            }
            Expr::Call(call) if is_named_tuple_call(call) => "tuple",
            Expr::Name(name) => name.id.as_str(),
            Expr::Attribute(dotted) => dotted.attr.as_str(),
            Expr::StringLiteral(text) => text.value.to_str().split('[').next().unwrap_or("").trim(),
            _ => "",
        };
        match name {
            "int" => Annotation::Integer,
            "bool" => Annotation::Truth,
            "str" => Annotation::Text,
            "tuple" | "Tuple" => Annotation::Tuple,
            "list" | "List" => Annotation::List(1),
            alias => self.names.aliases.get(alias).copied().unwrap_or(Annotation::Other),
        }
    }

    pub(super) fn note_alias(&mut self, statement: &Stmt) {
        let (name, value) = match statement {
            Stmt::Assign(assign) => (&assign.targets[0], &assign.value),
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                (&**target, value)
            }
            Stmt::TypeAlias(alias) => (&*alias.name, &alias.value),
            // The only classes that are read are named tuples.
            Stmt::ClassDef(class) => {
                self.names.aliases.insert(class.name.to_string(), Annotation::Tuple);
                return;
            }
            _ => return,
        };
        if let (Expr::Name(name), annotation) = (name, self.annotation(value))
            && annotation != Annotation::Other
        {
            self.names.aliases.insert(name.id.to_string(), annotation);
        }
    }
}

/// Whether this is a call such as `len(ROW)`, which makes nothing that could be changed.
fn makes_no_container(default: &Expression) -> bool {
    const PLAIN: [&str; 12] =
        ["abs", "bool", "chr", "int", "len", "max", "min", "ord", "pow", "round", "str", "sum"];
    matches!(&default.form, Form::Call(Callee::Builtin(it), _)
        if PLAIN.contains(&it.path) || it.path.starts_with("math."))
}
