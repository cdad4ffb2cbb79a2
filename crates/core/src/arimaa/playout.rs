//! Playing a game out at random, as rollouts do.

use super::action::step_action;
use super::step::Path;
use super::way::Way;
use super::{END_TURN, Game, Move, Position, Side, Turn};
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
            let index = choose(actions.len()).min(actions.len().saturating_sub(1));
            // The steps count in the board's order, as in the other turns.
            let step = self.legal_steps().get(index).map(|it| step_action(self.side_to_move(), it));
            let chosen = step.or_else(|| actions.get(index));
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
        let (mut start, mut steps) = (self.turn.start, 0);
        let mut play = core::convert::identity(
            #[inline(always)]
            |side| {
                if start.side != side {
                    return true;
                }
                start.side = side;
                if self.history.moves().len() >= max_moves
                    || start.win_before_moving(&self.history).is_some()
                    || start.is_limited_by(&self.history)
                {
                    return false;
                }
                let Turn { path, board, .. } = Turn::at_random(&start, cpu, choose);
                if path != Path::EMPTY {
                    (start, steps) = (start.followed_by(board), steps + path.steps());
                    self.history.push(Move::turn(path), start, path.captures_any());
                }
                path != Path::EMPTY
            },
        );
        // There is code for each side and each step, without what that cannot need.
        while play(Side::Gold) && play(Side::Silver) {}
        self.turn = Turn::new(start);
        steps
    }
}

impl Turn {
    #[inline(always)]
    fn at_random(start: &Position, cpu: Cpu, choose: &mut impl FnMut(usize) -> usize) -> Self {
        // With a number that the compiler knows, no step asks whether this is a setup.
        let mut turn = Self::new(Position { move_number: 2, ..*start });
        let _ = turn.step_at_random(cpu, 0, choose)
            && turn.step_at_random(cpu, 1, choose)
            && turn.step_at_random(cpu, 2, choose)
            && turn.step_at_random(cpu, 3, choose);
        turn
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
        self.advance_from(taken, Way((64 * direction + from as usize) as u8));
        true
    }
}
