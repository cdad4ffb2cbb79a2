use core::fmt;

use super::moves::Kind;
use super::push_pull::Grip;
use super::repetition::History;
use super::setup::Setup;
use super::step::{MAX_STEPS, Path, Played};
use super::way::Way;
use super::{Board, Capture, IllegalMove, Move, Position, Square, Step, StepList};
use crate::UndoError;
use crate::origins::Origins;

/// A move in progress: the position that it started from, the steps so far and the live board.
///
/// A legal step can always be continued to a legal move. The methods that depend on repetition
/// take `earlier`, the [keys](Position::key) of the positions before this turn's start; `&[]`
/// ignores repetition. A `Game` has the same methods, and keeps that history itself.
///
/// ```
/// use trapline_core::arimaa::{Position, Turn};
///
/// let mut turn = Turn::new(Position::opening());
/// assert_eq!(turn.legal_steps(&[]).len(), 8);
/// turn.push_step("Ee2n".parse()?, &[])?;
/// turn.push_step("Ee3s".parse()?, &[])?;
/// assert!(!turn.can_end(&[]));
/// turn.pop_step()?;
/// let (played, next) = turn.end(&[])?;
/// assert_eq!((played.to_string().as_str(), next.side_to_move().name()), ("Ee2n", "silver"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub(super) start: Position,
    /// In the setup phase, this also holds the pieces placed so far.
    pub(super) board: Board,
    pub(super) path: Path,
    pub(super) grip: Grip,
}

impl Turn {
    /// A turn with no step taken.
    #[inline]
    pub const fn new(start: Position) -> Self {
        Self { start, board: start.board, path: Path::EMPTY, grip: Grip::FREE }
    }

    /// The position that the turn started from.
    #[inline]
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The board as the steps so far have left it.
    #[inline]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The steps so far with their captures, or the placements so far; `None` before the first.
    #[inline]
    pub fn so_far(&self) -> Option<Move> {
        if self.path != Path::EMPTY {
            Some(Move::turn(self.path))
        } else {
            (self.board != self.start.board).then(|| self.placed_so_far())
        }
    }

    /// How many steps may still be taken. The setup phase has none.
    #[inline]
    pub const fn steps_left(&self) -> usize {
        if self.start.is_setup() { 0 } else { MAX_STEPS - self.path.steps() }
    }

    /// In the middle of a push, the square that the next step must fill.
    #[inline]
    pub const fn pushed_from(&self) -> Option<Square> {
        if self.grip.pushing { self.grip.vacated.first() } else { None }
    }

    /// The legal next steps. A finished game has none, and so has the setup phase.
    pub fn legal_steps(&self, earlier: &[u64]) -> StepList {
        let over = self.start.win_before_moving(earlier).is_some();
        StepList::new(self.board, if over { Origins::NONE } else { self.continuations(earlier) })
    }

    /// Takes a step, and returns what it captured.
    ///
    /// # Errors
    ///
    /// The step is not legal here. The turn is then unchanged.
    pub fn push_step(
        &mut self,
        step: Step,
        earlier: &[u64],
    ) -> Result<Option<Capture>, IllegalMove> {
        self.check_step_in(step, earlier)?;
        Ok(self.advance(step).capture())
    }

    /// Takes back the last step, and returns it.
    ///
    /// # Errors
    ///
    /// No step has been taken.
    pub fn pop_step(&mut self) -> Result<Step, UndoError> {
        let last = self.path.last().ok_or(UndoError::NoStep)?;
        *self = Self::replay(self.start, self.path.take(self.path.steps() - 1));
        Ok(last.step())
    }

    /// Whether the turn may end here.
    pub fn can_end(&self, earlier: &[u64]) -> bool {
        self.can_finish_in(earlier)
    }

    /// The move that the steps so far make, and the position after it.
    ///
    /// # Errors
    ///
    /// The turn may not [end here](Self::can_end).
    pub fn end(&self, earlier: &[u64]) -> Result<(Move, Position), IllegalMove> {
        self.start.unless_over(earlier, || self.finish_in(earlier))
    }

    pub(super) fn check_step_in(
        &self,
        step: Step,
        history: &(impl History + ?Sized),
    ) -> Result<(), IllegalMove> {
        self.start.unless_over(history, || {
            self.check_step(step)?;
            self.with_step(step).check_can_finish(history)
        })
    }

    /// The turn after steps that are known to be legal.
    pub(super) fn replay(start: Position, steps: impl Iterator<Item = Played>) -> Self {
        steps.fold(Self::new(start), |turn, played| turn.with_step(played.step()))
    }

    /// Takes a step that the pieces allow.
    #[inline(always)]
    pub(super) fn advance(&mut self, step: Step) -> Played {
        self.advance_from(self.path.steps(), step.way())
    }

    /// The same for the piece on a square, after `taken` steps.
    #[inline(always)]
    pub(super) fn advance_from(&mut self, taken: usize, way: Way) -> Played {
        let (before, squares) = (self.board, way.footprint());
        let moved = before.filled_with(way.from());
        let played = self.board.carry(&moved, Step::of_filling(&moved, way));
        let grip = if taken == 0 { Grip::FREE } else { self.grip };
        self.grip =
            grip.after(&before, self.start.side, &moved, [way.from().bitboard(), squares.to]);
        self.path = self.path.with_step_at(taken, played);
        played
    }

    #[inline]
    pub(super) fn with_step(mut self, step: Step) -> Self {
        self.advance(step);
        self
    }

    /// The position if the move ended here.
    #[inline]
    pub(super) fn result(&self) -> Position {
        self.start.followed_by(self.board)
    }

    fn placed_so_far(&self) -> Move {
        let side = self.start.side;
        let squares =
            self.board.by_side(side).seen_by(side).into_iter().map(|seen| seen.seen_by(side));
        Move(Kind::Setup(Setup::of_checked(
            squares.map(|square| (square, self.board.piece_on(square))),
        )))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").field("start", &self.start).field("so_far", &self.so_far()).finish()
    }
}
