//! How long our engine thinks on an Arimaa clock.

use std::time::Duration;

use trapline_core::arimaa::{Clock, GameLimit, Position};
use trapline_search::{Engine, Limits, Monitor, Report, Searchable};

/// A move is sent this long before the flag would fall, and a tenth of its allowance sooner still.
const LEAST_LAG: Duration = Duration::from_millis(50);
const MOST_LAG: Duration = Duration::from_secs(5);
/// The reserve is spread over this many moves, and so is half of what is left of a game limit.
const HORIZON: u32 = 20;
/// No move takes more than one such part of the reserve.
const GREEDIEST: u32 = 4;
/// This many move times stay in the reserve against a stall, if it started with room for them.
const CUSHION_MOVES: u32 = 4;

/// The times of one search, from its start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// No depth is begun after this.
    enough: Duration,
    /// The search is cut off here.
    most: Duration,
    /// When the move must be sent, counted from the start of the turn instead.
    pub(crate) latest: Duration,
}

impl Pace {
    /// The pace for a turn of which `used` has already gone. `None` if the clock sets no limit.
    pub(crate) fn new(clock: &Clock, position: &Position, used: Duration) -> Option<Self> {
        let (control, allowance) = (clock.control(), clock.allowance(position)?);
        let latest = allowance.saturating_sub((LEAST_LAG + allowance / 10).min(MOST_LAG));
        let (given, reserve) = (control.move_time(), clock.reserve(position.side_to_move()));

        let cushion = given.saturating_mul(CUSHION_MOVES).min(control.reserve() / 4);
        let spare = reserve.saturating_sub(cushion);
        let is_saving = reserve < cushion && control.percent() > 0;
        let base = if is_saving { given / 4 * 3 } else { given };
        let usual = base.saturating_add(spare / HORIZON);
        // A depth takes longer than all those before it, so on average this spends `usual`.
        let mut enough = (usual / 5 * 3).max(unbankable(clock, reserve));
        let mut most = usual.saturating_mul(2).min(base.saturating_add(spare / GREEDIEST));
        if control.is_untimed() {
            (enough, most) = (latest, latest);
        }
        if let Some(GameLimit::Time(limit)) = control.game_limit() {
            most = most.min(limit.saturating_sub(clock.elapsed()) / (2 * HORIZON));
        }
        let most = most.min(latest.saturating_sub(used));
        Some(Self { enough: enough.saturating_sub(used).min(most), most, latest })
    }
}

/// The part of the move time that is lost unless it is spent.
fn unbankable(clock: &Clock, reserve: Duration) -> Duration {
    let control = clock.control();
    let room = control.max_reserve().unwrap_or(Duration::MAX).saturating_sub(reserve);
    let fills_it = room.saturating_mul(100).checked_div(control.percent().into());
    control.move_time().saturating_sub(fills_it.unwrap_or_default())
}

/// Searches within both the limits and the pace.
pub(crate) fn search<G: Searchable>(
    engine: &mut Engine<G>,
    game: &G,
    limits: Limits,
    pace: Option<Pace>,
    monitor: &mut impl Monitor<G::Move>,
) -> Result<Report<G::Move>, trapline_search::Error> {
    let Some(Pace { enough, most, .. }) = pace else {
        return engine.search_with(game, &limits, monitor);
    };
    let mut paced = Paced { monitor, enough, is_done: false };
    engine.search_with(game, &limits.with_time(most), &mut paced)
}

struct Paced<'a, T> {
    monitor: &'a mut T,
    enough: Duration,
    is_done: bool,
}

impl<M, T: Monitor<M>> Monitor<M> for Paced<'_, T> {
    fn elapsed(&self) -> Duration {
        self.monitor.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.is_done || self.monitor.should_stop()
    }

    fn progress(&mut self, report: &Report<M>) {
        self.is_done = report.elapsed >= self.enough;
        self.monitor.progress(report);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use trapline_core::arimaa::{Side, TimeControl};

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn pace(text: &str, reserve: u32) -> Pace {
        let mut clock = Clock::new(text.parse().unwrap());
        clock.set_reserve(Side::Gold, SECOND * reserve);
        Pace::new(&clock, &Position::opening(), Duration::ZERO).unwrap()
    }

    #[test]
    fn time_that_cannot_be_banked_is_spent() {
        assert_eq!(pace("60s/20s/100/20s", 20).enough, SECOND * 60);
        assert_eq!(pace("60s/20s/50/25s", 20).enough, SECOND * 50);
        assert_eq!(pace("60s/20s/0", 20).enough, SECOND * 60);
        assert!(pace("60s/20s", 20).enough < SECOND * 40);
    }

    #[test]
    fn the_limits_of_turn_and_game_are_kept() {
        assert!(pace("60s/10m/100/0/0/10s", 600).most < SECOND * 9);
        assert_eq!(pace("60s/10m/100/0/2m", 600).most, SECOND * 3);
        assert!(pace("0/0/100/0/0/10s", 0).enough > SECOND * 8);
    }

    #[test]
    fn a_long_game_of_late_moves_keeps_a_cushion() {
        let (mut clock, position) =
            (Clock::new("1s/20s/100/20s".parse().unwrap()), Position::opening());
        for _ in 0..500 {
            let most = Pace::new(&clock, &position, Duration::ZERO).unwrap().most;
            clock.charge(&position, most + SECOND / 5).unwrap();
            assert!(clock.reserve(Side::Gold) > SECOND * 3);
        }
        assert!(clock.reserve(Side::Gold) < SECOND * 5);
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
            let (clock, position, used) = (Clock::new(control), Position::opening(), times[5]);
            if let Some(Pace { enough, most, .. }) = Pace::new(&clock, &position, used) {
                let left = clock.allowance(&position).unwrap().saturating_sub(used);
                prop_assert!(enough <= most && most <= left.saturating_sub(LEAST_LAG));
            }
        }
    }
}
