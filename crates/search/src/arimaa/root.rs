//! The root, where every legal turn is a candidate.

use std::cmp::Reverse;
use std::collections::HashSet;

use trapline_core::arimaa::{Game, Move, Position};

use super::alphabeta::{self, TURN};
use super::goals;
use super::past::Past;
use super::searcher::Searcher;
use super::steps::{Killers, Steps};
use crate::context::Context;
use crate::deepening::{Candidate, Tree};
use crate::score::{self, DRAW, INFINITE, UNSEEN, loss_at, win_at};
use crate::{Evaluate, MAX_EVALUATION};

/// The root's turns are reduced by this many steps less than those of other nodes.
const ROOT_LENIENCE: i32 = 1;
/// A search is brief if it has fewer nodes than this for each turn. It then tries only the turns
/// that a beam finds, and those that threaten a goal.
const BRIEF: u64 = 3;
/// That beam has a unit of width for this many nodes, of which it spends about two thirds.
const NODES_PER_WIDTH: u64 = 750;
const WIDEST: u64 = 32;
/// The beam brings this many turns forward for each unit of width.
const TURNS_PER_WIDTH: usize = 4;
/// Any other search tries first the best turn of a beam of this width.
const FIRST_WIDTH: usize = 8;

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
    /// The turns that the first beam found.
    settled: HashSet<Move>,
    is_brief: bool,
}

impl<'a, 'e, E: Evaluate<Position>> Root<'a, 'e, E> {
    /// Also brings the likeliest candidates forward, so that a search cut short has seen them.
    pub(super) fn new(
        mut searcher: Searcher<'a, 'e, E>,
        candidates: &mut [Candidate<Move>],
    ) -> Self {
        let position = searcher.frames[0].position;
        let ends_unseen = |candidate: &&Candidate<Move>| {
            candidate.score.abs() == win_at(1)
                && position.play_unchecked(candidate.first).outcome().is_none()
        };
        let endings = candidates.iter().filter(ends_unseen).copied().collect();
        let nodes = searcher.context.nodes_left();
        let is_brief = nodes < BRIEF * candidates.len() as u64;
        let mut settled = HashSet::new();
        if !score::is_decided(candidates[0].score) {
            let width = (nodes / NODES_PER_WIDTH).clamp(1, WIDEST) as usize;
            let (width, wanted) =
                if is_brief { (width, TURNS_PER_WIDTH * width) } else { (FIRST_WIDTH, 1) };
            let likely = searcher.explore(0, width, wanted, INFINITE).turns;
            let boards: Vec<_> = likely.iter().map(|it| it.steps.played_in(&position)).collect();
            for candidate in candidates.iter_mut().filter(|candidate| candidate.score == DRAW) {
                let after = position.play_unchecked(candidate.first);
                let place = boards.iter().position(|board| board.board() == after.board());
                let guess = place.map_or(UNSEEN, |place| likely[place].score);
                candidate.score = guess.clamp(UNSEEN, MAX_EVALUATION);
                settled.extend(place.map(|_| candidate.first));
            }
            for place in 0..settled.len() {
                let best =
                    (place..candidates.len()).min_by_key(|&it| Reverse(candidates[it].score));
                candidates.swap(place, best.unwrap_or(place));
            }
            if candidates[0].score == UNSEEN {
                // It stands if the search stops before any turn has a score.
                candidates[0].score = searcher.score_at_root().max(UNSEEN);
            }
        }
        let (tried, finishers) = Default::default();
        Self { searcher, endings, tried, finishers, settled, is_brief }
    }

    fn after(&self, first: Move) -> Position {
        Steps::of(first).played_in(&self.searcher.frames[0].position)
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
        // A turn is tried against every reply before it is believed.
        let is_in_doubt = depth > TURN
            && !self.is_brief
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

    fn scout(&mut self, first: Move, index: usize, depth: i32, to_beat: i32) -> Option<i32> {
        let rest = depth - TURN;
        let from = rest - (alphabeta::reduction(index) - ROOT_LENIENCE).max(0);
        // Most turns are passed over, but none may be while the best so far loses.
        if from <= 0 && rest > 0 && !score::is_hopeless(to_beat) {
            return None;
        }
        let after = self.after(first);
        let is_likely = || self.settled.contains(&first) || rest == 0 && after.faces_goal_threat();
        if self.is_brief && !score::is_hopeless(to_beat) && !is_likely() {
            return None;
        }
        self.ending(first).or_else(|| Some(self.searcher.climb(0, &after, from, rest, to_beat)))
    }

    /// The first depth tries every threat to goal, and every defence against it.
    fn depth_to_confirm(plies: i32) -> i32 {
        if plies <= 3 { TURN } else { TURN * (plies - 2) }
    }

    fn reorder(&mut self, others: &mut [Candidate<Move>]) {
        others.sort_by_key(|candidate| Reverse(candidate.score));
    }
}
