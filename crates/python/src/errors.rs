//! Rust's errors as Python's exceptions, with their causes.

use std::error::Error as _;
use std::io;

use lastmove::{Error, ErrorKind, Parameter};
use lastmove_rules::FailedAt;
use pyo3::exceptions::{PyException, PyKeyboardInterrupt};
use pyo3::prelude::*;

use crate::convert::Values;

/// `time_limit`, or `method="proof"`.
pub fn as_keyword(parameter: Parameter) -> String {
    match (parameter.name, parameter.value) {
        ("from", _) => "`from_`".into(),
        (name, None) => format!("`{name}`"),
        (name, Some("yes")) => format!("`{name}=True`"),
        (name, Some("no")) => format!("`{name}=False`"),
        (name, Some(value)) => format!("`{name}=\"{value}\"`"),
    }
}

/// The exception for an error.
pub fn raised(error: &Error) -> PyErr {
    Python::attach(|py| exception(py, error).unwrap_or_else(|other| other))
}

fn exception(py: Python<'_>, error: &Error) -> PyResult<PyErr> {
    if let Some(cause) = error.source().and_then(|it| it.downcast_ref::<io::Error>()) {
        return Ok(io::Error::new(cause.kind(), cause.to_string()).into());
    }
    let cause = error.source().and_then(|it| it.downcast_ref::<PyErr>());
    let cause = cause.map(|it| it.clone_ref(py));
    let class = match (error.kind(), &cause) {
        // Ctrl-C and `sys.exit` are no fault of the rules.
        (_, Some(cause)) if !cause.is_instance_of::<PyException>(py) => {
            return Ok(cause.clone_ref(py));
        }
        (ErrorKind::Cancelled, _) => return Ok(PyKeyboardInterrupt::new_err(())),
        (ErrorKind::BadInput, _) => "InputError",
        (ErrorKind::Rules, _) => "RulesError",
        (ErrorKind::TimeLimit, _) => "TimeLimitError",
        (ErrorKind::MemoryLimit, _) => "MemoryLimitError",
        _ => "LimitError",
    };
    let made = py.import("lastmove._errors")?.call_method1(class, (error.spelled(as_keyword),))?;
    made.setattr(
        "_raised_in",
        error.span().and_then(|it| Some((&it.source, it.exception.as_ref()?))),
    )?;
    if let Some(at) = error.source().and_then(|it| it.downcast_ref::<FailedAt>()) {
        made.setattr("_failed_at", (&at.game, at.is_start, Values(at.arguments.clone())))?;
    }
    let exception = PyErr::from_value(made);
    exception.set_cause(py, cause);
    Ok(exception)
}
