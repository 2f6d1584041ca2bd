//! Imports, which are resolved when the file is read. None of them reaches the machine.

use lastmove_notation::nearest;
use ruff_python_ast::{self as ast, Stmt};

use super::scope::Meaning;
use super::{Lowered, Lowering};
use crate::library::{self, Module};
use crate::program::{Action, Block, Constant, Target};
use crate::source::Span;

impl Lowering {
    /// The names that these statements bind.
    pub(super) fn imported(&self, statements: &[&Stmt]) -> Lowered<Vec<(String, Meaning)>> {
        let mut bound = Vec::new();
        let name = |alias: &ast::Alias| alias.asname.as_ref().unwrap_or(&alias.name).to_string();
        for statement in statements {
            if let Stmt::Import(import) = statement {
                for alias in &import.names {
                    let module = module_named(&alias.name, Span::of(alias))?;
                    bound.push((name(alias), Meaning::Module(module)));
                }
            }
            let Stmt::ImportFrom(import) = statement else { continue };
            let path = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or("");
            let module = module_named(&path, Span::of(import))?;
            for alias in &import.names {
                if &alias.name == "*" {
                    let members = module.names().filter_map(|name| Some((name, module.get(name)?)));
                    bound.extend(members.map(|(name, it)| (name.into(), Meaning::Constant(it))));
                } else {
                    let member = member(module, &alias.name, Span::of(alias))?;
                    bound.push((name(alias), Meaning::Constant(member)));
                }
            }
        }
        Ok(bound)
    }

    /// An import does something only to a name that is also assigned.
    pub(super) fn import(&mut self, statement: &Stmt, block: &mut Block) -> Lowered<()> {
        let span = Span::of(statement);
        for (name, imported) in self.imported(&[statement])? {
            let target = match self.meaning(&name, span)? {
                Meaning::Local(slot) => Target::Local(slot),
                Meaning::Global(global) => Target::Global(global),
                _ => continue,
            };
            let Meaning::Constant(constant) = imported else {
                let problem = format!("`{name}` names both a module and a variable");
                return Err(span.refuse(problem, "rename the variable"));
            };
            block.push(Action::Assign(vec![target], constant.at(span)).at(span));
        }
        Ok(())
    }
}

fn module_named(name: &str, span: Span) -> Lowered<&'static Module> {
    library::module(name).ok_or_else(|| {
        let known: Vec<&str> = library::MODULES.iter().map(|module| module.name).collect();
        let advice = format!("write what you need in this file, or use {}", known.join(", "));
        span.refuse(format!("a rules file cannot import `{name}`"), advice)
    })
}

pub(super) fn member(module: &Module, name: &str, span: Span) -> Lowered<Constant> {
    module.get(name).ok_or_else(|| {
        let advice = match nearest(&name.to_lowercase(), module.names()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("do without it, or use {}", Vec::from_iter(module.names()).join(", ")),
        };
        span.refuse(format!("`{}.{name}` is not available here", module.name), advice)
    })
}
