//! Sides, roles and outcomes as the objects of `trapline._words`, and their names in languages.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};
use trapline_core::Language;

use crate::convert;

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

/// The usual tag of the language that a tag or a locale names.
#[pyfunction]
pub(crate) fn language_tag(language: &Bound<'_, PyString>) -> PyResult<&'static str> {
    convert::parse(language).map(Language::tag)
}

#[pyfunction]
pub(crate) fn translate(
    name: &str,
    language: &Bound<'_, PyString>,
) -> PyResult<Option<&'static str>> {
    Ok(convert::parse::<Language>(language)?.translate(name))
}

#[pyfunction]
pub(crate) fn character(animal: &str, language: &Bound<'_, PyString>) -> PyResult<Option<char>> {
    Ok(convert::parse::<Language>(language)?.character(animal))
}
