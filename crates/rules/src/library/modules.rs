//! What can be imported.

use std::rc::Rc;

use super::{Builtin, MANY, def, dicts, functools, itertools, lists, math};
use crate::interpreter::{Items, Value};
use crate::program::Constant;
use crate::raise;

pub struct Module {
    pub name: &'static str,
    functions: &'static [&'static [Builtin]],
    constants: &'static [(&'static str, Fixed)],
}

enum Fixed {
    Float(f64),
    Integer(i64),
    Text(&'static str),
    Type,
}

pub static MODULES: &[Module] = &[
    Module { name: "lastmove", functions: &[LASTMOVE], constants: &[] },
    Module {
        name: "math",
        functions: &[math::FUNCTIONS],
        constants: &[
            ("inf", Fixed::Float(f64::INFINITY)),
            ("pi", Fixed::Float(std::f64::consts::PI)),
            ("e", Fixed::Float(std::f64::consts::E)),
        ],
    },
    Module { name: "itertools", functions: &[itertools::FUNCTIONS], constants: &[] },
    Module { name: "functools", functions: &[functools::FUNCTIONS], constants: &[] },
    Module { name: "operator", functions: &[functools::OPERATORS], constants: &[] },
    Module { name: "collections", functions: &[dicts::COLLECTIONS, lists::DEQUE], constants: &[] },
    Module { name: "bisect", functions: &[lists::BISECT], constants: &[] },
    Module { name: "copy", functions: &[lists::COPY], constants: &[] },
    Module {
        name: "string",
        functions: &[],
        constants: &[
            ("digits", Fixed::Text("0123456789")),
            ("ascii_lowercase", Fixed::Text("abcdefghijklmnopqrstuvwxyz")),
            ("ascii_uppercase", Fixed::Text("ABCDEFGHIJKLMNOPQRSTUVWXYZ")),
            ("ascii_letters", Fixed::Text("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")),
        ],
    },
    Module { name: "sys", functions: &[SYS], constants: &[("maxsize", Fixed::Integer(i64::MAX))] },
    Module { name: "typing", functions: &[], constants: TYPES },
    Module { name: "collections.abc", functions: &[], constants: TYPES },
    Module { name: "__future__", functions: &[], constants: &[("annotations", Fixed::Type)] },
];

static LASTMOVE: &[Builtin] = &[
    def("lastmove.split", 0..=MANY, |vm, a| Ok(Value::Split(Rc::new(Items::copy(vm, &a)?)))),
    def("lastmove.gain", 2..=2, |vm, a| match a[0].as_integer() {
        Some(_) => Ok(Value::Gain(Rc::new(Items::copy(vm, &a)?))),
        None => raise!(TypeError, "points must be an integer, but are {}", vm.mention(&a[0])),
    }),
];

/// Recursion has a fixed limit here, which is far above CPython's usual one.
static SYS: &[Builtin] = &[def("sys.setrecursionlimit", 1..=1, |_, _| Ok(Value::None))];

macro_rules! types {
    ($($name:ident)*) => { &[$((stringify!($name), Fixed::Type)),*] };
}

static TYPES: &[(&str, Fixed)] = types!(
    Annotated Any Callable Collection Container DefaultDict Deque Dict Final FrozenSet Generator
    Hashable Iterable Iterator List Literal Mapping MutableMapping MutableSequence Optional Sequence
    Set Tuple TypeAlias Union
);

impl Module {
    fn functions(&self) -> impl Iterator<Item = &'static Builtin> {
        self.functions.iter().copied().flatten()
    }

    pub fn names<'a>(&self) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        self.functions()
            .map(|it| -> &'a str { it.name() })
            .chain(self.constants.iter().map(|(name, _)| *name))
    }

    pub fn get(&self, name: &str) -> Option<Constant> {
        if let Some(function) = self.functions().find(|it| it.name() == name) {
            return Some(Constant::Builtin(function));
        }
        Some(match self.constants.iter().find(|(it, _)| *it == name)?.1 {
            Fixed::Float(number) => Constant::Float(number),
            Fixed::Integer(number) => Constant::Integer(number.into()),
            Fixed::Text(text) => Constant::Text(text.into()),
            Fixed::Type => Constant::Type,
        })
    }
}
