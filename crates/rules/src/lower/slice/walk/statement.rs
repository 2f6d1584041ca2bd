//! Statements, and the targets that they assign.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Operator, Stmt};

use super::super::super::bindings::{Bindings, is_main_guard};
use super::super::super::imports::bound_names;
use super::super::outline::{Flow, Kind, Variable};
use super::{NOTHING, Walker};

impl<'a> Walker<'a> {
    pub(super) fn assign(&mut self, target: &'a Expr, value: Variable) {
        match target {
            Expr::Name(name) => {
                self.bind(&name.id, value);
                self.assigned.extend(self.scopes.is_empty().then_some(name.id.as_str()));
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let items = self.items(value);
                elts.iter().for_each(|element| self.assign(element, items));
            }
            Expr::Starred(rest) => {
                let list = self.make(Kind::Data, value);
                self.assign(&rest.value, list);
            }
            Expr::Subscript(item) => {
                let key = self.value(&item.slice);
                let stored = if item.slice.is_slice_expr() {
                    self.items(value)
                } else {
                    self.either([key, value])
                };
                self.change(&item.value, stored);
            }
            Expr::Attribute(dotted) => match &*dotted.value {
                Expr::Name(module) if module.id == "builtins" => self.unit().reflects = true,
                // `math.gcd = max` changes what the name means. Scripts often redirect `sys.stdin`, which is harmless.
                Expr::Name(module) if self.is_library(&module.id) && module.id != "sys" => {
                    self.bind(&module.id, NOTHING)
                }
                object => drop(self.change(object, value)),
            },
            other => drop(self.value(other)),
        }
    }

    /// Notes that the object may be changed, and `stored` put into it. Gives the object.
    pub(super) fn change(&mut self, object: &'a Expr, stored: Variable) -> Variable {
        // An object that this call has just created is not shared yet, even if those from earlier calls are.
        let is_fresh = object.as_name_expr().is_some_and(|name| {
            let scope = self.owner(&name.id).map(|depth| &self.scopes[depth]);
            scope.is_some_and(|scope| scope.unit == self.unit && scope.fresh.contains(&*name.id))
        });
        let object = self.value(object);
        self.flow(Flow::Store(object, stored));
        self.note_change(if is_fresh { NOTHING } else { object });
        object
    }

    fn update(&mut self, update: &'a ast::StmtAugAssign) {
        let more = self.value(&update.value);
        let stored = self.items(more);
        // Only `*=` changes a list by a number.
        let old = match update.value.is_number_literal_expr() && update.op != Operator::Mult {
            true => self.value(&update.target),
            false => self.change(&update.target, stored),
        };
        let operands = self.either([old, more]);
        let new = self.derived(operands);
        self.assign(&update.target, new);
    }

    fn definition(&mut self, name: &'a str, mut value: Variable, decorators: &'a [ast::Decorator]) {
        for decorator in decorators.iter().rev() {
            value = self.decorated(&decorator.expression, value);
        }
        self.bind(name, value);
    }

    fn function_definition(&mut self, written: &'a ast::StmtFunctionDef) {
        let (bindings, is_at_top) = (Bindings::of_body(&written.body), self.scopes.is_empty());
        let fresh = if bindings.yields { BTreeSet::new() } else { fresh_containers(written) };
        let function = self.function(Some(&written.parameters), bindings, |walker| {
            walker.unit().name = is_at_top.then_some(&written.name);
            walker.scopes.last_mut().expect("the function's scope is open").fresh = fresh;
            walker.visit_body(&written.body);
        });
        self.definition(&written.name, function, &written.decorator_list);
    }

    /// A class is a function that makes an object, and may hand that and its arguments to any method.
    fn class_definition(&mut self, written: &'a ast::StmtClassDef) {
        let bases = self.values(written.bases());
        let class = self.function(None, Bindings::of_body(&written.body), |walker| {
            walker.scopes.last_mut().expect("the class's scope is open").is_class = true;
            walker.visit_body(&written.body);
            let scope = walker.scopes.last().expect("the class's scope is open");
            let (class, members) = (scope.function, Vec::from_iter(scope.locals.values().copied()));
            let sees_stores =
                ["__setitem__", "__setattr__"].iter().any(|it| scope.locals.contains_key(it));
            let (members, given) =
                (walker.either(members.into_iter().chain([bases])), walker.variable());
            walker.flow(Flow::Store(class, members));
            walker.unit().parameters.push((given, false));
            let fields = walker.either([members, given]);
            let instance = walker.make(Kind::Data, fields);
            let stored = if sees_stores { walker.items(instance) } else { NOTHING };
            let (callee, unplaced) =
                (walker.deep(members), walker.either([instance, given, stored]));
            let result = walker.variable();
            walker.flow(Flow::Call { callee, placed: Vec::new(), unplaced, result });
            walker.give(instance);
        });
        // Its body runs at once, which matters if that does more than define methods.
        if !written.body.iter().all(|it| it.is_function_def_stmt() || it.is_pass_stmt()) {
            self.touch(class);
        }
        self.definition(&written.name, class, &written.decorator_list);
    }

