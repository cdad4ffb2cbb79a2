//! How a game ends.

use super::{DENS, Outcome, Position};
use crate::Reason;

impl Position {
    /// How the game has ended, if it has. A position has no history, so this is never a draw by
    /// repetition: see [`outcome_after`](Self::outcome_after), or use a `Game`. Nor does it know
    /// whether [`chase`](super::Rules::chase) has left the mover without a move.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_given(!self.moves_on_board().is_empty(), 0)
    }

    /// Like [`outcome`](Self::outcome), given the [keys](Self::key) of the game's earlier
    /// positions.
    pub fn outcome_after(&self, earlier: &[u64]) -> Option<Outcome> {
        let key = self.key();
        let occurrences = earlier.iter().filter(|&&earlier| earlier == key).count();
        self.outcome_given(!self.moves_on_board().is_empty(), occurrences)
    }

    /// The endings in their order: a win on the ply that would draw stands.
    #[inline]
    pub(super) fn outcome_given(
        &self,
        can_move: bool,
        earlier_occurrences: usize,
    ) -> Option<Outcome> {
        let (mover, other) = (self.side, self.side.opponent());
        Some(if self.them.occupied().intersects(DENS) {
            Outcome::win(other, Reason::Den)
        } else if self.us.occupied().intersects(DENS) {
            Outcome::win(mover, Reason::Den)
        } else if self.us.occupied().is_empty() {
            let winner = (!self.them.occupied().is_empty()).then_some(other);
            Outcome { winner, reason: Reason::Elimination }
        } else if self.them.occupied().is_empty() {
            Outcome::win(mover, Reason::Elimination)
        } else if !can_move {
            Outcome::win(other, Reason::Immobilization)
        } else if self.is_at_no_capture_limit() {
            Outcome::draw(Reason::NoCapture)
        } else if self.rules.repetition_draw() && earlier_occurrences >= 2 {
            Outcome::draw(Reason::Repetition)
        } else {
            return None;
        })
    }

    /// Whether the game is won although the side to move may have pieces that could move.
    #[inline]
    pub(super) fn is_won(&self) -> bool {
        self.occupied().intersects(DENS) || self.them.occupied().is_empty()
    }

    /// Whether the game is over although the side to move may have pieces that could move.
    #[inline]
    pub(super) fn is_decided(&self) -> bool {
        self.is_won() || self.is_at_no_capture_limit()
    }

    #[inline]
    fn is_at_no_capture_limit(&self) -> bool {
        self.rules.no_capture_limit().is_some_and(|limit| self.quiet_plies >= limit.get())
    }
}
