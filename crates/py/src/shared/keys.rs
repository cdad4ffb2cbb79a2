//! What a database needs: canonical positions, and normalized and packed moves.

use pyo3::IntoPyObjectExt;

use super::*;

#[pymethods]
impl Position {
    /// One position for all of this one's mirror and colour images, and the Symmetry that
    /// maps moves there and back.
    ///
    /// Its move number is reset, so `to_bytes()` of it is a key for a database.
    fn canonical(&self) -> (Self, Symmetry) {
        let (same, symmetry) = self.0.canonical();
        (Self(same), Symmetry(symmetry))
    }

    /// The move of `legal_moves` with the same result as a legal move, or its text.
    ///
    /// An Arimaa setup comes back with its placements in order.
    #[pyo3(signature = (r#move, /))]
    fn normalize(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Move> {
        let played = Move::read(r#move)?;
        self.0.normalize(played).map(Move).map_err(|why| refusal(why, played, &self.0))
    }
}

#[pymethods]
impl Move {
    /// The move as one small integer, which is the same for equal moves.
    fn pack(&self) -> u64 {
        self.0.pack() as _
    }

    /// The move that `pack` gives this integer.
    #[classmethod]
    #[pyo3(signature = (packed, /))]
    fn unpack(_class: &Bound<'_, PyType>, packed: &Bound<'_, PyAny>) -> PyResult<Self> {
        let no_move = || errors::parse(format_args!("{packed} is no packed move of {NAME}"));
        rules::Move::unpack(convert::integer(packed, no_move)?).map(Self).ok_or_else(no_move)
    }
}

#[pymethods]
impl Symmetry {
    #[new]
    #[pyo3(signature = (*, mirrored=false, flipped=false))]
    fn new(mirrored: bool, flipped: bool) -> Self {
        Self(trapline_core::Symmetry { mirrored, flipped })
    }

    /// Whether the files are reversed.
    #[getter]
    fn mirrored(&self) -> bool {
        self.0.mirrored
    }

    /// Whether the colours are swapped.
    #[getter]
    fn flipped(&self) -> bool {
        self.0.flipped
    }

    /// The image of a move, a step or a square. A move may be given as text.
    #[pyo3(signature = (value, /))]
    fn apply<'py>(&self, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if let Ok(step) = value.cast::<Step>() {
            return Step(self.0.apply(step.get().0)).into_bound_py_any(value.py());
        }
        match value.extract::<&str>().map(str::parse::<rules::Square>) {
            Ok(Ok(square)) => self.0.apply(square).to_string().into_bound_py_any(value.py()),
            _ => Move(self.0.apply(Move::read(value)?)).into_bound_py_any(value.py()),
        }
    }

    fn __getnewargs_ex__(&self, py: Python<'_>) -> PyResult<((), Py<PyDict>)> {
        let options = [("mirrored", self.0.mirrored), ("flipped", self.0.flipped)];
        Ok(((), options.into_py_dict(py)?.unbind()))
    }

    fn __repr__(&self) -> String {
        let [mirrored, flipped] =
            [self.0.mirrored, self.0.flipped].map(|it| if it { "True" } else { "False" });
        format!("{NAME}.Symmetry(mirrored={mirrored}, flipped={flipped})")
    }
}
