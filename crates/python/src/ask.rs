//! One question, answered with the GIL released and an ear for Ctrl-C.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use lastmove_cli::embedding::{self, Failure, Host, Lent, Reply, Term};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::raised;
use crate::{convert, table};

/// Taking the GIL from a busy thread costs 5 ms, so it is not taken often.
const TIME_BETWEEN_SIGNALS: Duration = Duration::from_millis(100);

/// A [`Lent`], as Python gives it.
#[derive(FromPyObject)]
pub struct Loan {
    word: String,
    name: String,
    text: String,
    settings: Vec<String>,
    wants_start: bool,
    arity: Option<usize>,
    call_back: Option<Py<PyAny>>,
}

/// Runs a command line on rules that are in no file, and gives all that it found.
#[pyfunction]
pub fn ask(py: Python<'_>, words: Vec<String>, loans: Vec<Loan>) -> PyResult<Bound<'_, PyDict>> {
    // A function that is called back would have to win the GIL again for every position.
    let keeps_gil = loans.iter().any(|it| it.call_back.is_some());
    let work = move || answered(&words, loans);
    let reply = if keeps_gil { work() } else { py.detach(work) }?;
    described(py, reply.map_err(|failure| raised(py, failure))?)
}

/// The outer error is a signal's. It wins even over a check that has something to report.
fn answered(words: &[String], loans: Vec<Loan>) -> PyResult<Result<Reply, Failure>> {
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
    let lent = loans.into_iter().map(|loan| {
        let Loan { word, name, text, settings, wants_start, arity, call_back } = loan;
        let call_back = call_back.map(convert::foreign);
        Lent { word, name, text, settings, wants_start, arity, call_back }
    });
    let reply = embedding::ask(words, Host::new(lent.collect(), should_stop));
    signal.get().map_or(Ok(reply), |exception| Err(Python::attach(|py| exception.clone_ref(py))))
}

fn described(py: Python<'_>, reply: Reply) -> PyResult<Bound<'_, PyDict>> {
    let Reply { json, text, positions, counterexample, cells, files, remarks } = reply;
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let term = |Term { lent, name, words, values }| {
        convert::values(py, values).map(|values| (lent, name, words, values))
    };
    let positions = positions.into_iter().map(|terms| terms.into_iter().map(term).collect());
    let all = PyDict::new(py);
    all.set_item("json", string(&json))?;
    all.set_item("text", anstream::adapter::strip_str(string(&text).trim_end()).to_string())?;
    all.set_item("positions", positions.collect::<PyResult<Vec<Vec<_>>>>()?)?;
    all.set_item("counterexample", counterexample.map(|it| convert::values(py, it)).transpose()?)?;
    all.set_item("cells", cells.map(|it| table::described(py, it)).transpose()?)?;
    all.set_item("remarks", remarks)?;
    all.set_item("files", files.iter().map(|(name, it)| (name, string(it))).into_py_dict(py)?)?;
    Ok(all)
}
