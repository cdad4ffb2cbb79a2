//! The boards on which a turn may not end, and the steps that lead nowhere else.

use super::step::MAX_STEPS;
use super::{Bitboard, IllegalMove, Position, Step, StepList, Turn};
use crate::Direction;
use crate::origins::Origins;

/// The positions of a game so far.
pub(super) trait History {
    /// False only if no position that could still come again has occurred twice.
    fn may_repeat(&self) -> bool;

    /// How often a position that the coming move leads to has occurred.
    fn occurrences(&self, position: &Position) -> usize;

    /// How often the game's current position occurred before now.
    fn earlier_occurrences(&self, current: &Position) -> usize;
}

/// The keys of the positions before the current one.
impl History for [u64] {
    #[inline]
    fn may_repeat(&self) -> bool {
        self.len() >= 2
    }

    fn occurrences(&self, position: &Position) -> usize {
        let key = position.key();
        self.iter().filter(|&&earlier| earlier == key).count()
    }

    fn earlier_occurrences(&self, current: &Position) -> usize {
        self.occurrences(current)
    }
}

impl Position {
    /// Whether the history may rule out some turns here.
    #[inline]
    pub(super) fn is_limited_by(&self, history: &(impl History + ?Sized)) -> bool {
        history.may_repeat() && !self.rules.is_pre_2008()
    }

    /// Whether the turn that leads to this position is an illegal third repetition.
    #[inline]
    pub(super) fn is_forbidden_by(&self, history: &(impl History + ?Sized)) -> bool {
        self.is_limited_by(history) && history.occurrences(self) >= 2
    }
}

impl Turn {
    /// Checks that a turn may leave the live board.
    #[inline]
    pub(super) fn check_result(
        &self,
        history: &(impl History + ?Sized),
    ) -> Result<(), IllegalMove> {
        if self.board == self.start.board {
            Err(IllegalMove::NoChange)
        } else if self.result().is_forbidden_by(history) {
            Err(IllegalMove::Repetition)
        } else {
            Ok(())
        }
    }

    /// The next steps from which the turn can still be ended, whether or not the game is over.
    #[inline(always)]
    pub(super) fn continuations(&self, history: &(impl History + ?Sized)) -> Origins {
        let steps = self.steps_on_board();
        let changed = self.board.differences(&self.start.board);
        if self.start.is_limited_by(history) {
            self.without_dead_ends(steps, Bitboard::FULL, history)
        } else if self.path.steps() >= 2 && changed.rest().rest().rest().is_empty() {
            // Only the board at the start is ruled out. The last step, or a push as the last two,
            // changes three squares at most, and restores the board only if it keeps to those.
            self.without_dead_ends(steps, changed, history)
        } else {
            steps
        }
    }

    /// Tries each of the steps that lie within `suspects`.
    #[inline(never)]
    fn without_dead_ends(
        &self,
        mut steps: Origins,
        suspects: Bitboard,
        history: &(impl History + ?Sized),
    ) -> Origins {
        for direction in Direction::ALL {
            let origins = &mut steps.0[direction as usize];
            for from in Bitboard(*origins) & suspects & suspects.behind(direction) {
                let step = Step::on_board(self.board.piece_on(from), from, direction);
                if self.with_step(step).check_can_finish(history).is_err() {
                    *origins ^= from.bitboard().0;
                }
            }
        }
        steps
    }

    /// Checks that the turn can end, now or after more steps. The error is that of the shortest way.
    pub(super) fn check_can_finish(
        &self,
        history: &(impl History + ?Sized),
    ) -> Result<(), IllegalMove> {
        let mut why = match self.pushed_from() {
            Some(_) => None,
            None => match self.check_result(history) {
                Ok(()) => return Ok(()),
                Err(why) => Some(why),
            },
        };
        if self.path.steps() < MAX_STEPS {
            for step in StepList::new(self.board, self.steps_on_board()) {
                match self.with_step(step).check_can_finish(history) {
                    Ok(()) => return Ok(()),
                    Err(later) => why = why.or(Some(later)),
                }
            }
        }
        Err(why.unwrap_or(IllegalMove::NoChange))
    }
}
