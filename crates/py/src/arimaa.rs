//! The positions and games of `trapline.arimaa`.

#[path = "shared/mod.rs"]
mod shared;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use trapline_core::arimaa as rules;

pub(crate) use self::shared::tactics::neighbours;
use crate::board::board_methods;
use crate::convert::{self, square_names};
use crate::errors::{self, Raise, refusal};
use crate::sequence::MoveList;
use crate::values::arimaa::{Move, Piece, Rules, Step, Symmetry, capture};
use crate::{values, words};

const NAME: &str = "arimaa";

/// A valid board between moves, the side to move and the rules. It is frozen and has no history.
///
/// It is made from the one-line form or a diagram, or is the empty board with gold to set up.
/// `str()` gives the one-line form, which leaves the rules out.
#[pyclass(frozen, eq, hash, module = "trapline.arimaa")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Position(pub(crate) rules::Position);

board_methods!(Position.board());

#[pymethods]
impl Position {
    /// The position after both sides have made the common setup known as 99of9.
    #[staticmethod]
    fn opening() -> Self {
        Self(rules::Position::opening())
    }

    /// Whether the side to move has yet to place its pieces.
    #[getter]
    fn is_setup(&self) -> bool {
        self.0.is_setup()
    }

    /// The legal turns, one for each board that can result, as a sequence. In a setup it is an
    /// error.
    fn legal_moves(&self, py: Python<'_>) -> PyResult<MoveList> {
        MoveList::of_turns(py.detach(|| self.0.legal_moves()))
    }

    /// Whether a side, by default the one to move, could goal in one turn if it moved now.
    #[pyo3(signature = (side=None))]
    fn can_goal(&self, side: Option<&Bound<'_, PyString>>) -> PyResult<bool> {
        Ok(self.0.threatens_goal(side.map_or(Ok(self.0.side_to_move()), convert::parse)?))
    }

