//! A line on the terminal that shows a long search is alive.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use lastmove_search::Budget;

static SHOWN: AtomicBool = AtomicBool::new(false);

/// Shows the budget's use once a second, if standard error is a terminal.
pub fn show(budget: &Budget) {
    if !io::stderr().is_terminal() {
        return;
    }
    let mut last_second = 0;
    budget.watch(move |progress| {
        let second = progress.elapsed.as_secs();
        if std::mem::replace(&mut last_second, second) != second && second > 0 {
            SHOWN.store(true, Ordering::Relaxed);
            let megabytes = progress.memory / 1_000_000;
            let _ = write!(io::stderr(), "\rworking: {second} s, {megabytes} MB ");
        }
        ControlFlow::Continue(())
    });
}

/// Clears the line. It comes before anything else is written.
pub fn erase() {
    if SHOWN.swap(false, Ordering::Relaxed) {
        let _ = write!(io::stderr(), "\r{:40}\r", "");
    }
}
