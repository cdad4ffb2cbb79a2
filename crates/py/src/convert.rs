//! Python arguments as Rust values, and Rust values in pickles.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::types::{PyBool, PyBytes, PyMemoryView, PyString};
use pyo3::{PyClass, PyTypeInfo};
use serde::{Serialize, de::DeserializeOwned};

use crate::errors::{self, Raise};

/// What `__reduce__` returns: a function and its one argument.
pub(crate) type Reduced<'py, T = String> = (Bound<'py, PyAny>, (T,));

pub(crate) fn parse<T: FromStr<Err: Raise>>(text: &Bound<'_, PyString>) -> PyResult<T> {
    text.to_string_lossy().parse().map_err(Raise::raise)
}

/// The Rust value of an instance of the class `C`, or of its text.
#[inline]
pub(crate) fn read<C: PyClass<Frozen = True> + Sync, T>(
    value: &Bound<'_, PyAny>,
    of_instance: impl FnOnce(&C) -> T,
    of_text: impl FnOnce(&Bound<'_, PyString>) -> PyResult<T>,
) -> PyResult<T> {
    if let Ok(instance) = value.cast::<C>() {
        Ok(of_instance(instance.get()))
    } else if let Ok(text) = value.cast() {
        of_text(text)
    } else {
        let class = C::type_object(value.py());
        let expected = format!("a str or {}", class.fully_qualified_name()?);
        Err(errors::wrong_type(value, &class.module()?.to_string(), &expected))
    }
}

/// The call that makes an instance of `C` from its text, such as `jungle.Move('g3g4')`.
pub(crate) fn repr<C: PyTypeInfo>(py: Python<'_>, text: impl Display) -> PyResult<String> {
    let class = C::type_object(py).fully_qualified_name()?.to_string();
    Ok(format!("{}('{text}')", class.trim_start_matches("trapline.")))
}

pub(crate) fn square_names(squares: impl IntoIterator<Item: Display>) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

/// An integer of any size, with `out_of_range` as the error if it does not fit.
pub(crate) fn integer<T: TryFrom<i64>>(
    value: &Bound<'_, PyAny>,
    out_of_range: impl Fn() -> PyErr,
) -> PyResult<T> {
    match value.extract::<i64>() {
        Ok(number) => T::try_from(number).map_err(|_| out_of_range()),
        Err(why) if why.is_instance_of::<PyOverflowError>(value.py()) => Err(out_of_range()),
        Err(why) => Err(why),
    }
}

/// The bytes of any buffer. Some database drivers give a `memoryview`.
pub(crate) fn bytes<'py>(data: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
    match data.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.clone()),
        Err(_) => Ok(PyMemoryView::from(data)?.call_method0("tobytes")?.cast_into()?),
    }
}

pub(crate) fn duration(name: &str, seconds: &f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(*seconds)
        .map_err(|_| errors::general(format_args!("{name} cannot be {seconds}")))
}

/// The text form of a switch's value.
pub(crate) fn switch_value(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = value.str()?.to_string_lossy().into_owned();
    Ok(if value.is_none() || value.is_instance_of::<PyBool>() { text.to_lowercase() } else { text })
}

/// Pickles an object as the JSON of its Rust value. Its class needs a `_restore` method.
pub(crate) fn reduce<'py>(
    object: &Bound<'py, PyAny>,
    value: &impl Serialize,
) -> PyResult<Reduced<'py>> {
    Ok((
        object.get_type().getattr("_restore")?,
        (serde_json::to_string(value).map_err(errors::general)?,),
    ))
}

pub(crate) fn restore<T: DeserializeOwned>(stored: &str) -> PyResult<T> {
    serde_json::from_str(stored)
        .map_err(|why| errors::parse(format_args!("cannot unpickle: {why}")))
}
