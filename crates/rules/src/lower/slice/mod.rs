//! Program slicing: which top-level statements the rules depend on. A script's others are skipped.
//!
//! A statement is needed if it may assign a name that needed code reads, or may change an object that
//! such a name reaches. Keeping one too many causes at most a refusal, but dropping one gives a wrong
//! answer. So a statement is kept whenever there is doubt.

mod outline;
mod points_to;
mod settings;
mod start;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{Expr, Stmt};

use self::outline::{Kind, Object, Outline, Unit};
use self::points_to::PointsTo;
pub use self::settings::Places;
pub use self::start::start_may_change_rules;
use super::ENTRY_POINTS;
use super::setting::Setting;
use crate::library;

/// Each round is about linear in the file. One that needs more is simply kept whole.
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

/// How to run a file.
pub struct Plan<'a> {
    pub extent: Extent,
    /// One for each top-level statement.
    pub fates: Vec<Fate>,
    /// The names that `--set` gives before the first statement, since no plain assignment is there to replace.
    pub supplied: Vec<&'a str>,
    /// One for each setting.
    pub places: Vec<Places>,
    /// The top level may change a value after a cache has seen it.
    pub may_outdate_caches: bool,
}

struct Slice<'a> {
    outline: &'a Outline<'a>,
    body: &'a [Stmt],
    settings: BTreeMap<&'a str, &'a Places>,
    /// The settings that no top-level assignment takes.
    unplaced: Vec<&'a str>,
    fates: Vec<Fate>,
    /// Each name that needed code reads, and the statement before which its value is made.
    wanted: BTreeMap<&'a str, usize>,
}

impl Plan<'_> {
    pub fn whole(body: &[Stmt], settings: &[Setting]) -> Self {
        let outline = (!settings.is_empty()).then(|| Outline::of(body, settings));
        let places = outline.map_or_else(Vec::new, |it| places_of(settings, body, &it));
        let fates = vec![Fate::Kept; body.len()];
        Self {
            extent: Extent::Statements,
            fates,
            supplied: Vec::new(),
            places,
            may_outdate_caches: true,
        }
    }
}

fn places_of(settings: &[Setting], body: &[Stmt], outline: &Outline<'_>) -> Vec<Places> {
    settings.iter().map(|it| Places::of(it.name(), body, outline)).collect()
}

/// What must run if `roots` are read after the last statement.
pub fn slice<'a>(
    body: &[Stmt],
    roots: &[&str],
    settings: &'a [Setting],
    extent: Extent,
) -> Plan<'a> {
    let (outline, fates) = (&Outline::of(body, settings), vec![Fate::Skipped; body.len()]);
    let places = places_of(settings, body, outline);
    let names = || settings.iter().map(Setting::name);
    let plan = |fates, supplied, may_outdate_caches| Plan {
        extent,
        fates,
        supplied,
        places: places.clone(),
        may_outdate_caches,
    };
    let settings = names().zip(&places).collect();
    let mut slice =
        Slice { outline, body, settings, unplaced: Vec::new(), fates, wanted: BTreeMap::new() };
    if extent == Extent::Statements {
        slice.want(roots.iter().map(|&name| (name, usize::MAX)).collect());
        (0..body.len()).filter(|&index| !is_idle(&body[index])).for_each(|index| slice.keep(index));
        // Without a cache the analysis is not worth its time.
        let has_cache =
            ["cache", "lru_cache", "functools"].iter().any(|it| slice.wanted.contains_key(it));
        let objects = has_cache.then(|| PointsTo::solve(outline)).flatten();
        let changes = objects.is_none_or(|it| slice.with_effects(&it, &it.reaches()).1);
        return plan(slice.fates, Vec::new(), changes);
    }

    // Where the analysis gives up, everything may be needed.
    let everything = || plan(vec![Fate::Kept; body.len()], Vec::new(), true);
    let Some(objects) = PointsTo::solve(outline) else { return everything() };
    slice.unplaced = names().filter(|name| slice.is_unplaced(name)).collect();
    // A script may well have a variable `result`, which is no concern of the rules.
    let may_be_function = |name: &str| {
        let mut held = outline.globals.get(name).into_iter().flat_map(|&it| objects.held(it));
        held.any(|&object| {
            matches!(outline.objects[object], Kind::Function(_) | Kind::Library { .. })
        })
    };
    let is_needed =
        |name: &&str| *name == "moves" || !ENTRY_POINTS.contains(name) || may_be_function(name);
    slice.want(roots.iter().copied().filter(is_needed).map(|name| (name, usize::MAX)).collect());
    outline.suspects.iter().for_each(|&index| slice.keep(index));
    let reaches = objects.reaches();
    for _ in 0..MAX_ROUNDS {
        let (more, changes) = slice.with_effects(&objects, &reaches);
        if more.is_empty() {
            let supplied = names().filter(|name| slice.can_supply(name)).collect();
            return plan(slice.fates, supplied, changes);
        }
        more.into_iter().for_each(|index| slice.keep(index));
    }
    everything()
}

