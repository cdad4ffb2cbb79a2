//! Gathers what `trapline._drawing` needs to draw a board.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use crate::errors;

const SIZES: std::ops::RangeInclusive<i64> = 1..=100_000;

/// The names of two squares.
pub(crate) type Arrow = (String, String);

/// What a position or game contributes to its picture.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) game: &'static str,
    pub(crate) title: String,
    pub(crate) pieces: Vec<(String, char)>,
    /// 0 for the first player, 1 for the second, `None` once the game is over.
    pub(crate) side_to_move: Option<usize>,
    pub(crate) last_move: Vec<Arrow>,
    pub(crate) captures: Vec<String>,
    pub(crate) frozen: Vec<String>,
    pub(crate) dog_over_wolf: bool,
}

/// What the caller asks for.
#[derive(Default)]
pub(crate) struct Request {
    pub(crate) size: Option<i64>,
    pub(crate) flipped: bool,
    pub(crate) arrows: Vec<Arrow>,
    pub(crate) highlights: Vec<String>,
}

pub(crate) fn arrow(from: impl Display, to: impl Display) -> Arrow {
    (from.to_string(), to.to_string())
}

/// The items of an iterable. A lone move is one item, and so is a lone string.
pub(crate) fn items<'py>(many: Option<&Bound<'py, PyAny>>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match many {
        None => Ok(Vec::new()),
        Some(one) if one.is_instance_of::<PyString>() || !one.hasattr("__iter__")? => {
            Ok(vec![one.clone()])
        }
        Some(many) => many.try_iter()?.collect(),
    }
}

pub(crate) fn svg(py: Python<'_>, scene: Scene, request: Request) -> PyResult<Bound<'_, PyAny>> {
    if let Some(size) = request.size.filter(|size| !SIZES.contains(size)) {
        let (least, most) = SIZES.into_inner();
        return Err(errors::general(format_args!(
            "size must be from {least} to {most} pixels, not {size}"
        )));
    }
    let options = PyDict::new(py);
    options.set_item("title", scene.title)?;
    options.set_item("side_to_move", scene.side_to_move)?;
    options.set_item("last_move", scene.last_move)?;
    options.set_item("captures", scene.captures)?;
    options.set_item("frozen", scene.frozen)?;
    options.set_item("dog_over_wolf", scene.dog_over_wolf)?;
    options.set_item("size", request.size)?;
    options.set_item("flipped", request.flipped)?;
    options.set_item("arrows", request.arrows)?;
    options.set_item("highlights", request.highlights)?;
    let pieces = scene.pieces.into_py_dict(py)?;
    let text = py.import("trapline._drawing")?.call_method(
        "board_svg",
        (scene.game, pieces),
        Some(&options),
    )?;
    py.import("trapline._svg")?.call_method1("Svg", (text,))
}
