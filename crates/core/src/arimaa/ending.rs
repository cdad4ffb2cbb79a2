//! How a game ends.

use super::repetition::History;
use super::{Outcome, Position, Turn};
use crate::Reason;

impl Position {
    /// How the game has ended, if it has, as far as the board tells.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_after(&[])
    }

    /// Like [`outcome`](Self::outcome), given the [keys](Self::key) of the game's earlier
    /// positions.
    pub fn outcome_after(&self, earlier: &[u64]) -> Option<Outcome> {
        self.outcome_in(earlier)
    }

    pub(super) fn outcome_in(&self, history: &(impl History + ?Sized)) -> Option<Outcome> {
        let is_stuck = || Turn::new(*self).check_can_finish(history).is_err();
        self.win_before_moving(history).or_else(|| self.immobilization(is_stuck()))
    }

    /// The endings that do not ask whether the side to move has a turn, in their order.
    #[inline]
    pub(super) fn win_before_moving(&self, history: &(impl History + ?Sized)) -> Option<Outcome> {
        let (mover, other) = (self.side, self.side.opponent());
        let rabbits = |side| self.board.by_side(side) & !self.board.officers();
        let old_rules = self.rules.is_pre_2008();
        Some(if self.is_setup() {
            return None;
        } else if rabbits(other).intersects(other.goal()) {
            Outcome::win(other, Reason::Goal)
        } else if rabbits(mover).intersects(mover.goal()) {
            Outcome::win(mover, Reason::Goal)
        } else if !old_rules && rabbits(mover).is_empty() {
            Outcome::win(other, Reason::Elimination)
        } else if !old_rules && rabbits(other).is_empty() {
            Outcome::win(mover, Reason::Elimination)
        } else if old_rules && history.earlier_occurrences(self) >= 2 {
            Outcome::win(mover, Reason::Repetition)
        } else {
            return None;
        })
    }

    /// The last ending, given whether the side to move is without a legal step.
    #[inline]
    pub(super) fn immobilization(&self, no_step: bool) -> Option<Outcome> {
        (no_step && !self.is_setup())
            .then_some(Outcome::win(self.side.opponent(), Reason::Immobilization))
    }
}
