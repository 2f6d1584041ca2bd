//! What slicing needs to know of a file: who reads, assigns, calls and changes what.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Outline<'a> {
    /// In the order of the file. Each statement's own unit comes before those of its functions.
    pub units: Vec<Unit<'a>>,
    /// The top-level statements that may bind each name themselves.
    pub binders: BTreeMap<&'a str, Vec<usize>>,
    /// The top-level names that are bound by something other than a plain import.
    pub variables: BTreeSet<&'a str>,
    /// Each way in which a variable may get a value, wherever and whenever that happens.
    pub flows: Vec<(Variable<'a>, Origin<'a>)>,
    /// The statements that are never passed over, so that they are refused. One may bind any name, as
    /// `from numpy import *` does. Another fails in CPython too, and may be a mistyped part of the rules.
    pub suspects: BTreeSet<usize>,
}

/// Code that runs as one: a top-level statement without its functions' bodies, or one such body.
#[derive(Default)]
pub struct Unit<'a> {
    pub statement: usize,
    /// The function's name. Functions are told apart by nothing else.
    pub name: Option<&'a str>,
    /// The top-level names whose values it may find already there.
    pub reads: BTreeSet<&'a str>,
    /// The top-level names that it may bind.
    pub assigns: BTreeSet<&'a str>,
    /// Every name and attribute in it, since any of them may be a function that it calls.
    pub mentions: BTreeSet<&'a str>,
    /// The functions that it uses as values.
    pub hands_on: BTreeSet<&'a str>,
    /// The objects that it may change.
    pub changes: Vec<Origin<'a>>,
    /// The objects that it may use up, if they are iterators.
    pub uses: BTreeSet<&'a str>,
    pub asserts: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable<'a> {
    Global(&'a str),
    /// The number of a function or a comprehension, and a name of its own.
    Local(usize, &'a str),
    /// What a function is passed at this place, or without one at any place.
    Argument(&'a str, Option<usize>),
    Result(&'a str),
}

/// Where a value may come from.
#[derive(Clone)]
pub enum Origin<'a> {
    /// It is new, and holds nothing that can change: a number, say.
    Plain,
    /// It is a new object that can change, such as an empty list.
    Mutable,
    /// It is new, and even reading it changes it.
    Iterator,
    Function,
    /// It may be any object of the file.
    Anything,
    Variable(Variable<'a>),
    /// It is inside this.
    Item(Box<Self>),
    /// It is a new object that can change, with this inside.
    Holder(Box<Self>),
    /// This is put inside whatever it already is.
    Inside(Box<Self>),
    /// It is new, but of the same type as this and with its items: what an operator gives.
    Like(Box<Self>),
    Either(Vec<Self>),
}

impl Origin<'_> {
    pub fn item(self) -> Self {
        Self::Item(self.into())
    }

    pub fn holder(self) -> Self {
        Self::Holder(self.into())
    }

    /// A new container with the same items.
    pub fn copy(self) -> Self {
        self.item().holder()
    }
}

impl<'a> Outline<'a> {
    pub fn units_of(&self, statement: usize) -> &[Unit<'a>] {
        let start = self.units.partition_point(|unit| unit.statement < statement);
        let end = self.units.partition_point(|unit| unit.statement <= statement);
        &self.units[start..end]
    }

    /// The functions that pass a test, and all that may call one of them. Calls of `exempt` do not count.
    pub fn callers_of(
        &self,
        test: impl Fn(&Unit<'a>) -> bool,
        exempt: &[&str],
    ) -> BTreeSet<&'a str> {
        let mut callers = BTreeMap::<&str, Vec<&str>>::new();
        for (unit, name) in self.units.iter().filter_map(|unit| Some((unit, unit.name?))) {
            unit.mentions.iter().for_each(|callee| callers.entry(callee).or_default().push(name));
        }
        let mut waiting =
            Vec::from_iter(self.units.iter().filter(|it| test(it)).filter_map(|it| it.name));
        let mut found = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if !exempt.contains(&name) && found.insert(name) {
                waiting.extend(callers.remove(name).unwrap_or_default());
            }
        }
        found
    }
}
