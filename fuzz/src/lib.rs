//! What the targets share.

pub mod python;

use std::time::Duration;

use lastmove_search::{Budget, Limits, Result, is_limit};

/// Steps rather than seconds, so that a find can be repeated.
pub const STEPS: u64 = 5000;

/// A budget with little memory. Work is held to [`STEPS`] by [`Budget::within`].
pub fn budget() -> Budget {
    Budget::new(Limits { time: Duration::from_secs(5), memory: 8_000_000 })
}

/// What must succeed unless it meets a limit. `input` names it in the panic.
#[track_caller]
pub fn unless_limited<T>(result: Result<T>, input: impl std::fmt::Debug) -> Option<T> {
    match result {
        Err(error) if !is_limit(&error) => panic!("{input:?}: {error}"),
        done_or_limited => done_or_limited.ok(),
    }
}

/// A text with plain line ends, as Notepad would save it.
pub fn saved_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

/// Words as the readers take them.
pub fn borrowed(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}
