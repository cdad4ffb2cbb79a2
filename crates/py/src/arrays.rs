//! Numpy arrays to write into.

use numpy::prelude::*;
use numpy::{BorrowError, Element, PyArrayDescr, PyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::errors;

/// The caller's array or else a new one, once `write` has written all of it.
pub(crate) fn written<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    out: Option<&Bound<'py, PyAny>>,
    write: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'py, PyAny>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = match out {
        Some(out) => out.clone(),
        None => EMPTY
            .import(py, "numpy", "empty")?
            .call1((PyTuple::new(py, shape)?, T::get_dtype(py)))?,
    };
    write(target::<T>("out", &array, shape)?.as_slice_mut()?);
    Ok(array)
}

/// Sole use of a caller's array, if it can be written as one run of values of this type and shape.
pub(crate) fn target<'py, T: Element>(
    name: &str,
    value: &Bound<'py, PyAny>,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let (py, untyped) = (value.py(), untyped(name, value)?);
    let wrong = |why: String| errors::general(format_args!("{name} {why}"));
    let array = (value.cast::<PyArrayDyn<T>>()).map_err(|_| {
        wrong(format!("must have dtype {}, not {}", T::get_dtype(py), untyped.dtype()))
    })?;
    if array.shape() != shape {
        let [wanted, found] = [shape, array.shape()].map(|shape| PyTuple::new(py, shape));
        return Err(wrong(format!("must have shape {}, not {}", wanted?, found?)));
    } else if !array.is_c_contiguous() || !array.data().is_aligned() {
        return Err(wrong("must be C-contiguous and aligned, not a strided view".to_owned()));
    }
    array.try_readwrite().map_err(|why| match why {
        BorrowError::NotWriteable => wrong("is read-only".to_owned()),
        _ => wrong("shares its memory with an array that is being used".to_owned()),
    })
}

/// The dtype that a call's `dtype` and `out` ask for, if either does.
pub(crate) fn dtype_asked<'py>(
    dtype: Option<&Bound<'py, PyAny>>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Option<Bound<'py, PyArrayDescr>>> {
    match (dtype, out) {
        (Some(dtype), _) => PyArrayDescr::new(dtype.py(), dtype).map(Some),
        (None, Some(out)) => Ok(Some(untyped("out", out)?.dtype())),
        (None, None) => Ok(None),
    }
}

fn untyped<'a, 'py>(
    name: &str,
    value: &'a Bound<'py, PyAny>,
) -> PyResult<&'a Bound<'py, PyUntypedArray>> {
    value
        .cast()
        .map_err(|_| errors::wrong_type(value, "trapline", &format!("a numpy array for {name}")))
}

/// Whether a dtype is `T`.
pub(crate) fn is<T: Element>(dtype: &Bound<'_, PyArrayDescr>) -> bool {
    dtype.is_equiv_to(&T::get_dtype(dtype.py()))
}

/// Whether planes of this dtype are bytes. The only other choice is float32.
pub(crate) fn has_byte_planes(dtype: &Bound<'_, PyArrayDescr>) -> PyResult<bool> {
    if is::<f32>(dtype) {
        Ok(false)
    } else if is::<u8>(dtype) {
        Ok(true)
    } else {
        Err(errors::general(format_args!("the dtype must be float32 or uint8, not {dtype}")))
    }
}
