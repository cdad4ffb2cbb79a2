//! The score of a position without a search of whole turns: goals, threats that cannot be met, and
//! exchanges of captures.

use std::ops::Range;

use arrayvec::ArrayVec;
use trapline_core::arimaa::Position;

use super::defences::{self, LISTING_COST};
use super::goals;
use super::searcher::Searcher;
use super::steps::{Partial, Steps};
use crate::Evaluate;
use crate::score::{self, loss_at, win_at};

/// An exchange is followed for this many captures.
pub(super) const MAX_EXCHANGE: usize = 3;
/// Of a position's captures, this many are evaluated, and this many of the best are followed.
const CAPTURES_SEEN: usize = 24;
const CAPTURES_FOLLOWED: usize = 2;

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    /// The score of the position after a turn from the node at `ply`, for that turn's player.
    pub(super) fn settle(&mut self, ply: usize, after: &Position, alpha: i32, beta: i32) -> i32 {
        let hope = self.glance(ply, after);
        self.settle_from(ply, after, hope, alpha, beta)
    }

    /// The same, given what a glance at the position has told.
    pub(super) fn settle_from(
        &mut self,
        ply: usize,
        after: &Position,
        hope: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.refutation = Steps::NONE;
        -self.quiesce(ply + 1, after, -hope, -beta..-alpha, MAX_EXCHANGE)
    }

    /// `best` is the score if the mover captures nothing.
    fn quiesce(
        &mut self,
        ply: usize,
        position: &Position,
        mut best: i32,
        Range { start: alpha, end: beta }: Range<i32>,
        left: usize,
    ) -> i32 {
        // Only just below the root is the proof of a loss worth its cost.
        let proves = ply == 1;
        if score::is_decided(best) || self.context.is_stopped() {
            return best;
        } else if position.can_goal() {
            return win_at(ply + 1);
        } else if proves && beta <= loss_at(ply + 2) {
            // The root has enough wins as quick, and may have thousands more to prove.
            return loss_at(ply + 2);
        } else if position.faces_goal_threat()
            && let Some(loss) = self.loss_by_goal(ply, position, proves)
        {
            return loss;
        } else if best >= beta || left == 0 {
            return best;
        }

        let mut outcomes = ArrayVec::<(i32, Partial), CAPTURES_SEEN>::new();
        Partial::for_each_capture(position, |capture| {
            if outcomes.iter().all(|(_, known)| known.position.board() != capture.position.board())
            {
                // Past the limit they are variations on the same few captures.
                let _ = outcomes.try_push((0, capture));
            }
        });
        outcomes.retain(|(_, capture)| !capture.ended().can_goal());
        if !outcomes.is_empty() {
            self.enter(ply, position);
        }
        for (hope, capture) in &mut outcomes {
            *hope = self.glance(ply, &capture.ended());
        }
        outcomes.sort_by_key(|&(hope, _)| -hope);
        for &(hope, capture) in outcomes.iter().take(CAPTURES_FOLLOWED) {
            if hope <= alpha.max(best) || best >= beta {
                return best.max(alpha.min(hope));
            }
            let window = -beta..-alpha.max(best);
            let score = -self.quiesce(ply + 1, &capture.ended(), -hope, window, left - 1);
            if score > best && left == MAX_EXCHANGE {
                self.refutation = capture.steps;
            }
            best = best.max(score);
        }
        best
    }

    /// The score of a mover who faces a goal, if no turn stops it. Unless it `proves` that, and has
    /// the nodes for it, it trusts a quick search.
    pub(super) fn loss_by_goal(
        &mut self,
        ply: usize,
        position: &Position,
        proves: bool,
    ) -> Option<i32> {
        let killers = &mut self.defenders[position.side_to_move() as usize];
        let mut found = killers
            .playable(*position)
            .find(|(_, after)| goals::is_safe(after))
            .map(|(turn, _)| turn);
        if found.is_none() {
            self.context.spend(self.defences.search(position, 1));
            found = self.defences.found.first().and_then(|defence| defence.steps.to_move());
        }
        if found.is_none() && self.context.is_stopped() {
            return None;
        }
        let proves = proves && found.is_none() && self.context.nodes_left() > LISTING_COST;
        if proves {
            self.context.spend(LISTING_COST);
            found =
                defences::all(position, 1, || self.context.poll()).pop().and_then(Steps::to_move);
        }
        if found.is_none() {
            let loss = loss_at(ply + 2);
            return Some(if proves { loss } else { score::unproved(loss) });
        }
        killers.promote(found);
        None
    }

    /// Whether some turn of the mover makes a threat to goal that no turn can meet. A beam may miss
    /// it.
    pub(super) fn wins_in_two(&mut self, ply: usize, position: &Position) -> bool {
        self.context.spend(LISTING_COST);
        for turn in position.legal_moves().iter().flatten() {
            let after = position.play_unchecked(turn);
            if !after.faces_goal_threat() {
                continue;
            } else if !self.context.may_visit() {
                break;
            } else if goals::is_safe(&after)
                && !self.past.is_third_time(after.key())
                && self.loss_by_goal(ply + 1, &after, true).is_some_and(score::is_loss)
            {
                return true;
            }
        }
        false
    }
}
