//! Imports, which are resolved when the file is read. No import gives access to the host system.
//!
//! Most imported names mean one thing wherever they are used. Any other becomes a variable, which
//! each import assigns as it runs. What a rules file cannot have is refused only where it is used.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::LazyLock;

use lastmove_notation::nearest;
use lastmove_search::Message;
use ruff_python_ast::Stmt;

use super::bindings::{Bindings, Mentions};
use super::scope::Meaning;
use super::{ENTRY_POINTS, Lowered, Lowering};
use crate::library::{self, Module};
use crate::program::{Action, Block, Constant, Target};
use crate::source::Span;

const STAR_IMPORTS: &str = include_str!("star_imports.txt");

/// Why an imported name cannot be used.
pub struct Unavailable {
    pub problem: String,
    pub advice: Message,
}

/// What the imports of one body bind.
#[derive(Default)]
pub struct Imported<'a> {
    /// The names that mean one thing throughout.
    pub fixed: Vec<(&'a str, Meaning)>,
    /// The names whose meaning depends on what has run.
    pub variables: Vec<&'a str>,
}

/// Each name that an import binds. `None` if they are not known.
pub fn bound_names(import: &Stmt) -> Option<Vec<&str>> {
    Some(bindings_of(import).ok()?.into_iter().map(|(name, _)| name).collect())
}

fn bindings_of(import: &Stmt) -> Lowered<Vec<(&str, Meaning)>> {
    let mut bound = Vec::new();
    for alias in import.as_import_stmt().into_iter().flat_map(|it| &it.names) {
        // `import os.path` binds `os`.
        let package = alias.name.split('.').next().unwrap_or_default();
        let (name, path) = alias.asname.as_ref().map_or((package, package), |it| (it, &alias.name));
        bound.push((name, library::module(path).map_or_else(|| no_module(path), Meaning::Module)));
    }
    let Stmt::ImportFrom(import) = import else { return Ok(bound) };
    let path = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or("");
    for alias in &import.names {
        if &alias.name == "*" {
            let names = star_names(&path).ok_or_else(|| {
                let problem =
                    format!("it is not known which names `from {path} import *` replaces");
                Span::of(import)
                    .refuse(problem, "remove it, or import only the names that are used")
            })?;
            // A built-in that rules cannot use is refused as it would be with no import.
            let names = names
                .into_iter()
                .filter(|name| path != "builtins" || library::builtin(name).is_some());
            bound.extend(names.map(|name| (name, meaning_in(&path, name))));
        } else {
            bound.push((
                alias.asname.as_ref().unwrap_or(&alias.name),
                meaning_in(&path, &alias.name),
            ));
        }
    }
    Ok(bound)
}

/// The names that `from module import *` binds in CPython, if they are known.
pub fn star_names(module: &str) -> Option<Vec<&'static str>> {
    let mut words = STAR_IMPORTS.split_whitespace();
    words.find(|word| word.strip_suffix(':') == Some(module))?;
    Some(words.take_while(|word| !word.ends_with(':')).collect())
}

/// Whether one of the everyday modules has this name.
pub fn is_standard(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        STAR_IMPORTS
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace)
            .collect()
    });
    NAMES.contains(name)
}

/// Whether this is a `try` around imports that all succeed, so that no handler runs.
pub fn only_imports(attempt: &ruff_python_ast::StmtTry) -> bool {
    attempt.body.iter().all(|it| {
        let is_available =
            |bound: Vec<_>| !bound.iter().any(|(_, it)| matches!(it, Meaning::Unavailable(_)));
        (it.is_import_stmt() || it.is_import_from_stmt()) && bindings_of(it).is_ok_and(is_available)
    })
}

fn meaning_in(path: &str, name: &str) -> Meaning {
    let builtin = library::builtin(name).filter(|_| path == "builtins");
    match (builtin, library::module(path)) {
        (Some(constant), _) => Meaning::Constant(constant),
        (_, Some(module)) => module.get(name).map_or_else(
            || Meaning::Unavailable(Rc::new(no_member(module, name))),
            Meaning::Constant,
        ),
        _ => no_module(path),
    }
}

fn no_module(name: &str) -> Meaning {
    let known = Vec::from_iter(library::MODULES.iter().map(|module| module.name)).join(", ");
    Meaning::Unavailable(Rc::new(Unavailable {
        problem: format!("this is from `{name}`, which a rules file cannot import"),
        advice: format!("write what you need in this file, or use {known}").into(),
    }))
}

fn no_member(module: &Module, name: &str) -> Unavailable {
    let reads_input = module.name == "sys" && ["stdin", "argv"].contains(&name);
    let advice = match nearest(&name.to_lowercase(), module.names()) {
        _ if reads_input && let Some(advice) = library::instead_of("input") => advice,
        Some(meant) => format!("did you mean `{meant}`?").into(),
        None => {
            format!("do without it, or use {}", Vec::from_iter(module.names()).join(", ")).into()
        }
    };
    Unavailable { problem: format!("`{}.{name}` is not available here", module.name), advice }
}

pub(super) fn member(module: &Module, name: &str, span: Span) -> Lowered<Constant> {
    module.get(name).ok_or_else(|| {
        let Unavailable { problem, advice } = no_member(module, name);
        span.refuse(problem, advice)
    })
}

/// Where a body first mentions each name, by the number of the statement.
#[derive(Default)]
struct FirstUses<'a> {
    read: BTreeMap<&'a str, usize>,
    assigned: BTreeMap<&'a str, usize>,
    /// The first statement that runs any code.
    action: Option<usize>,
}

