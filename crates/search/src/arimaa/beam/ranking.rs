//! Which of a beam's entries are the best, with as little quiescence as will tell.

use std::collections::BinaryHeap;

use trapline_core::arimaa::{Move, Position};

use super::{Beam, Ranked};
use crate::Evaluate;
use crate::arimaa::searcher::Searcher;
use crate::score::{self, INFINITE, NEARLY_WON};

/// A capture that refuted one entry is expected to cost another this many quarters as much.
const DISCOUNT_QUARTERS: i32 = 3;

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    /// Puts the entries of `taken` steps through quiescence from the most hopeful, until the best
    /// `count` are known. These end up first of the level's settled entries. Returns whether one
    /// scored `enough`.
    pub(super) fn settle_best(
        &mut self,
        beam: &mut Beam,
        taken: usize,
        count: usize,
        enough: i32,
    ) -> bool {
        let first = beam.settled.len();
        let mut hopeful = BinaryHeap::from(std::mem::take(&mut beam.glanced[taken]));
        let mut is_enough = false;
        while let Some(&Ranked(hope, index)) = hopeful.peek() {
            let to_beat = beam.settled.get(first + count - 1).map_or(-INFINITE, |last| last.0);
            if hope <= to_beat || is_enough || self.context.is_stopped() {
                break;
            }
            hopeful.pop();
            let entry = &mut beam.entries[index as usize];
            let (after, hope) = (entry.partial.ended(), hope + entry.discount);

            // Where a piece is under threat, most entries lose it in the same way. They wait.
            let mut untried = beam.refutations[entry.tried..].iter();
            let works = |&&(turn, cost): &&_| cost > entry.discount && captures_in(&after, turn);
            if hope.abs() < NEARLY_WON
                && let Some(&(_, cost)) = untried.find(works)
            {
                (entry.tried, entry.discount) = (beam.refutations.len() - untried.len(), cost);
                hopeful.push(Ranked(hope - cost, index));
                continue;
            }
            let score = self.settle_from(beam.ply, &after, hope, to_beat, INFINITE);
            if entry.discount == 0
                && score > -NEARLY_WON
                && let Some(turn) = self.refutation.to_move()
            {
                let cost = score::undecided(hope - score) * DISCOUNT_QUARTERS / 4;
                let _ = beam.refutations.try_push((turn, cost));
            }

            let place = first + beam.settled[first..].partition_point(|known| known.0 >= score);
            beam.settled.insert(place, Ranked(score, index));
            is_enough = score >= enough;
        }
        beam.glanced[taken] = hopeful.into_vec();
        is_enough
    }
}

/// Whether a turn is legal here, and captures.
fn captures_in(position: &Position, turn: Move) -> bool {
    let enemies = |at: &Position| at.board().by_side(position.side_to_move().opponent()).len();
    position.play(turn).is_ok_and(|after| enemies(&after) < enemies(position))
}
