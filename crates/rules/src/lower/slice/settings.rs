//! Which assignments a `--set` takes the place of, and which follow from it, as `K = K + 1` does.

use std::collections::BTreeSet;

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{self as ast, Comprehension, Expr, Stmt};

use super::super::ENTRY_POINTS;
use super::super::bindings::{Bindings, Mentions, is_main_guard, reachable};
use super::outline::Outline;
use crate::source::Span;

/// Where one setting takes effect.
#[derive(Clone, Default)]
pub struct Places {
    /// The assignments whose value it replaces.
    pub assignments: Vec<Span>,
    /// The first statement of each loop whose variable it replaces.
    pub loop_bodies: Vec<Span>,
    /// Some assignment computes the name from its earlier value.
    pub is_reworked: bool,
}

struct Finder<'a> {
    name: &'a str,
    outline: &'a Outline<'a>,
    /// A function that the rules call may use the name as a variable, so it is left alone.
    rules: BTreeSet<&'a str>,
    /// The name, once it has a value, and all that has been computed from it so far.
    derived: BTreeSet<&'a str>,
    places: Places,
}

impl Places {
    pub fn of<'a>(name: &'a str, body: &'a [Stmt], outline: &'a Outline<'a>) -> Self {
        let (rules, derived) = (reachable(body, ENTRY_POINTS.into()), BTreeSet::new());
        let mut finder = Finder { name, outline, rules, derived, places: Self::default() };
        finder.block(body, false);
        finder.places
    }

    pub fn replaces(&self, statement: &Stmt) -> bool {
        self.assignments.contains(&Span::of(statement))
    }
}

impl<'a> Finder<'a> {
    /// `is_guarded` if the setting decides whether the block runs, as in `if K > 9: K = 9`.
    fn block(&mut self, body: &'a [Stmt], is_guarded: bool) {
        body.iter().for_each(|statement| self.statement(statement, is_guarded));
    }

    fn statement(&mut self, statement: &'a Stmt, mut is_guarded: bool) {
        match statement {
            Stmt::Assign(ast::StmtAssign { value, .. })
            | Stmt::AnnAssign(ast::StmtAnnAssign { value: Some(value), .. }) => {
                let follows = is_guarded || self.depends(value);
                if self.is_replaced(Bindings::of_body([statement]), follows) {
                    self.places.assignments.push(Span::of(statement));
                }
            }
            Stmt::AugAssign(it) => {
                let names = Bindings::of_expression(&it.target);
                let follows = names.assigned.contains(self.name) || self.depends(&it.value);
                self.is_replaced(names, is_guarded || follows);
            }
            Stmt::For(it) => {
                is_guarded |= self.depends(&it.iter);
                if self.is_replaced(Bindings::of_expression(&it.target), is_guarded) {
                    self.places.loop_bodies.push(Span::of(&it.body[0]));
                }
                [&it.body, &it.orelse].into_iter().for_each(|body| self.block(body, is_guarded));
            }
            Stmt::While(it) => {
                is_guarded |= self.depends(&it.test);
                [&it.body, &it.orelse].into_iter().for_each(|body| self.block(body, is_guarded));
            }
            Stmt::If(it) => {
                is_guarded |= self.depends(&it.test);
                self.block(if is_main_guard(&it.test) { &[] } else { &it.body }, is_guarded);
                for clause in &it.elif_else_clauses {
                    is_guarded |= clause.test.as_ref().is_some_and(|test| self.depends(test));
                    self.block(&clause.body, is_guarded);
                }
            }
            Stmt::With(ast::StmtWith { body, .. }) | Stmt::Try(ast::StmtTry { body, .. }) => {
                self.block(body, is_guarded);
            }
            Stmt::FunctionDef(it)
                if !self.rules.contains(&*it.name)
                    && Bindings::of_body(&it.body).globals.contains(self.name) =>
            {
                let outside = self.derived.clone();
                self.block(&it.body, false);
                self.derived = outside;
            }
            _ => {}
        }
    }

    /// Takes note of one binding. `follows` if its value comes from the setting.
    fn is_replaced(&mut self, names: Bindings<'a>, follows: bool) -> bool {
        let is_ours = names.assigned.contains(self.name);
        self.places.is_reworked |= is_ours && follows;
        self.derived.extend(names.assigned.iter().filter(|it| follows || **it == self.name));
        is_ours && !follows
    }

    /// Whether the value reads the setting, also through other names and functions.
    fn depends(&self, value: &'a Expr) -> bool {
        let mut seen = Mentions::of_expression(value).read;
        if seen.remove(self.name) && !has_own_variable(value, self.name) {
            return true;
        }
        let mut waiting = Vec::from_iter(seen.iter().copied().filter(|_| !self.derived.is_empty()));
        while let Some(name) = waiting.pop() {
            if self.derived.contains(name) {
                return true;
            }
            let binders = self.outline.binders.get(name).into_iter().flatten();
            let units = binders.flat_map(|&it| &self.outline.units[self.outline.units_of(it)]);
            let reads = units.filter(|unit| unit.is_body).flat_map(|unit| &unit.reads);
            waiting.extend(reads.filter(|it| seen.insert(it)));
        }
        false
    }
}

/// A comprehension or a `lambda` may have a variable of the same name, which is another.
fn has_own_variable(value: &Expr, name: &str) -> bool {
    let binds = |clauses: &[Comprehension]| {
        clauses.iter().any(|it| Bindings::of_expression(&it.target).assigned.contains(name))
            && !Mentions::of_expression(&clauses[0].iter).read.contains(name)
    };
    any_over_expr(value, &|part: &Expr| match part {
        Expr::ListComp(it) => binds(&it.generators),
        Expr::SetComp(it) => binds(&it.generators),
        Expr::DictComp(it) => binds(&it.generators),
        Expr::Generator(it) => binds(&it.generators),
        Expr::Lambda(it) => it.parameters.as_ref().is_some_and(|it| it.includes(name)),
        _ => false,
    })
}
