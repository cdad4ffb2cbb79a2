//! A game's actions, observation and mask.

use pyo3::prelude::*;
use trapline_core::{Observe, Play, Playable, jungle};

use crate::arrays::{dtype_asked, has_byte_planes, is, written};
use crate::{convert, errors};

pub(crate) fn observation<'py, G: Observe>(
    py: Python<'py>,
    game: &G,
    dtype: Option<&Bound<'py, PyAny>>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    match dtype_asked(dtype, out)? {
        Some(it) if has_byte_planes(&it)? => {
            written::<u8>(py, &G::SHAPE, out, |to| game.observe(to))
        }
        _ => written::<f32>(py, &G::SHAPE, out, |to| game.observe(to)),
    }
}

pub(crate) fn action_mask<'py, G: Play>(
    py: Python<'py>,
    game: &G,
    dtype: Option<&Bound<'py, PyAny>>,
    out: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let shape = &[G::ACTIONS];
    match dtype_asked(dtype, out)?.filter(|it| !is::<bool>(it)) {
        None => written::<bool>(py, shape, out, |to| game.action_mask(to)),
        Some(it) if is::<u8>(&it) => written::<u8>(py, shape, out, |to| game.action_mask(to)),
        Some(it) if is::<i8>(&it) => written::<i8>(py, shape, out, |to| game.action_mask(to)),
        Some(it) if is::<f32>(&it) => written::<f32>(py, shape, out, |to| game.action_mask(to)),
        Some(other) => Err(errors::general(format_args!(
            "the dtype must be bool, uint8, int8 or float32, not {other}"
        ))),
    }
}

/// A number that is one of the game's actions, legal or not.
pub(crate) fn action<G: Playable>(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    let out_of_range = || no_such_action::<G>("", value);
    convert::integer(value, out_of_range)
        .and_then(|action| (action < G::ACTIONS).then_some(action).ok_or_else(out_of_range))
}

pub(crate) fn no_such_action<G: Playable>(context: &str, action: &Bound<'_, PyAny>) -> PyErr {
    let (name, last) = (G::NAME, G::ACTIONS - 1);
    errors::illegal_move(
        format_args!("{context}there is no action {action}: those of {name} are 0 to {last}"),
        jungle::IllegalMove::NoSuchAction { action: G::ACTIONS }.reason(),
    )
}