fn is_compound(statement: &Stmt) -> bool {
    matches!(statement, Stmt::For(_) | Stmt::While(_) | Stmt::If(_) | Stmt::With(_) | Stmt::Try(_))
}

/// Whether it is a `def` that does nothing until it is called.
fn is_idle(statement: &Stmt) -> bool {
    let Stmt::FunctionDef(function) = statement else { return false };
    let is_cache = |decorator: &Expr| {
        let name = match decorator.as_call_expr().map_or(decorator, |call| &call.func) {
            Expr::Attribute(dotted) => dotted.attr.as_str(),
            other => other.as_name_expr().map_or("", |name| &name.id),
        };
        ["cache", "lru_cache"].contains(&name)
    };
    let mut defaults = function.parameters.iter().filter_map(|it| it.default());
    function.decorator_list.iter().all(|it| is_cache(&it.expression))
        && !defaults.any(|default| {
            ruff_python_ast::helpers::any_over_expr(default, &|it: &Expr| {
                it.is_call_expr() || it.is_named_expr()
            })
        })
}

impl<'a> Slice<'a> {
    fn binders(&self, name: &str) -> &'a [usize] {
        self.outline.binders.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the name gets its value only in a loop, a function or the like, or nowhere at all.
    fn is_unplaced(&self, name: &str) -> bool {
        library::builtin(name).is_none()
            && !self.settings[name].is_reworked
            && self.binders(name).iter().all(|&index| is_compound(&self.body[index]))
    }

    /// Whether this loop or the like would only give the name the setting that it already has.
    fn repeats_setting(&self, name: &str, index: usize) -> bool {
        self.settings.get(name).is_some_and(|places| {
            let first = &self.body[self.binders(name)[0]];
            is_compound(&self.body[index]) && !places.is_reworked && places.replaces(first)
        })
    }

    /// Whether the rules read this setting, and nothing that runs would overwrite it.
    fn can_supply(&self, name: &str) -> bool {
        let mut kept =
            self.outline.units.iter().filter(|unit| self.fates[unit.statement] == Fate::Kept);
        self.unplaced.contains(&name)
            && self.wanted.contains_key(name)
            && !kept.any(|unit| unit.assigns.contains(name))
    }

    fn keep(&mut self, index: usize) {
        let reads = self.mark_kept(index);
        self.want(reads);
    }

