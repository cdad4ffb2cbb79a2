//! The root, where every legal turn is a candidate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use trapline_core::arimaa::{Game, Move, Position, Role, Side};

use super::alphabeta::{self, TURN};
use super::beam::Choice;
use super::defences::LISTING_COST;
use super::goals;
use super::past::Past;
use super::searcher::Searcher;
use super::steps::Killers;
use crate::context::Context;
use crate::deepening::{Candidate, Tree};
use crate::score::{self, DRAW, INFINITE, UNSEEN, loss_at, win_at};
use crate::{Evaluate, Level, Limits, MAX_EVALUATION};

/// The root's turns are reduced by this many steps less than those of other nodes.
const ROOT_LENIENCE: i32 = 1;
/// The first beam has a unit of width for this many of the search's nodes, and `normal`'s is narrow.
const NODES_PER_WIDTH: u64 = 100;
const WIDEST: u64 = 48;
const NORMAL_WIDTH: u64 = 3;
/// It brings this many turns forward for each unit of width.
const TURNS_PER_WIDTH: usize = 2;
/// The other turns get a score once the search has spent this many nodes for each, or from the start
/// if all the turns are this few.
const NODES_PER_TURN: u64 = 8;
const FEW_TURNS: usize = 256;
/// A search that has spent fewer nodes than this cannot afford to try every reply to a turn.
const NODES_BEFORE_DOUBT: u64 = 4 * LISTING_COST;

/// The legal turns: those that win, then those that allow no goal, then the rest.
pub(super) fn candidates(game: &Game) -> Vec<Candidate<Move>> {
    let (root, past) = (game.position(), Past::of(game));
    let judge = |first| {
        let after = root.play_unchecked(first);
        let score = match goals::verdict(&after, 1) {
            // Only the older rules list a third repetition, and there it loses.
            _ if past.is_third_time(after.key()) => loss_at(1),
            Some(score) => -score,
            None if past.immobilizes(&after) => win_at(1),
            None => DRAW,
        };
        Candidate { first, score }
    };
    let mut candidates: Vec<_> = game.legal_moves().iter().flatten().map(judge).collect();
    candidates.sort_by_key(|candidate| Reverse(candidate.score));
    candidates
}

/// The search below the root, and what was known of the root's turns before it.
pub(super) struct Root<'a, 'e, E: Evaluate<Position>> {
    searcher: Searcher<'a, 'e, E>,
    /// The turns that end the game by the rule of repetition, which the tree does not follow.
    /// Those that are found to allow a win in two join them.
    endings: Vec<Candidate<Move>>,
    /// The turns that have been tried for that.
    tried: HashSet<Move>,
    /// The replies that last won at once.
    finishers: Killers,
    /// The turns whose scores count the captures after them.
    settled: HashSet<Move>,
    /// Whether the turns that the first beam missed are tried too.
    tries_all: bool,
}

