//! Which function a method's name means for each type.

use super::{
    Builtin, bytes, deques, dicts, floats, functools, lists, math, named_tuples, sets, strings,
};
use crate::interpreter::Value;
use crate::interpreter::value::Flavour;

const TYPE_COUNT: usize = 17;

/// Each type, and its tables of methods. An earlier table overrides a later one.
static TYPES: [(&str, &[&[Builtin]]); TYPE_COUNT] = [
    ("int", &[math::OF_INTEGERS]),
    ("float", &[floats::METHODS]),
    ("str", &[strings::METHODS]),
    ("tuple", &[lists::OF_SEQUENCES, named_tuples::METHODS, named_tuples::OF_CLASSES]),
    ("list", &[lists::OF_LISTS, lists::OF_SEQUENCES]),
    ("deque", &[deques::METHODS, lists::OF_SEQUENCES]),
    ("set", &[sets::OF_SETS, sets::OF_FROZEN_SETS]),
    ("frozenset", &[sets::OF_FROZEN_SETS]),
    ("dict", &[dicts::OF_DICTS]),
    ("Counter", &[dicts::OF_COUNTERS, dicts::OF_DICTS]),
    ("OrderedDict", &[dicts::OF_ORDERED_DICTS, dicts::OF_DICTS]),
    ("defaultdict", &[dicts::OF_DICTS]),
    ("range", &[lists::OF_SEQUENCES]),
    ("bytes", &[bytes::OF_BYTES]),
    ("bytearray", &[bytes::OF_ARRAYS, bytes::OF_BYTES]),
    ("a named tuple's class", &[named_tuples::OF_CLASSES]),
    ("a cache", &[functools::OF_CACHES]),
];

/// A method's name, resolved ahead for each type that its receiver may turn out to have.
pub struct Method {
    pub name: &'static str,
    of_types: [Option<&'static Builtin>; TYPE_COUNT],
}

impl Method {
    pub fn named(name: &str) -> Option<Self> {
        let of_types = TYPES.each_ref().map(|(owner, _)| of_type(owner, name));
        Some(Self { name: of_types.iter().flatten().next()?.name(), of_types })
    }

    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        all().map(|it| -> &'a str { it.name() })
    }

    #[inline]
    pub fn of(&self, receiver: &Value) -> Option<&'static Builtin> {
        self.of_types[match receiver {
            Value::Bool(_) | Value::Int(_) | Value::Big(_) => 0,
            Value::Float(_) => 1,
            Value::Str(_) => 2,
            Value::Tuple(_) => 3,
            Value::List(_) => 4,
            Value::Deque(_) => 5,
            Value::Set(_) => 6,
            Value::FrozenSet(_) => 7,
            Value::Dict(dict) => match dict.flavour {
                Flavour::Plain => 8,
                Flavour::Counter => 9,
                Flavour::Ordered => 10,
                Flavour::Default(_) => 11,
            },
            Value::Range(_) => 12,
            Value::Bytes(_) => 13,
            Value::ByteArray(_) => 14,
            Value::Class(_) => 15,
            Value::Native(_) => 16,
            _ => return None,
        }]
    }

    /// Whether it may change its receiver.
    pub fn can_change(&self) -> bool {
        self.of_types.iter().flatten().any(|it| it.changes)
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Builtin> {
    TYPES.iter().flat_map(|(_, tables)| tables.iter().copied().flatten())
}

pub fn of_type(owner: &str, name: &str) -> Option<&'static Builtin> {
    let (_, tables) = TYPES.iter().find(|(it, _)| *it == owner)?;
    tables.iter().copied().flatten().find(|it| it.name() == name)
}

pub fn is_method(builtin: &Builtin) -> bool {
    all().any(|it| it.is(builtin.path))
}
