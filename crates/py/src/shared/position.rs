//! `Position`, and the helpers that `Game` shares with it.

macro_rules! position_methods {
    () => {
        shared::board_methods!(Position);
        shared::state_methods!(Position);
        values::pickle_methods!(Position);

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

        fn status(outcome: Option<rules::Outcome>, side: rules::Side) -> String {
            outcome.map_or_else(|| format!("{side} to move"), |outcome| outcome.to_string())
        }

        /// The parts of a picture that both games fill in alike.
        fn basic_scene(
            pieces: impl Iterator<Item = (rules::Square, rules::Piece)>,
            outcome: Option<rules::Outcome>,
            side: rules::Side,
        ) -> $crate::drawing::Scene {
            $crate::drawing::Scene {
                game: NAME,
                title: format!("{TITLE}, {}", status(outcome, side)),
                pieces: pieces
                    .map(|(square, piece)| (square.to_string(), piece.letter()))
                    .collect(),
                side_to_move: outcome.is_none().then_some(side as usize),
                ..Default::default()
            }
        }

        fn request(
            size: Option<i64>,
            flipped: bool,
            arrows: Option<&Bound<'_, PyAny>>,
            highlights: Option<&Bound<'_, PyAny>>,
        ) -> PyResult<$crate::drawing::Request> {
            let square =
                |name: &Bound<'_, PyAny>| $crate::convert::parse::<rules::Square>(name.cast()?);
            let mut request = $crate::drawing::Request { size, flipped, ..Default::default() };
            for item in $crate::drawing::items(arrows)? {
                if item.is_instance_of::<pyo3::types::PyTuple>() {
                    let (from, to) = item.extract()?;
                    request.arrows.push($crate::drawing::arrow(square(&from)?, square(&to)?));
                } else {
                    request.arrows.extend(arrows_of(read_arrow(&item)?));
                }
            }
            for item in $crate::drawing::items(highlights)? {
                request.highlights.push(square(&item)?.to_string());
            }
            Ok(request)
        }

        #[pymethods]
        impl Position {
            #[new]
            #[pyo3(signature = (text=None, *, rules=None))]
            fn new(
                text: Option<&Bound<'_, PyAny>>,
                rules: Option<&Bound<'_, PyAny>>,
            ) -> PyResult<Self> {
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
                let mut builder = rules::Builder::new();
                builder.rules = Rules::read_optional(rules)?.unwrap_or_default();
                if let Some(side) = side_to_move {
                    builder.side_to_move = convert::parse(side)?;
                }
                for item in pieces.items()? {
                    let (square, piece) = item.extract()?;
                    builder.set(convert::parse(&square)?, Some(Piece::read(&piece)?));
                }
                builder.build().map(Self).map_err(Raise::raise)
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
                $crate::perft::count(&self.0, depth, threads)
            }

            /// The position with the files reversed.
            fn mirrored(&self) -> Self {
                Self(self.0.mirrored())
            }

            /// The board drawn in text.
            fn diagram(&self) -> String {
                self.0.diagram().to_string()
            }

            /// The board as an SVG picture, `size` pixels wide.
            ///
            /// `flipped` puts the second player at the bottom. `last_move` is a move to mark.
            /// `arrows` are moves or pairs of squares, and `highlights` are squares.
            #[pyo3(signature = (*, size=None, flipped=false, last_move=None, arrows=None, highlights=None))]
            fn svg<'py>(
                &self,
                py: Python<'py>,
                size: Option<i64>,
                flipped: bool,
                last_move: Option<&Bound<'_, PyAny>>,
                arrows: Option<&Bound<'_, PyAny>>,
                highlights: Option<&Bound<'_, PyAny>>,
            ) -> PyResult<Bound<'py, PyAny>> {
                let scene = self.scene(last_move.map(Move::read).transpose()?);
                $crate::drawing::svg(py, scene, request(size, flipped, arrows, highlights)?)
            }

            fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                self.svg(py, None, false, None, None, None)?.call_method0("_repr_svg_")
            }

            fn __str__(&self) -> String {
                self.0.to_string()
            }

            fn __repr__(&self) -> String {
                match self.0.rules() {
                    rules::Rules::STANDARD => format!("{NAME}.Position('{}')", self.0),
                    rules => format!("{NAME}.Position('{}', rules='{rules}')", self.0),
                }
            }
        }
    };
}

pub(crate) use position_methods;
