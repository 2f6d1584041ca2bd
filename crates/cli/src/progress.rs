//! Long work on a terminal: a progress bar, and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use lastmove_search::{Budget, Progress};

use crate::failure::INTERRUPTED;

/// Work that ends sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// How long the work has to notice Ctrl-C. It cannot while it waits for input.
const TIME_TO_NOTICE: Duration = Duration::from_millis(300);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Lets Ctrl-C cancel the budget's work, and shows its progress if standard error is a terminal.
pub fn watch(budget: &Budget) {
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::try_set_handler(interrupt);
    let is_terminal = io::stderr().is_terminal();
    let account = budget.clone();
    budget.watch(move |progress| {
        if IS_INTERRUPTED.swap(false, Ordering::Relaxed) {
            return ControlFlow::Break(());
        }
        if is_terminal && progress.elapsed > QUIET_TIME {
            draw(&account, progress);
        }
        ControlFlow::Continue(())
    });
}

#[expect(clippy::exit, reason = "the main thread is blocked, and cannot end the process")]
fn interrupt() {
    IS_INTERRUPTED.store(true, Ordering::Relaxed);
    std::thread::sleep(TIME_TO_NOTICE);
    if IS_INTERRUPTED.load(Ordering::Relaxed) {
        erase();
        std::process::exit(INTERRUPTED.into());
    }
}

/// The bar shows the positions done, or where their number is not known, the time used.
fn draw(budget: &Budget, Progress { elapsed, memory, .. }: Progress) {
    let (limit, megabytes) = (budget.limits().time, memory / 1_000_000);
    let of = if limit == Duration::MAX {
        String::new()
    } else {
        format!(" of {} s", limit.as_secs_f64())
    };
    let spent = format!("{} s{of}, {megabytes} MB", elapsed.as_secs());
    let (fraction, message) = match budget.share() {
        Some((done, 0)) => {
            (elapsed.div_duration_f64(limit), format!("{} positions, {spent}", HumanCount(done)))
        }
        Some((done, total)) => {
            (done as f64 / total as f64, format!("{} positions, {spent}", HumanCount(done)))
        }
        None => (elapsed.div_duration_f64(limit), format!("searching, {spent}")),
    };
    let mut bar = bar();
    let bar = bar.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("[{bar:24}] {wide_msg}");
        ProgressBar::new(1000)
            .with_style(style.expect("the template is valid").progress_chars("=> "))
    });
    bar.set_position((fraction * 1000.0) as u64);
    bar.set_message(message);
    // The terminal echoes Ctrl-C at the cursor. At the end of the line, that would begin a new one.
    let _ = write!(io::stderr(), "\r");
}

/// Clears the bar. It comes before anything else is written.
pub fn erase() {
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
    }
}

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}
