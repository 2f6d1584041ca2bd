//! Which variables may hold an object that the rules can reach. The order of statements is ignored.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::RULES;
use super::outline::{Origin, Outline, Unit, Variable};

/// What a value may be, and what may lie inside it at any depth.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Kind {
    own: u8,
    inside: u8,
}

/// It can change.
const MUTABLE: u8 = 1;
/// It can change, and the rules can reach it.
const SHARED: u8 = 2;
const FUNCTION: u8 = 4;
const ITERATOR: u8 = 8;

pub struct Aliases<'a, 'w> {
    kinds: HashMap<Variable<'a>, Kind>,
    wanted: &'w BTreeSet<&'a str>,
}

impl Kind {
    fn or(self, other: Self) -> Self {
        Self { own: self.own | other.own, inside: self.inside | other.inside }
    }

    fn shared(self) -> Self {
        let share = |bits: u8| if bits & MUTABLE == 0 { bits } else { bits | SHARED };
        Self { own: share(self.own), inside: share(self.inside) }
    }
}

impl<'a, 'w> Aliases<'a, 'w> {
    /// The rules can reach the values of the names in `wanted`.
    pub fn solve(outline: &Outline<'a>, wanted: &'w BTreeSet<&'a str>) -> Self {
        let mut aliases = Self { kinds: HashMap::default(), wanted };
        let mut readers = HashMap::<Variable<'a>, Vec<usize>>::default();
        for (flow, (_, origin)) in outline.flows.iter().enumerate() {
            each_variable(origin, &mut |variable| readers.entry(variable).or_default().push(flow));
        }
        let mut waiting = Vec::from_iter((0..outline.flows.len()).rev());
        while let Some(flow) = waiting.pop() {
            let (variable, origin) = &outline.flows[flow];
            let (more, known) = (aliases.kind(origin), aliases.kinds.entry(*variable).or_default());
            if known.or(more) != *known {
                *known = known.or(more);
                waiting.extend(readers.get(variable).into_iter().flatten());
            }
        }
        aliases
    }

    pub fn may_be_function(&self, variable: Variable<'a>) -> bool {
        self.kind(&Origin::Variable(variable)).own & FUNCTION != 0
    }

    /// Whether the unit itself may change an object that the rules can reach.
    pub fn changes_shared(&self, unit: &Unit<'a>) -> bool {
        let is_shared_iterator = |&name: &&'a str| {
            let Kind { own, inside } = self.kind(&Origin::Variable(Variable::Global(name)));
            [own, inside].iter().any(|bits| bits & SHARED != 0 && bits & ITERATOR != 0)
        };
        unit.changes.iter().any(|object| self.kind(object).own & SHARED != 0)
            || unit.uses.iter().any(is_shared_iterator)
    }

    fn kind(&self, origin: &Origin<'a>) -> Kind {
        let new = |own| Kind { own, inside: 0 };
        match origin {
            Origin::Plain => new(0),
            Origin::Mutable => new(MUTABLE),
            Origin::Iterator => new(MUTABLE | ITERATOR),
            Origin::Function => new(FUNCTION),
            Origin::Anything => Kind { own: MUTABLE, inside: MUTABLE }.shared(),
            // What a script does with a list of moves that it asked for is its own affair.
            Origin::Variable(Variable::Result(function)) if RULES.contains(function) => {
                Kind { own: MUTABLE, inside: MUTABLE }
            }
            Origin::Variable(variable) => {
                let kind = self.kinds.get(variable).copied().unwrap_or_default();
                let is_wanted =
                    matches!(variable, Variable::Global(name) if self.wanted.contains(name));
                if is_wanted { kind.shared() } else { kind }
            }
            Origin::Item(of) => {
                let inside = self.kind(of).inside;
                Kind { own: inside, inside }
            }
            Origin::Holder(of) | Origin::Inside(of) => {
                let Kind { own, inside } = self.kind(of);
                let is_new = matches!(origin, Origin::Holder(_));
                Kind { own: if is_new { MUTABLE } else { 0 }, inside: own | inside }
            }
            Origin::Like(of) => {
                let Kind { own, inside } = self.kind(of);
                Kind { own: own & MUTABLE, inside }
            }
            Origin::Either(all) => all.iter().map(|it| self.kind(it)).fold(new(0), Kind::or),
        }
    }
}

fn each_variable<'a>(origin: &Origin<'a>, visit: &mut dyn FnMut(Variable<'a>)) {
    match origin {
        Origin::Variable(variable) => visit(*variable),
        Origin::Item(of) | Origin::Holder(of) | Origin::Inside(of) | Origin::Like(of) => {
            each_variable(of, visit)
        }
        Origin::Either(all) => all.iter().for_each(|it| each_variable(it, visit)),
        _ => {}
    }
}
