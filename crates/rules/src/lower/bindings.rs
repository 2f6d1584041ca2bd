//! What must be known of some code before it is lowered: the names that it binds and mentions.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Pattern, Stmt};

/// The names that one scope binds, without those of the scopes inside it.
#[derive(Default)]
pub struct Bindings<'a> {
    pub assigned: BTreeSet<&'a str>,
    pub globals: BTreeSet<&'a str>,
    pub nonlocals: BTreeSet<&'a str>,
    pub imports: Vec<&'a Stmt>,
    pub yields: bool,
}

impl<'a> Bindings<'a> {
    pub fn of_body(body: impl IntoIterator<Item = &'a Stmt>) -> Self {
        let mut bindings = Self::default();
        body.into_iter().for_each(|statement| bindings.visit_stmt(statement));
        bindings
    }

    pub fn of_pattern(pattern: &'a Pattern) -> Self {
        let mut bindings = Self::default();
        bindings.visit_pattern(pattern);
        bindings
    }

    pub fn of_expression(expression: &'a Expr) -> Self {
        let mut bindings = Self::default();
        bindings.visit_expr(expression);
        bindings
    }
}

impl<'a> Visitor<'a> for Bindings<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => drop(self.assigned.insert(&function.name)),
            Stmt::ClassDef(class) => drop(self.assigned.insert(&class.name)),
            Stmt::Global(global) => self.globals.extend(global.names.iter().map(|n| n.as_str())),
            Stmt::Nonlocal(outer) => self.nonlocals.extend(outer.names.iter().map(|n| n.as_str())),
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.imports.push(statement),
            Stmt::If(guard) if is_main_guard(&guard.test) => {
                guard.elif_else_clauses.iter().for_each(|other| self.visit_elif_else_clause(other));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx == ExprContext::Store => {
                self.assigned.insert(&name.id);
            }
            Expr::Lambda(_) => {}
            _ => {
                self.yields |= matches!(expression, Expr::Yield(_) | Expr::YieldFrom(_));
                visitor::walk_expr(self, expression);
            }
        }
    }

    // The target is local to the comprehension, but a `:=` inside it binds in the enclosing scope.
    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|test| self.visit_expr(test));
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. }) = pattern
        {
            self.assigned.insert(name);
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// Whether this is `__name__ == "__main__"`, which never holds in a rules file.
pub fn is_main_guard(test: &Expr) -> bool {
    let Expr::Compare(compare) = test else { return false };
    let ([ast::CmpOp::Eq], [right]) = (&*compare.ops, &*compare.comparators) else { return false };
    matches!(
        (&*compare.left, right),
        (Expr::Name(name), Expr::StringLiteral(text)) | (Expr::StringLiteral(text), Expr::Name(name))
            if name.id == "__name__" && text.value.to_str() == "__main__"
    )
}

/// Every name that some code reads, and those that it declares `global`, at any depth.
#[derive(Default)]
pub struct Mentions<'a> {
    pub read: BTreeSet<&'a str>,
    pub declared_global: BTreeSet<&'a str>,
    pub literals: BTreeSet<u64>,
    /// Each expression that something is tested for being equal to, or for being in.
    compared: Vec<(ast::CmpOp, &'a Expr)>,
}

impl<'a> Mentions<'a> {
    pub fn of_expression(expression: &'a Expr) -> Self {
        let mut mentions = Self::default();
        mentions.visit_expr(expression);
        mentions
    }

    /// Whether it has a test such as `piles == [0, 0]`, and one such as `piles == ()`. Each fails for the other type.
    pub fn compares_with_list_and_tuple(&self, top_level: &'a [Stmt]) -> [bool; 2] {
        let assignments = top_level.iter().filter_map(Stmt::as_assign_stmt);
        let constants: BTreeMap<&str, &Expr> = assignments
            .filter_map(|it| Some((&*it.targets[0].as_name_expr()?.id, &*it.value)))
            .collect();
        let value = |written: &'a Expr| {
            written.as_name_expr().and_then(|it| constants.get(&*it.id).copied()).unwrap_or(written)
        };
        let mut found = [false; 2];
        for &(how, other) in &self.compared {
            let other = match (how, value(other)) {
                (
                    ast::CmpOp::In | ast::CmpOp::NotIn,
                    Expr::List(ast::ExprList { elts, .. })
                    | Expr::Tuple(ast::ExprTuple { elts, .. })
                    | Expr::Set(ast::ExprSet { elts, .. }),
                ) => elts.first(),
                (ast::CmpOp::Eq | ast::CmpOp::NotEq, Expr::BinOp(repeated)) => {
                    Some(&*repeated.left)
                }
                (ast::CmpOp::Eq | ast::CmpOp::NotEq, other) => Some(other),
                _ => None,
            };
            found[0] |= other.is_some_and(|it| it.is_list_expr() || it.is_list_comp_expr());
            found[1] |= other.is_some_and(Expr::is_tuple_expr);
        }
        found
    }

    pub fn of(statements: impl IntoIterator<Item = &'a Stmt>) -> Self {
        let mut mentions = Self::default();
        statements.into_iter().for_each(|statement| mentions.visit_stmt(statement));
        mentions
    }
}

impl<'a> Visitor<'a> for Mentions<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if let Stmt::Global(global) = statement {
            self.declared_global.extend(global.names.iter().map(|name| name.as_str()));
        }
        match statement {
            Stmt::If(guard) if is_main_guard(&guard.test) => {
                guard.elif_else_clauses.iter().for_each(|other| self.visit_elif_else_clause(other));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx.is_load() => drop(self.read.insert(&name.id)),
            Expr::NumberLiteral(number) => {
                self.literals.extend(number.value.as_int().and_then(ast::Int::as_u64));
            }
            Expr::Compare(compare) => {
                self.compared.extend(compare.ops.iter().copied().zip(&compare.comparators));
                self.compared.push((compare.ops[0], &compare.left));
                visitor::walk_expr(self, expression);
            }
            _ => visitor::walk_expr(self, expression),
        }
    }
}

/// The top-level functions that `roots` can come to call, by the names that they mention.
pub fn reachable<'a>(body: &'a [Stmt], mut roots: Vec<&'a str>) -> BTreeSet<&'a str> {
    let mut functions = BTreeMap::<&str, Vec<&Stmt>>::new();
    for statement in body {
        if let Stmt::FunctionDef(function) = statement {
            functions.entry(&function.name).or_default().push(statement);
        }
    }
    let mut reached = BTreeSet::new();
    while let Some(name) = roots.pop() {
        if let Some(definitions) = functions.remove(name) {
            reached.insert(name);
            roots.extend(Mentions::of(definitions).read);
        }
    }
    reached
}