impl<'a> FirstUses<'a> {
    fn in_body(body: &[&'a Stmt]) -> Self {
        let mut uses = Self::default();
        for (index, &statement) in body.iter().enumerate().rev() {
            uses.read.extend(Mentions::of([statement]).read.into_iter().map(|it| (it, index)));
            uses.assigned
                .extend(Bindings::of_body([statement]).assigned.into_iter().map(|it| (it, index)));
            let is_idle = match statement {
                Stmt::FunctionDef(it) => {
                    it.decorator_list.is_empty()
                        && it.parameters.iter().all(|it| it.default().is_none())
                }
                Stmt::Expr(it) => it.value.is_literal_expr(),
                other => other.is_import_stmt() || other.is_import_from_stmt(),
            };
            uses.action = (!is_idle).then_some(index).or(uses.action);
        }
        uses
    }

    fn is_read_before(&self, name: &str, index: usize) -> bool {
        self.read.get(name).is_some_and(|first| *first < index)
            && self.action.is_some_and(|it| it < index)
    }
}

/// One import of a name.
struct Occurrence<'a> {
    statement: &'a Stmt,
    meaning: Meaning,
    /// The number of the statement in its body, unless it is in a branch or a loop.
    index: Option<usize>,
}

impl Lowering {
    /// Sorts the names that `imports` bind in `body`. Code elsewhere assigns `also_assigned`.
    pub(super) fn imported<'a>(
        &mut self,
        body: &[&'a Stmt],
        imports: &[&'a Stmt],
        also_assigned: &BTreeSet<&str>,
    ) -> Lowered<Imported<'a>> {
        let (mut imported, mut all) =
            (Imported::default(), BTreeMap::<&str, Vec<Occurrence>>::new());
        for &statement in imports {
            let index = body
                .binary_search_by_key(&Span::of(statement).start, |it| Span::of(*it).start)
                .ok();
            for (name, meaning) in bindings_of(statement)? {
                all.entry(name).or_default().push(Occurrence { statement, meaning, index });
            }
        }
        let uses = if all.is_empty() { FirstUses::default() } else { FirstUses::in_body(body) };
        for (name, occurrences) in all {
            let last = occurrences.last().expect("each name has an import");
            // Nothing in the file need use these, since lastmove itself does.
            if let Meaning::Unavailable(why) = &last.meaning
                && !self.is_in_function()
                && (ENTRY_POINTS.contains(&name) || name == "MISERE")
            {
                return Err(Span::of(last.statement).refuse(&why.problem, why.advice.clone()));
            }
            let is_assigned = uses.assigned.contains_key(name) || also_assigned.contains(name);
            let is_in_time = last.index.is_some_and(|index| !uses.is_read_before(name, index));
            // No variable can hold a module, but it is enough that the name never means another.
            let is_alone = !matches!(last.meaning, Meaning::Constant(_))
                && library::builtin(name).is_none()
                && occurrences.iter().all(|it| is_same_module(&it.meaning, &last.meaning));
            if !is_assigned && (is_in_time || is_alone) {
                imported.fixed.push((name, last.meaning.clone()));
                continue;
            }
            imported.variables.push(name);
            if uses.read.contains_key(name) {
                self.check_variable(name, &occurrences, &uses, is_assigned)?;
            }
        }
        Ok(imported)
    }

    /// A variable cannot hold a module or what is unavailable. Leaving it unset does as well, if nothing has set it yet.
    fn check_variable(
        &mut self,
        name: &str,
        occurrences: &[Occurrence<'_>],
        uses: &FirstUses<'_>,
        is_assigned: bool,
    ) -> Lowered<()> {
        let mut may_be_set = library::builtin(name).is_some();
        for Occurrence { statement, meaning, index } in occurrences {
            let span = Span::of(*statement);
            if let Meaning::Constant(_) = meaning {
                may_be_set = true;
                if !is_assigned {
                    // This notes a use of `split` or `gain`.
                    self.named_value(meaning.clone(), span)?;
                }
                continue;
            }
            let is_first =
                uses.assigned.get(name).is_none_or(|first| index.is_some_and(|it| it < *first));
            let is_other_module = matches!((meaning, &occurrences[0].meaning), (Meaning::Module(a), Meaning::Module(b)) if a.name != b.name);
            if may_be_set || !is_first || is_other_module {
                let problem =
                    format!("this import replaces `{name}`, which has another meaning too");
                return Err(span.refuse(
                    problem,
                    format!("put the import first, or rename the other `{name}`"),
                ));
            }
        }
        Ok(())
    }

    /// An import does something only to a name that is a variable.
    pub(super) fn import(&mut self, statement: &Stmt, block: &mut Block) -> Lowered<()> {
        let span = Span::of(statement);
        for (name, imported) in bindings_of(statement)? {
            let target = match self.meaning(name, span) {
                Ok(Meaning::Local(slot)) => Target::Local(slot),
                Ok(Meaning::Global(global)) => {
                    self.facts.keeps_state |= self.is_in_function();
                    Target::Global(global)
                }
                _ => continue,
            };
            if let Meaning::Constant(constant) = imported {
                block.push(Action::Assign(vec![target], constant.at(span)).at(span));
            }
        }
        Ok(())
    }
}

fn is_same_module(a: &Meaning, b: &Meaning) -> bool {
    match (a, b) {
        (Meaning::Module(a), Meaning::Module(b)) => a.name == b.name,
        _ => matches!((a, b), (Meaning::Unavailable(_), Meaning::Unavailable(_))),
    }
}
