//! What slicing needs to know of a file: who reads and assigns which names, and how objects flow.

use std::collections::{BTreeMap, BTreeSet};

/// The index of a variable of the file, or of the value of one expression. It "holds" the objects
/// in its points-to set.
pub type Variable = usize;
/// The index of an allocation site. All the objects that are made there count as one.
pub type Object = usize;

#[derive(Default)]
pub struct Outline<'a> {
    /// In the order of the file. Each statement's own unit comes before those of its functions.
    pub units: Vec<Unit<'a>>,
    /// The top-level statements that may bind each name themselves.
    pub binders: BTreeMap<&'a str, Vec<usize>>,
    pub globals: BTreeMap<&'a str, Variable>,
    pub variables: usize,
    pub objects: Vec<Kind>,
    /// The constraints of the points-to analysis, in no order.
    pub flows: Vec<Flow>,
    /// The statements that are never skipped, so that they are refused. One may bind any name, as
    /// `from numpy import *` does. Another fails in CPython too, and may be a mistyped part of the rules.
    pub suspects: BTreeSet<usize>,
}

/// Code that runs as one: a top-level statement, or the body of a function, class or lazy generator.
#[derive(Default)]
pub struct Unit<'a> {
    pub statement: usize,
    /// It is a body, and so may run at any later time.
    pub is_body: bool,
    /// The name of a top-level `def`.
    pub name: Option<&'a str>,
    /// The top-level names whose values it may find already there.
    pub reads: BTreeSet<&'a str>,
    /// The top-level names that it may bind.
    pub assigns: BTreeSet<&'a str>,
    /// Holds every object that it accesses. It may run any function that one of them reaches.
    pub touched: Variable,
    /// Holds the objects that it may change.
    pub changed: Variable,
    /// Each parameter, and whether it takes the argument at its own place only.
    pub parameters: Vec<(Variable, bool)>,
    pub result: Variable,
    /// It can reach variables without naming them, as by `exec`.
    pub reflects: bool,
    pub asserts: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A container, or the variables that a closure shares.
    Data,
    /// Even reading it changes it.
    Iterator,
    /// The function or class with this unit. It keeps its defaults and what it has captured.
    Function(usize),
    /// A module, or a function or method of the library.
    Library { changes_arguments: bool, gives_iterator: bool },
}

/// Some of the library's functions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Which {
    Any,
    ChangesArguments,
    GivesIterator,
}

pub enum Flow {
    /// The variable may hold the object.
    New(Variable, Object),
    /// The first may hold what the second does.
    Copy(Variable, Variable),
    /// The first may hold an item of what the second holds.
    Load(Variable, Variable),
    /// What the first holds may have as an item what the second holds.
    Store(Variable, Variable),
    /// Like `Store`, but not as an item: a closure keeps its variables, and an iterator its source.
    Keep(Variable, Variable),
    /// If the second holds any object, the first may hold this new one. Arithmetic on numbers makes none.
    Derive(Variable, Variable, Object),
    /// Each function of the file that `callee` holds may be called.
    Call { callee: Variable, placed: Vec<Variable>, unplaced: Variable, result: Variable },
    /// If `callee` holds such a library function, these flows happen too.
    IfLibrary { callee: Variable, which: Which, flows: Vec<Flow> },
}

impl<'a> Outline<'a> {
    pub fn units_of(&self, statement: usize) -> std::ops::Range<usize> {
        let start = self.units.partition_point(|unit| unit.statement < statement);
        start..self.units.partition_point(|unit| unit.statement <= statement)
    }
}
