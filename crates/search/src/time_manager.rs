//! How much of a clock one move gets, in either game and under either kind of control.

use std::time::Duration;

use trapline_core::{Clock, GameLimit, Player, TimeControl, Timed};

/// A move is sent this long before the flag would fall, and a tenth of its allowance sooner still.
const LEAST_LAG: Duration = Duration::from_millis(50);
const MOST_LAG: Duration = Duration::from_secs(5);
/// The reserve is spread over this many moves, and so is half of what is left of a game limit.
const HORIZON: u32 = 20;
/// No move takes more than one such part of the reserve, unless the moves to go are fewer.
const GREEDIEST: u32 = 4;
/// This many move times stay in the reserve against a stall, if it started with room for them.
const CUSHION_MOVES: u32 = 4;

/// The clock as the side to move sees it, for [`Limits::with_clock`](crate::Limits::with_clock).
///
/// ```
/// use std::time::Duration;
/// use trapline_core::jungle::{Clock, Position};
/// use trapline_search::TimeLeft;
///
/// let clock = Clock::new("5m+3s".parse()?);
/// let left = TimeLeft::on(&clock, &Position::new()).unwrap();
/// assert_eq!(left.remaining, Duration::from_secs(300));
/// assert_eq!(left.allot().usual.as_secs(), 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TimeLeft {
    /// The time until the flag falls, or the game reaches its limit.
    pub remaining: Duration,
    /// How many moves the time must last for, this one included, if not for the whole game.
    pub moves_to_go: Option<u32>,
    /// The mover's control.
    pub control: TimeControl,
    /// The mover's reserve when the move began.
    pub reserve: Duration,
    /// The opponent's reserve.
    pub opponent_reserve: Duration,
    /// The time of all earlier moves, which counts toward the game limit.
    pub elapsed: Duration,
    /// How much of this move's time had gone before the player was asked.
    pub used: Duration,
}

/// The time for one move, counted from when the player is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allotment {
    /// What the move should take on average. A search that can stop at any moment stops here.
    pub usual: Duration,
    /// A search by depths begins no new depth after this.
    pub enough: Duration,
    /// A depth that is under way is cut off here.
    pub most: Duration,
}

impl TimeLeft {
    /// This much time for the rest of the game.
    pub const fn new(remaining: Duration) -> Self {
        Self {
            remaining,
            moves_to_go: None,
            control: TimeControl::base_plus_increment(remaining, Duration::ZERO),
            reserve: remaining,
            opponent_reserve: remaining,
            elapsed: Duration::ZERO,
            used: Duration::ZERO,
        }
    }

    /// What the side to move has on a game's clock. `None` if that sets no limit on the move.
    pub fn on(clock: &Clock, position: &impl Timed) -> Option<Self> {
        let (control, mover): (_, Player) = (clock.control(), position.side_to_move().into());
        let left = Self {
            control,
            reserve: clock.reserve(mover),
            opponent_reserve: clock.reserve(mover.opponent()),
            elapsed: clock.elapsed(),
            ..Self::new(clock.allowance(position)?)
        };
        Some(match control.game_limit() {
            Some(GameLimit::Turns(last)) => {
                left.with_moves_to_go(last.saturating_sub(position.move_number().saturating_sub(1)))
            }
            _ => left,
        })
    }

    /// Makes the control base plus this increment.
    #[must_use]
    pub const fn with_increment(self, increment: Duration) -> Self {
        Self { control: TimeControl::base_plus_increment(self.reserve, increment), ..self }
    }

