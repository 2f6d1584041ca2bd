//! The interpreter's own form of a function: steps on registers, which a generator can pause between.

use std::ops::Range;
use std::rc::Rc;

use super::Value;
use crate::library::{Builtin, Method};
use crate::program::{Collector, Comparison, Function, Global, Operator, Unary};
use crate::source::Span;

/// The function's variables come first, and temporaries after them.
pub type Register = u32;
/// A register, or with [`CONSTANT`] added an index into the constants.
pub type Operand = u32;
pub const CONSTANT: Operand = 1 << 31;
/// An index into the steps.
pub type Label = u32;

pub struct Code {
    pub function: Rc<Function>,
    /// How many parameters can be given by position.
    pub places: usize,
    pub registers: usize,
    pub constants: Vec<Value>,
    pub steps: Vec<Step>,
    /// The source of each step.
    pub spans: Vec<Span>,
    /// Inner loops come before those around them.
    pub loops: Vec<Loop>,
}

pub struct Loop {
    pub steps: Range<usize>,
    pub span: Span,
    pub is_while: bool,
}

pub enum Step {
    Copy {
        to: Register,
        from: Operand,
    },
    /// Fails unless the variable has a value.
    Require(Register),
    /// Wraps a variable in a cell of its own.
    Share(Register),
    Forget(Register),
    LoadShared {
        to: Register,
        cell: Register,
    },
    StoreShared {
        cell: Register,
        from: Operand,
    },
    LoadGlobal {
        to: Register,
        global: Global,
    },
    StoreGlobal {
        global: Global,
        from: Operand,
    },
    Unary {
        to: Register,
        operator: Unary,
        operand: Operand,
    },
    Binary {
        to: Register,
        operator: Operator,
        in_place: bool,
        left: Operand,
        right: Operand,
    },
    /// Adds an item to the total of a `sum`.
    AddToSum {
        sum: Register,
        item: Operand,
    },
    /// Turns that total into a value.
    FinishSum(Register),
    Compare {
        to: Register,
        how: Comparison,
        left: Operand,
        right: Operand,
    },
    Jump(Label),
    /// A jump backwards, which polls the budget.
    Repeat(Label),
    Branch {
        test: Operand,
        when: bool,
        to: Label,
    },
    BranchOn {
        how: Comparison,
        left: Operand,
        right: Operand,
        when: bool,
        to: Label,
    },
    Build {
        to: Register,
        kind: Collector,
        items: Box<[Operand]>,
    },
    /// Adds one item, or with `is_spread` all of an iterable's, to what `Build` made.
    Add {
        to: Register,
        item: Operand,
        is_spread: bool,
    },
    /// Turns the list that `Build` made into a tuple.
    Freeze(Register),
    Get {
        to: Register,
        of: Operand,
        key: Subscript,
    },
    /// With no value, it deletes.
    Set {
        of: Operand,
        key: Subscript,
        value: Option<Operand>,
    },
    /// Fills `count` registers from `to` on.
    Unpack {
        to: Register,
        from: Operand,
        count: u32,
        starred: Option<u32>,
    },
    Iterate {
        to: Register,
        items: Operand,
    },
    Next {
        to: Register,
        iterator: Register,
        done: Label,
    },
    Call {
        to: Register,
        call: Box<Call>,
    },
    Bind {
        to: Register,
        receiver: Operand,
        method: Rc<Method>,
    },
    Close {
        to: Register,
        code: Rc<Code>,
        defaults: Box<[Operand]>,
    },
    Yield(Operand),
    Return(Operand),
    Fail {
        class: Box<str>,
        message: Option<Operand>,
    },
}

#[derive(Clone, Copy)]
pub enum Subscript {
    Item(Operand),
    Slice([Operand; 3]),
}

pub struct Call {
    pub function: Called,
    pub positional: Vec<Operand>,
    /// The one positional operand is a list of them all.
    pub is_spread: bool,
    pub named: Vec<(Rc<str>, Operand)>,
}

pub enum Called {
    Builtin(&'static Builtin),
    Method(Rc<Method>),
    Value(Operand),
}
