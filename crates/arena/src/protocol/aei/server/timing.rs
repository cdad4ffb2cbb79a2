//! What the server knows of the controller's clock.

use std::time::{Duration, Instant};

use trapline_core::arimaa::{Clock, GameLimit, Position, Side, TimeControl};
use trapline_search::TimeLeft;

/// The fields of the time control come one at a time, and in any order.
pub(super) struct Timing {
    pub(super) move_time: Duration,
    pub(super) reserve: Duration,
    pub(super) percent: u8,
    pub(super) max_reserve: Duration,
    pub(super) game_limit: Duration,
    pub(super) max_move_time: Duration,
    /// Each side's reserve, once it is no longer the starting one.
    reserves: [Option<Duration>; 2],
    game_started: Instant,
    /// How much of the turn had gone at this moment.
    used: (Duration, Instant),
}

impl Timing {
    pub(super) fn new() -> Self {
        let (none, now) = (Duration::ZERO, Instant::now());
        Self {
            move_time: none,
            reserve: none,
            percent: 100,
            max_reserve: none,
            game_limit: none,
            max_move_time: none,
            reserves: [None; 2],
            game_started: now,
            used: (none, now),
        }
    }

    pub(super) fn new_game(&mut self) {
        (self.reserves, self.game_started) = ([None; 2], Instant::now());
        self.new_turn();
    }

    pub(super) fn new_turn(&mut self) {
        self.set_used(Duration::ZERO);
    }

    pub(super) const fn set_reserve(&mut self, side: Side, reserve: Duration) {
        self.reserves[side as usize] = Some(reserve);
    }

    pub(super) fn set_used(&mut self, used: Duration) {
        self.used = (used, Instant::now());
    }

    /// How much of the turn has gone, during a search.
    pub(super) fn used(&self) -> Duration {
        self.used.0.saturating_add(self.used.1.elapsed())
    }

    /// Starts to count the time of a move, and plans it.
    pub(super) fn start(&mut self, position: &Position) -> Option<TimeLeft> {
        self.set_used(self.used.0);
        let mut clock = self.clock(position.side_to_move());
        clock.set_elapsed(self.game_started.elapsed());
        Some(TimeLeft::on(&clock, position)?.after(self.used.0))
    }

    /// Keeps the reserve up to date, for a controller that does not send it.
    pub(super) fn finish(&mut self, position: &Position) {
        let side = position.side_to_move();
        let mut clock = self.clock(side);
        if !clock.control().is_untimed() {
            let charged = clock.charge(position, self.used());
            self.set_reserve(side, charged.map_or(Duration::ZERO, |()| clock.reserve(side)));
        }
        self.new_turn();
    }

    fn clock(&self, side: Side) -> Clock {
        let reserve = self.reserves[side as usize].unwrap_or(self.reserve);
        // A reserve that was sent without a control is all the time that there is.
        let starting = if self.reserve.is_zero() { reserve } else { self.reserve };
        let control = TimeControl::new(self.move_time, starting)
            .with_percent(self.percent)
            .with_max_reserve(self.max_reserve)
            .with_game_limit(GameLimit::Time(self.game_limit))
            .with_max_move_time(self.max_move_time);
        let mut clock = Clock::new(control);
        clock.set_reserve(side, reserve);
        clock
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn the_reserve_is_followed_unasked_until_a_new_game() {
        let mut timing = Timing { move_time: HOUR, reserve: HOUR * 10, ..Timing::new() };
        timing.set_used(HOUR * 5);
        timing.finish(&Position::opening());
        let reserve = |timing: &Timing| timing.clock(Side::Gold).reserve(Side::Gold);
        assert!((HOUR * 5..=HOUR * 6).contains(&reserve(&timing)));
        timing.new_game();
        assert_eq!(reserve(&timing), HOUR * 10);
    }
}
