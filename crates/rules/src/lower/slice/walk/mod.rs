//! Reads a file's [`Outline`] from its syntax. It must cope with all of Python, not only the subset.

mod calls;
mod expression;
mod statement;

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::helpers::ReturnStatementVisitor;
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{self as ast, Stmt};

use super::super::Setting;
use super::super::bindings::{Bindings, Mentions, is_main_guard};
use super::super::imports::star_names;
use super::outline::{Flow, Kind, Outline, Unit, Variable};

/// The variable that points to no object. Numbers and strings do not count, as they are immutable.
const NOTHING: Variable = 0;

struct Walker<'a> {
    outline: Outline<'a>,
    /// The unit that is being read.
    unit: usize,
    /// Holds what that unit yields.
    yielded: Variable,
    scopes: Vec<Scope<'a>>,
    /// The top-level names that the statement being read has surely assigned by now.
    assigned: Vec<&'a str>,
    /// The top-level names that are bound by something other than a plain import.
    own_names: BTreeSet<&'a str>,
}

struct Scope<'a> {
    unit: usize,
    locals: BTreeMap<&'a str, Variable>,
    globals: BTreeSet<&'a str>,
    /// The locals that only ever hold a container which the same call has just made.
    fresh: BTreeSet<&'a str>,
    /// Holds the object that stands for the variables which closures share.
    cells: Variable,
    /// Holds the function whose scope this is, unless it is a comprehension's.
    function: Variable,
    /// The methods of a class do not see its names.
    is_class: bool,
}

