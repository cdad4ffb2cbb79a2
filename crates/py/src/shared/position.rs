//! `Position`.

use super::*;

impl Position {
    /// A position, its text or the start, under `rules` if they are given.
    pub(crate) fn read(
        value: Option<&Bound<'_, PyAny>>,
        rules: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<rules::Position> {
        let rules = Rules::read_optional(rules)?;
        let parse = |text: &Bound<'_, PyString>| {
            rules::Position::from_text(&text.to_string_lossy(), rules.unwrap_or_default())
                .map_err(Raise::raise)
        };
        let position = match value {
            Some(value) => convert::read(value, |position: &Self| position.0, parse)?,
            None => rules::Position::new(),
        };
        Ok(rules.map_or(position, |rules| position.with_rules(rules)))
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text=None, *, rules=None))]
    fn new(text: Option<&Bound<'_, PyAny>>, rules: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Self::read(text, rules).map(Self)
    }

    /// The position with these pieces, given as a mapping such as {"a1": "R", "g7": "e"}.
    #[classmethod]
    #[pyo3(signature = (pieces, *, side_to_move=None, rules=None))]
    fn from_pieces(
        _class: &Bound<'_, PyType>,
        pieces: &Bound<'_, PyMapping>,
        side_to_move: Option<&Bound<'_, PyString>>,
        rules: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        Builder::new(Some(pieces), side_to_move, rules)?.build()
    }

    /// The move number, from 1. Equality ignores it.
    #[getter]
    fn move_number(&self) -> u32 {
        self.0.move_number()
    }

    /// A 64-bit hash of the board and the side to move, the same on every run and platform.
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// The position after a move, or its text. An illegal one raises IllegalMoveError.
    #[pyo3(signature = (r#move, /))]
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let chosen = Move::read(r#move)?;
        self.0.play(chosen).map(Self).map_err(|why| refusal(why, chosen, &self.0))
    }

    /// The number of move sequences of this length.
    ///
    /// A line ends at a win; draws and repetition are ignored. It releases the GIL, and
    /// Ctrl-C stops it.
    #[pyo3(signature = (depth, *, threads=1))]
    fn perft(&self, depth: &Bound<'_, PyAny>, threads: i64) -> PyResult<u64> {
        crate::perft::count(&self.0, depth, threads)
    }

    /// The position with the files reversed.
    fn mirrored(&self) -> Self {
        Self(self.0.mirrored())
    }

    /// The board drawn in text.
    fn diagram(&self) -> String {
        self.0.diagram().to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub(crate) fn __repr__(&self) -> String {
        match self.0.rules() {
            rules::Rules::STANDARD => format!("{NAME}.Position('{}')", self.0),
            rules => format!("{NAME}.Position('{}', rules='{rules}')", self.0),
        }
    }
}
