//! One question, answered with the GIL released and an ear for Ctrl-C.

use lastmove_cli::embedding::{self, Failure, Lent, Reply, Term};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::raised;
use crate::signals::listening;
use crate::{convert, table};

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

fn answered(words: &[String], loans: Vec<Loan>) -> PyResult<Result<Reply, Failure>> {
    let lent = loans.into_iter().map(|loan| {
        let Loan { word, name, text, settings, wants_start, arity, call_back } = loan;
        let call_back = call_back.map(convert::foreign);
        Lent { word, name, text, settings, wants_start, arity, call_back }
    });
    listening(lent.collect(), |host| embedding::ask(words, host))
}

fn described(py: Python<'_>, reply: Reply) -> PyResult<Bound<'_, PyDict>> {
    let Reply { json, text, positions, counterexample, cells, form, files, remarks, inputs } =
        reply;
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
    all.set_item("form", form)?;
    all.set_item("remarks", remarks)?;
    all.set_item("inputs", inputs)?;
    all.set_item("files", files.iter().map(|(name, it)| (name, string(it))).into_py_dict(py)?)?;
    Ok(all)
}
