//! The positions and games of `trapline.jungle`.

#[path = "shared/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "it is compiled for each game")]
mod shared;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use trapline_core::jungle as rules;

pub(crate) use self::shared::tactics::neighbours;
use crate::board::board_methods;
use crate::convert::{self, square_names};
use crate::errors::{self, Raise, refusal};
use crate::sequence::MoveList;
// In Jungle a step is a whole move.
use crate::values::jungle::{Move, Move as Step, Piece, Rules, Symmetry};
use crate::{values, words};

const NAME: &str = "jungle";

/// A valid board, the side to move, the rules and two counters. It is frozen and has no history.
///
/// It is made from a FEN, or is the start position. `str()` gives the FEN, which leaves the rules
/// out.
#[pyclass(frozen, eq, hash, module = "trapline.jungle")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Position(pub(crate) rules::Position);

board_methods!(Position);

#[pymethods]
impl Position {
    /// The number of plies since the last capture.
    #[getter]
    fn quiet_plies(&self) -> u32 {
        self.0.quiet_plies()
    }

    /// The legal moves, as a sequence. A finished position has none.
    fn legal_moves(&self) -> MoveList {
        self.0.legal_moves().into()
    }

    /// Where the piece on a square may go.
    fn destinations(&self, square: &Bound<'_, PyString>) -> PyResult<Vec<String>> {
        Ok(square_names(self.0.legal_moves().destinations(convert::parse(square)?)))
    }

    /// The squares that the piece on a square could move to or capture on, if its side moved now.
    fn attacks(&self, square: &Bound<'_, PyString>) -> PyResult<Vec<String>> {
        Ok(square_names(self.0.attacks(convert::parse(square)?)))
    }

    /// The squares of the pieces that attack a square: those of one side, or by default of both.
    #[pyo3(signature = (square, side=None))]
    fn attackers(
        &self,
        square: &Bound<'_, PyString>,
        side: Option<&Bound<'_, PyString>>,
    ) -> PyResult<Vec<String>> {
        let among = rules::Bitboard::from_bits(self.bitboard(side, None)?);
        Ok(square_names(self.0.attackers(convert::parse(square)?) & among))
    }

    /// The fewest moves in which the piece on a square could reach the enemy den, if it were alone
    /// on the board. None for an empty square.
    fn den_distance(&self, square: &Bound<'_, PyString>) -> PyResult<Option<u8>> {
        Ok(self.0.den_distance(convert::parse(square)?))
    }

    /// The piece that a legal move takes, or None.
    #[pyo3(signature = (r#move, /))]
    fn captured_by(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<Piece>> {
        let chosen = Move::read(r#move)?;
        self.0.check(chosen).map_err(|why| refusal(why, chosen, &self.0))?;
        Ok(self.0.captured_by(chosen).map(Piece))
    }

    /// The position with the colours swapped and the board turned 180 degrees.
    fn flipped(&self) -> Self {
        Self(self.0.flipped())
    }
}

/// A position with its history: the moves so far, undo and repetition.
///
/// It starts from a position, a FEN or the usual start. A call that fails changes nothing.
/// `print()` draws the board in text, and a notebook draws it as a picture.
#[pyclass(eq, module = "trapline.jungle")]
#[derive(Clone, PartialEq)]
pub(crate) struct Game(pub(crate) rules::Game);

board_methods!(Game.position());

#[pymethods]
impl Game {
    /// The number of plies since the last capture.
    #[getter]
    fn quiet_plies(&self) -> u32 {
        self.0.position().quiet_plies()
    }

    /// The piece that the last move took, or None.
    #[getter]
    fn last_capture(&self) -> Option<Piece> {
        self.0.last_capture().map(Piece)
    }

    /// The legal moves, as a sequence. A finished game has none.
    fn legal_moves(&self) -> MoveList {
        self.0.legal_moves().into()
    }

    /// Where the piece on a square may go.
    fn destinations(&self, square: &Bound<'_, PyString>) -> PyResult<Vec<String>> {
        Ok(square_names(self.0.legal_moves().destinations(convert::parse(square)?)))
    }

    /// The legal moves that take a piece.
    fn captures(&self) -> Vec<Move> {
        self.0.captures().iter().map(Move).collect()
    }

    /// Takes back one action, which in Jungle is a move.
    fn pop_action(&mut self) -> PyResult<()> {
        self.pop().map(drop)
    }
}

/// Any placement of pieces, valid or not, to draw or to build a position from.
///
/// It starts as an empty board, or from a position, its text, or a mapping such as {"d5": "R"}.
/// `place` and `remove` change it and return it, so calls can be chained.
#[pyclass(eq, module = "trapline.jungle")]
#[derive(Clone, PartialEq)]
pub(crate) struct Builder(rules::Builder);

#[pymethods]
impl Builder {
    /// The rank of the piece on a square under the rules, from 1 to 8, or None.
    fn rank(&self, square: &Bound<'_, PyString>) -> PyResult<Option<u8>> {
        Ok(self.0.piece_at(convert::parse(square)?).map(|piece| self.0.rules.rank(piece.role)))
    }
}
