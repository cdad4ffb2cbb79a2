//! The clocks of a match's game. Each player may have a control of its own, or none.

use std::any::Any;
use std::time::Duration;

use trapline_core::Playable;
use trapline_core::arimaa::{self, Clock, Position, Side, TimeControl, TimeUp};
use trapline_records::{GameResult, Termination};
use trapline_search::TimeLeft;

use crate::Fault;

/// By side. Each also follows the other's reserve, which an engine is told.
pub(crate) struct Clocks([Option<Clock>; 2]);

/// The clock of the side to move, as its seat sees it.
#[derive(Clone, Copy)]
pub(crate) struct Running<'a> {
    pub(crate) clock: &'a Clock,
    position: &'a Position,
}

impl Running<'_> {
    pub(crate) fn allowance(self) -> Option<Duration> {
        self.clock.allowance(self.position)
    }

    pub(crate) fn time_left(self) -> Option<TimeLeft> {
        TimeLeft::on(self.clock, self.position)
    }
}

impl Clocks {
    pub(crate) fn new(controls: [Option<TimeControl>; 2]) -> Self {
        let mut clocks = controls.map(|control| control.map(Clock::new));
        if let [Some(gold), Some(silver)] = &mut clocks {
            gold.set_reserve(Side::Silver, silver.reserve(Side::Silver));
            silver.set_reserve(Side::Gold, gold.reserve(Side::Gold));
        }
        Self(clocks)
    }

    pub(crate) fn running<'a>(&'a self, game: &'a impl Playable) -> Option<Running<'a>> {
        let position = as_arimaa(game)?.position();
        Some(Running { clock: self.0[position.side_to_move() as usize].as_ref()?, position })
    }

    /// The result, if the game has reached the limit of either side's control.
    pub(crate) fn verdict(&self, game: &impl Playable) -> Option<GameResult> {
        let game = as_arimaa(game)?;
        let is_over =
            |clock: &Clock| clock.check(game.position(), Duration::ZERO) == Err(TimeUp::GameLimit);
        self.0.iter().flatten().any(is_over).then(|| by_score(game))
    }

    /// Accounts for the move that is about to be made. If it is too late, this gives the result or
    /// the mover's fault.
    pub(crate) fn charge(
        &mut self,
        game: &impl Playable,
        taken: Duration,
    ) -> Option<Result<GameResult, Fault>> {
        let game = as_arimaa(game)?;
        let (position, side) = (game.position(), game.side_to_move());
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

fn by_score(game: &arimaa::Game) -> GameResult {
    let winner = TimeUp::GameLimit.winner(game.positions());
    GameResult { winner: Some(winner.into()), reason: Termination::Score }
}

/// Only Arimaa has time controls.
fn as_arimaa(game: &impl Playable) -> Option<&arimaa::Game> {
    (game as &dyn Any).downcast_ref()
}