    /// For each trap and each side, the squares of that side's pieces beside the trap.
    fn trap_guards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let traps = PyDict::new(py);
        for trap in rules::TRAPS {
            let sides = PyDict::new(py);
            for side in rules::Side::ALL {
                let guards = square_names(self.0.board().guards(trap, side));
                sides.set_item(words::word(py, side.name())?, guards)?;
            }
            traps.set_item(trap.to_string(), sides)?;
        }
        Ok(traps)
    }

    /// A Frame for each piece that cannot leave its trap, and has only one friend beside it.
    fn frames<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.frames().map(|it| named_squares(py, "Frame", &[it.trap, it.guard])).collect()
    }

    /// A Hostage for each frozen piece that would be captured if one defender of a trap were gone.
    fn hostages<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let hostages = self.0.hostages();
        hostages
            .map(|it| named_squares(py, "Hostage", &[it.square, it.trap, it.defender]))
            .collect()
    }

    /// A legal move, or its text, with all its captures named.
    #[pyo3(signature = (r#move, /))]
    fn annotate(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Move> {
        let chosen = Move::read(r#move)?;
        self.0.annotate(chosen).map(Move).map_err(|why| refusal(why, chosen, &self.0))
    }

    /// The squares of the frozen pieces of both sides.
    fn frozen(&self) -> Vec<String> {
        square_names(self.0.board().frozen())
    }

    /// The position with the colours swapped and the ranks reversed. In a setup it is an error.
    fn flipped(&self) -> PyResult<Self> {
        let none = || {
            errors::invalid_position(
                "the setup phase has no colour flip: gold always sets up first",
            )
        };
        self.0.flipped().map(Self).ok_or_else(none)
    }
}

/// A snapshot of the move in progress in a game: the live board and the steps so far.
#[pyclass(frozen, eq, hash, module = "trapline.arimaa")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Turn(rules::Turn);

board_methods!(Turn.board());
values::pickle_methods!(Turn);

#[pymethods]
impl Turn {
    /// The position that the turn started from.
    #[getter]
    fn start(&self) -> Position {
        Position(*self.0.start())
    }

    /// The steps so far.
    #[getter]
    fn steps(&self) -> Vec<Step> {
        self.0.so_far().iter().flat_map(rules::Move::steps).map(Step).collect()
    }

    /// The steps so far with their captures, or the placements so far; None before the first.
    #[getter]
    fn so_far(&self) -> Option<Move> {
        self.0.so_far().map(Move)
    }

    /// How many steps may still be taken. The setup phase has none.
    #[getter]
    fn steps_left(&self) -> usize {
        self.0.steps_left()
    }

    /// In the middle of a push, the square that the next step must fill; else None.
    #[getter]
    fn pushed_from(&self) -> Option<String> {
        self.0.pushed_from().map(|square| square.to_string())
    }

    /// The squares of the frozen pieces of both sides.
    fn frozen(&self) -> Vec<String> {
        square_names(self.0.board().frozen())
    }

    /// The live board drawn in text.
    fn diagram(&self) -> String {
        self.0.diagram().to_string()
    }

    fn __str__(&self) -> String {
        self.0.so_far().map(|so_far| so_far.to_string()).unwrap_or_default()
    }

    fn __repr__(&self) -> String {
        format!("<arimaa.Turn '{}' from {}>", self.__str__(), Position(*self.0.start()).__repr__())
    }
}

/// A position with its history: the moves so far, undo, repetition and any move in progress.
///
/// It starts from a position, its text or gold's setup. Play whole moves with `push`, steps with
/// `push_step` or integers with `push_action`. Questions about the pieces are answered on the live
/// board. A call that fails changes nothing. `print()` draws the board in text, and a notebook
/// draws it as a picture.
#[pyclass(eq, module = "trapline.arimaa")]
#[derive(Clone, PartialEq)]
pub(crate) struct Game(pub(crate) rules::Game);

board_methods!(Game.board());

#[pymethods]
impl Game {
    /// The move in progress, which may have no step yet.
    #[getter]
    fn turn(&self) -> Turn {
        Turn(*self.0.turn())
    }

    /// The legal turns, one for each board that can result, as a sequence.
    ///
    /// In a setup or in the middle of a turn it is an error.
    fn legal_moves(&self) -> PyResult<MoveList> {
        MoveList::of_turns(self.0.legal_moves())
    }

    /// The legal turns that capture an enemy piece. In the middle of a turn it is an error.
    fn captures(&self) -> PyResult<Vec<Move>> {
        Ok(self.0.captures().map_err(Raise::raise)?.into_iter().map(Move).collect())
    }

    /// The legal next steps, as a sequence. Each can be continued to a legal turn.
    fn legal_steps(&self) -> MoveList {
        self.0.legal_steps().into()
    }

    /// Where the piece on a square may step, or be pushed or pulled, next.
    fn destinations(&self, square: &Bound<'_, PyString>) -> PyResult<Vec<String>> {
        Ok(square_names(self.0.legal_steps().destinations(convert::parse(square)?)))
    }

    /// The squares of the frozen pieces of both sides.
    fn frozen(&self) -> Vec<String> {
        square_names(self.0.board().frozen())
    }

    /// Takes a step, or its text, and returns the trap and piece of its capture, or None.
    ///
    /// A fourth step ends the turn.
    #[pyo3(signature = (step, /))]
    fn push_step(&mut self, step: &Bound<'_, PyAny>) -> PyResult<Option<(String, Piece)>> {
        let step = Step::read(step)?;
        let captured =
            self.0.push_step(step).map_err(|why| refusal(why, step, self.0.position()))?;
        Ok(captured.map(capture))
    }

    /// Takes back the last step, and returns it. At the start of a turn this reopens the one
    /// before.
    fn pop_step(&mut self) -> PyResult<Step> {
        self.0.pop_step().map(Step).map_err(Raise::raise)
    }

    /// Takes back one action: a step, a placement, or the end of a short move.
    fn pop_action(&mut self) -> PyResult<()> {
        self.0.pop_action().map_err(Raise::raise)
    }

    /// Whether the move in progress may end here.
    fn can_end_turn(&self) -> bool {
        self.0.can_end_turn()
    }

    /// Ends a turn of under four steps, or a short setup under the handicap rule.
    fn end_turn(&mut self) -> PyResult<()> {
        self.0.end_turn().map_err(|why| why.raise_in("the move cannot end here"))
    }
}

/// A named tuple of `trapline.arimaa`.
fn named_squares<'py>(
    py: Python<'py>,
    class: &str,
    squares: &[rules::Square],
) -> PyResult<Bound<'py, PyAny>> {
    py.import("trapline.arimaa")?.getattr(class)?.call_method1("_make", (square_names(squares),))
}

/// Any placement of pieces, valid or not, to draw or to build a position from.
///
/// It starts as an empty board, or from a position, its text, or a mapping such as {"d5": "R"}.
/// `place` and `remove` change it and return it, so calls can be chained.
#[pyclass(eq, module = "trapline.arimaa")]
#[derive(Clone, PartialEq)]
pub(crate) struct Builder(rules::Builder);

#[pymethods]
impl Builder {
    /// The squares of the frozen pieces of both sides.
    fn frozen(&self) -> Vec<String> {
        square_names(self.0.board.frozen())
    }
}
