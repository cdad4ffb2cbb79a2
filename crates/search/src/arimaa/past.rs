//! What the rule of repetition means for a search.

use trapline_core::arimaa::{Game, Position};

use super::goals;
use crate::random;

/// The positions of a game since its last capture.
#[derive(Clone)]
pub(super) struct Past {
    keys: Vec<u64>,
    /// The sorted keys of those that the game may not come to again.
    seen_twice: Vec<u64>,
}

impl Past {
    pub(super) fn of(game: &Game) -> Self {
        let pieces = game.position().board().occupied().len();
        let is_since_capture = |earlier: &&Position| earlier.board().occupied().len() == pieces;
        let since_capture = game.positions().iter().rev().take_while(is_since_capture);
        Self::of_keys(since_capture.map(Position::key).collect())
    }

    fn of_keys(mut keys: Vec<u64>) -> Self {
        keys.sort_unstable();
        let seen_twice = keys.chunk_by(u64::eq).filter_map(|same| same.get(1).copied()).collect();
        Self { keys, seen_twice }
    }

    /// The past once the game has come to a position.
    pub(super) fn with(&self, position: &Position) -> Self {
        Self::of_keys([&self.keys[..], &[position.key()]].concat())
    }

    /// Keeps apart the table entries of games that forbid different turns.
    pub(super) fn salt(&self) -> u64 {
        random::salt_of_keys(&self.seen_twice)
    }

    #[inline]
    pub(super) fn is_third_time(&self, key: u64) -> bool {
        self.seen_twice.binary_search(&key).is_ok()
    }

    /// Whether the side to move has no turn left but third repetitions.
    #[inline]
    pub(super) fn immobilizes(&self, position: &Position) -> bool {
        !self.seen_twice.is_empty()
            && position.single_steps().len() <= self.seen_twice.len()
            && (position.outcome_after(&self.keys))
                .is_some_and(|outcome| outcome.winner != Some(position.side_to_move()))
    }

    /// Whether the turn that leads to a position is legal, and wins the game there and then.
    #[inline]
    pub(super) fn is_won_by_turn_to(&self, after: &Position) -> bool {
        goals::ending(after, 0).map_or_else(|| self.immobilizes(after), |score| score < 0)
            && !self.is_third_time(after.key())
    }
}
