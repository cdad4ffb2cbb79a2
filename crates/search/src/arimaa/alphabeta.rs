//! Principal variation search over the turns that the beam builds.
//!
//! Depth is in steps, four to a turn. A turn is never cut short: with fewer steps left, the beam
//! that finds it is narrower.

use trapline_core::arimaa::Position;

use super::beam::{Choice, Choices};
use super::goals;
use super::searcher::{MAX_PLY, Searcher};
use super::steps::{MAX_STEPS, Steps};
use crate::Evaluate;
use crate::score::{self, DRAW, INFINITE, loss_at};
use crate::table::{Bound, Entry};

pub(super) const TURN: i32 = MAX_STEPS as i32;

/// The beam's width for each depth, from 1. Deeper nodes have the last.
const WIDTHS: [usize; 9] = [3, 5, 8, 14, 14, 14, 28, 28, 48];
/// A node that looks past its own turn tries this many turns for each unit of width.
const TURNS_PER_WIDTH: usize = 2;
/// Where the narrowest beam falls this far short, a wider one is not tried, unless the game is as
/// good as over.
const FUTILITY: i32 = 80;
const UNDECIDED: i32 = 2_000;

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    /// The score of the position after a turn from the node at `ply`, for that turn's player, with
    /// `depth` steps to go after it.
    pub(super) fn follow(
        &mut self,
        ply: usize,
        after: &Position,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.lines.clear(ply + 1);
        if depth <= 0 || ply + 1 >= MAX_PLY {
            self.settle(ply, after, alpha, beta)
        } else {
            -self.search(ply + 1, after, depth, -beta, -alpha)
        }
    }

    /// Whether a turn scores above `alpha` with `depth` steps to go. It is asked first with `from`
    /// steps, and then a turn deeper each time for as long as it does.
    pub(super) fn climb(
        &mut self,
        ply: usize,
        after: &Position,
        from: i32,
        depth: i32,
        alpha: i32,
    ) -> i32 {
        self.context.claims().hold(after.key(), || {
            let mut tried = from.min(depth);
            loop {
                let score = self.follow(ply, after, tried, alpha, alpha + 1);
                if score <= alpha || tried >= depth || self.context.is_stopped() {
                    return score;
                }
                tried = (tried.max(0) + TURN).min(depth);
            }
        })
    }

    fn search(
        &mut self,
        ply: usize,
        position: &Position,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if !self.context.may_visit() {
            return DRAW;
        } else if let Some(score) = goals::verdict(position, ply) {
            return score;
        }
        let key = position.key() ^ self.salt;
        let settles = |entry: &Entry| {
            beta - alpha == 1
                && (entry.depth >= depth || score::is_decided(entry.score))
                && entry.settles(beta)
        };
        if let Some(entry) = self.context.table.get(key, ply).filter(settles) {
            return entry.score;
        }
        self.enter(ply, position);
        let width = WIDTHS[(depth as usize - 1).min(WIDTHS.len() - 1)];
        let (best, is_complete) = if depth <= TURN {
            self.last_turn(ply, width, alpha, beta)
        } else {
            self.turns_in_order(ply, width, depth, alpha, beta)
        };
        // A loss is proved only if no turn was left out. Any turn lasts until the opponent's goal.
        let best = match best {
            _ if is_complete => best.max(loss_at(ply + 2)),
            _ if score::is_loss(best) => score::unproved(best.max(loss_at(ply))),
            _ => best,
        };
        if !self.context.is_stopped() {
            let entry =
                Entry { choice: 0, score: best, depth, bound: Bound::of(best, alpha, beta) };
            self.context.table.put(key, ply, entry);
        }
        best
    }

    /// The best score after one turn and quiescence, and whether every turn was tried. Any turn that
    /// reaches `beta` will do, so the cheapest ways to find one come first.
    fn last_turn(&mut self, ply: usize, width: usize, alpha: i32, beta: i32) -> (i32, bool) {
        let position = self.frames[ply].position;
        let (mut best, mut is_complete) = (Choice { steps: Steps::NONE, score: -INFINITE }, false);
        for (turn, after) in self.frames[ply].killers.playable(position) {
            if best.score < beta && !self.past.is_third_time(after.key()) {
                let score = self.settle(ply, &after, best.score, beta);
                best = better(best, Choice { steps: Steps::of(turn), score });
            }
        }
        let skips_narrow = width <= 2 * WIDTHS[0] || position.faces_goal_threat();
        let may_give_up = !skips_narrow && beta - alpha == 1 && beta < UNDECIDED;
        for width in &[WIDTHS[0], width][usize::from(skips_narrow)..] {
            let is_futile = may_give_up
                && *width > WIDTHS[0]
                && (-UNDECIDED..beta - FUTILITY).contains(&best.score);
            if best.score < beta && !is_futile {
                let found = self.explore(ply, *width, 1, beta);
                best = found.turns.first().map_or(best, |&first| better(best, first));
                is_complete = found.is_complete;
            }
        }
        if best.steps != Steps::NONE {
            self.frames[ply].killers.promote(best.steps.to_move());
            self.lines.clear(ply + 1);
            self.lines.extend(ply, best.steps);
        }
        (best.score, is_complete)
    }

    /// The best score of the beam's turns, each searched the less deeply the later it stands.
    fn turns_in_order(
        &mut self,
        ply: usize,
        width: usize,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, bool) {
        let position = self.frames[ply].position;
        let mut choices = self.choices(ply, width);
        let (mut best, rest) = (-INFINITE, depth - TURN);
        let (count, mut waiting, mut leader) = (choices.turns.len(), Vec::new(), 0);
        for visit in 0.. {
            let later = || waiting.get(visit - count).copied();
            let Some(index) = (visit < count).then_some(visit).or_else(later) else { break };
            let Choice { steps, score: settled } = choices.turns[index];
            let (after, from) = (steps.played_in(&position), rest - reduction(index));
            let mut score = INFINITE;
            if score::is_decided(settled) || from <= 0 && settled <= alpha {
                self.lines.clear(ply + 1);
                score = settled;
            } else if (1..count).contains(&visit) && self.context.claims().has(after.key()) {
                waiting.push(index);
                continue;
            } else {
                if index > 0 {
                    score = self.climb(ply, &after, from.max(1), rest, alpha);
                }
                if score > alpha && (index == 0 || beta - alpha > 1) {
                    score = self.follow(ply, &after, rest, alpha, beta);
                }
            }
            if self.context.is_stopped() {
                return (DRAW, false);
            }
            best = best.max(score);
            if score > alpha {
                alpha = score;
                self.lines.extend(ply, steps);
                leader = index;
            }
            if score >= beta {
                break;
            }
        }
        choices.turns[..count.min(leader + 1)].rotate_right(count.min(1));
        let is_complete = choices.is_complete;
        self.known.put((position.key(), ply), width, choices);
        (best, is_complete)
    }

    /// The turns to try at a node, led by the one that was best at an earlier depth.
    fn choices(&mut self, ply: usize, width: usize) -> Choices {
        let position = self.frames[ply].position;
        let earlier = match self.known.get((position.key(), ply)) {
            Some((known_width, choices)) if known_width >= width => return choices,
            known => known.and_then(|(_, choices)| choices.turns.first().copied()),
        };
        let mut choices = self.explore(ply, width, TURNS_PER_WIDTH * width, INFINITE);
        if let Some(earlier) = earlier {
            let after = earlier.steps.played_in(&position);
            choices.turns.retain(|choice| choice.steps.played_in(&position) != after);
            choices.turns.insert(0, earlier);
        }
        choices
    }
}

/// How many steps less deeply the turn at this place in the order is tried at first.
#[inline]
pub(super) const fn reduction(index: usize) -> i32 {
    (index + 1).ilog2() as i32
}

const fn better(first: Choice, second: Choice) -> Choice {
    if second.score > first.score { second } else { first }
}
