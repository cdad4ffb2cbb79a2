//! Endings and threats to goal.

use trapline_core::arimaa::{Bitboard, Position, Role, Side};

use crate::score::{loss_at, win_at};

const GOAL_RANKS: Bitboard = Bitboard::from_bits(0xff00_0000_0000_00ff);

/// The score of a position, `ply` turns from the root, that is over or that the mover wins by a goal.
#[inline]
pub(super) fn verdict(position: &Position, ply: usize) -> Option<i32> {
    ending(position, ply).or_else(|| position.can_goal().then(|| win_at(ply + 1)))
}

/// The score of a position that is over.
#[inline]
pub(super) fn ending(position: &Position, ply: usize) -> Option<i32> {
    let outcome = may_be_over(position).then(|| position.outcome())??;
    let is_won = outcome.winner == Some(position.side_to_move());
    Some(if is_won { win_at(ply) } else { loss_at(ply) })
}

/// A quick test that every finished position passes, and few others.
#[inline]
fn may_be_over(position: &Position) -> bool {
    let (board, mover) = (position.board(), position.side_to_move());
    let rabbits = board.by_role(Role::Rabbit);
    let [gold, silver] = Side::ALL.map(|side| (rabbits & board.by_side(side)).bits());
    // A piece with a friend beside it is not frozen, and any but a rabbit can step to any side.
    let own = board.by_side(mover);
    let can_step = (own & own.neighbors() & !rabbits).intersects((!board.occupied()).neighbors());
    let arrived = Bitboard::from_bits(gold & u64::MAX << 32 | silver & u64::MAX >> 32);
    gold == 0 || silver == 0 || !can_step || arrived.intersects(GOAL_RANKS)
}

/// Whether the turn that led to a position neither lost, nor allows a goal.
#[inline]
pub(super) fn is_safe(after: &Position) -> bool {
    verdict(after, 0).is_none_or(|score| score < 0)
}

#[cfg(test)]
mod tests {
    use super::super::testing::random_positions;
    use super::may_be_over;

    #[test]
    fn every_ending_passes_the_quick_test() {
        let mut endings = 0;
        for position in random_positions(300) {
            for turn in &position.legal_moves().unwrap() {
                let after = position.play_unchecked(turn);
                endings += usize::from(after.outcome().is_some());
                assert!(may_be_over(&after) || after.outcome().is_none(), "{after}");
            }
        }
        assert!(endings > 1000, "{endings}");
    }
}
