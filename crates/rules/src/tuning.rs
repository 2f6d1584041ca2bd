//! How rules and formulas may be run. It changes no answer.

use lastmove_native::Executor;

/// When to compile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compile {
    /// Once the work has shown that it will repay the time.
    #[default]
    Auto,
    /// From the start, wherever the code allows it.
    Always,
    /// The same, but for the portable executor, as in a build without the feature `jit`.
    Portable,
    /// Not at all, and so with no dense tables either.
    Never,
}

/// What the rules may use.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// When to compile.
    pub compile: Compile,
    /// The most threads.
    pub threads: usize,
}

impl Compile {
    /// How much work the interpreter does first, given what would be `usual`.
    pub(crate) fn after(self, usual: u64) -> Option<u64> {
        match self {
            Self::Auto => Some(usual),
            Self::Always | Self::Portable => Some(0),
            Self::Never => None,
        }
    }

    pub(crate) fn executor(self) -> Executor {
        if self == Self::Portable { Executor::Portable } else { Executor::Machine }
    }
}