impl<'a, 'e, E: Evaluate<Position>> Root<'a, 'e, E> {
    /// Also brings forward the candidates that a beam finds. The others stay [`UNSEEN`].
    pub(super) fn new(
        mut searcher: Searcher<'a, 'e, E>,
        candidates: &mut [Candidate<Move>],
        limits: &Limits,
    ) -> Self {
        let position = searcher.frames[0].position;
        let ends_unseen = |candidate: &&Candidate<Move>| {
            candidate.score.abs() == win_at(1)
                && position.play_unchecked(candidate.first).outcome().is_none()
        };
        let endings = candidates.iter().filter(ends_unseen).copied().collect();
        let is_normal = limits.level() == Some(Level::Normal);
        let affordable = (searcher.context.likely_nodes() / NODES_PER_WIDTH).clamp(1, WIDEST);
        // A review judges a turn by the position after it, so the likely turns are all that it needs.
        let width = match limits.is_striding() {
            _ if is_normal => NORMAL_WIDTH.min(affordable),
            true => WIDEST,
            false => affordable,
        } as usize;
        let (wanted, mut settled) = (limits.multipv().max(TURNS_PER_WIDTH * width), HashSet::new());
        if !score::is_decided(candidates[0].score) {
            let likely = searcher.explore(0, width, wanted, INFINITE).turns;
            let keyed = |it: &Choice| (it.steps.played_in(&position).key(), it.score);
            let mut likely: Vec<_> = likely.iter().map(keyed).collect();
            likely.sort_unstable();
            for candidate in candidates.iter_mut().filter(|candidate| candidate.score == DRAW) {
                let key = position.play_unchecked(candidate.first).key();
                let guess = likely.binary_search_by_key(&key, |it| it.0).ok();
                candidate.score =
                    guess.map_or(UNSEEN, |place| likely[place].1.clamp(UNSEEN, MAX_EVALUATION));
                settled.extend(guess.map(|_| candidate.first));
            }
            candidates.sort_by_key(|candidate| Reverse(candidate.score));
            if candidates[0].score == UNSEEN {
                // It stands if the search stops before any turn has a score.
                candidates[0].score = searcher.score_at_root().max(UNSEEN);
            }
        }
        let is_by_depth = limits.depth().is_some() && !is_normal && !limits.is_striding();
        let tries_all = candidates.len() <= FEW_TURNS
            || limits.multipv() > settled.len()
            || is_by_depth && searcher.context.nodes_left() > candidates.len() as u64;
        let (tried, finishers) = Default::default();
        Self { searcher, endings, tried, finishers, settled, tries_all }
    }

    fn after(&self, first: Move) -> Position {
        self.searcher.frames[0].position.play_unchecked(first)
    }

    fn ending(&self, first: Move) -> Option<i32> {
        self.endings.iter().find(|ending| ending.first == first).map(|ending| ending.score)
    }
}

impl<'a, E: Evaluate<Position>> Tree<'a> for Root<'a, '_, E> {
    type Move = Move;

    const MOVE_DEPTH: i32 = TURN;
    const ASPIRATION: i32 = 80;

