//! Runs a checked program with CPython's meaning, within a budget.

pub mod arithmetic;
mod assemble;
pub mod bytes;
pub mod call;
mod code;
pub mod compare;
pub mod deque;
pub mod fault;
pub mod float;
pub mod format;
pub mod items;
pub mod iterate;
pub mod named_tuple;
mod operate;
pub mod ordered_table;
pub mod range;
mod run;
mod sets_and_dicts;
pub mod show;
pub mod subscript;
mod sum;
mod tee;
pub mod value;

use std::cell::{Cell, OnceCell, RefCell};

use lastmove_search::{Budget, Lease};

pub use self::call::{Args, Closure};
pub use self::fault::{Fault, Run};
pub use self::items::Items;
pub use self::ordered_table::OrderedTable;
pub use self::value::Value;
use crate::raise;

/// How deep calls, iterators and containers may nest.
pub const MAX_DEPTH: usize = 200_000;

/// A file's top-level variables, and what else lasts from call to call.
pub struct Globals {
    pub names: Vec<String>,
    pub values: RefCell<Vec<Value>>,
    layouts: named_tuple::Layouts,
    /// The string of each ASCII letter, once it has been needed. Rules on strings make these all the time.
    letters: [OnceCell<Value>; 128],
}

impl Globals {
    pub fn new(names: Vec<String>, values: Vec<Value>) -> Self {
        let letters = std::array::from_fn(|_| OnceCell::new());
        Self { names, values: values.into(), layouts: RefCell::default(), letters }
    }
}

/// The context of running code. It is made afresh for each call from outside.
pub struct Vm<'a> {
    pub budget: &'a Budget,
    globals: &'a Globals,
    depth: Cell<usize>,
    /// How often a function given to `cmp_to_key` has been called.
    pub user_comparisons: Cell<u64>,
    /// It runs a top level that may change what a cached result was made from.
    pub may_outdate_caches: bool,
}

impl<'a> Vm<'a> {
    pub fn new(globals: &'a Globals, budget: &'a Budget) -> Self {
        Self {
            budget,
            globals,
            depth: Cell::new(0),
            user_comparisons: Cell::new(0),
            may_outdate_caches: false,
        }
    }

    #[inline]
    pub fn poll(&self) -> Run<()> {
        Ok(self.budget.poll()?)
    }

    /// Charges the budget for going over this many values.
    #[inline]
    pub fn spend_on(&self, values: usize) -> Run<()> {
        Ok(self.budget.spend_on(values.saturating_mul(8))?)
    }

    #[inline]
    pub fn lease(&self, bytes: usize) -> Run<Lease> {
        let mut lease = Lease::new(self.budget);
        lease.grow(bytes)?;
        Ok(lease)
    }

    /// Runs one level of anything that recurses as deep as the user's code or data does.
    #[inline]
    pub fn nested<T>(&self, work: impl FnOnce() -> Run<T>) -> Run<T> {
        let depth = self.depth.get();
        if depth == MAX_DEPTH {
            raise!(RecursionError, "calls or containers nest more than {MAX_DEPTH} deep");
        }
        self.poll()?;
        self.depth.set(depth + 1);
        let result = if depth.is_multiple_of(4) && depth > 0 { with_stack(work) } else { work() };
        self.depth.set(depth);
        result
    }
}

/// Runs `work` on a stack with room for a few more levels.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, work)
}