impl<'a> Outline<'a> {
    pub fn of(body: &'a [Stmt], settings: &'a [Setting]) -> Self {
        let bindings = Bindings::of_body(body);
        let renamed = bindings.imports.iter().filter_map(|it| it.as_import_from_stmt());
        let renamed = renamed.flat_map(|it| &it.names).filter_map(|it| it.asname.as_deref());
        let mut walker = Walker {
            outline: Self { variables: NOTHING + 1, ..Self::default() },
            unit: 0,
            yielded: NOTHING,
            scopes: Vec::new(),
            assigned: Vec::new(),
            own_names: bindings
                .assigned
                .iter()
                .copied()
                .chain(renamed)
                .chain(Mentions::of(body).declared_global)
                .collect(),
        };
        for setting in settings.iter().filter(|it| it.text().contains(['[', '{'])) {
            let (variable, literal) = (walker.look_up(setting.name()), walker.nested_containers());
            walker.flow(Flow::Copy(variable, literal));
            walker.own_names.insert(setting.name());
        }
        for (index, statement) in body.iter().enumerate() {
            walker.begin_unit(index);
            walker.unit().asserts = match statement {
                Stmt::If(choice) => {
                    choice.body.iter().any(Stmt::is_raise_stmt) && !is_main_guard(&choice.test)
                }
                other => other.is_assert_stmt(),
            };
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
        for unit in self.units.iter().filter(|unit| !unit.is_body) {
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
    fn begin_unit(&mut self, statement: usize) {
        let [touched, changed, result] = [(); 3].map(|()| self.variable());
        self.unit = self.outline.units.len();
        self.outline.units.push(Unit { statement, touched, changed, result, ..Unit::default() });
    }

    fn unit(&mut self) -> &mut Unit<'a> {
        &mut self.outline.units[self.unit]
    }

    fn variable(&mut self) -> Variable {
        self.outline.variables += 1;
        self.outline.variables - 1
    }

    fn flow(&mut self, flow: Flow) {
        let is_idle = matches!(flow, Flow::Copy(a, b) | Flow::Load(a, b) | Flow::Store(a, b) | Flow::Keep(a, b) if a == NOTHING || b == NOTHING);
        self.outline.flows.extend((!is_idle).then_some(flow));
    }

    /// A variable that may point to whatever any of these does.
    fn either(&mut self, all: impl IntoIterator<Item = Variable>) -> Variable {
        match Vec::from_iter(all.into_iter().filter(|it| *it != NOTHING))[..] {
            [] => NOTHING,
            [only] => only,
            ref several => {
                let union = self.variable();
                several.iter().for_each(|&each| self.flow(Flow::Copy(union, each)));
                union
            }
        }
    }

    /// A variable that points to the items of the objects of `of`.
    fn items(&mut self, of: Variable) -> Variable {
        let items = if of == NOTHING { NOTHING } else { self.variable() };
        self.flow(Flow::Load(items, of));
        items
    }

    /// A variable that points to the objects of `of`, and to their contents at any depth.
    fn deep(&mut self, of: Variable) -> Variable {
        let all = self.items(of);
        self.flow(Flow::Copy(all, of));
        self.flow(Flow::Load(all, all));
        all
    }

    /// A variable that points to a new object, with `items` inside.
    fn make(&mut self, kind: Kind, items: Variable) -> Variable {
        let (holder, object) = (self.variable(), self.outline.objects.len());
        self.outline.objects.push(kind);
        self.flow(Flow::New(holder, object));
        self.flow(Flow::Store(holder, items));
        holder
    }

    /// A variable that points to new containers nested in each other.
    fn nested_containers(&mut self) -> Variable {
        let containers = self.make(Kind::Data, NOTHING);
        self.flow(Flow::Store(containers, containers));
        containers
    }

    fn touch(&mut self, objects: Variable) -> Variable {
        let touched = self.unit().touched;
        self.flow(Flow::Copy(touched, objects));
        objects
    }

    fn note_change(&mut self, objects: Variable) {
        let changed = self.unit().changed;
        self.flow(Flow::Copy(changed, objects));
    }

    /// The scope whose variable the name is, unless it is a top-level one.
    fn owner(&self, name: &str) -> Option<usize> {
        let depth = self.scopes.iter().rposition(|scope| {
            let is_seen = !scope.is_class || scope.unit == self.unit;
            is_seen && (scope.locals.contains_key(name) || scope.globals.contains(name))
        })?;
        (!self.scopes[depth].globals.contains(name)).then_some(depth)
    }

    fn look_up(&mut self, name: &'a str) -> Variable {
        let Some(depth) = self.owner(name) else {
            let new = (!self.outline.globals.contains_key(name)).then(|| self.variable());
            return *self.outline.globals.entry(name).or_insert(new.unwrap_or_default());
        };
        let Scope { unit, cells, ref locals, .. } = self.scopes[depth];
        let variable = locals[name];
        // A closure keeps the variable alive, so whoever has the closure reaches it.
        if unit != self.unit {
            self.flow(Flow::Keep(cells, variable));
            for inner in depth + 1..self.scopes.len() {
                self.flow(Flow::Keep(self.scopes[inner].function, cells));
            }
        }
        variable
    }

    fn read(&mut self, name: &'a str) -> Variable {
        let is_fresh = !self.unit().is_body && self.assigned.contains(&name);
        if self.owner(name).is_none() && !is_fresh {
            self.unit().reads.insert(name);
        }
        let variable = self.look_up(name);
        self.touch(variable)
    }

    /// Notes that the name may get this value.
    fn bind(&mut self, name: &'a str, value: Variable) {
        let variable = self.look_up(name);
        self.flow(Flow::Copy(variable, value));
        match self.owner(name) {
            Some(depth) if self.scopes[depth].unit != self.unit => {
                self.note_change(self.scopes[depth].cells)
            }
            None if self.unit().assigns.insert(name) && !self.unit().is_body => {
                let statement = self.unit().statement;
                self.outline.binders.entry(name).or_default().push(statement);
            }
            _ => {}
        }
    }

    fn open_scope(
        &mut self,
        locals: BTreeSet<&'a str>,
        globals: BTreeSet<&'a str>,
        function: Variable,
    ) {
        let locals = locals.into_iter().map(|name| (name, self.variable())).collect();
        let (unit, cells) = (self.unit, self.make(Kind::Data, NOTHING));
        self.scopes.push(Scope {
            unit,
            locals,
            globals,
            fresh: BTreeSet::new(),
            cells,
            function,
            is_class: false,
        });
    }

    /// Reads a body as a unit of its own, and gives a variable that holds it as a function.
    fn function(
        &mut self,
        parameters: Option<&'a ast::Parameters>,
        bindings: Bindings<'a>,
        read_body: impl FnOnce(&mut Self),
    ) -> Variable {
        let parameters = Vec::from_iter(parameters.into_iter().flatten());
        let defaults = Vec::from_iter(
            parameters.iter().map(|it| it.default().map_or(NOTHING, |it| self.value(it))),
        );
        let (outer, statement) = ((self.unit, self.yielded), self.unit().statement);
        self.begin_unit(statement);
        self.unit().is_body = true;
        let function = self.make(Kind::Function(self.unit), NOTHING);
        let mut locals = &bindings.assigned - &bindings.nonlocals;
        locals.extend(parameters.iter().map(|it| it.name().as_str()));
        self.open_scope(locals, bindings.globals, function);
        let mut is_placed = true;
        for (parameter, default) in parameters.iter().zip(defaults) {
            let given = self.variable();
            is_placed &= !parameter.is_variadic();
            self.unit().parameters.push((given, is_placed));
            self.flow(Flow::Keep(function, default));
            let value = if parameter.is_variadic() {
                self.make(Kind::Data, given)
            } else {
                self.either([given, default])
            };
            self.bind(parameter.name(), value);
        }
        self.yielded = self.variable();
        if bindings.yields {
            // A generator keeps its function, which runs when it is read, and every object that the function touches.
            let (generator, touched) =
                (self.make(Kind::Iterator, self.yielded), self.unit().touched);
            [function, touched].into_iter().for_each(|kept| self.flow(Flow::Keep(generator, kept)));
            self.give(generator);
        }
        read_body(self);
        self.scopes.pop();
        (self.unit, self.yielded) = outer;
        function
    }

    /// Notes what the function that is being read may return.
    fn give(&mut self, value: Variable) {
        let result = self.unit().result;
        self.flow(Flow::Copy(result, value));
    }
}
