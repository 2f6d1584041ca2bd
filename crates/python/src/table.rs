//! A table's arrays on their way to NumPy, and back for a picture.

use lastmove_cli::embedding::{self, Axis, Cells, Numbers};
use lastmove_render::plot::Format;
use lastmove_solver::Measure;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyRange};

use crate::convert::{self, Big};
use crate::errors::raised;

pub fn described(py: Python<'_>, cells: Cells) -> PyResult<Bound<'_, PyDict>> {
    let (names, axes): (Vec<_>, Vec<_>) = cells.axes.into_iter().unzip();
    let axes = axes.into_iter().map(|axis| match axis {
        Axis::Numbers(first, count) => {
            py.get_type::<PyRange>().call1((Big(first.clone()), Big(first + count)))
        }
        Axis::Listed(values) => convert::values(py, values).map(Bound::into_any),
    });
    let numbers = cells.numbers.map(|numbers| match numbers {
        Numbers::Small(bytes) => PyBytes::new(py, &bytes).into_bound_py_any(py),
        Numbers::Large(each) => Vec::from_iter(each.into_iter().map(Big)).into_bound_py_any(py),
    });
    let all = PyDict::new(py);
    all.set_item("game", cells.game)?;
    all.set_item("title", cells.has_picture.then_some(cells.title))?;
    all.set_item("basis", cells.basis)?;
    all.set_item("note", cells.note)?;
    all.set_item("coordinates", names)?;
    all.set_item("axes", axes.collect::<PyResult<Vec<_>>>()?)?;
    all.set_item("outcomes", PyBytes::new(py, &cells.outcomes))?;
    all.set_item(if cells.is_scored { "score" } else { "grundy" }, numbers.transpose()?)?;
    all.set_item("reasons", cells.reasons)?;
    Ok(all)
}

/// A table of one number or two, as SVG or PNG.
#[pyfunction]
pub fn picture<'py>(
    py: Python<'py>,
    title: String,
    extent: (Vec<String>, Big, Big),
    outcomes: &[u8],
    numbers: Option<(bool, Vec<Big>)>,
    is_png: bool,
) -> PyResult<Bound<'py, PyBytes>> {
    let (names, Big(from), Big(to)) = extent;
    let values = numbers.map(|(is_scored, numbers)| {
        let measure = if is_scored { Measure::Score } else { Measure::Grundy };
        (measure, numbers.into_iter().map(|it| it.0).collect())
    });
    let format = if is_png { Format::Png } else { Format::Svg };
    let drawn =
        py.detach(|| embedding::picture(title, (&names, from, to), outcomes, values, format));
    Ok(PyBytes::new(py, &drawn.map_err(|failure| raised(py, failure))?))
}
