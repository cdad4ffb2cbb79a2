//! Questions about the pieces, for a class whose Rust value is a board or has a method for one.

macro_rules! board_methods {
    ($class:ident $(.$board:ident())?) => {
        #[pymethods]
        impl $class {
            /// The piece on a square such as "d2", or None.
            fn piece_at(&self, square: &Bound<'_, PyString>) -> PyResult<Option<Piece>> {
                Ok(self.0$(.$board())?.piece_at(convert::parse(square)?).map(Piece))
            }

            /// Each occupied square with its piece, from a1.
            fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
                let pieces =
                    self.0$(.$board())?.pieces().map(|(square, piece)| (square.to_string(), Piece(piece)));
                pieces.into_py_dict(py)
            }

            /// The squares of the pieces of a side, a role, both or neither, as the bits of an int.
            ///
            /// Bit 0 is a1, bit 1 is b1, and so on rank by rank.
            #[pyo3(signature = (side=None, role=None))]
            fn bitboard(
                &self,
                side: Option<&Bound<'_, PyString>>,
                role: Option<&Bound<'_, PyString>>,
            ) -> PyResult<u64> {
                let mut squares = self.0$(.$board())?.occupied();
                if let Some(side) = side {
                    squares &= self.0$(.$board())?.by_side(convert::parse(side)?);
                }
                if let Some(role) = role {
                    squares &= self.0$(.$board())?.by_role(convert::parse(role)?);
                }
                Ok(squares.bits())
            }

            /// How many pieces there are of a side, a role, both or neither.
            #[pyo3(signature = (side=None, role=None))]
            fn count(
                &self,
                side: Option<&Bound<'_, PyString>>,
                role: Option<&Bound<'_, PyString>>,
            ) -> PyResult<u32> {
                self.bitboard(side, role).map(u64::count_ones)
            }
        }
    };
}

pub(crate) use board_methods;
