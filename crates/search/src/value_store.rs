//! A store of partisan values that draws on a budget.

use lastmove_values::{Fault, Meter, Store};

use crate::budget::Budget;
use crate::error::{Error, bad_input, too_large};
use crate::memory::Lease;

/// A step of a store is a look at one option, which costs about this many bytes of scanning.
const BYTES_IN_A_STEP: usize = 16;

/// An empty store whose time and memory are charged to `budget`. Its errors convert with [`value_error`].
pub fn value_store(budget: &Budget) -> Store {
    Store::new(BudgetMeter { budget: budget.clone(), lease: Lease::new(budget) })
}

struct BudgetMeter {
    budget: Budget,
    lease: Lease,
}

impl Meter for BudgetMeter {
    fn spend(&mut self, steps: usize) -> lastmove_values::Result<()> {
        self.budget.spend_on(steps.saturating_mul(BYTES_IN_A_STEP)).map_err(stopped)
    }

    fn claim(&mut self, bytes: usize) -> lastmove_values::Result<()> {
        self.lease.grow(bytes).map_err(stopped)
    }
}

fn stopped(error: Error) -> lastmove_values::Error {
    Fault::Stopped(Box::new(error)).into()
}

/// A store's error as the project's.
// Not a `From`: a second one for the public `Error` would break type inference in users' closures.
pub fn value_error(error: lastmove_values::Error) -> Error {
    match error.into_fault() {
        Fault::BadInput(message) => bad_input(message),
        Fault::TooLarge(message) => too_large(message),
        Fault::Stopped(cause) => cause.downcast().map_or_else(Error::rules, |own| *own),
    }
}
