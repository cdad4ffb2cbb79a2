//! Iterative deepening over the moves at the root, for either game.

use crate::context::Context;
use crate::score::{self, INFINITE};
use crate::technique::Technique;
use crate::{Limits, Line};

/// How many depths are searched before a narrow window is used.
const DEPTHS_BEFORE_ASPIRATION: i32 = 4;

/// One game's search below the root, on one thread.
pub(crate) trait Tree<'a> {
    type Move: Copy + 'static;

    /// The depth that one move takes.
    const MOVE_DEPTH: i32;
    /// The half-width of the first window round the last score.
    const ASPIRATION: i32;

    fn context(&mut self) -> &mut Context<'a, Self::Move>;

    /// The score of a move at the root. It is exact between `alpha` and `beta`, and else a bound.
    fn score(&mut self, first: Self::Move, depth: i32, alpha: i32, beta: i32) -> i32;

    /// The line of the move that was last given an exact score.
    fn line(&self, first: Self::Move) -> Vec<Self::Move>;

    /// Finds out as cheaply as it can whether the move at this place in the order scores above
    /// `to_beat`. `None` passes it over at this depth.
    fn scout(&mut self, first: Self::Move, index: usize, depth: i32, to_beat: i32) -> Option<i32>;

    /// The depth at which a forced result this many plies away is taken to be the shortest.
    fn depth_to_confirm(plies: i32) -> i32;

    /// Orders the moves that have no line, once a depth is finished.
    fn reorder(&mut self, _others: &mut [Candidate<Self::Move>]) {}
}

/// A move at the root.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<M> {
    pub(crate) first: M,
    /// Its last score or bound, or a guess before it has either.
    pub(crate) score: i32,
}

/// The best lines, and the depth of the first.
pub(crate) struct Findings<M> {
    pub(crate) lines: Vec<Line<M>>,
    pub(crate) depth: u32,
}

/// Searches the candidates, of which there must be one, until a limit is reached.
pub(crate) fn deepen<'a, T: Tree<'a>>(
    tree: &mut T,
    candidates: Vec<Candidate<T::Move>>,
    limits: &Limits,
) -> Findings<T::Move> {
    let Candidate { first, score } = candidates[0];
    let mut found = Findings { lines: vec![Line::new(score, vec![first])], depth: 0 };
    let mut root = Root { wanted: limits.multipv().min(candidates.len()), candidates, tree };
    let last_depth = (limits.depth().unwrap_or(Limits::MAX_DEPTH) as i32).max(T::MOVE_DEPTH);
    for depth in T::MOVE_DEPTH..=last_depth {
        root.improve(&mut found, depth);
        if root.tree.context().is_stopped() {
            break;
        }
        root.tree.context().announce(&found.lines, found.depth);
        let is_settled = |line: &Line<T::Move>| {
            score::is_decided(line.score)
                && depth >= T::depth_to_confirm(score::plies_to_end(line.score))
        };
        if found.lines.iter().all(is_settled)
            || root.tree.context().should_save_time(root.candidates.len() == 1)
        {
            break;
        }
        root.tree.reorder(&mut root.candidates[root.wanted..]);
    }
    root.tree.context().count();
    found
}

struct Root<'t, T, M> {
    tree: &'t mut T,
    /// Those with the best lines stand first, in the order of their lines.
    candidates: Vec<Candidate<M>>,
    wanted: usize,
}

impl<'a, T: Tree<'a>> Root<'_, T, T::Move> {
    /// Searches one depth, and keeps as much of it as can be trusted if it is cut off.
    fn improve(&mut self, found: &mut Findings<T::Move>, depth: i32) {
        let last = found.lines[0].score;
        let aspires = self.wanted == 1
            && depth >= T::MOVE_DEPTH + DEPTHS_BEFORE_ASPIRATION
            && !score::is_decided(last)
            && self.tree.context().uses(Technique::Aspiration);
        let mut margin = if aspires { T::ASPIRATION + last.abs() / 16 } else { 2 * INFINITE };
        let (mut alpha, mut beta) = (last - margin, last + margin);
        loop {
            let (best, lines) = self.pass(depth, alpha.max(-INFINITE), beta.min(INFINITE));
            if lines.len() == self.wanted {
                *found = Findings { lines, depth: depth as u32 };
            }
            margin *= 2;
            if self.tree.context().is_stopped() {
                return;
            } else if best <= alpha {
                alpha = best - margin;
            } else if best >= beta {
                beta = best + margin;
            } else {
                return;
            }
        }
    }

    /// Tries each candidate within a window. Returns the best score, and the best of the lines that
    /// score above `alpha`.
    fn pass(&mut self, depth: i32, alpha: i32, beta: i32) -> (i32, Vec<Line<T::Move>>) {
        let (mut best, mut lines) = (-INFINITE, Vec::<Line<T::Move>>::new());
        for index in 0..self.candidates.len() {
            let first = self.candidates[index].first;
            let to_beat = lines.get(self.wanted - 1).map_or(alpha, |line| line.score);
            let mut score = INFINITE;
            if index >= self.wanted {
                let Some(bound) = self.tree.scout(first, index, depth, to_beat) else { continue };
                score = bound;
            }
            if score > to_beat {
                score = self.tree.score(first, depth, to_beat, beta);
            }
            if self.tree.context().is_stopped() {
                break;
            }
            self.candidates[index].score = score;
            best = best.max(score);
            if score > to_beat {
                let place = lines.partition_point(|line| line.score >= score);
                lines.insert(place, Line::new(score, self.tree.line(first)));
                lines.truncate(self.wanted);
                self.candidates[place..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        (best, lines)
    }
}
