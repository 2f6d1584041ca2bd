//! Rust's errors as Python's exceptions, with their causes.

use std::error::Error as _;

use lastmove_cli::embedding::Failure;
use lastmove_rules::FailedAt;
use lastmove_search::{Error, ErrorKind};
use pyo3::exceptions::{PyException, PyKeyboardInterrupt};
use pyo3::prelude::*;

use crate::convert;

/// The exception for a failure.
pub fn raised(py: Python<'_>, failure: Failure) -> PyErr {
    match failure {
        Failure::Unanswered(error) => exception(py, &error).unwrap_or_else(|other| other),
        Failure::Output(error) => error.into(),
        Failure::Refuted | Failure::Interrupted => PyKeyboardInterrupt::new_err(()),
    }
}

fn exception(py: Python<'_>, error: &Error) -> PyResult<PyErr> {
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
    let made = py.import("lastmove._errors")?.call_method1(class, (error.to_string(),))?;
    if let Some(at) = error.source().and_then(|it| it.downcast_ref::<FailedAt>()) {
        let arguments = convert::values(py, at.arguments.clone())?;
        made.setattr("_failed_at", (&at.game, at.is_start, arguments))?;
    }
    let exception = PyErr::from_value(made);
    exception.set_cause(py, cause);
    Ok(exception)
}
