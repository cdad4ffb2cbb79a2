//! What a position and a game are asked alike.

use trapline_core::Playable;

use super::*;

macro_rules! state_methods {
    ($class:ident $(.$position:ident())?) => {
        values::pickle_methods!($class);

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

            /// A move that is legal now, or its text, in words.
            ///
            /// `language` is "en", "zh-Hans" or "zh-Hant". An illegal move raises IllegalMoveError.
            #[pyo3(signature = (r#move, /, *, language="en"))]
            fn describe(&self, r#move: &Bound<'_, PyAny>, language: &str) -> PyResult<String> {
                let (chosen, language) =
                    (Move::read(r#move)?, language.parse().map_err(Raise::raise)?);
                (self.0.describe(chosen, language).map(|words| words.to_string()))
                    .map_err(|why| refusal(why, chosen, &self.0$(.$position())?))
            }

            /// A compact form with a version and a checksum, which every later release reads.
            fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                PyBytes::new(py, &self.0.to_bytes())
            }

            /// Reads what `to_bytes` wrote. Damaged bytes raise ParseError.
            #[classmethod]
            #[pyo3(signature = (data, /))]
            fn from_bytes(_class: &Bound<'_, PyType>, data: &Bound<'_, PyAny>) -> PyResult<Self> {
                let bytes = convert::bytes(data)?;
                rules::$class::from_bytes(bytes.as_bytes()).map(Self).map_err(Raise::raise)
            }
        }
    };
}

state_methods!(Position);
state_methods!(Game.position());
