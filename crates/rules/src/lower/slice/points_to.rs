//! Andersen's points-to analysis: which objects each variable may hold, and each object may contain.
//!
//! It is flow-insensitive and context-insensitive, so it over-approximates and misses nothing.

use std::collections::BTreeSet;

use super::outline::{Flow, Kind, Object, Outline, Variable, Which};

/// Bounds the time of the analysis. A file that needs more is kept whole.
const MAX_WORK: usize = 30_000_000;

type Objects = BTreeSet<Object>;

pub struct PointsTo<'o> {
    outline: &'o Outline<'o>,
    held: Vec<Objects>,
    items: Vec<Objects>,
    kept: Vec<Objects>,
    has_grown: bool,
    work: usize,
}

impl<'o> PointsTo<'o> {
    /// `None` if the file is too large for it.
    pub fn solve(outline: &'o Outline<'o>) -> Option<Self> {
        let (held, items) =
            (vec![Objects::new(); outline.variables], vec![Objects::new(); outline.objects.len()]);
        let mut analysis =
            Self { outline, held, kept: items.clone(), items, has_grown: true, work: 0 };
        while std::mem::take(&mut analysis.has_grown) {
            for flow in &outline.flows {
                analysis.follow(flow);
                (analysis.work <= MAX_WORK).then_some(())?;
            }
        }
        Some(analysis)
    }

    pub fn held(&self, variable: Variable) -> &Objects {
        &self.held[variable]
    }

    /// What the variables hold, and all that this has as an item or keeps, at any depth.
    pub fn reach(&self, variables: impl IntoIterator<Item = Variable>) -> Objects {
        let mut waiting = Vec::from_iter(variables.into_iter().flat_map(|it| &self.held[it]));
        let mut reached = Objects::new();
        while let Some(&object) = waiting.pop() {
            if reached.insert(object) {
                waiting.extend(self.items[object].iter().chain(&self.kept[object]));
            }
        }
        reached
    }

    /// For each unit, the objects that it may reach.
    pub fn reaches(&self) -> Vec<Objects> {
        self.outline.units.iter().map(|unit| self.reach([unit.touched])).collect()
    }

    fn follow(&mut self, flow: &Flow) {
        let outline = self.outline;
        self.work += 1;
        match *flow {
            Flow::New(variable, object) => self.add(variable, [object]),
            Flow::Copy(to, from) => self.copy(to, from),
            Flow::Load(to, from) => {
                let items = self.held[from].iter().flat_map(|&object| &self.items[object]);
                self.add(to, Vec::from_iter(items.copied()));
            }
            Flow::Store(to, from) | Flow::Keep(to, from) => {
                let contents =
                    if let Flow::Keep(..) = flow { &mut self.kept } else { &mut self.items };
                for &object in &self.held[to] {
                    // A function such as `map` does not keep its results, as a cache does.
                    if let (Flow::Keep(..), Kind::Library { gives_iterator: true, .. }) =
                        (flow, outline.objects[object])
                    {
                        continue;
                    }
                    let (items, more) = (&mut contents[object], &self.held[from]);
                    let before = items.len();
                    items.extend(more);
                    self.has_grown |= items.len() > before;
                    self.work += 1 + more.len();
                }
            }
            Flow::Derive(to, from, object) => {
                self.add(to, (!self.held[from].is_empty()).then_some(object))
            }
            Flow::Call { callee, ref placed, unplaced, result } => {
                for object in self.held[callee].clone() {
                    let Kind::Function(unit) = outline.objects[object] else { continue };
                    let unit = &outline.units[unit];
                    for (place, &(parameter, is_placed)) in unit.parameters.iter().enumerate() {
                        let given =
                            placed.iter().enumerate().filter(|(at, _)| !is_placed || *at == place);
                        given
                            .map(|(_, argument)| *argument)
                            .chain([unplaced])
                            .for_each(|it| self.copy(parameter, it));
                    }
                    self.copy(result, unit.result);
                }
            }
            Flow::IfLibrary { callee, which, ref flows } => {
                let fits = |&object: &Object| match outline.objects[object] {
                    Kind::Library { changes_arguments, gives_iterator } => match which {
                        Which::Any => true,
                        Which::ChangesArguments => changes_arguments,
                        Which::GivesIterator => gives_iterator,
                    },
                    Kind::Function(_) => false,
                    // What the library gives may be a function too, as with `partial`.
                    Kind::Data | Kind::Iterator => which == Which::Any,
                };
                if self.held[callee].iter().any(fits) {
                    flows.iter().for_each(|flow| self.follow(flow));
                }
            }
        }
    }

    fn copy(&mut self, to: Variable, from: Variable) {
        self.add(to, Vec::from_iter(self.held[from].iter().copied()));
    }

    fn add(&mut self, variable: Variable, objects: impl IntoIterator<Item = Object>) {
        for object in objects {
            self.has_grown |= self.held[variable].insert(object);
            self.work += 1;
        }
    }
}
