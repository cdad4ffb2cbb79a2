//! What a position and a game are asked alike.

macro_rules! state_methods {
    ($class:ident) => {
        #[pymethods]
        impl $class {
            /// The rules that it is played under.
            #[getter]
            fn rules(&self) -> Rules {
                Rules(self.0.rules())
            }

            /// Whose move it is.
            #[getter]
            fn side_to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                words::word(py, self.0.side_to_move().name())
            }

            /// How the game has ended, or None. Only a Game, not a Position, knows of repetition.
            #[getter]
            fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
                let Some(end) = self.0.outcome() else { return Ok(None) };
                let winner = end.winner.map(rules::Side::name);
                words::outcome(py, winner, end.reason.name()).map(Some)
            }

            /// Whether a whole move, or its text, is legal now. Text that is no move is not.
            #[pyo3(signature = (r#move, /))]
            fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
                match Move::read(r#move) {
                    Err(_) if r#move.is_instance_of::<PyString>() => Ok(false),
                    read => read.map(|candidate| self.0.is_legal(candidate)),
                }
            }
        }
    };
}

pub(crate) use state_methods;
