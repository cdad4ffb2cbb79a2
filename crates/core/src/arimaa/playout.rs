//! Playing a game out at random, as rollouts do.

use super::step::Path;
use super::{END_TURN, Game, Move, Side, Square, Turn};
use crate::Direction;
use crate::cpu::{Cpu, dispatch};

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
        let mut steps = 0;
        while self.moves().len() < max_moves && self.outcome().is_none() {
            let start = self.position();
            if self.turn.path == Path::EMPTY
                && !start.is_setup()
                && !start.is_limited_by(&self.history)
            {
                let (game, choose) = (&mut *self, &mut choose);
                steps += dispatch!(game.cpu, |_set| game.play_turns(game.cpu, max_moves, choose));
                self.update();
                continue;
            }
            let actions = self.legal_actions();
            let chosen = actions.get(choose(actions.len()).min(actions.len().saturating_sub(1)));
            match chosen.map(|action| (action, self.push_action(action))) {
                Some((action, Ok(()))) => steps += usize::from(action < END_TURN),
                _ => break,
            }
        }
        steps
    }

    /// Plays whole turns for as long as no repetition threatens. Leaves what follows from the turn out
    /// of date.
    #[inline(always)]
    fn play_turns(
        &mut self,
        cpu: Cpu,
        max_moves: usize,
        choose: &mut impl FnMut(usize) -> usize,
    ) -> usize {
        let (mut turn, mut steps) = (Turn::new(self.turn.start), 0);
        while self.moves().len() < max_moves
            && turn.start.win_before_moving(&self.history).is_none()
            && !turn.start.is_limited_by(&self.history)
        {
            match turn.start.side {
                Side::Gold => turn.play_at_random(Side::Gold, cpu, choose),
                Side::Silver => turn.play_at_random(Side::Silver, cpu, choose),
            }
            if turn.path == Path::EMPTY {
                break;
            }
            steps += turn.path.steps();
            let next = turn.result();
            self.history.push(Move::turn(turn.path), next, turn.path.captures_any());
            turn = Turn::new(next);
        }
        self.turn = turn;
        steps
    }
}

impl Turn {
    /// There is code for each side and each step, without what that cannot need.
    #[inline(always)]
    fn play_at_random(&mut self, side: Side, cpu: Cpu, choose: &mut impl FnMut(usize) -> usize) {
        self.start.side = side;
        let _ = self.step_at_random(cpu, 0, choose)
            && self.step_at_random(cpu, 1, choose)
            && self.step_at_random(cpu, 2, choose)
            && self.step_at_random(cpu, 3, choose);
    }

    /// Takes the step that follows `taken` others, unless there is none or the choice is to end the
    /// turn. That choice comes after the steps.
    #[inline(always)]
    fn step_at_random(
        &mut self,
        cpu: Cpu,
        taken: usize,
        choose: &mut impl FnMut(usize) -> usize,
    ) -> bool {
        let legal = self.continuations_without_history(taken);
        let totals @ [.., listed] = legal.running_totals();
        let choices = listed + usize::from(self.can_finish_without_history(taken));
        if choices == 0 {
            return false;
        }
        let mut chosen = choose(choices);
        if chosen >= listed {
            if choices > listed {
                return false;
            }
            chosen = listed - 1;
        }
        let Some((direction, from)) = legal.get(cpu, &totals, chosen) else { return false };
        self.advance_from(taken, Square::from_bit(from), Direction::from_bits(direction));
        true
    }
}
