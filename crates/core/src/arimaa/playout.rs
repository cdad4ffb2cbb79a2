//! Playing a game out at random, as rollouts do.

use super::quad::Simd;
use super::step::MAX_STEPS;
use super::{Game, Move, Square, Step, Turn};
use crate::Direction;
use crate::cpu::dispatch;

impl Game {
    /// Plays on until the game ends or has `max_moves` moves, and returns the steps taken.
    ///
    /// `choose(n)` picks one of the `n` legal actions by a number under `n`, such as a random one.
    /// This is a loop over [`legal_actions`](Self::legal_actions) and
    /// [`push_action`](Self::push_action), repetition included, but faster.
    ///
    /// ```
    /// use trapline_core::arimaa::Game;
    ///
    /// let (mut game, mut seed) = (Game::new(), 1_u64);
    /// game.play_out(10_000, |choices| {
    ///     seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
    ///     (seed >> 33) as usize % choices
    /// });
    /// assert!(game.outcome().is_some());
    /// ```
    pub fn play_out(&mut self, max_moves: usize, mut choose: impl FnMut(usize) -> usize) -> usize {
        while self.position().is_setup() && self.moves().len() < max_moves {
            let actions = self.legal_actions();
            let chosen = actions.get(choose(actions.len()).min(actions.len().saturating_sub(1)));
            if chosen.is_none_or(|action| self.push_action(action).is_err()) {
                break;
            }
        }
        let game = &mut *self;
        let steps = dispatch!(game.cpu, |simd| game.play_turns(simd, max_moves, choose));
        self.update();
        steps
    }

    /// Leaves what follows from the turn out of date.
    #[inline(always)]
    fn play_turns(
        &mut self,
        simd: impl Simd,
        max_moves: usize,
        mut choose: impl FnMut(usize) -> usize,
    ) -> usize {
        let (mut turn, mut steps) = (self.turn, 0);
        'game: while self.moves().len() < max_moves
            && turn.start.win_before_moving(&self.history).is_none()
        {
            while turn.path.steps() < MAX_STEPS {
                let legal = turn.continuations(simd, &self.history);
                let totals @ [.., listed] = legal.running_totals();
                let choices = listed + usize::from(turn.can_finish_in(&self.history));
                if choices == 0 {
                    break 'game;
                }
                // The choice after the steps ends the turn.
                let Some((direction, from)) =
                    legal.get(self.cpu, &totals, choose(choices).min(choices - 1))
                else {
                    break;
                };
                let from = Square::from_bit(from);
                turn.advance(Step::on_board(
                    turn.board.piece_on(from),
                    from,
                    Direction::from_bits(direction),
                ));
                steps += 1;
            }
            let next = turn.result();
            self.history.push(Move::turn(turn.path), next, turn.path.captures_any());
            turn = Turn::new(next);
        }
        self.turn = turn;
        steps
    }
}
