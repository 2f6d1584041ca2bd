//! `lastmove._native`, the native half of the Python package. The other half is in `python/lastmove`.
//!
//! Internal: it may change in any release.

#![cfg(feature = "extension")]

mod ask;
mod convert;
mod errors;
mod signals;
mod table;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use lastmove_cli::embedding;
    use lastmove_theory::IBig;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::ask::ask;
    use crate::convert::Big;
    use crate::errors::raised;
    #[pymodule_export]
    use crate::table::picture;
    #[pymodule_export]
    use crate::values::{combine, compare, cool, describe, make, options, thermograph};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const CALL_BACK: &str = embedding::CALL_BACK;

    /// Runs the command, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| lastmove_cli::main(arguments.into_iter()))
    }

    /// Why a text is refused, if it is, and whether that is for a slip that calling it back would repeat.
    #[pyfunction]
    fn vet(py: Python<'_>, name: &str, text: &str) -> (Option<String>, bool) {
        py.detach(|| match embedding::vet(name, text) {
            Ok(refusal) => (refusal, false),
            Err(slip) => (Some(slip.to_string()), true),
        })
    }

    /// Whether the command takes this word for the path of a rules file.
    #[pyfunction]
    fn is_path(word: &str) -> bool {
        embedding::is_path(word)
    }

    /// Whether a built-in game's position begins with a graph.
    #[pyfunction]
    fn is_on_graph(game: &str) -> bool {
        embedding::is_on_graph(game)
    }

    /// The text of a rules file, in whatever encoding it was saved.
    #[pyfunction]
    fn read_rules(py: Python<'_>, path: &str) -> PyResult<String> {
        py.detach(|| embedding::read_python(path)).map_err(|error| raised(py, error.into()))
    }

    /// Replaces a file atomically, unless it is one of `inputs`.
    #[pyfunction]
    fn write_picture(
        py: Python<'_>,
        path: PathBuf,
        data: &[u8],
        inputs: Vec<PathBuf>,
    ) -> PyResult<()> {
        py.detach(|| embedding::write_picture(&path, data, inputs)).map_err(|it| raised(py, it))
    }

    /// `str(number)`, with no limit on the digits.
    #[pyfunction]
    fn to_decimal(py: Python<'_>, number: Big) -> String {
        py.detach(|| number.0.to_string())
    }

    /// `int(text)`, with no limit on the digits.
    #[pyfunction]
    fn from_decimal(py: Python<'_>, text: &str) -> Option<Big> {
        py.detach(|| text.parse::<IBig>().ok().map(Big))
    }
}
