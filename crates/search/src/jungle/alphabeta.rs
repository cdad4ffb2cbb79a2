//! Principal variation search, with its pruning and reductions.
//!
//! The margins are set by hand. docs/performance.md has the match that each technique won.

use arrayvec::ArrayVec;
use trapline_core::jungle::{Bitboard, Move, Position};

use super::den::{Attack, Threat};
use super::picker::{self, MAX_MOVES, Picker};
use super::searcher::Searcher;
use crate::Evaluate;
use crate::history::{Circumstances, MAX_MERIT};
use crate::score::{self, DRAW, INFINITE, loss_at, win_at};
use crate::table::{Bound, Entry};
use crate::technique::Technique;

/// The deepest node to which each technique applies, and the margin that it needs for each ply.
const REVERSE_FUTILITY: (i32, i32) = (7, 45);
const FUTILITY: (i32, i32) = (5, 70);
const LEAST_MARGIN: i32 = 10;
const LATE_MOVE_PRUNING_DEPTH: i32 = 6;

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: i32,
    evaluation: i32,
    /// Whether the evaluation has risen since this side last moved.
    improving: bool,
    /// Whether one of its moves is expected to refute the move before.
    expects_cut: bool,
    threat: Option<Threat>,
    entry: Option<Entry>,
}

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    /// The score of a node below the root. `PV` nodes have an open window, and keep their line.
    pub(super) fn search<const PV: bool>(
        &mut self,
        ply: usize,
        depth: i32,
        alpha: i32,
        beta: i32,
        expects_cut: bool,
    ) -> i32 {
        if PV {
            self.lines.clear(ply);
        }
        if depth <= 0 {
            return self.quiesce(ply, alpha, beta);
        }
        self.context.table.prefetch(self.frames[ply].table_key);
        if let Some(score) = self.ends_at(ply) {
            return score;
        } else if !PV && win_at(ply + 1) <= alpha {
            return alpha;
        } else if !PV && loss_at(ply) >= beta {
            return beta;
        }
        let threat = match self.attack(ply) {
            Attack::Ours(win) if !PV => return win,
            Attack::Theirs(threat) => Some(threat),
            _ => None,
        };
        // The evaluation costs less than the wait for the table's entry, and often spares that.
        let evaluation = self.corrected(ply);
        let improving = ply >= 2 && evaluation > self.frames[ply - 2].evaluation;
        let mut node = Node { ply, depth, evaluation, improving, expects_cut, threat, entry: None };
        if !PV && let Some(score) = self.prune(&node, evaluation, beta) {
            return score;
        }
        node.entry = self.look_up(ply);
        if !PV && let Some(entry) = node.entry {
            if entry.depth >= depth && entry.settles(beta) {
                return entry.score;
            } else if entry.settles(evaluation)
                && let Some(score) = self.prune(&node, score::undecided(entry.score), beta)
            {
                return score;
            }
        }

        self.frames[ply + 1].killer = 0;
        let (best, choice) = self.search_moves::<PV>(&node, alpha, beta);
        if !self.context.is_stopped() {
            let (packed, bound) = (choice.map_or(0, picker::pack), Bound::of(best, alpha, beta));
            let found = Entry { choice: packed, score: best, depth, bound };
            self.store(ply, found);
            self.correct(&node, choice, found);
        }
        best
    }

    /// Learns the evaluation's error, if the search has shown one that no tactic explains.
    #[inline]
    fn correct(&mut self, node: &Node, choice: Option<Move>, found: Entry) {
        let &Node { ply, depth, evaluation, threat, .. } = node;
        if choice.is_none_or(|it| !self.frames[ply].position.occupied().contains(it.to))
            && threat.is_none()
            && !score::is_decided(found.score)
            && found.settles(evaluation)
            && self.context.uses(Technique::Correction)
        {
            let aspects = self.aspects(ply);
            self.context.history.corrections.learn(aspects, found.score - evaluation, depth);
        }
    }

    /// A score of at least `beta`, if by `estimate` the node is too good to need its moves searched.
    #[inline]
    fn prune(&self, node: &Node, estimate: i32, beta: i32) -> Option<i32> {
        let depth = node.depth;
        let margin = REVERSE_FUTILITY.1 * (depth - i32::from(node.improving)) + LEAST_MARGIN;
        let applies = depth <= REVERSE_FUTILITY.0
            && node.threat.is_none()
            && !score::is_decided(beta)
            && self.context.uses(Technique::ReverseFutility);
        (applies && estimate - margin >= beta).then(|| estimate.midpoint(beta))
    }

    /// The best score of the node's moves, and the move if it is above `alpha`.
    fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Option<Move>) {
        let &Node { ply, depth, .. } = node;
        let (position, at) = (self.frames[ply].position, self.circumstances(ply));
        // A line must be able to show a losing move, so it looks at them all.
        let (mut best, targets) = match node.threat {
            Some(threat) if !PV => (threat.loss, threat.defences),
            _ => (-INFINITE, Bitboard::FULL),
        };
        let known = node.entry.map_or(0, |entry| entry.choice);
        let mut picker = Picker::new(&position, targets, known, self.frames[ply].killer);
        let (mut choice, mut count, mut failures) = (None, 0, ArrayVec::<u16, MAX_MOVES>::new());
        let allowed = self.allowed_moves(ply);

        while let Some((chosen, code)) = picker.next(&position, self.context.history, at) {
            if allowed.as_ref().is_some_and(|allowed| !allowed.contains(chosen)) {
                continue;
            }
            count += 1;
            let is_calm = node.threat.is_none() && picker::is_calm(&position, chosen);
            if is_calm && !score::is_loss(best) && self.is_hopeless(node, count, alpha) {
                picker.drop_calm_moves(&position);
                continue;
            }
            let is_quiet = !position.occupied().contains(chosen.to);
            let reduction = if is_quiet && count > 1 {
                self.reduce::<PV>(node, count, is_calm, self.context.history.merit(at, code))
            } else {
                0
            };

            self.play(ply, chosen, code);
            let score = self.search_child::<PV>(node, count, reduction, alpha, beta);
            if self.context.is_stopped() {
                return (DRAW, None);
            }
            best = best.max(score);
            if score > alpha {
                (alpha, choice) = (score, Some(chosen));
                if PV {
                    self.lines.extend(ply, chosen);
                }
            }
            if score >= beta {
                if is_quiet {
                    self.frames[ply].killer = code;
                    self.remember(at, depth, code, &failures);
                }
                break;
            }
            failures.extend(is_quiet.then_some(code));
        }
        if count == 0 && position.legal_moves().is_empty() {
            best = loss_at(ply);
        }
        (best, choice)
    }

    /// Searches the node that the `count`th move led to, as cheaply as will tell its score.
    #[inline]
    fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        count: usize,
        reduction: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let (ply, depth, mut score) = (node.ply + 1, node.depth - 1, INFINITE);
        let reduced = (depth - reduction).max(1);
        if reduced < depth {
            score = -self.search::<false>(ply, reduced, -alpha - 1, -alpha, true);
        }
        if score > alpha && (!PV || count > 1) {
            score = -self.search::<false>(ply, depth, -alpha - 1, -alpha, !node.expects_cut);
        }
        if score > alpha && PV {
            score = -self.search::<true>(ply, depth, -beta, -alpha, false);
        }
        score
    }

    /// Whether a calm move, the `count`th of its node, is not worth searching.
    #[inline]
    fn is_hopeless(&self, node: &Node, count: usize, alpha: i32) -> bool {
        let depth = node.depth;
        let enough = (4 + depth * depth) / (2 - i32::from(node.improving)) + 1;
        let is_late = depth <= LATE_MOVE_PRUNING_DEPTH && count as i32 > enough;
        let is_futile = depth <= FUTILITY.0 && node.evaluation + FUTILITY.1 * (depth + 1) <= alpha;
        is_late && self.context.uses(Technique::LateMovePruning)
            || is_futile && self.context.uses(Technique::Futility)
    }

    /// How many plies less deeply the `count`th move, a quiet one, is searched at first.
    #[inline]
    fn reduce<const PV: bool>(&self, node: &Node, count: usize, is_calm: bool, merit: i32) -> i32 {
        if !self.context.uses(Technique::LateMoveReduction) {
            return 0;
        }
        let usual = self.late_move_reduction(node.depth, count);
        usual + i32::from(node.expects_cut) + i32::from(!node.improving)
            - i32::from(PV)
            - i32::from(!is_calm)
            - merit / MAX_MERIT
    }

    /// It grows with the logarithms of the depth and of the move's place in the order.
    #[inline]
    pub(super) fn late_move_reduction(&self, depth: i32, count: usize) -> i32 {
        /// Sixteen times the natural logarithms of 0 (taken as 1) to 32.
        const LOG: [i32; MAX_MOVES + 1] = [
            0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49,
            49, 50, 51, 52, 52, 53, 53, 54, 54, 55, 55,
        ];
        let product = LOG[(depth as usize).min(MAX_MOVES)] * LOG[count.min(MAX_MOVES)];
        i32::from(self.context.uses(Technique::LateMoveReduction)) * (product + 280) / 560
    }

    /// Credits the quiet move that refuted a node, and blames those that were tried before it.
    #[inline]
    fn remember(&mut self, at: Circumstances, depth: i32, success: u16, failures: &[u16]) {
        let bonus = (160 * depth - 60).min(MAX_MERIT / 6);
        self.context.history.reward(at, success, bonus);
        for &failure in failures {
            self.context.history.reward(at, failure, -bonus);
        }
    }
}
