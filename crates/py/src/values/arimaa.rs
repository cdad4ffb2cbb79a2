//! The small values of `trapline.arimaa`.

#[path = "shared.rs"]
mod shared;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use trapline_core::arimaa as rules;

use crate::errors::{self, Raise};
use crate::{convert, values, words};

/// The rule set, "standard" or "pre-2008", and the switch `handicap`.
///
/// `Rules("pre-2008", handicap=True)` equals `Rules("pre-2008,handicap=true")`, and that text
/// serves wherever rules are asked for.
#[pyclass(frozen, eq, hash, module = "trapline.arimaa")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Rules(pub(crate) rules::Rules);

values::rules_methods! {
    /// Whether a setup may be short, as long as it has a rabbit.
    handicap: bool;
}

#[pymethods]
impl Rules {
    /// Whether play goes on without rabbits, and a third repetition may be played and loses.
    #[getter]
    fn is_pre_2008(&self) -> bool {
        self.0.is_pre_2008()
    }
}

/// An animal of one side, made from its letter: one of RCDHME for gold, or lower case for silver.
#[pyclass(frozen, eq, hash, module = "trapline.arimaa")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Piece(pub(crate) rules::Piece);

/// One piece going one square, made from text such as "Ed2n". The piece may be either side's.
#[pyclass(frozen, eq, ord, hash, module = "trapline.arimaa")]
#[derive(Clone, PartialEq, PartialOrd, Hash)]
pub(crate) struct Step(pub(crate) rules::Step);

values::notation_methods!(Step);

#[pymethods]
impl Step {
    #[new]
    fn new(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::read(text).map(Self)
    }

    /// The piece that moves.
    #[getter]
    fn piece(&self) -> Piece {
        Piece(self.0.piece())
    }

    /// Where it stands.
    #[getter(from_square)]
    fn origin(&self) -> String {
        self.0.from().to_string()
    }

    /// Where it arrives.
    #[getter]
    fn to_square(&self) -> String {
        self.0.to().to_string()
    }
}

/// A setup or a whole turn, made from text such as "Ra1 Rb1 ..." or "rc5n rc6x Ec4n".
///
/// Captures may be left out of the text. Turns are equal when their steps are, in order.
#[pyclass(frozen, eq, ord, hash, module = "trapline.arimaa")]
#[derive(Clone, PartialEq, PartialOrd, Hash)]
pub(crate) struct Move(pub(crate) rules::Move);

#[pymethods]
impl Move {
    /// Whether it is a setup, and not a turn.
    #[getter]
    fn is_setup(&self) -> bool {
        self.0.is_setup()
    }

    /// The steps of a turn. A setup has none.
    #[getter]
    fn steps(&self) -> Vec<Step> {
        self.0.steps().map(Step).collect()
    }

    /// The trap and piece of each capture that it names. A listed or played move names them all.
    #[getter]
    fn captures(&self) -> Vec<(String, Piece)> {
        self.0.captures().map(capture).collect()
    }

    /// Each square of a setup with its piece. A turn has none.
    #[getter]
    fn placements<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0
            .placements()
            .map(|(square, piece)| (square.to_string(), Piece(piece)))
            .into_py_dict(py)
    }
}

pub(crate) fn capture(capture: rules::Capture) -> (String, Piece) {
    (capture.square.to_string(), Piece(capture.piece))
}

/// A way to reflect the board, as `Position.canonical` returns it. It is its own inverse.
#[pyclass(frozen, eq, hash, module = "trapline.arimaa")]
#[derive(PartialEq, Hash)]
pub(crate) struct Symmetry(pub(crate) trapline_core::Symmetry);
