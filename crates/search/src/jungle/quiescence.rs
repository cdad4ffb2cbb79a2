//! Past the depth limit, plays out captures and attacks on a den, so that only calm positions are
//! evaluated.

use trapline_core::jungle::Position;

use super::den::Attack;
use super::picker::Picker;
use super::searcher::Searcher;
use crate::Evaluate;

impl<E: Evaluate<Position>> Searcher<'_, '_, E> {
    pub(super) fn quiesce(&mut self, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.ends_at(ply) {
            return score;
        }
        let position = self.frames[ply].position;
        let (mut best, targets) = match self.attack(ply) {
            Attack::Ours(win) => return win,
            Attack::Theirs(threat) => {
                self.evaluate(ply);
                (threat.loss, threat.defences)
            }
            Attack::None => {
                let evaluation = self.corrected(ply);
                if evaluation >= beta {
                    return evaluation;
                }
                let enemy = position.side_to_move().opponent();
                (evaluation, position.by_side(enemy))
            }
        };
        let (mut picker, at) = (Picker::new(&position, targets, 0, 0), self.circumstances(ply));
        while best < beta
            && let Some((chosen, code)) = picker.next(&position, self.context.history, at)
        {
            if self.allowed_moves(ply).is_some_and(|allowed| !allowed.contains(chosen)) {
                continue;
            }
            alpha = alpha.max(best);
            self.play(ply, chosen, code);
            best = best.max(-self.quiesce(ply + 1, -beta, -alpha));
        }
        best
    }
}
