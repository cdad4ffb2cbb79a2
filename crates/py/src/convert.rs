//! Python arguments as Rust values, and Rust values in pickles.

use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use serde::{Serialize, de::DeserializeOwned};

use crate::errors::{self, Raise};

/// What `__reduce__` returns: a function and its one argument.
pub(crate) type Reduced<'py, T = String> = (Bound<'py, PyAny>, (T,));

pub(crate) fn parse<T: FromStr<Err: Raise>>(text: &Bound<'_, PyString>) -> PyResult<T> {
    text.to_string_lossy().parse().map_err(Raise::raise)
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
