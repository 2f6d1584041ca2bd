//! Reads a file's [`Outline`] from its syntax. It must cope with all of Python, not only the subset.

mod calls;

use std::collections::BTreeSet;

use ruff_python_ast::helpers::ReturnStatementVisitor;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Operator, Stmt};

use super::super::imports::{bound_names, star_names};
use super::super::survey::{Bindings, is_main_guard};
use super::outline::{Origin, Outline, Unit, Variable};

/// What every `lambda` is called that is not assigned to a name.
const LAMBDA: &str = "lambda";

struct Walker<'a> {
    outline: Outline<'a>,
    /// The unit that is being read.
    unit: usize,
    scopes: Vec<Scope<'a>>,
    scopes_so_far: usize,
    /// The top-level names that the statement being read has surely assigned by now.
    assigned: Vec<&'a str>,
    /// The name of each function, at any depth.
    functions: BTreeSet<&'a str>,
}

struct Scope<'a> {
    number: usize,
    locals: BTreeSet<&'a str>,
    globals: BTreeSet<&'a str>,
}

impl<'a> Outline<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let (mut names, bindings) = (FunctionNames::default(), Bindings::of_body(body));
        names.visit_body(body);
        let renamed = bindings.imports.iter().filter_map(|it| it.as_import_from_stmt());
        let renamed = renamed.flat_map(|it| &it.names).filter_map(|it| it.asname.as_deref());
        let variables = bindings.assigned.iter().copied().chain(renamed).collect();
        let mut walker = Walker {
            outline: Self { variables, ..Self::default() },
            unit: 0,
            scopes: Vec::new(),
            scopes_so_far: 0,
            assigned: Vec::new(),
            functions: names.0,
        };
        for (index, statement) in body.iter().enumerate() {
            walker.unit = walker.outline.units.len();
            let asserts = match statement {
                Stmt::If(choice) => {
                    choice.body.iter().any(Stmt::is_raise_stmt) && !is_main_guard(&choice.test)
                }
                other => other.is_assert_stmt(),
            };
            walker.outline.units.push(Unit { statement: index, asserts, ..Unit::default() });
            walker.visit_body(std::slice::from_ref(statement));
        }
        walker.outline.note_mistakes(body);
        walker.outline
    }

    /// Notes each statement that reads a name which nothing defines, or that belongs in a function.
    fn note_mistakes(&mut self, body: &'a [Stmt]) {
        let guards = body.iter().filter_map(Stmt::as_if_stmt).filter(|it| is_main_guard(&it.test));
        let mut defined = Bindings::of_body(guards.flat_map(|guard| &guard.body)).assigned;
        defined.extend(self.units.iter().flat_map(|unit| &unit.assigns));
        defined.extend(star_names("builtins").unwrap_or_default());
        for unit in self.units.iter().filter(|unit| unit.name.is_none()) {
            let statement = &body[unit.statement];
            let is_undefined = |name: &&str| !defined.contains(name) && !name.starts_with("__");
            let mut exits = ReturnStatementVisitor::default();
            exits.visit_stmt(statement);
            let is_misplaced = !exits.returns.is_empty() || Bindings::of_body([statement]).yields;
            if is_misplaced || !statement.is_try_stmt() && unit.reads.iter().any(is_undefined) {
                self.suspects.insert(unit.statement);
            }
        }
    }
}

