//! Ctrl-C during long work.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use lastmove_cli::embedding::{Host, Lent};
use pyo3::prelude::*;

/// Taking the GIL from a busy thread costs 5 ms, so it is not taken often.
const TIME_BETWEEN_SIGNALS: Duration = Duration::from_millis(100);

/// Runs `work` for a host that stops it once a signal's handler raises. That exception wins even
/// over a check that has something to report.
pub fn listening<T>(lent: Vec<Lent>, work: impl FnOnce(Host) -> T) -> PyResult<T> {
    let signal = Rc::new(OnceCell::new());
    let (heard, last) = (Rc::clone(&signal), Cell::new(Instant::now()));
    let should_stop = move || {
        if last.get().elapsed() > TIME_BETWEEN_SIGNALS {
            // Other threads get their turn here, even if the GIL is being kept.
            let listen = |py: Python<'_>| py.detach(|| Ok(())).and_then(|()| py.check_signals());
            if let Some(Err(exception)) = Python::try_attach(listen) {
                heard.get_or_init(|| exception);
            }
            last.set(Instant::now());
        }
        heard.get().is_some()
    };
    let done = work(Host::new(lent, should_stop));
    signal.get().map_or(Ok(done), |exception| Err(Python::attach(|py| exception.clone_ref(py))))
}
