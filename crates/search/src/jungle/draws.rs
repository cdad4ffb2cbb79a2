//! What the no-capture count and repetition mean for a search.

use trapline_core::jungle::{Game, Position};

use super::den;
use crate::random::{self, salt};
use crate::score;

/// With this many plies left, an evaluation counts for half.
const HALF_LIFE: u32 = 20;
/// With no more plies left than this, positions that differ in them have their own table entries.
const COUNTED_PLIES: u32 = 20;
/// This many plies left are as good as no limit.
const AMPLE: u32 = 1 << 15;

/// How many more plies may pass without a capture. The last of them draws, unless it wins.
#[inline]
pub(super) fn plies_left(position: &Position) -> u32 {
    let limit = position.rules().no_capture_limit();
    limit.map_or(AMPLE, |limit| limit.get().saturating_sub(position.quiet_plies()).min(AMPLE))
}

/// The fraction of an evaluation that counts, as the draw nears. It makes the side that is ahead
/// seek a capture, and the other avoid one.
#[inline]
pub(crate) fn fading(position: &Position) -> (i32, i32) {
    let left = plies_left(position);
    (left as i32, (left + HALF_LIFE) as i32)
}

/// What to mix into a position's key for the table.
#[inline]
pub(super) fn count_salt(position: &Position) -> u64 {
    let left = plies_left(position);
    if left <= COUNTED_PLIES { salt(left.into()) } else { 0 }
}

/// A score from the table. A forced result may have been found with more plies left than here.
#[inline]
pub(super) fn trusted(score: i32, position: &Position, ply: usize) -> i32 {
    let left = plies_left(position);
    let may_be_late = left > COUNTED_PLIES && score::plies_to_end(score) > ply as i32 + left as i32;
    if may_be_late { score::undecided(score) } else { score }
}

/// What a game's past means for its search.
#[derive(Clone)]
pub(super) struct Past {
    /// The sorted keys of the positions that would draw if the game came to them again.
    drawing: Vec<u64>,
    /// Keeps apart the table entries of games in which other positions draw.
    pub(super) salt: u64,
    /// Whether one of them has an attack on a den, which a third repetition could then cut short.
    pub(super) spoils_attacks: bool,
}

impl Past {
    pub(super) fn of(game: &Game) -> Self {
        let positions = game.drawing_positions();
        let mut drawing: Vec<_> = positions.iter().map(Position::key).collect();
        drawing.sort_unstable();
        let spoils_attacks = positions.iter().any(den::has_attack);
        Self { salt: random::salt_of_keys(&drawing), drawing, spoils_attacks }
    }

    #[inline]
    pub(super) fn draws(&self, key: u64) -> bool {
        self.drawing.binary_search(&key).is_ok()
    }
}
