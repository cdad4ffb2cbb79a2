//! The clocks of a match's game. Each player may have a control of its own, or none.

use std::time::Duration;

use trapline_core::{Clock, Playable, Player, TimeControl, TimeUp};
use trapline_records::GameResult;
use trapline_search::{Fault, Limits, TimeLeft};

/// By side. Each also follows the other's reserve, which an engine is told.
pub(super) struct Clocks([Option<Clock>; 2]);

impl Clocks {
    pub(super) fn new(controls: [Option<TimeControl>; 2]) -> Self {
        let mut clocks = controls.map(|control| control.map(Clock::new));
        if let [Some(first), Some(second)] = &mut clocks {
            first.set_reserve(Player::Second, second.reserve(Player::Second));
            second.set_reserve(Player::First, first.reserve(Player::First));
        }
        Self(clocks)
    }

    /// The limits, with the side's clock if it has one.
    pub(super) fn limits(&self, limits: Limits, side: Player, game: &impl Playable) -> Limits {
        let clock = self.0[side as usize].as_ref();
        let left = clock.and_then(|clock| TimeLeft::on(clock, game.position()));
        left.map_or(limits, |left| limits.with_clock(left))
    }

    /// The result, if the game has reached the limit of either side's control.
    pub(super) fn verdict(&self, game: &impl Playable) -> Option<GameResult> {
        let is_over =
            |clock: &Clock| clock.check(game.position(), Duration::ZERO) == Err(TimeUp::GameLimit);
        self.0.iter().flatten().any(is_over).then(|| by_score(game))
    }

    /// Accounts for the move that is about to be made. If it is too late, this gives the result or
    /// the mover's fault.
    pub(super) fn charge(
        &mut self,
        game: &impl Playable,
        taken: Duration,
    ) -> Option<Result<GameResult, Fault>> {
        let (position, side) = (game.position(), game.player());
        if let Some(own) = &mut self.0[side as usize] {
            match own.charge(position, taken) {
                Ok(()) => {}
                Err(TimeUp::GameLimit) => return Some(Ok(by_score(game))),
                Err(_) => return Some(Err(Fault::Flag(own.allowance(position)?))),
            }
        }
        let reserve = self.0[side as usize].as_ref().map(|own| own.reserve(side));
        let other = self.0[side.opponent() as usize].as_mut()?;
        other.set_reserve(side, reserve.unwrap_or(other.reserve(side)));
        other.set_elapsed(other.elapsed().saturating_add(taken));
        None
    }
}

fn by_score(game: &impl Playable) -> GameResult {
    GameResult::of_time_up(TimeUp::GameLimit, game)
}