    /// Keeps a statement. Returns each name that it reads, with the statement before which that name
    /// must have its value.
    fn mark_kept(&mut self, index: usize) -> Vec<(&'a str, usize)> {
        if std::mem::replace(&mut self.fates[index], Fate::Kept) == Fate::Kept {
            return Vec::new();
        }
        let reads = self.outline.units[self.outline.units_of(index)].iter().flat_map(|unit| {
            let before = if unit.is_body { usize::MAX } else { index };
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
            let binders = if self.unplaced.contains(&name) { &[] } else { self.binders(name) };
            for &index in binders.iter().filter(|index| **index < before) {
                let is_set =
                    self.settings.get(name).is_some_and(|it| it.replaces(&self.body[index]));
                match self.fates[index] {
                    Fate::Skipped | Fate::Replaced if is_set => self.fates[index] = Fate::Replaced,
                    _ if self.repeats_setting(name, index) => {}
                    _ => reads.append(&mut self.mark_kept(index)),
                }
            }
        }
    }

    /// The statements that are not yet kept, and may change or assert something that is wanted.
    /// Also whether a statement that is kept may change such a thing.
    ///
    /// `reaches` has for each unit the objects that it may reach.
    fn with_effects(
        &self,
        objects: &PointsTo<'_>,
        reaches: &[BTreeSet<Object>],
    ) -> (Vec<usize>, bool) {
        let Outline { units, globals, objects: kinds, .. } = self.outline;
        let shared =
            objects.reach(self.wanted.keys().filter_map(|name| globals.get(name).copied()));
        let changes = |index: usize| {
            let is_data = |object: &&Object| !matches!(kinds[**object], Kind::Library { .. });
            objects.held(units[index].changed).intersection(&shared).any(|it| is_data(&it))
                || reaches[index]
                    .intersection(&shared)
                    .any(|&object| kinds[object] == Kind::Iterator)
        };
        let assigns = |index: usize| {
            let Unit { reflects, is_body, assigns, .. } = &units[index];
            let is_wanted =
                |name: &&str| self.wanted.contains_key(name) && !self.unplaced.contains(name);
            *reflects || *is_body && assigns.iter().any(is_wanted)
        };
        // The moves depend on the position alone, so asking for them changes nothing that matters.
        let is_rule = |unit: &Unit<'_>| {
            unit.name.is_some_and(|it| it != "start" && ENTRY_POINTS.contains(&it))
        };
        let changing = self.with_callers(&changes, &is_rule, reaches);
        let assigning = self.with_callers(&assigns, &|_| false, reaches);
        // A cache remembers what a function gave before the constants last changed.
        let functions = BTreeSet::from_iter(shared.iter().filter_map(|&it| match kinds[it] {
            Kind::Function(unit) => Some(unit),
            _ => None,
        }));
        let calling = self.with_callers(&|unit| functions.contains(&unit), &|_| false, reaches);
        let first_call = (0..self.body.len()).find(|&it| calling[self.outline.units_of(it).start]);
        let last_change = (0..self.body.len()).rfind(|&index| {
            let own = self.outline.units_of(index).start;
            // A name such as `max` has a value even before the file first assigns it.
            let is_rebound = |name: &&str| {
                self.binders(name)[0] < index
                    || library::builtin(name).is_some() && first_call.is_some_and(|it| it <= index)
            };
            self.fates[index] != Fate::Skipped
                && (changing[own] || assigning[own] || units[own].assigns.iter().any(is_rebound))
        });
        let has_effect = |&index: &usize| {
            let own = self.outline.units_of(index).start;
            changing[own]
                || calling[own] && Some(index) < last_change
                || assigning[own]
                || units[own].asserts && units[own].reads.iter().all(|name| self.is_at_hand(name))
        };
        let others = (0..self.body.len()).filter(|&index| self.fates[index] != Fate::Kept);
        (others.filter(has_effect).collect(), last_change.is_some())
    }

    /// For each unit, whether it or one that it may run passes a test. Runs of an exempt unit do not count.
    fn with_callers(
        &self,
        test: &dyn Fn(usize) -> bool,
        is_exempt: &dyn Fn(&Unit<'_>) -> bool,
        reaches: &[BTreeSet<Object>],
    ) -> Vec<bool> {
        let units = &self.outline.units;
        let mut callers = vec![Vec::new(); units.len()];
        for (caller, reach) in reaches.iter().enumerate() {
            for &object in reach {
                if let Kind::Function(callee) = self.outline.objects[object] {
                    callers[callee].push(caller);
                }
            }
        }
        let (mut passes, mut waiting) =
            (vec![false; units.len()], Vec::from_iter((0..units.len()).filter(|&it| test(it))));
        while let Some(unit) = waiting.pop() {
            if !is_exempt(&units[unit]) && !std::mem::replace(&mut passes[unit], true) {
                waiting.append(&mut callers[unit]);
            }
        }
        passes
    }

    fn is_at_hand(&self, name: &str) -> bool {
        match self.binders(name) {
            [] => library::builtin(name).is_some() || self.unplaced.contains(&name),
            _ => self.wanted.contains_key(name),
        }
    }
}
