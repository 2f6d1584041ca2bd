//! `--set NAME=VALUE`: a literal in place of a file's constant.

use std::rc::Rc;

use lastmove_notation::expected;
use lastmove_search::Result;
use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Comprehension, Expr, Operator, Stmt, StmtAnnAssign, UnaryOp};

use super::slice::Fate;
use super::survey::{Bindings, Mentions};
use super::{Lowered, Lowering, Names, STACK_BYTES, parse};
use crate::program::{Action, Arguments, Block, Callee, Form, Function};
use crate::source::{Source, Span};

/// A new value for a constant of a rules file.
#[derive(Clone)]
pub struct Setting {
    name: String,
    value: Rc<Function>,
}

impl Setting {
    /// Reads `NAME=VALUE`.
    pub fn parse(text: &str) -> Result<Self> {
        let parts = text.split_once('=').filter(|(_, value)| !value.trim().is_empty());
        let (name, value) = parts.ok_or_else(|| expected("NAME=VALUE after --set", text))?;
        let name = name.trim().to_owned();
        let source = Source::argument(&format!("--set {name}"), value)?;
        let check = || only_literals(&parse::expression(&source)?);
        stacker::grow(STACK_BYTES, check).map_err(|refusal| source.refusal(&refusal))?;
        Ok(Self { name, value: super::formula(&source, &[], &Names::default())? })
    }

    /// The constant that it replaces.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `NAME=VALUE`.
    pub fn text(&self) -> String {
        format!("{}={}", self.name, self.value.source.text)
    }
}

/// Arithmetic passes too, for `10**9 + 7`.
fn only_literals(value: &Expr) -> Lowered<()> {
    let advice = match value {
        Expr::Tuple(tuple) => return tuple.iter().try_for_each(only_literals),
        Expr::List(list) => return list.iter().try_for_each(only_literals),
        Expr::Set(set) => return set.iter().try_for_each(only_literals),
        Expr::Dict(dict) => {
            return dict
                .iter_keys()
                .flatten()
                .chain(dict.iter_values())
                .try_for_each(only_literals);
        }
        Expr::UnaryOp(unary) if unary.op != UnaryOp::Not => return only_literals(&unary.operand),
        Expr::BinOp(binary) if binary.op == Operator::BitXor => "in Python a power is `**`",
        Expr::BinOp(binary) => {
            return only_literals(&binary.left).and(only_literals(&binary.right));
        }
        _ if value.is_literal_expr() => return Ok(()),
        _ => "write a number, True, a list such as [1,3,4], or a string in quotes: \"S='abc'\"",
    };
    Err(Span::of(value).refuse("this is not a Python literal", advice))
}

impl Lowering {
    /// The value is replaced where it is assigned, so that what is derived from it follows.
    pub(super) fn top_level_statement(
        &mut self,
        statement: &Stmt,
        fate: Fate,
        settings: &[Setting],
        block: &mut Block,
    ) -> Lowered<()> {
        let targets = match statement {
            Stmt::Assign(assign) => &assign.targets[..],
            Stmt::AnnAssign(assign) if assign.value.is_some() => {
                std::slice::from_ref(&*assign.target)
            }
            _ if fate == Fate::Kept => return self.statement(statement, block),
            _ => return Ok(()),
        };
        let names: Vec<&str> =
            targets.iter().flat_map(|it| Bindings::of_expression(it).assigned).collect();
        self.facts.constants.extend(names.iter().map(|&name| name.to_owned()));
        let settings: Vec<_> =
            settings.iter().filter(|it| replaces(it.name(), statement)).collect();
        match fate {
            Fate::Skipped => return Ok(()),
            Fate::Kept if settings.is_empty() || !matches!(targets, [Expr::Name(_)]) => {
                self.statement(statement, block)?
            }
            _ => {}
        }
        settings.into_iter().try_for_each(|setting| self.set(setting, Span::of(statement), block))
    }

    pub(super) fn set(&mut self, setting: &Setting, span: Span, block: &mut Block) -> Lowered<()> {
        let function = Form::Closure(Rc::clone(&setting.value), Vec::new()).at(span);
        let value = Form::Call(Callee::Value(function.into()), Arguments::plain(Vec::new()));
        let target = self.variable(&setting.name, span)?;
        block.push(Action::Assign(vec![target], value.at(span)).at(span));
        Ok(())
    }
}

/// Whether a setting of `name` takes the place of this statement's value. `K = K + 1` follows from the setting instead.
pub(super) fn replaces(name: &str, statement: &Stmt) -> bool {
    let (targets, value) = match statement {
        Stmt::Assign(assign) => (&assign.targets[..], &assign.value),
        Stmt::AnnAssign(StmtAnnAssign { target, value: Some(value), .. }) => {
            (std::slice::from_ref(&**target), value)
        }
        _ => return false,
    };
    targets.iter().any(|target| Bindings::of_expression(target).assigned.contains(name))
        && !reads(value, name)
}

/// A comprehension or a `lambda` may have a variable of the same name, which is another.
fn reads(value: &Expr, name: &str) -> bool {
    let binds = |clauses: &[Comprehension]| {
        clauses.iter().any(|it| Bindings::of_expression(&it.target).assigned.contains(name))
            && !Mentions::of_expression(&clauses[0].iter).read.contains(name)
    };
    let has_its_own = |part: &Expr| match part {
        Expr::ListComp(it) => binds(&it.generators),
        Expr::SetComp(it) => binds(&it.generators),
        Expr::DictComp(it) => binds(&it.generators),
        Expr::Generator(it) => binds(&it.generators),
        Expr::Lambda(it) => it.parameters.as_ref().is_some_and(|it| it.includes(name)),
        _ => false,
    };
    Mentions::of_expression(value).read.contains(name) && !any_over_expr(value, &has_its_own)
}
