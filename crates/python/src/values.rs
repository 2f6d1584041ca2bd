//! Arithmetic on values, each of which Python keeps as the text of its form.

use lastmove_cli::embedding::{Calculator, Failure};
use lastmove_render::plot::Format;
use pyo3::prelude::*;

use crate::convert::Big;
use crate::errors::raised;
use crate::signals::listening;

fn calculated<T: Send, E: Into<Failure>>(
    py: Python<'_>,
    work: impl Send + FnOnce(&mut Calculator) -> Result<T, E>,
) -> PyResult<T> {
    let work = |host| work(&mut Calculator::new(host)).map_err(Into::into);
    py.detach(|| listening(Vec::new(), work))?.map_err(|failure| raised(py, failure))
}

#[pyfunction]
pub fn combine(py: Python<'_>, terms: Vec<(String, Big)>) -> PyResult<String> {
    let terms = Vec::from_iter(terms.into_iter().map(|(form, count)| (form, count.0)));
    calculated(py, |it| it.combine(&terms))
}

#[pyfunction]
pub fn make(py: Python<'_>, left: Vec<String>, right: Vec<String>) -> PyResult<String> {
    calculated(py, |it| it.make([&left, &right]))
}

#[pyfunction]
pub fn options(py: Python<'_>, form: &str, is_left: bool) -> PyResult<Vec<String>> {
    calculated(py, |it| it.options(form, is_left))
}

#[pyfunction]
pub fn compare(py: Python<'_>, form: &str, other: &str) -> PyResult<String> {
    calculated(py, |it| it.compare(form, other))
}

#[pyfunction]
pub fn cool(py: Python<'_>, form: &str, by: &str) -> PyResult<String> {
    calculated(py, |it| it.cool(form, by))
}

#[pyfunction]
pub fn describe(py: Python<'_>, form: &str) -> PyResult<String> {
    calculated(py, |it| it.describe(form)).map(|json| String::from_utf8_lossy(&json).into_owned())
}

#[pyfunction]
pub fn thermograph(py: Python<'_>, form: &str, is_png: bool) -> PyResult<Vec<u8>> {
    calculated(py, |it| it.draw(form, if is_png { Format::Png } else { Format::Svg }))
}
