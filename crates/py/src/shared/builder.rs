//! `Builder`.

use super::*;

#[pymethods]
impl Builder {
    #[new]
    #[pyo3(signature = (pieces=None, *, side_to_move=None, rules=None))]
    pub(super) fn new(
        pieces: Option<&Bound<'_, PyAny>>,
        side_to_move: Option<&Bound<'_, PyString>>,
        rules: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut builder = Self(rules::Builder::new());
        if let Some(mapping) = pieces.and_then(|it| it.cast::<PyMapping>().ok()) {
            for item in mapping.items()? {
                let (square, piece) = item.extract()?;
                builder.0.set(convert::parse(&square)?, Some(Piece::read(&piece)?));
            }
        } else if let Some(pieces) = pieces {
            builder.0 = convert::read(pieces, |it: &Position| it.0.into(), convert::parse)?;
        }
        side_to_move.map(|side| builder.set_side_to_move(side)).transpose()?;
        rules.map(|rules| builder.set_rules(rules)).transpose()?;
        Ok(builder)
    }

    /// Whose move it is in the position that is built.
    #[getter]
    fn side_to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        words::word(py, self.0.side_to_move.name())
    }

    #[setter]
    fn set_side_to_move(&mut self, side: &Bound<'_, PyString>) -> PyResult<()> {
        convert::parse(side).map(|side| self.0.side_to_move = side)
    }

    /// The rules that the pieces move under.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules)
    }

    #[setter]
    fn set_rules(&mut self, rules: &Bound<'_, PyAny>) -> PyResult<()> {
        Rules::read(rules).map(|rules| self.0.rules = rules)
    }

    /// Puts a piece, or its letter, on a square in place of any other. Returns the builder.
    fn place<'py>(
        mut builder: PyRefMut<'py, Self>,
        square: &Bound<'_, PyString>,
        piece: &Bound<'_, PyAny>,
    ) -> PyResult<PyRefMut<'py, Self>> {
        builder.0.set(convert::parse(square)?, Some(Piece::read(piece)?));
        Ok(builder)
    }

    /// Empties a square. Returns the builder.
    fn remove<'py>(
        mut builder: PyRefMut<'py, Self>,
        square: &Bound<'_, PyString>,
    ) -> PyResult<PyRefMut<'py, Self>> {
        builder.0.set(convert::parse(square)?, None);
        Ok(builder)
    }

    /// The piece on a square such as "d2", or None.
    fn piece_at(&self, square: &Bound<'_, PyString>) -> PyResult<Option<Piece>> {
        Ok(self.0.piece_at(convert::parse(square)?).map(Piece))
    }

    /// Each occupied square with its piece, from a1.
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let named = |at: rules::Square| Some((at.to_string(), Piece(self.0.piece_at(at)?)));
        rules::Square::ALL.into_iter().filter_map(named).into_py_dict(py)
    }

    /// Where the piece on a square could go if its side moved now: in one move in Jungle,
    /// or one step in Arimaa.
    fn destinations(&self, square: &Bound<'_, PyString>) -> PyResult<Vec<String>> {
        Ok(square_names(self.0.destinations(convert::parse(square)?)))
    }

    /// The position. A placement that the rules do not allow raises InvalidPositionError.
    pub(super) fn build(&self) -> PyResult<Position> {
        self.0.build().map(Position).map_err(Raise::raise)
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(
        builder: &Bound<'py, Self>,
    ) -> PyResult<convert::Reduced<'py, (String, String, u32)>> {
        let placed = &builder.try_borrow()?.0;
        let stored = (placed.to_string(), placed.rules.to_string(), placed.move_number);
        Ok((builder.get_type().getattr("_restore")?, (stored,)))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        stored: (Bound<'_, PyAny>, Bound<'_, PyAny>, u32),
    ) -> PyResult<Self> {
        let mut builder = Self::new(Some(&stored.0), None, Some(&stored.1))?;
        builder.0.move_number = stored.2;
        Ok(builder)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match self.0.rules {
            rules::Rules::STANDARD => format!("{NAME}.Builder('{}')", self.0),
            rules => format!("{NAME}.Builder('{}', rules='{rules}')", self.0),
        }
    }
}
