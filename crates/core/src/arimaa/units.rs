//! The parts that turns are made of, for engines that build turns themselves.

use super::quad::Quad;
use super::{Bitboard, Position, Step, StepList};
use crate::cpu::Portable;

/// Every turn is a series of single steps, pushes and pulls. These methods give them one at a time,
/// with a `Position` as the board between two of them. They leave the rest to the caller: counting
/// to four, that the turn must change the board, repetition, the setup phase and the end of the game.
///
/// ```
/// use trapline_core::arimaa::Position;
///
/// let start = Position::opening();
/// let step = start.single_steps().get(0).unwrap();
/// let built = start.after_step_unchecked(step).with_other_side_to_move();
/// assert_eq!(built, start.play(step.into())?);
/// # Ok::<(), trapline_core::arimaa::IllegalMove>(())
/// ```
impl Position {
    /// The steps that the mover's own pieces can take.
    #[inline]
    pub fn single_steps(&self) -> StepList {
        let free = self.board.contacts(Portable, self.side).free;
        StepList::new(self.board, self.board.single_steps(Portable, self.side, free).origins())
    }

    /// Calls `visit` with the two steps of each push and pull of an enemy on `victims`.
    #[inline]
    pub fn for_each_push_or_pull(&self, victims: Bitboard, mut visit: impl FnMut([Step; 2])) {
        let contacts = self.board.contacts(Portable, self.side);
        self.board.any_push_or_pull(&contacts, victims, |steps| {
            visit(steps);
            false
        });
    }

    /// The board after a step and any capture, with the same side to move. A step that the pieces
    /// do not allow gives a meaningless position, but no panic and no undefined behaviour.
    #[inline]
    #[must_use]
    pub fn after_step_unchecked(mut self, step: Step) -> Self {
        self.board.make(step);
        self
    }

    /// The same board and move number with the other side to move: the end of a turn built from its
    /// parts, or a way to ask what that side threatens. The setup phase stays as it is.
    #[inline]
    #[must_use]
    pub const fn with_other_side_to_move(self) -> Self {
        if self.is_setup() { self } else { Self { side: self.side.opponent(), ..self } }
    }
}
