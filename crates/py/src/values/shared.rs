//! What the moves and pieces of both games have. Each game's module compiles this one as its own.

use pyo3::types::PyString;

use super::*;

values::notation_methods!(Move);

#[pymethods]
impl Move {
    #[new]
    fn new(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::read(text).map(Self)
    }

    /// The move in the mirrored position.
    fn mirrored(&self) -> Self {
        Self(self.0.mirrored())
    }

    /// The move in the flipped position.
    fn flipped(&self) -> Self {
        Self(self.0.flipped())
    }
}

impl Piece {
    pub(crate) fn read(value: &Bound<'_, PyAny>) -> PyResult<rules::Piece> {
        let parse = |text: &Bound<'_, PyString>| {
            let text = text.to_string_lossy();
            text.parse().ok().and_then(rules::Piece::from_letter).ok_or_else(|| {
                let letters = String::from_iter(rules::Role::ALL.map(rules::Role::letter));
                errors::parse(format_args!(
                    "expected one of the letters {letters}, in either case, found {text:?}"
                ))
            })
        };
        convert::read(value, |piece: &Self| piece.0, parse)
    }
}

#[pymethods]
impl Piece {
    #[new]
    fn new(letter: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::read(letter).map(Self)
    }

    /// Who owns it.
    #[getter]
    fn side<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        words::word(py, self.0.side.name())
    }

    /// Which animal it is.
    #[getter]
    fn role<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        words::word(py, self.0.role.name())
    }

    /// The side and the animal in a language: "en", "zh-Hans" or "zh-Hant".
    fn name_in(&self, language: &Bound<'_, PyString>) -> PyResult<String> {
        Ok(self.0.name_in(convert::parse(language)?).to_string())
    }

    fn __str__(&self) -> char {
        self.0.letter()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        convert::repr::<Self>(py, self.0.letter())
    }

    fn __reduce__<'py>(piece: &Bound<'py, Self>) -> convert::Reduced<'py, char> {
        (piece.get_type().into_any(), (piece.get().0.letter(),))
    }
}
