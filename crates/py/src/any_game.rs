//! A `Game` of either module as one Rust value, and back.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use trapline_core::Playable;
use trapline_records::AnyGame;

use crate::{arimaa, errors, jungle};

/// The game with this name, at its start.
pub(crate) fn named(name: &str) -> PyResult<AnyGame> {
    AnyGame::named(name).map_err(errors::parse)
}

/// A copy of the game.
pub(crate) fn from_python(value: &Bound<'_, PyAny>) -> PyResult<AnyGame> {
    if let Ok(game) = value.cast::<arimaa::Game>() {
        Ok(game.try_borrow()?.0.clone().into())
    } else if let Ok(game) = value.cast::<jungle::Game>() {
        Ok(game.try_borrow()?.0.clone().into())
    } else {
        Err(errors::wrong_type(value, "trapline", "an arimaa.Game or a jungle.Game"))
    }
}

/// A copy of a game that must be of this kind.
pub(crate) fn copy_as<G: Playable>(value: &Bound<'_, PyAny>) -> PyResult<G> {
    G::from_any(&from_python(value)?).cloned().ok_or_else(|| {
        let module = format!("trapline.{}", G::NAME);
        errors::wrong_type(value, &module, &format!("a {module}.Game"))
    })
}

pub(crate) fn all_as<G: Playable>(values: &[Bound<'_, PyAny>]) -> PyResult<Vec<G>> {
    copy_each(values.iter(), copy_as)
}

/// What `copy` makes of each item. Memory that runs out is an error.
pub(crate) fn copy_each<T, C>(
    items: impl Iterator<Item = T>,
    mut copy: impl FnMut(T) -> PyResult<C>,
) -> PyResult<Vec<C>> {
    let mut copies = Vec::new();
    for item in items {
        errors::check_memory(copies.len())?;
        copies.try_reserve(1).map_err(errors::out_of_memory)?;
        copies.push(copy(item)?);
    }
    Ok(copies)
}

pub(crate) fn copy_to_python<'py>(
    py: Python<'py>,
    game: &impl Playable,
) -> PyResult<Bound<'py, PyAny>> {
    to_python(py, game.clone().into())
}

pub(crate) fn to_python(py: Python<'_>, game: AnyGame) -> PyResult<Bound<'_, PyAny>> {
    match game {
        AnyGame::Arimaa(game) => arimaa::Game(game).into_bound_py_any(py),
        AnyGame::Jungle(game) => jungle::Game(game).into_bound_py_any(py),
    }
}
