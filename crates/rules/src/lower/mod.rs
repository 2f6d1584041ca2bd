//! Checks Python against the subset, and lowers it to the [program](crate::program).

mod call;
mod comprehension;
mod expression;
mod function;
mod imports;
mod named_tuple;
mod parse;
mod pattern;
mod scope;
mod setting;
mod slips;
mod statement;
mod survey;

use std::collections::BTreeSet;
use std::rc::Rc;

use lastmove_search::Result;
use ruff_python_ast::Stmt;

use self::scope::Scope;
pub use self::scope::{Meaning, Names};
pub use self::setting::Setting;
use self::slips::refuse_slip;
use self::survey::{Bindings, Mentions, is_main_guard, reachable};
use crate::program::{Action, Annotation, Block, Function, Parameter, Passing};
use crate::source::{Refusal, Source, Span};

type Lowered<T> = Result<T, Refusal>;

/// Room for the deepest tree that the parser lets through.
const STACK_BYTES: usize = 8 << 20;
/// The functions that lastmove itself calls.
const ENTRY_POINTS: [&str; 5] = ["moves", "left", "right", "result", "start"];

/// A rules file, checked.
pub struct Program {
    pub top_level: Rc<Function>,
    pub names: Names,
    pub facts: Facts,
}

/// What the text of a file shows about its game.
#[derive(Default)]
pub struct Facts {
    /// Where `split` is first used.
    pub split: Option<Span>,
    /// Where `gain` is first used.
    pub gain: Option<Span>,
    /// A function changes something that outlives its call.
    pub keeps_state: bool,
    /// `left` or `right` calls `moves`, which is then only a helper.
    pub sides_call_moves: bool,
    /// It has `is True` or `is False`.
    pub tests_identity_of_truths: bool,
    /// The names that `--set` can replace.
    pub constants: Vec<String>,
    /// The integers that are written out in it.
    pub literals: BTreeSet<u64>,
}

struct Lowering {
    source: Rc<Source>,
    names: Names,
    scopes: Vec<Scope>,
    facts: Facts,
    is_formula: bool,
}

/// Lowers a rules file, with `settings` in place of the constants that they name.
pub fn file(source: &Rc<Source>, settings: &[Setting]) -> Result<Program> {
    let lower = || Lowering::new(source, Names::default(), false).file(settings);
    stacker::grow(STACK_BYTES, lower).map_err(|refusal| source.refusal(&refusal))
}

/// Lowers an expression to a function of `parameters` that can see a file's `names`.
pub fn formula(source: &Rc<Source>, parameters: &[String], names: &Names) -> Result<Rc<Function>> {
    let lower = || Lowering::new(source, names.clone(), true).formula(parameters);
    stacker::grow(STACK_BYTES, lower).map_err(|refusal| source.refusal(&refusal))
}

impl Lowering {
    fn new(source: &Rc<Source>, names: Names, is_formula: bool) -> Self {
        let (source, scopes) = (Rc::clone(source), vec![Scope::new()]);
        Self { source, names, scopes, facts: Facts::default(), is_formula }
    }

    fn file(mut self, settings: &[Setting]) -> Lowered<Program> {
        let module = parse::module(&self.source)?;
        let (statements, script) = without_script(&module.body);
        let bindings = Bindings::of_body(&module.body);
        self.names.meanings.extend(self.imported(&bindings.imports)?);
        let declared = Mentions::of(statements.iter().copied()).declared_global;
        for name in bindings.assigned.difference(&script).copied().chain(declared) {
            self.names.declare(name);
        }
        self.facts.sides_call_moves =
            reachable(&module.body, vec!["left", "right"]).contains("moves");
        let Mentions { read, literals, .. } = Mentions::of(statements.iter().copied());
        self.facts.literals = literals;
        statements.iter().try_for_each(|statement| refuse_slip(statement, &read))?;
        let mut body = Block::new();
        for statement in statements {
            self.note_alias(statement);
            self.top_level_statement(statement, settings, &mut body)?;
        }
        let top_level = self.finish("the top level", Span::default(), Vec::new(), body, false);
        Ok(Program { top_level, names: self.names, facts: self.facts })
    }

    fn formula(mut self, names: &[String]) -> Lowered<Rc<Function>> {
        let tree = parse::expression(&self.source)?;
        let span = Span::of(&tree);
        let parameters = names.iter().map(|name| {
            self.scope().declare(name);
            let (passing, annotation) = (Passing::PositionOnly, Annotation::Other);
            Parameter { name: name.clone(), span, passing, annotation }
        });
        let parameters = parameters.collect();
        self.declare(&Bindings::of_expression(&tree), span)?;
        let body = vec![Action::Return(self.expression(&tree)?).at(span)];
        Ok(self.finish("the formula", span, parameters, body, false))
    }

    /// Closes the innermost scope.
    fn finish(
        &mut self,
        name: &str,
        span: Span,
        parameters: Vec<Parameter>,
        body: Block,
        is_generator: bool,
    ) -> Rc<Function> {
        let Scope { variables, captures, .. } = self.scopes.pop().expect("a scope is open");
        let (name, source) = (name.to_owned(), Rc::clone(&self.source));
        Rc::new(Function {
            name,
            source,
            span,
            parameters,
            variables,
            captures,
            body,
            is_generator,
        })
    }
}

/// A file's statements without the functions that only its `__main__` block calls, and the names of
/// those. They may read input and print, since they never run here.
fn without_script(body: &[Stmt]) -> (Vec<&Stmt>, BTreeSet<&str>) {
    let guards = body.iter().filter_map(Stmt::as_if_stmt).filter(|it| is_main_guard(&it.test));
    let script = reachable(body, Vec::from_iter(Mentions::of(guards.flat_map(|it| &it.body)).read));
    let mut roots = Vec::from(ENTRY_POINTS);
    for statement in body {
        match statement {
            Stmt::FunctionDef(function) if script.contains(&*function.name) => {}
            Stmt::If(guard) if is_main_guard(&guard.test) && guard.elif_else_clauses.is_empty() => {
            }
            _ => roots.extend(Mentions::of([statement]).read),
        }
    }
    let script = &script - &reachable(body, roots);
    let stays = |it: &&Stmt| it.as_function_def_stmt().is_none_or(|it| !script.contains(&*it.name));
    (body.iter().filter(stays).collect(), script)
}
