//! How `normal` plays: alpha-beta to a fixed depth and no further, over a count of the pieces. With
//! the network, even three plies build a defence that holds most games to a draw against `hard`.

use trapline_core::jungle::{Move, Piece, Position, Square, den};

use super::picker;
use super::searcher::Searcher;
use crate::Evaluate;
use crate::context::Context;
use crate::deepening::{Candidate, Tree};
use crate::score::{INFINITE, loss_at};

/// Each animal's worth, and more as it nears the enemy den. The trainer starts from this too, so the
/// weights in the crate depend on it.
pub(crate) fn rough_evaluation(position: &Position) -> i32 {
    const WORTH: [i32; 8] = [200, 80, 100, 130, 170, 350, 400, 450];
    let worth = |(square, piece): (Square, Piece)| {
        let goal = den(piece.side.opponent());
        let away = square.file().abs_diff(goal.file()) + square.rank().abs_diff(goal.rank());
        let worth = WORTH[piece.role as usize];
        let total = worth + (12 - i32::from(away)) * worth / 40;
        if piece.side == position.side_to_move() { total } else { -total }
    };
    position.pieces().map(worth).sum()
}

pub(super) struct Plain<'a, 'e, E: Evaluate<Position>>(pub(super) Searcher<'a, 'e, E>);

impl<E: Evaluate<Position>> Plain<'_, '_, E> {
    /// The score of a move from the node at `ply`, with `depth` plies to go including its own.
    fn after(&mut self, ply: usize, chosen: Move, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.0.play(ply, chosen, picker::code(&self.0.frames[ply].position, chosen));
        -self.search(ply + 1, depth - 1, -beta, -alpha)
    }

    fn search(&mut self, ply: usize, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.0.lines.clear(ply);
        if let Some(score) = self.0.ends_at(ply) {
            return score;
        }
        let (evaluation, allowed) = (self.0.evaluate(ply), self.0.allowed_moves(ply));
        let moves = allowed.unwrap_or_else(|| self.0.frames[ply].position.legal_moves());
        if moves.is_empty() {
            return loss_at(ply);
        } else if depth == 0 {
            return evaluation;
        }
        let mut best = -INFINITE;
        for chosen in moves {
            let score = self.after(ply, chosen, depth, alpha.max(best), beta);
            if score > best {
                best = score;
                self.0.lines.extend(ply, chosen);
            }
            if best >= beta {
                break;
            }
        }
        best
    }
}

impl<'a, E: Evaluate<Position>> Tree<'a> for Plain<'a, '_, E> {
    type Move = Move;

    const MOVE_DEPTH: i32 = 1;
    const ASPIRATION: i32 = INFINITE;

    fn context(&mut self) -> &mut Context<'a, Move> {
        &mut self.0.context
    }

    fn score(&mut self, first: Move, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.after(0, first, depth, alpha, beta)
    }

    fn line(&self, first: Move) -> Vec<Move> {
        self.0.line(first)
    }

    fn scout(
        &mut self,
        Candidate { first, .. }: Candidate<Move>,
        _index: usize,
        depth: i32,
        to_beat: i32,
    ) -> Option<i32> {
        Some(self.score(first, depth, to_beat, to_beat + 1))
    }

    fn depth_to_confirm(plies: i32) -> i32 {
        plies
    }
}