    fn import(&mut self, statement: &'a Stmt) {
        let Some(names) = bound_names(statement) else {
            let statement = self.unit().statement;
            self.outline.suspects.insert(statement);
            return;
        };
        let renamed = statement.as_import_from_stmt().into_iter().flat_map(|it| &it.names);
        let renamed = Vec::from_iter(
            renamed.filter_map(|it| Some((it.asname.as_deref()?, it.name.as_str()))),
        );
        for name in names {
            let original = renamed.iter().find(|it| it.0 == name).map_or(name, |it| it.1);
            let value = self.library_value(original, statement.is_import_from_stmt());
            match self.scopes.is_empty() || self.owner(name).is_some() {
                true => self.bind(name, value),
                // Within a function it is known by the top-level name, which it does not bind.
                false => {
                    let variable = self.look_up(name);
                    self.flow(Flow::Copy(variable, value));
                    self.own_names.extend((original != name).then_some(name));
                }
            }
        }
    }
}

impl<'a> Visitor<'a> for Walker<'a> {
    fn visit_body(&mut self, body: &'a [Stmt]) {
        let before = self.assigned.len();
        visitor::walk_body(self, body);
        self.assigned.truncate(before);
    }

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.function_definition(function),
            Stmt::ClassDef(class) => self.class_definition(class),
            Stmt::Assign(it) => {
                let value = self.value(&it.value);
                it.targets.iter().for_each(|target| self.assign(target, value));
            }
            Stmt::AnnAssign(it) => {
                if let Some(value) = it.value.as_deref().map(|value| self.value(value)) {
                    self.assign(&it.target, value);
                }
            }
            Stmt::AugAssign(update) => self.update(update),
            Stmt::Delete(it) => {
                self.values(&it.targets);
                it.targets.iter().for_each(|target| self.assign(target, NOTHING));
            }
            Stmt::For(it) => {
                let (items, before) = (self.iterated(&it.iter), self.assigned.len());
                self.assign(&it.target, items);
                self.visit_body(&it.body);
                self.assigned.truncate(before);
                self.visit_body(&it.orelse);
            }
            Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                let value = self.value(value);
                self.give(value);
            }
            Stmt::Raise(ast::StmtRaise { exc: Some(error), cause, .. }) => {
                // Whoever catches it may change what it carries.
                let error = self.values(cause.as_deref().into_iter().chain([&**error]));
                let carried = self.deep(error);
                self.note_change(carried);
            }
            Stmt::If(guard) if is_main_guard(&guard.test) => {
                guard.elif_else_clauses.iter().for_each(|other| self.visit_elif_else_clause(other));
            }
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.import(statement),
            Stmt::TypeAlias(alias) => self.assign(&alias.name, NOTHING),
            Stmt::Match(choice) => {
                let subject = self.value(&choice.subject);
                let parts = self.deep(subject);
                let rest = self.make(Kind::Data, parts);
                let parts = self.either([parts, rest]);
                for case in &choice.cases {
                    Bindings::of_pattern(&case.pattern)
                        .assigned
                        .iter()
                        .for_each(|it| self.bind(it, parts));
                    self.visit_match_case(case);
                }
            }
            other => visitor::walk_stmt(self, other),
        }
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(ast::ExceptHandlerExceptHandler { name, .. }) =
            handler;
        name.iter().for_each(|name| self.bind(name, NOTHING));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_with_item(&mut self, item: &'a ast::WithItem) {
        let value = self.value(&item.context_expr);
        let value = self.deep(value);
        item.optional_vars.iter().for_each(|target| self.assign(target, value));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.value(expression);
    }
}

/// The variables of a function that are bound only to containers which are written out on the spot.
fn fresh_containers(function: &ast::StmtFunctionDef) -> BTreeSet<&str> {
    #[derive(Default)]
    struct Binders<'a> {
        fresh: BTreeSet<&'a str>,
        others: BTreeSet<&'a str>,
    }

    fn is_new(value: &Expr) -> bool {
        match value {
            Expr::BinOp(_)
            | Expr::List(_)
            | Expr::ListComp(_)
            | Expr::Set(_)
            | Expr::SetComp(_)
            | Expr::Dict(_)
            | Expr::DictComp(_) => true,
            Expr::Call(call) => {
                call.func.as_name_expr().is_some_and(|it| crate::library::is_type(&it.id))
            }
            _ => false,
        }
    }

    impl<'a> Visitor<'a> for Binders<'a> {
        fn visit_stmt(&mut self, statement: &'a Stmt) {
            match statement {
                Stmt::Assign(it)
                    if let ([Expr::Name(name)], true) = (&it.targets[..], is_new(&it.value)) =>
                {
                    self.fresh.insert(&name.id);
                    self.visit_expr(&it.value);
                }
                Stmt::AugAssign(it) if it.target.is_name_expr() => self.visit_expr(&it.value),
                other => visitor::walk_stmt(self, other),
            }
        }

        fn visit_expr(&mut self, expression: &'a Expr) {
            self.others.extend(
                expression
                    .as_name_expr()
                    .filter(|it| it.ctx == ExprContext::Store)
                    .map(|it| it.id.as_str()),
            );
            visitor::walk_expr(self, expression);
        }

        fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
            self.others.extend(Bindings::of_pattern(pattern).assigned);
        }
    }

    let mut binders = Binders::default();
    binders.visit_body(&function.body);
    binders.others.extend(function.parameters.iter().map(|it| it.name().as_str()));
    &binders.fresh - &binders.others
}
