//! The score of a position without a search of whole turns: goals, threats that cannot be met, and
//! exchanges of captures.

use arrayvec::ArrayVec;
use trapline_core::arimaa::Position;

use super::searcher::Searcher;
use super::{captures, goals};
use crate::Evaluate;
use crate::score::{DRAW, loss_at};

/// An exchange is followed for this many captures.
pub(super) const MAX_EXCHANGE: usize = 3;
/// Of a position's captures, this many are evaluated, and this many of the best are followed.
const CAPTURES_SEEN: usize = 24;
const CAPTURES_FOLLOWED: usize = 4;
/// Listing and trying all of a position's turns costs as much as this many nodes.
pub(super) const LISTING_COST: u64 = 2_000;

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    /// The score of the position after a turn from the node at `ply`, for that turn's player.
    pub(super) fn settle(&mut self, ply: usize, after: &Position, alpha: i32, beta: i32) -> i32 {
        -self.quiesce(ply + 1, after, -beta, -alpha, MAX_EXCHANGE)
    }

    fn quiesce(
        &mut self,
        ply: usize,
        position: &Position,
        alpha: i32,
        beta: i32,
        left: usize,
    ) -> i32 {
        if !self.context.may_visit() {
            return DRAW;
        } else if let Some(score) = goals::verdict(position, ply) {
            return score;
        } else if goals::is_threatened(position) && !self.has_defence(position) {
            return loss_at(ply + 2);
        }
        let mut best = self.enter(ply, position);
        if best >= beta || left == 0 {
            return best;
        }

        let mut outcomes = ArrayVec::<(i32, Position), CAPTURES_SEEN>::new();
        captures::for_each(position, |capture| {
            let after = capture.ended();
            if outcomes.iter().all(|(_, known)| known.board() != after.board()) {
                // Past the limit they are variations on the same few captures.
                let _ = outcomes.try_push((0, after));
            }
        });
        for (score, after) in &mut outcomes {
            *score = self.glance(ply, after);
        }
        outcomes.sort_by_key(|&(score, _)| -score);
        for (hope, after) in outcomes.iter().take(CAPTURES_FOLLOWED) {
            if *hope <= alpha.max(best) || best >= beta {
                return best.max(alpha.min(*hope));
            }
            best = best.max(-self.quiesce(ply + 1, after, -beta, -alpha.max(best), left - 1));
        }
        best
    }

    /// Whether any turn stops the opponent's goal.
    fn has_defence(&mut self, position: &Position) -> bool {
        let killers = &mut self.defenders[position.side_to_move() as usize];
        goals::has_ready_defence(position, killers) || {
            self.context.spend(LISTING_COST);
            let found = goals::defences(position, 1).pop();
            found.inspect(|steps| killers.promote(steps.to_move())).is_some()
        }
    }
}
