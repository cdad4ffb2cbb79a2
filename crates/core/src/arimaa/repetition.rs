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

        /// Every turn needs it, so it is cheaper than the key that users store.
        #[inline(always)]
        fn repetition_key(&self) -> u64 {
            let ([gold, silver], [low, middle, high]) = (self.board.sides, self.board.strength);
            crate::hash::quick([gold.0, low.0, silver.0, middle.0, high.0, self.side as u64])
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
    pub(super) fn continuations(&self, history: &(impl History + ?Sized)) -> Origins {
        let mut steps = self.continuations_without_history(self.path.steps());
        if self.start.is_limited_by(history) {
            for step in StepList::new(self.board, steps) {
                if self.with_step(step).check_can_finish(history).is_err() {
                    steps.0[step.direction() as usize] ^= step.from().bitboard().0;
                }
            }
        }
        steps
    }

    /// The same where only the board at the start is ruled out, after `taken` steps.
    #[inline(always)]
    pub(super) fn continuations_without_history(&self, taken: usize) -> Origins {
        // Each step waits for the one before, so the quick answer of plain words beats vectors here.
        let steps = self.steps_on_board(Portable, taken);
        // Two ways lead back to the start with no step to spare. Each begins between two squares.
        let ends = match MAX_STEPS - taken {
            2 if self.is_pull() => self.undoing_a_pull(),
            1 => {
                let changed = self.board.differences(&self.start.board);
                changed & Bitboard::full_if(changed.rest().rest().is_empty())
            }
            _ => return steps.origins(),
        };
        let ends = Portable.splat(ends & Bitboard::full_if(!self.path.captures_any()));
        (steps & !(ends & ends.behind())).origins()
    }

    /// Whether the two steps so far are a pull.
    #[inline(always)]
    fn is_pull(&self) -> bool {
        (self.path.first_two()[1].piece().side != self.start.side) & !self.grip.pushing
    }

    /// If only the puller could finish a push of the enemy back again, the squares of that push's
    /// first step.
    #[inline(always)]
    fn undoing_a_pull(&self) -> Bitboard {
        let (side, [first, second]) = (self.start.side, self.path.first_two());
        let (stronger, _) = self.board.compare_with_role(second.piece().role);
        let free = self.board.contacts(Portable, side).free.lanes()[0];
        let others = stronger & free & first.from().neighbors() & !first.to().bitboard();
        (first.from().bitboard() | second.from().bitboard()) & Bitboard::full_if(others.is_empty())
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
            let steps = self.steps_on_board(Portable, self.path.steps());
            for step in StepList::new(self.board, steps.origins()) {
                match self.with_step(step).check_can_finish(history) {
                    Ok(()) => return Ok(()),
                    Err(later) => why = why.or(Some(later)),
                }
            }
        }
        Err(why.unwrap_or(IllegalMove::NoChange))
    }
}