    fn context(&mut self) -> &mut Context<'a, Move> {
        &mut self.searcher.context
    }

    fn score(&mut self, first: Move, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.searcher.lines.clear(1);
        if let Some(score) = self.ending(first) {
            return score;
        }
        let after = self.after(first);
        let score = self.searcher.follow(0, &after, depth - TURN, alpha, beta);
        // A turn that may be in danger is tried against every reply before it is believed.
        let is_in_doubt = depth > TURN
            && (self.tries_all || self.searcher.context.count() >= NODES_BEFORE_DOUBT)
            && is_exposed(&after)
            && score > alpha
            && !score::is_decided(score)
            && !self.searcher.context.is_stopped();
        if !is_in_doubt || !self.tried.insert(first) {
            return score;
        }
        let loss = self.sudden_loss(first);
        let loss = loss.or_else(|| self.searcher.wins_in_two(1, &after).then_some(loss_at(4)));
        let Some(loss) = loss.filter(|_| !self.searcher.context.is_stopped()) else { return score };
        self.endings.push(Candidate { first, score: loss });
        self.searcher.lines.clear(1);
        loss
    }

    /// The tree sees every goal, but an elimination or an immobilization only if a beam finds it.
    fn sudden_loss(&mut self, first: Move) -> Option<i32> {
        let after = self.after(first);
        let past = self.searcher.past.with(&after);
        if self.searcher.past.is_third_time(after.key()) || past.immobilizes(&after) {
            return None;
        }
        let known = self.finishers.playable(after).find(|(_, next)| past.is_won_by_turn_to(next));
        let finisher = known.map(|(reply, _)| reply).or_else(|| {
            let replies = after.legal_moves().ok()?;
            replies.iter().find(|&reply| past.is_won_by_turn_to(&after.play_unchecked(reply)))
        })?;
        self.finishers.promote(Some(finisher));
        Some(loss_at(2))
    }

    fn line(&self, first: Move) -> Vec<Move> {
        let (mut line, mut earlier) = (vec![first], Vec::new());
        let mut position = self.after(first);
        for turn in self.searcher.lines.from(1).iter().map_while(|steps| steps.to_move()) {
            // The tree does not count repetitions within a line, so one is cut where it comes back.
            earlier.push(position.key());
            let Ok(turn) = position.annotate(turn) else { break };
            position = position.play_unchecked(turn);
            if earlier.contains(&position.key()) || position == self.searcher.frames[0].position {
                break;
            }
            line.push(turn);
        }
        line
    }

    fn scout(
        &mut self,
        Candidate { first, score }: Candidate<Move>,
        index: usize,
        depth: i32,
        to_beat: i32,
    ) -> Option<i32> {
        let (rest, from) = (depth - TURN, first_depth(index, depth));
        // Most turns are passed over, but none may be while the best so far loses.
        let (is_choosy, is_unseen) = (!score::is_hopeless(to_beat), score == UNSEEN);
        if is_choosy && rest > 0 && (from <= 0 || is_unseen) {
            return None;
        }
        let after = self.after(first);
        if is_choosy && is_unseen && !self.tries_all && !after.faces_goal_threat() {
            return None;
        }
        self.ending(first).or_else(|| Some(self.searcher.climb(0, &after, from, rest, to_beat)))
    }

    fn is_taken(&mut self, first: Move, index: usize, depth: i32) -> bool {
        first_depth(index, depth) > 0 && self.searcher.context.claims().has(self.after(first).key())
    }

    /// The first depth tries every threat to goal, and every defence against it.
    fn depth_to_confirm(plies: i32) -> i32 {
        if plies <= 3 { TURN } else { TURN * (plies - 2) }
    }

    /// A turn that fails low has only a bound, which misses the captures after it. So the turns that
    /// the next depth will try are put through quiescence first.
    fn reorder(&mut self, others: &mut [Candidate<Move>], depth: i32) {
        if !self.tries_all && self.searcher.context.count() >= NODES_PER_TURN * others.len() as u64
        {
            self.tries_all = true;
            for candidate in others.iter_mut().filter(|candidate| candidate.score == UNSEEN) {
                let hope = self.searcher.glance(0, &self.after(candidate.first));
                if self.searcher.context.is_stopped() {
                    break;
                }
                candidate.score = hope.clamp(UNSEEN, MAX_EVALUATION);
            }
        }
        others.sort_by_key(|candidate| Reverse(candidate.score));
        let places = 1 << (depth - TURN + ROOT_LENIENCE).min(u16::BITS as i32);
        let mut best = BinaryHeap::new();
        for candidate in others.iter_mut() {
            let worst = best.peek().filter(|_| best.len() == places);
            let to_beat = worst.map_or(-INFINITE, |&Reverse(score)| score);
            if candidate.score <= to_beat.max(UNSEEN) || score::is_decided(candidate.score) {
                break;
            } else if !self.settled.contains(&candidate.first) {
                let score =
                    self.searcher.settle(0, &self.after(candidate.first), to_beat, INFINITE);
                if self.searcher.context.is_stopped() {
                    break;
                } else if score > to_beat {
                    self.settled.insert(candidate.first);
                }
                candidate.score = candidate.score.min(score);
            }
            best.push(Reverse(candidate.score));
            if best.len() > places {
                best.pop();
            }
        }
        others.sort_by_key(|candidate| Reverse(candidate.score));
    }
}

/// The steps after the turn at this place that it is first searched with.
fn first_depth(index: usize, depth: i32) -> i32 {
    depth - TURN - (alphabeta::reduction(index) - ROOT_LENIENCE).max(0)
}

/// Whether the side that has just moved looks open to a sudden loss: it has few pieces or rabbits, or
/// an enemy rabbit has left its own three ranks.
fn is_exposed(after: &Position) -> bool {
    let (board, enemy) = (after.board(), after.side_to_move());
    let (own, rabbits) = (board.by_side(enemy.opponent()), board.by_role(Role::Rabbit));
    let home = if enemy == Side::Gold { 0 } else { 7 };
    own.len() <= 12
        || (own & rabbits).len() <= 2
        || (rabbits & !own).into_iter().any(|rabbit| rabbit.rank().abs_diff(home) >= 3)
}
