//! Sides, roles and outcomes as the objects of `trapline._words`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};

/// The member of `Side`, `Role` or `Reason` with this value. No two of them share one.
pub(crate) fn word<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static WORDS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    WORDS.import(py, "trapline._words", "WORDS")?.as_any().get_item(name)
}

pub(crate) fn outcome<'py>(
    py: Python<'py>,
    winner: Option<&str>,
    reason: &str,
) -> PyResult<Bound<'py, PyAny>> {
    static OUTCOME: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let winner = winner.map(|side| word(py, side)).transpose()?;
    OUTCOME.import(py, "trapline._words", "Outcome")?.call1((winner, word(py, reason)?))
}
