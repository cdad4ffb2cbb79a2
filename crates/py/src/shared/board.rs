//! Questions about the pieces, for any class with a `board` method.

macro_rules! board_methods {
    ($class:ident) => {
        #[pymethods]
        impl $class {
            /// The piece on a square such as "d2", or None.
            fn piece_at(
                &self,
                square: &Bound<'_, pyo3::types::PyString>,
            ) -> PyResult<Option<Piece>> {
                Ok(self.board().piece_at($crate::convert::parse(square)?).map(Piece))
            }

            /// Each occupied square with its piece, from a1.
            fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyDict>> {
                let pieces =
                    self.board().pieces().map(|(square, piece)| (square.to_string(), Piece(piece)));
                pyo3::types::IntoPyDict::into_py_dict(pieces, py)
            }

            /// The squares of the pieces of a side, a role, both or neither, as the bits of an int.
            ///
            /// Bit 0 is a1, bit 1 is b1, and so on rank by rank.
            #[pyo3(signature = (side=None, role=None))]
            fn bitboard(
                &self,
                side: Option<&Bound<'_, pyo3::types::PyString>>,
                role: Option<&Bound<'_, pyo3::types::PyString>>,
            ) -> PyResult<u64> {
                let mut squares = self.board().occupied();
                if let Some(side) = side {
                    squares &= self.board().by_side($crate::convert::parse(side)?);
                }
                if let Some(role) = role {
                    squares &= self.board().by_role($crate::convert::parse(role)?);
                }
                Ok(squares.bits())
            }

            /// How many pieces there are of a side, a role, both or neither.
            #[pyo3(signature = (side=None, role=None))]
            fn count(
                &self,
                side: Option<&Bound<'_, pyo3::types::PyString>>,
                role: Option<&Bound<'_, pyo3::types::PyString>>,
            ) -> PyResult<u32> {
                self.bitboard(side, role).map(u64::count_ones)
            }
        }
    };
}

pub(crate) use board_methods;
