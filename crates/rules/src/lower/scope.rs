//! Which variable, import or library function a name means.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use lastmove_notation::nearest;
use ruff_python_ast::Stmt;

use super::bindings::Bindings;
use super::imports::Unavailable;
use super::{Lowered, Lowering};
use crate::library::{self, Module};
use crate::program::{Annotation, Constant, Global, Slot, Target, Variable};
use crate::source::{Refusal, Span};

#[derive(Clone)]
pub enum Meaning {
    Local(Slot),
    Global(Global),
    Constant(Constant),
    Module(&'static Module),
    /// An import that a rules file cannot use. Looking the name up refuses it.
    Unavailable(Rc<Unavailable>),
}

/// A file's top-level names. Formulas see them too.
#[derive(Clone, Default)]
pub struct Names {
    pub globals: Vec<String>,
    /// What the statements that were skipped would have bound.
    pub passed_over: BTreeSet<String>,
    /// Those of them that are not imports.
    pub passed_variables: BTreeSet<String>,
    pub(super) meanings: HashMap<String, Meaning>,
    /// What each alias of a type, such as `Board = tuple[int, ...]`, stands for.
    pub(super) aliases: HashMap<String, Annotation>,
}

impl Names {
    pub fn global(&self, name: &str) -> Option<Global> {
        match self.meanings.get(name)? {
            Meaning::Global(global) => Some(*global),
            _ => None,
        }
    }

    pub(super) fn declare(&mut self, name: &str) {
        if self.global(name).is_none() {
            self.meanings.insert(name.to_owned(), Meaning::Global(self.globals.len() as Global));
            self.globals.push(name.to_owned());
        }
    }
}

/// One function that is being lowered.
#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    pub captures: Vec<(Slot, Slot)>,
    /// The function's own names, then those of each comprehension that is open.
    pub layers: Vec<HashMap<String, Meaning>>,
    pub loops: usize,
}

impl Scope {
    pub fn new() -> Self {
        Self { layers: vec![HashMap::new()], ..Self::default() }
    }

    /// A temporary variable, which no name in the source can refer to.
    pub fn hidden(&mut self, name: &str) -> Slot {
        let name = name.to_owned();
        self.variables.push(Variable { name, is_shared: false, is_volatile: false });
        self.variables.len() as Slot - 1
    }

    /// The variable with this name in the innermost layer.
    pub fn declare(&mut self, name: &str) -> Slot {
        if let Some(Meaning::Local(slot)) = self.layers.last().and_then(|layer| layer.get(name)) {
            return *slot;
        }
        let slot = self.hidden(name);
        self.bind(name, Meaning::Local(slot));
        slot
    }

    fn bind(&mut self, name: &str, meaning: Meaning) {
        self.layers.last_mut().expect("a scope has a layer").insert(name.to_owned(), meaning);
    }
}

impl Lowering {
    pub(super) fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("code is lowered inside a scope")
    }

    pub(super) fn is_in_function(&self) -> bool {
        self.scopes.len() > 1
    }

    /// Gives the innermost function the names that its body binds.
    pub(super) fn declare(
        &mut self,
        body: &[Stmt],
        bindings: &Bindings<'_>,
        span: Span,
    ) -> Lowered<()> {
        let mut outer = &bindings.globals | &bindings.nonlocals;
        let parameters = Vec::from_iter(self.scope().layers[0].keys().cloned());
        outer.extend(parameters.iter().map(String::as_str));
        let imported = self.imported(&Vec::from_iter(body), &bindings.imports, &outer)?;
        imported.fixed.into_iter().for_each(|(name, meaning)| self.scope().bind(name, meaning));
        for &name in &bindings.globals {
            let meaning = self.top_level(name).ok_or_else(|| self.unknown(name, span))?;
            self.scope().bind(name, meaning);
        }
        for &name in &bindings.nonlocals {
            if !matches!(self.meaning(name, span), Ok(Meaning::Local(_))) {
                let problem = format!("no enclosing function has a variable `{name}`");
                return Err(span.refuse(problem, "assign it there, or drop `nonlocal`"));
            }
        }
        let foreign = |name| bindings.globals.contains(name) || bindings.nonlocals.contains(name);
        for name in
            bindings.assigned.iter().chain(&imported.variables).filter(|&name| !foreign(name))
        {
            self.scope().declare(name);
        }
        Ok(())
    }

    pub(super) fn meaning(&mut self, name: &str, span: Span) -> Lowered<Meaning> {
        let meaning = self.meaning_in(self.scopes.len(), name).or_else(|| self.top_level(name));
        match meaning {
            Some(Meaning::Unavailable(why)) => Err(span.refuse(&why.problem, why.advice.clone())),
            meaning => meaning.ok_or_else(|| self.unknown(name, span)),
        }
    }

    /// Looks through the first `depth` scopes, and captures what an outer one owns.
    fn meaning_in(&mut self, depth: usize, name: &str) -> Option<Meaning> {
        let index = depth.checked_sub(1)?;
        if let Some(own) = self.scopes[index].layers.iter().rev().find_map(|layer| layer.get(name))
        {
            return Some(own.clone());
        }
        let outer = match self.meaning_in(index, name)? {
            Meaning::Local(outer) => outer,
            other => return Some(other),
        };
        self.scopes[index - 1].variables[outer as usize].is_shared = true;
        let scope = &mut self.scopes[index];
        let inner = scope.hidden(name);
        scope.variables[inner as usize].is_shared = true;
        scope.captures.push((outer, inner));
        scope.layers[0].insert(name.to_owned(), Meaning::Local(inner));
        Some(Meaning::Local(inner))
    }

    fn top_level(&self, name: &str) -> Option<Meaning> {
        let for_formulas = || library::for_formulas(name).filter(|_| self.is_formula);
        let library = || library::builtin(name).map(Meaning::Constant).or_else(for_formulas);
        let own_name =
            || (name == "__name__").then(|| Meaning::Constant(Constant::Text("rules".into())));
        self.names.meanings.get(name).cloned().or_else(library).or_else(own_name)
    }

    pub(super) fn variable(&mut self, name: &str, span: Span) -> Lowered<Target> {
        match self.meaning(name, span)? {
            Meaning::Local(slot) => Ok(Target::Local(slot)),
            Meaning::Global(global) => {
                self.facts.keeps_state |= self.is_in_function();
                Ok(Target::Global(global))
            }
            _ => Err(span.refuse(format!("`{name}` cannot be assigned"), "choose another name")),
        }
    }

    fn unknown(&self, name: &str, span: Span) -> Refusal {
        if let Some(advice) = library::instead_of(name) {
            return span.refuse(format!("`{name}` is not available here"), advice);
        }
        let problem = format!("the name `{name}` is not defined");
        if let Some(module) = library::module(name) {
            return span.refuse(problem, format!("add `import {}`", module.name));
        }
        if let Some(module) = library::module_with(name).filter(|_| !self.is_formula) {
            return span.refuse(problem, format!("add `from {} import {name}`", module.name));
        }
        let locals = self.scopes.iter().flat_map(|scope| &scope.layers).flat_map(HashMap::keys);
        let own: BTreeSet<&str> = locals.chain(&self.names.globals).map(String::as_str).collect();
        let advice = match self.is_formula {
            true => format!("a formula here can use {}", Vec::from_iter(own).join(", ")),
            false => {
                match nearest(&name.to_lowercase(), own.into_iter().chain(library::builtins())) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "define it, or make it a parameter".into(),
                }
            }
        };
        span.refuse(problem, advice)
    }
}
