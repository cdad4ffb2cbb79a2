//! The boards on which a turn may not end, and the steps that lead nowhere else.

use super::quad::{Quad, Simd};
use super::step::MAX_STEPS;
use super::{Bitboard, IllegalMove, Position, StepList, Turn};
use crate::cpu::Portable;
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

/// The history that a `Game` keeps.
#[cfg(feature = "alloc")]
mod game {
    use super::{History, Position};
    use crate::arimaa::Move;
    use crate::history::{GameHistory, Repeatable};

    impl Repeatable for Position {
        #[inline]
        fn counts_repetitions(&self) -> bool {
            true
        }

        #[inline]
        fn repetition_key(&self) -> u64 {
            self.key()
        }

        #[inline]
        fn repeats(&self, other: &Self) -> bool {
            self == other
        }
    }

    impl History for GameHistory<Position, Move> {
        #[inline]
        fn may_repeat(&self) -> bool {
            self.has_repeats()
        }

        fn occurrences(&self, position: &Position) -> usize {
            GameHistory::occurrences(self, position)
        }

        #[inline]
        fn earlier_occurrences(&self, _current: &Position) -> usize {
            GameHistory::earlier_occurrences(self)
        }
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
    pub(super) fn continuations(
        &self,
        simd: impl Simd,
        history: &(impl History + ?Sized),
    ) -> Origins {
        let steps = self.steps_on_board(simd);
        if self.start.is_limited_by(history) {
            return self.without_dead_ends(steps.origins(), Bitboard::FULL, history);
        }
        // Only the board at the start is ruled out, and two ways lead back to it with no step to
        // spare. One is to undo a pull by a push, which starts toward the square that was emptied.
        let (taken, enemy) = (self.path.steps(), self.start.side.opponent());
        let (was_enemy, is_empty) = (self.start.board.by_side(enemy), !self.board.occupied());
        if (taken == MAX_STEPS - 2) & was_enemy.intersects(is_empty) {
            return self.without_dead_ends(steps.origins(), was_enemy & is_empty, history);
        }
        // The other is a last step between the only two squares that have changed.
        let changed = self.board.differences(&self.start.board);
        let may_restore =
            (taken == MAX_STEPS - 1) & changed.rest().rest().is_empty() & !self.path.captures_any();
        let ends = simd.splat(changed & Bitboard::full_if(may_restore));
        (steps & !(ends & ends.behind())).origins()
    }

    /// Tries out each of the steps that end on `targets`.
    #[inline(never)]
    fn without_dead_ends(
        self,
        mut steps: Origins,
        targets: Bitboard,
        history: &(impl History + ?Sized),
    ) -> Origins {
        let behind = Portable.splat(targets).behind().origins();
        let suspects =
            Origins(core::array::from_fn(|direction| steps.0[direction] & behind.0[direction]));
        for step in StepList::new(self.board, suspects) {
            if self.with_step(step).check_can_finish(history).is_err() {
                steps.0[step.direction() as usize] ^= step.from().bitboard().0;
            }
        }
        steps
    }

    /// Checks that the turn can end, now or after more steps. The error is that of the shortest
    /// way.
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
            for step in StepList::new(self.board, self.steps_on_board(Portable).origins()) {
                match self.with_step(step).check_can_finish(history) {
                    Ok(()) => return Ok(()),
                    Err(later) => why = why.or(Some(later)),
                }
            }
        }
        Err(why.unwrap_or(IllegalMove::NoChange))
    }
}