impl<'a> Walker<'a> {
    fn unit(&mut self) -> &mut Unit<'a> {
        &mut self.outline.units[self.unit]
    }

    fn variable(&self, name: &'a str) -> Variable<'a> {
        let mut scopes = self.scopes.iter().rev();
        match scopes.find(|scope| scope.locals.contains(name) || scope.globals.contains(name)) {
            Some(scope) if !scope.globals.contains(name) => Variable::Local(scope.number, name),
            _ => Variable::Global(name),
        }
    }

    fn read(&mut self, name: &'a str) -> Origin<'a> {
        let variable = self.variable(name);
        let is_fresh = self.unit().name.is_none() && self.assigned.contains(&name);
        let unit = self.unit();
        unit.mentions.insert(name);
        if variable == Variable::Global(name) {
            unit.uses.insert(name);
            unit.reads.extend((!is_fresh).then_some(name));
        }
        Origin::Variable(variable)
    }

    /// Notes that the name may get this value.
    fn bind(&mut self, name: &'a str, origin: Origin<'a>) {
        let variable = self.variable(name);
        self.outline.flows.push((variable, origin));
        if variable == Variable::Global(name)
            && self.unit().assigns.insert(name)
            && self.unit().name.is_none()
        {
            let statement = self.unit().statement;
            self.outline.binders.entry(name).or_default().push(statement);
        }
    }

    fn assign(&mut self, target: &'a Expr, origin: Origin<'a>) {
        match target {
            Expr::Name(name) => {
                self.bind(&name.id, origin);
                if self.scopes.is_empty() {
                    self.assigned.push(&name.id);
                }
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let items = self.remembered(origin.item());
                elts.iter().for_each(|element| self.assign(element, items.clone()));
            }
            Expr::Starred(rest) => self.assign(&rest.value, origin.holder()),
            Expr::Subscript(item) => {
                self.origin(&item.slice);
                let stored = if item.slice.is_slice_expr() { origin.item() } else { origin };
                self.change(&item.value, stored);
            }
            Expr::Attribute(dotted) => {
                // This makes a module count as changed, as by `math.gcd = max`. Scripts often redirect `sys.stdin`.
                if let Some(owner) = dotted.value.as_name_expr().filter(|owner| owner.id != "sys") {
                    self.outline.flows.push((self.variable(&owner.id), Origin::Mutable));
                }
                self.change(&dotted.value, origin);
            }
            other => drop(self.origin(other)),
        }
    }

    /// Notes that the object may be changed, and `stored` put into it. Gives the object.
    fn change(&mut self, object: &'a Expr, stored: Origin<'a>) -> Origin<'a> {
        let origin = self.origin(object);
        let origin = self.remembered(origin);
        self.unit().changes.push(origin.clone());
        let mut root = object;
        while let Expr::Subscript(ast::ExprSubscript { value, .. })
        | Expr::Attribute(ast::ExprAttribute { value, .. }) = root
        {
            root = value;
        }
        if let Some(name) = root.as_name_expr() {
            self.outline.flows.push((self.variable(&name.id), Origin::Inside(stored.into())));
        }
        origin
    }

    /// A variable for an origin that is used twice, since copies of nested ones would multiply.
    fn remembered(&mut self, origin: Origin<'a>) -> Origin<'a> {
        self.scopes_so_far += 1;
        let variable = Variable::Local(self.scopes_so_far, "");
        self.outline.flows.push((variable, origin));
        Origin::Variable(variable)
    }

    fn open_scope(&mut self, locals: BTreeSet<&'a str>, globals: BTreeSet<&'a str>) {
        self.scopes_so_far += 1;
        self.scopes.push(Scope { number: self.scopes_so_far, locals, globals });
    }

    /// Reads the body of a function or a class as a unit of its own.
    fn function(
        &mut self,
        name: &'a str,
        parameters: Option<&'a ast::Parameters>,
        bindings: Bindings<'a>,
        read_body: impl FnOnce(&mut Self),
    ) {
        let parameters = Vec::from_iter(parameters.into_iter().flatten());
        let defaults =
            parameters.iter().map(|it| it.default().map_or(Origin::Plain, |it| self.origin(it)));
        let defaults = Vec::from_iter(defaults);
        let mut locals = &bindings.assigned - &bindings.nonlocals;
        locals.extend(parameters.iter().map(|it| it.name().as_str()));
        self.open_scope(locals, bindings.globals);
        let (outer, statement) = (self.unit, self.unit().statement);
        self.unit = self.outline.units.len();
        self.outline.units.push(Unit { statement, name: Some(name), ..Unit::default() });
        for (place, (parameter, default)) in parameters.iter().zip(defaults).enumerate() {
            let passed = |place| Origin::Variable(Variable::Argument(name, place));
            let origin = match parameter.is_variadic() {
                true => {
                    Origin::Either((place..place + 8).map(Some).chain([None]).map(passed).collect())
                        .holder()
                }
                false => Origin::Either(vec![passed(Some(place)), passed(None), default]),
            };
            self.bind(parameter.name(), origin);
        }
        if bindings.yields {
            self.give(Origin::Iterator);
        }
        read_body(self);
        self.unit = outer;
        self.scopes.pop();
    }

    fn lambda(&mut self, name: &'a str, lambda: &'a ast::ExprLambda) -> Origin<'a> {
        self.function(
            name,
            lambda.parameters.as_deref(),
            Bindings::of_expression(&lambda.body),
            |walker| {
                let result = walker.origin(&lambda.body);
                walker.give(result);
            },
        );
        Origin::Function
    }

    /// Notes what the function that is being read may return.
    fn give(&mut self, origin: Origin<'a>) {
        if let Some(name) = self.unit().name {
            self.outline.flows.push((Variable::Result(name), origin));
        }
    }

    fn either(&mut self, all: impl IntoIterator<Item = &'a Expr>) -> Origin<'a> {
        Origin::Either(all.into_iter().map(|it| self.origin(it)).collect())
    }

    fn comprehension(
        &mut self,
        clauses: &'a [ast::Comprehension],
        elements: Vec<&'a Expr>,
    ) -> Origin<'a> {
        let mut first = clauses.first().map(|clause| self.origin(&clause.iter));
        let targets = clauses.iter().flat_map(|it| Bindings::of_expression(&it.target).assigned);
        self.open_scope(targets.collect(), BTreeSet::new());
        for clause in clauses {
            let items = first.take().unwrap_or_else(|| self.origin(&clause.iter));
            self.assign(&clause.target, items.item());
            self.either(&clause.ifs);
        }
        let origin = self.either(elements).holder();
        self.scopes.pop();
        origin
    }

    /// Reads an expression, and says where its value may come from.
    fn origin(&mut self, expression: &'a Expr) -> Origin<'a> {
        match expression {
            Expr::Name(name) => {
                self.unit().hands_on.insert(&name.id);
                self.read(&name.id)
            }
            Expr::Call(call) => self.call(call),
            Expr::Attribute(dotted) => self.attribute(dotted),
            Expr::Lambda(lambda) => {
                self.unit().mentions.insert(LAMBDA);
                self.unit().hands_on.insert(LAMBDA);
                self.lambda(LAMBDA, lambda)
            }
            Expr::Subscript(item) => {
                let (of, _) = (self.origin(&item.value), self.origin(&item.slice));
                if item.slice.is_slice_expr() { of.copy() } else { of.item() }
            }
            Expr::Starred(all) => self.origin(&all.value).item(),
            Expr::Named(named) => {
                let origin = self.origin(&named.value);
                let origin = self.remembered(origin);
                named
                    .target
                    .as_name_expr()
                    .into_iter()
                    .for_each(|it| self.bind(&it.id, origin.clone()));
                origin
            }
            Expr::BoolOp(it) => self.either(&it.values),
            Expr::If(it) => {
                self.origin(&it.test);
                self.either([&*it.body, &it.orelse])
            }
            Expr::BinOp(it) => Origin::Like(self.either([&*it.left, &it.right]).into()),
            Expr::Tuple(it) => self.either(it).holder(),
            Expr::List(it) => self.either(it).holder(),
            Expr::Set(it) => self.either(it).holder(),
            Expr::Dict(it) => {
                self.either(it.iter_keys().flatten());
                self.either(it.iter_values()).holder()
            }
            Expr::ListComp(it) => self.comprehension(&it.generators, vec![&it.elt]),
            Expr::SetComp(it) => self.comprehension(&it.generators, vec![&it.elt]),
            Expr::DictComp(it) => self.comprehension(
                &it.generators,
                it.key.iter().chain([&it.value]).map(|it| &**it).collect(),
            ),
            Expr::Generator(it) => {
                let items = self.comprehension(&it.generators, vec![&it.elt]);
                Origin::Either(vec![items, Origin::Iterator])
            }
            Expr::Yield(ast::ExprYield { value: Some(value), .. }) => {
                let items = self.origin(value).holder();
                self.give(items);
                Origin::Plain
            }
            Expr::YieldFrom(each) => {
                let items = self.origin(&each.value).copy();
                self.give(items);
                Origin::Plain
            }
            other => {
                visitor::walk_expr(self, other);
                Origin::Plain
            }
        }
    }

    fn update(&mut self, update: &'a ast::StmtAugAssign) {
        let more = self.origin(&update.value);
        let (old, more) = (self.origin(&update.target), self.remembered(more));
        // Only `*=` changes a list by a number.
        if !update.value.is_number_literal_expr() || update.op == Operator::Mult {
            self.unit().changes.push(old);
        }
        self.assign(&update.target, Origin::Like(more.into()));
    }

    fn definition(&mut self, name: &'a str, decorators: &'a [ast::Decorator]) {
        // A decorator is a call, which may keep the function or give another.
        for decorator in decorators {
            let callee =
                decorator.expression.as_call_expr().map_or(&decorator.expression, |it| &it.func);
            self.origin(&decorator.expression);
            if callee.as_name_expr().is_some_and(|it| self.outline.variables.contains(&*it.id)) {
                let unit = self.unit();
                unit.hands_on.insert(name);
                unit.mentions.insert(name);
            }
        }
        self.bind(name, Origin::Function);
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
            Stmt::FunctionDef(it) => {
                let bindings = Bindings::of_body(&it.body);
                self.function(&it.name, Some(&it.parameters), bindings, |walker| {
                    walker.visit_body(&it.body)
                });
                self.definition(&it.name, &it.decorator_list);
            }
            Stmt::ClassDef(it) => {
                self.either(it.bases());
                // To name the class is to be able to call its methods.
                let methods = Bindings::of_body(&it.body).assigned;
                self.function(&it.name, None, Bindings::default(), |walker| {
                    walker.unit().mentions.extend(&methods);
                    walker.visit_body(&it.body);
                    walker.unit().assigns.clear();
                });
                self.definition(&it.name, &it.decorator_list);
            }
            Stmt::Assign(it) => match (&it.targets[..], &*it.value) {
                ([target @ Expr::Name(name)], Expr::Lambda(lambda)) => {
                    let function = self.lambda(&name.id, lambda);
                    self.assign(target, function);
                }
                (targets, value) => {
                    let origin = self.origin(value);
                    let origin = self.remembered(origin);
                    targets.iter().for_each(|target| self.assign(target, origin.clone()));
                }
            },
            Stmt::AnnAssign(it) => {
                if let Some(origin) = it.value.as_deref().map(|value| self.origin(value)) {
                    self.assign(&it.target, origin);
                }
            }
            Stmt::AugAssign(update) => self.update(update),
            Stmt::Delete(it) => {
                for target in &it.targets {
                    self.origin(target);
                    self.assign(target, Origin::Plain);
                }
            }
            Stmt::For(it) => {
                let (items, before) = (self.origin(&it.iter), self.assigned.len());
                self.assign(&it.target, items.item());
                self.visit_body(&it.body);
                self.assigned.truncate(before);
                self.visit_body(&it.orelse);
            }
            Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                let origin = self.origin(value);
                self.give(origin);
            }
            Stmt::If(guard) if is_main_guard(&guard.test) => {
                guard.elif_else_clauses.iter().for_each(|other| self.visit_elif_else_clause(other));
            }
            Stmt::Import(_) | Stmt::ImportFrom(_) if self.scopes.is_empty() => {
                match bound_names(statement) {
                    Some(names) => {
                        names.into_iter().for_each(|name| self.bind(name, Origin::Function))
                    }
                    None => {
                        let statement = self.unit().statement;
                        self.outline.suspects.insert(statement);
                    }
                }
            }
            Stmt::TypeAlias(alias) => self.assign(&alias.name, Origin::Plain),
            Stmt::Match(choice) => {
                let subject = self.origin(&choice.subject);
                let subject = self.remembered(subject);
                let parts =
                    Origin::Either(vec![subject.clone(), subject.clone().item(), subject.copy()]);
                for case in &choice.cases {
                    Bindings::of_pattern(&case.pattern)
                        .assigned
                        .iter()
                        .for_each(|it| self.bind(it, parts.clone()));
                    self.visit_match_case(case);
                }
            }
            other => visitor::walk_stmt(self, other),
        }
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(ast::ExceptHandlerExceptHandler { name, .. }) =
            handler;
        name.iter().for_each(|name| self.bind(name, Origin::Plain));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_with_item(&mut self, item: &'a ast::WithItem) {
        let origin = self.origin(&item.context_expr);
        item.optional_vars.iter().for_each(|target| self.assign(target, origin.clone()));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.origin(expression);
    }
}

#[derive(Default)]
struct FunctionNames<'a>(BTreeSet<&'a str>);

impl<'a> Visitor<'a> for FunctionNames<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => drop(self.0.insert(&function.name)),
            Stmt::Assign(it)
                if let ([Expr::Name(name)], true) =
                    (&it.targets[..], it.value.is_lambda_expr()) =>
            {
                self.0.insert(&name.id);
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, _: &'a Expr) {}
}