    /// Sets how many moves the time must last for.
    #[must_use]
    pub const fn with_moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: Some(moves), ..self }
    }

    /// The clock once this much more of the move's time has gone.
    #[must_use]
    pub const fn after(self, time: Duration) -> Self {
        let remaining = self.remaining.saturating_sub(time);
        Self { remaining, used: self.used.saturating_add(time), ..self }
    }

    /// Decides how long the move should take. The times always leave a margin before the flag.
    pub fn allot(&self) -> Allotment {
        let (control, latest) = (self.control, self.remaining.saturating_sub(self.lag()));
        let moves = self.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON));

        // An increment is a move time that is paid in advance, so the reserve holds one already.
        let increment = control.increment().unwrap_or_default();
        let given = control.move_time().saturating_add(increment);
        let reserve = self.reserve.saturating_sub(increment);
        let cushion = given.saturating_mul(CUSHION_MOVES).min(control.reserve() / 4);
        let spare = reserve.saturating_sub(cushion.max(LEAST_LAG));
        let is_saving = reserve < cushion && control.percent() > 0;
        let base = if is_saving { given / 4 * 3 } else { given };

        let usual = base.saturating_add(spare / moves);
        let greediest = base.saturating_add(spare / moves.min(GREEDIEST));
        let (least, mut most) = match control.is_untimed() {
            true => (Duration::MAX, latest),
            false => (self.unbankable(), usual.saturating_mul(2).min(greediest).min(latest)),
        };
        if let Some(GameLimit::Time(limit)) = control.game_limit() {
            most = most.min(limit.saturating_sub(self.elapsed) / (2 * moves));
        }
        let from_now = |time: Duration| time.max(least).saturating_sub(self.used).min(most);
        // A depth takes longer than all those before it, so on average this spends `usual`.
        Allotment { usual: from_now(usual), enough: from_now(usual / 5 * 3), most }
    }

    /// What is kept for the move to travel. With no move time, the next move lives on it too.
    fn lag(&self) -> Duration {
        let allowance = self.remaining.saturating_add(self.used);
        let lag = (LEAST_LAG + allowance / 10).min(MOST_LAG);
        if self.control.increment().is_some() {
            lag.max(allowance - allowance / 4 * 3)
        } else {
            lag
        }
    }

    /// The part of the move time that is lost unless it is spent.
    fn unbankable(&self) -> Duration {
        let room = self.control.max_reserve().unwrap_or(Duration::MAX).saturating_sub(self.reserve);
        let fills_it = room.saturating_mul(100).checked_div(self.control.percent().into());
        self.control.move_time().saturating_sub(fills_it.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use trapline_core::arimaa::{Position, Side};

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn allot(text: &str, reserve: u32) -> Allotment {
        let mut clock = Clock::new(text.parse().unwrap());
        clock.set_reserve(Side::Gold, SECOND * reserve);
        TimeLeft::on(&clock, &Position::opening()).unwrap().allot()
    }

    #[test]
    fn time_that_cannot_be_banked_is_spent() {
        assert_eq!(allot("60s/20s/100/20s", 20).enough, SECOND * 60);
        assert_eq!(allot("60s/20s/50/25s", 20).enough, SECOND * 50);
        assert_eq!(allot("60s/20s/0", 20).enough, SECOND * 60);
        assert!(allot("60s/20s", 20).enough < SECOND * 40);
    }

    #[test]
    fn the_limits_of_turn_and_game_are_kept() {
        assert!(allot("60s/10m/100/0/0/10s", 600).most < SECOND * 9);
        assert_eq!(allot("60s/10m/100/0/2m", 600).most, SECOND * 3);
        assert!(allot("0/0/100/0/0/10s", 0).enough > SECOND * 8);
    }

    #[test]
    fn the_reserve_is_spread_over_the_turns_that_are_left() {
        assert_eq!(allot("1s/604s/100/0/4t", 604).usual, SECOND * 201);
        assert_eq!(allot("1s/604s/100/0/400t", 604).usual, SECOND * 31);
    }

    #[test]
    fn a_long_game_of_late_moves_keeps_a_cushion() {
        // An increment stays in the reserve until the next move, on top of the cushion.
        for (control, held) in [("1s/20s/100/20s", 0), ("20s+1s", 1)] {
            let (mut clock, position) = (Clock::new(control.parse().unwrap()), Position::opening());
            for _ in 0..500 {
                let most = TimeLeft::on(&clock, &position).unwrap().allot().most;
                clock.charge(&position, most + SECOND / 5).unwrap();
                assert!(clock.reserve(Side::Gold) > SECOND * (3 + held));
            }
            assert!(clock.reserve(Side::Gold) < SECOND * (5 + held));
        }
    }

    fn time() -> impl Strategy<Value = Duration> {
        let short = (0..100_000_u64).prop_map(Duration::from_millis);
        prop_oneof![Just(Duration::ZERO), Just(Duration::MAX), short]
    }

    proptest! {
        #[test]
        fn a_margin_is_always_left(times in prop::array::uniform6(time()), percent in 0..=100_u8) {
            let control = TimeControl::new(times[0], times[1])
                .with_percent(percent)
                .with_max_reserve(times[2])
                .with_game_limit(GameLimit::Time(times[3]))
                .with_max_move_time(times[4]);
            if let Some(left) = TimeLeft::on(&Clock::new(control), &Position::opening()) {
                let Allotment { usual, enough, most } = left.after(times[5]).allot();
                let left = left.remaining.saturating_sub(times[5]);
                prop_assert!(enough <= usual && usual <= most && most <= left.saturating_sub(LEAST_LAG));
            }
        }

        #[test]
        fn a_base_time_is_never_spent_whole(left in time(), added in time(), moves in 0..60_u32) {
            let time = TimeLeft::new(left).with_increment(added).with_moves_to_go(moves).allot();
            prop_assert!(time.enough <= time.most && time.most <= left / 4 * 3);
        }
    }
}
