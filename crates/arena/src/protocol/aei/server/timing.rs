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
    /// The number of the last move of the game, or 0.
    pub(super) last_turn: u32,
    /// Each side's reserve, once it is no longer the starting one.
    reserves: [Option<Duration>; 2],
    /// The first `go`. A controller may send `newgame` long before it has an opponent.
    game_started: Option<Instant>,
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
            last_turn: 0,
            reserves: [None; 2],
            game_started: None,
            used: (none, now),
        }
    }

    pub(super) fn new_game(&mut self) {
        (self.reserves, self.game_started) = ([None; 2], None);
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

    /// Starts to count the time of a move, and gives what is left for it.
    pub(super) fn start(&mut self, position: &Position) -> Option<TimeLeft> {
        self.set_used(self.used.0);
        let elapsed = self.game_started.get_or_insert_with(Instant::now).elapsed();
        // A controller that asks for a move past a limit does not keep to that limit.
        let game_limit = if elapsed < self.game_limit { self.game_limit } else { Duration::ZERO };
        let mut clock = self.clock(position.side_to_move(), game_limit);
        clock.set_elapsed(elapsed);
        let mut left = TimeLeft::on(&clock, &Position::opening())?.after(self.used.0);
        left.moves_to_go =
            self.last_turn.checked_sub(position.move_number()).map(|later| later.saturating_add(1));
        Some(left)
    }

    /// Keeps the reserve up to date, for a controller that does not send it.
    pub(super) fn finish(&mut self, position: &Position) {
        let side = position.side_to_move();
        let mut clock = self.clock(side, Duration::ZERO);
        if !clock.control().is_untimed() && !position.is_setup() {
            let charged = clock.charge(&Position::opening(), self.used());
            self.set_reserve(side, charged.map_or(Duration::ZERO, |()| clock.reserve(Side::Gold)));
        }
        self.new_turn();
    }

    /// The clock as if the mover were gold in the opening, since a controller may give a setup no
    /// more time than a turn.
    fn clock(&self, mover: Side, game_limit: Duration) -> Clock {
        let [reserve, other] = [mover, mover.opponent()]
            .map(|side| self.reserves[side as usize].unwrap_or(self.reserve));
        // A reserve that was sent without a control is all the time that there is.
        let starting = if self.reserve.is_zero() { reserve } else { self.reserve };
        let control = TimeControl::new(self.move_time, starting)
            .with_percent(self.percent)
            .with_max_reserve(self.max_reserve)
            .with_game_limit(GameLimit::Time(game_limit))
            .with_max_move_time(self.max_move_time);
        let mut clock = Clock::new(control);
        clock.set_reserve(Side::Gold, reserve);
        clock.set_reserve(Side::Silver, other);
        clock
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn the_game_starts_at_its_first_go_and_a_limit_that_has_passed_is_dropped() {
        let mut timing = Timing { move_time: HOUR, game_limit: HOUR * 400, ..Timing::new() };
        timing.new_game();
        assert_eq!(timing.game_started, None);
        assert!(timing.start(&Position::new()).unwrap().allot().most > HOUR / 2);
        timing.game_limit = Duration::from_nanos(1);
        timing.game_started = Some(Instant::now() - Duration::from_millis(1));
        assert!(timing.start(&Position::opening()).unwrap().allot().most > HOUR / 2);
    }

    #[test]
    fn the_turns_to_go_count_from_the_position_and_a_setup_gets_no_extra_time() {
        let mut timing = Timing { move_time: HOUR / 360, last_turn: 10, ..Timing::new() };
        assert_eq!(timing.start(&Position::opening()).unwrap().moves_to_go, Some(9));
        assert_eq!(timing.start(&Position::new()).unwrap().remaining, HOUR / 360);
        timing.last_turn = 1;
        assert_eq!(timing.start(&Position::opening()).unwrap().moves_to_go, None);
    }

    #[test]
    fn the_reserve_is_followed_unasked_until_a_new_game() {
        let mut timing = Timing { move_time: HOUR, reserve: HOUR * 10, ..Timing::new() };
        timing.set_used(HOUR * 5);
        timing.finish(&Position::opening());
        let reserve = |timing: &Timing| timing.clock(Side::Gold, HOUR).reserve(Side::Gold);
        assert!((HOUR * 5..=HOUR * 6).contains(&reserve(&timing)));
        timing.new_game();
        assert_eq!(reserve(&timing), HOUR * 10);
    }
}
