//! Program slicing: which top-level statements the rules depend on. A script's others are passed over.
//!
//! A statement is needed if it may assign a name that needed code reads, or may change an object that
//! such a name reaches. To keep one too many costs at most a refusal, but to drop one gives a wrong
//! answer. So each doubt keeps the statement.

mod aliasing;
mod outline;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::Stmt;

use self::aliasing::Aliases;
use self::outline::{Outline, Variable};
use crate::library;

/// What lastmove calls for the moves. Their answers depend on the position alone, so a script may call them freely.
const RULES: [&str; 4] = ["moves", "left", "right", "result"];
/// Each round is linear in the file. One that needs more is simply kept whole.
const MAX_ROUNDS: usize = 50;

/// How much of a file runs besides what is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// All but the functions that nothing uses.
    Statements,
    /// Only the assertions about what is needed.
    Needed,
}

/// What becomes of one top-level statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Skipped,
    /// `--set` replaces all that is needed of this assignment.
    Replaced,
    Kept,
}

struct Slice<'a> {
    outline: Outline<'a>,
    body: &'a [Stmt],
    settings: &'a [&'a str],
    fates: Vec<Fate>,
    /// Each name that needed code reads, and the statement before which its value is made.
    wanted: BTreeMap<&'a str, usize>,
}

/// The fate of each statement, if `roots` are read after the last.
pub fn slice<'a>(
    body: &'a [Stmt],
    roots: &[&'a str],
    settings: &'a [&'a str],
    extent: Extent,
) -> Vec<Fate> {
    let (outline, fates) = (Outline::of(body), vec![Fate::Skipped; body.len()]);
    let mut slice = Slice { outline, body, settings, fates, wanted: BTreeMap::new() };
    // A script may well have a variable `result`, which is no concern of the rules.
    let nothing = BTreeSet::new();
    let kinds = Aliases::solve(&slice.outline, &nothing);
    let is_needed = |name: &str| {
        let is_entry = name != "moves" && (RULES.contains(&name) || name == "start");
        !is_entry || kinds.may_be_function(Variable::Global(name))
    };
    slice.want(
        roots.iter().filter(|name| is_needed(name)).map(|&name| (name, usize::MAX)).collect(),
    );
    let is_forced = |index: &usize| {
        slice.outline.suspects.contains(index)
            || extent == Extent::Statements && !body[*index].is_function_def_stmt()
    };
    for index in Vec::from_iter((0..body.len()).filter(is_forced)) {
        slice.keep(index);
    }
    for _ in 0..MAX_ROUNDS {
        let more = slice.with_effects();
        if more.is_empty() {
            return slice.fates;
        }
        more.into_iter().for_each(|index| slice.keep(index));
    }
    vec![Fate::Kept; body.len()]
}

impl<'a> Slice<'a> {
    fn keep(&mut self, index: usize) {
        let reads = self.mark_kept(index);
        self.want(reads);
    }

    /// Gives what the statement reads. A function's body may run at any later time.
    fn mark_kept(&mut self, index: usize) -> Vec<(&'a str, usize)> {
        if std::mem::replace(&mut self.fates[index], Fate::Kept) == Fate::Kept {
            return Vec::new();
        }
        let reads = self.outline.units_of(index).iter().flat_map(|unit| {
            let before = if unit.name.is_some() { usize::MAX } else { index };
            unit.reads.iter().map(move |&name| (name, before))
        });
        reads.collect()
    }

    fn want(&mut self, mut reads: Vec<(&'a str, usize)>) {
        while let Some((name, before)) = reads.pop() {
            if self.wanted.get(name).is_some_and(|known| *known >= before) {
                continue;
            }
            self.wanted.insert(name, before);
            let binders = self.outline.binders.get(name).cloned().unwrap_or_default();
            for index in binders.into_iter().filter(|index| *index < before) {
                let is_set = self.settings.contains(&name)
                    && matches!(self.body[index], Stmt::Assign(_) | Stmt::AnnAssign(_));
                match self.fates[index] {
                    Fate::Skipped | Fate::Replaced if is_set => self.fates[index] = Fate::Replaced,
                    _ => reads.append(&mut self.mark_kept(index)),
                }
            }
        }
    }

    /// The statements that are not yet kept, and may change or assert something that is wanted.
    fn with_effects(&self) -> Vec<usize> {
        let open = Vec::from_iter((0..self.body.len()).filter(|&it| self.fates[it] != Fate::Kept));
        if open.is_empty() {
            return open;
        }
        let (outline, wanted) = (&self.outline, self.wanted.keys().copied().collect());
        let aliases = Aliases::solve(outline, &wanted);
        let changes = |unit: &outline::Unit<'a>| aliases.changes_shared(unit);
        let assigns = |unit: &outline::Unit<'a>| {
            unit.name.is_some() && unit.assigns.iter().any(|name| wanted.contains(name))
        };
        let mut acting = outline.callers_of(changes, &RULES);
        acting.extend(outline.callers_of(assigns, &[]));
        // Once such a function is handed around as a value, any variable might lead to a call of it.
        let handed_on =
            outline.units.iter().filter(|unit| unit.hands_on.iter().any(|it| acting.contains(it)));
        let first_handed_on = handed_on.map(|unit| unit.statement).min().unwrap_or(usize::MAX);
        let has_effect = |&index: &usize| {
            let top = &outline.units_of(index)[0];
            changes(top)
                || top.mentions.iter().any(|name| acting.contains(name))
                || index >= first_handed_on && !top.reads.is_disjoint(&outline.variables)
                || top.asserts && top.reads.iter().all(|name| self.is_at_hand(name))
        };
        open.into_iter().filter(has_effect).collect()
    }

    fn is_at_hand(&self, name: &str) -> bool {
        match self.outline.binders.contains_key(name) {
            true => self.wanted.contains_key(name),
            false => library::builtin(name).is_some(),
        }
    }
}
