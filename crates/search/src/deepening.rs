//! Iterative deepening over the moves at the root, for either game.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::context::Context;
use crate::level::NORMAL_CHOICES;
use crate::score::{self, INFINITE, NEARLY_WON, UNSEEN};
use crate::technique::Technique;
use crate::{Limits, Line};

/// How many depths are searched before a narrow window is used.
const DEPTHS_BEFORE_ASPIRATION: i32 = 4;

/// One game's search below the root, on one thread.
pub(crate) trait Tree<'a> {
    type Move: Copy + Eq + 'static;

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
    fn scout(
        &mut self,
        candidate: Candidate<Self::Move>,
        index: usize,
        depth: i32,
        to_beat: i32,
    ) -> Option<i32>;

    /// Whether another thread is scouting the move at this place, so that it is better left for last.
    fn is_taken(&mut self, _first: Self::Move, _index: usize, _depth: i32) -> bool {
        false
    }

    /// The depth at which a forced result this many plies away is taken to be the shortest.
    fn depth_to_confirm(plies: i32) -> i32;

    /// The score of a move that lets the opponent win at once, in a way that the search may have
    /// missed. It is asked of each move that is about to be played, whatever the limits.
    fn sudden_loss(&mut self, _first: Self::Move) -> Option<i32> {
        None
    }

    /// Orders the moves that have no line, before a depth other than the first.
    fn reorder(&mut self, _others: &mut [Candidate<Self::Move>], _depth: i32) {}
}

/// A move at the root.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<M> {
    pub(crate) first: M,
    /// Its last score or bound, or a guess before it has either. A loss here is never a guess.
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
    let mut hope = score.clamp(-NEARLY_WON, NEARLY_WON);
    for depth in T::MOVE_DEPTH..=last_depth {
        if depth > T::MOVE_DEPTH && limits.skips(depth) {
            continue;
        } else if depth > T::MOVE_DEPTH {
            root.tree.reorder(&mut root.candidates[root.wanted..], depth);
        }
        root.improve(&mut found, depth);
        if found.lines[0].score.abs() < NEARLY_WON {
            hope = found.lines[0].score;
        }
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
    }
    let searched = found.lines[0].pv[0];
    root.replace_refuted(&mut found.lines, hope);
    if found.lines[0].pv[0] != searched {
        found.depth = if found.depth > T::MOVE_DEPTH as u32 { found.depth - 1 } else { 0 };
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
    /// A search that is cut off may have refuted its best moves, and not come to the others. This
    /// puts first a move that is not known to lose, if there is one, with at most `hope` for its
    /// score. So a loss is reported only when every move loses, and then the slowest.
    fn replace_refuted(&mut self, lines: &mut Vec<Line<T::Move>>, hope: i32) {
        let mut survivors = 0;
        for line in lines.iter_mut() {
            if survivors == NORMAL_CHOICES {
                break;
            } else if line.win_in.is_some_and(|moves| moves > 0) {
                survivors += 1;
                continue;
            }
            let first = line.pv[0];
            let latest = self.candidates.iter().find(|it| it.first == first).map(|it| it.score);
            let loss = self.tree.sudden_loss(first).or(latest.filter(|&it| score::is_hopeless(it)));
            match loss.filter(|&loss| loss < line.score) {
                Some(loss) => *line = Line::new(loss, vec![first]),
                None => survivors += 1,
            }
        }
        lines.sort_by_key(|line| Reverse(line.score));
        if !score::is_hopeless(lines[0].score) {
            return;
        }
        self.candidates.retain(|it| lines.iter().all(|line| line.pv[0] != it.first));
        self.candidates.sort_by_key(|it| Reverse(it.score.min(UNSEEN)));
        for &Candidate { first, score } in &self.candidates {
            if score.min(UNSEEN) <= lines[0].score {
                break;
            }
            let guess = if score == UNSEEN { hope } else { score.min(hope) };
            let score = self.tree.sudden_loss(first).unwrap_or(guess);
            if score > lines[0].score {
                lines.insert(0, Line::new(score, vec![first]));
            }
        }
        lines.truncate(self.wanted);
    }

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

    /// The place of the next candidate to try. Those that another thread has taken wait for the end.
    fn next_place(
        &mut self,
        fresh: &mut std::ops::Range<usize>,
        waiting: &mut VecDeque<T::Move>,
        depth: i32,
    ) -> Option<usize> {
        for index in fresh {
            let first = self.candidates[index].first;
            if index < self.wanted || !self.tree.is_taken(first, index, depth) {
                return Some(index);
            }
            waiting.push_back(first);
        }
        let first = waiting.pop_front()?;
        self.candidates.iter().position(|candidate| candidate.first == first)
    }

    /// Tries each candidate within a window. Returns the best score, and the best of the lines that
    /// score above `alpha`.
    fn pass(&mut self, depth: i32, alpha: i32, beta: i32) -> (i32, Vec<Line<T::Move>>) {
        let (mut best, mut lines) = (-INFINITE, Vec::<Line<T::Move>>::new());
        let (mut fresh, mut waiting) = (0..self.candidates.len(), VecDeque::new());
        while let Some(index) = self.next_place(&mut fresh, &mut waiting, depth) {
            let first = self.candidates[index].first;
            let to_beat = lines.get(self.wanted - 1).map_or(alpha, |line| line.score);
            let mut score = INFINITE;
            if index >= self.wanted {
                let Some(bound) = self.tree.scout(self.candidates[index], index, depth, to_beat)
                else {
                    continue;
                };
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
