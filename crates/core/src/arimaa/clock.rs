//! Both players' time in one game.

use core::cmp::Ordering;
use core::time::Duration;

use super::{GameLimit, Position, Side, TimeControl};

/// A setup gets at least this long.
const SETUP_TIME: Duration = Duration::from_secs(60);

/// The reserves and the length of a game under a [`TimeControl`].
///
/// It reads no clock: the caller says how long each move took. Its methods take the position that
/// the move is made from, which says whose move it is, its number, and whether it is a setup.
///
/// ```
/// use core::time::Duration;
/// use trapline_core::arimaa::{Clock, Position, Side, TimeUp};
///
/// let (position, seconds) = (Position::opening(), Duration::from_secs);
/// let mut clock = Clock::new("15s/1m/50".parse()?);
/// assert_eq!(clock.allowance(&position), Some(seconds(75)));
/// assert_eq!(clock.charge(&position, seconds(76)), Err(TimeUp::Flag(Side::Gold)));
/// clock.charge(&position, seconds(5))?;
/// assert_eq!(clock.reserve(Side::Gold), seconds(65));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Clock {
    control: TimeControl,
    reserves: [Duration; 2],
    elapsed: Duration,
}

/// How a clock ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum TimeUp {
    /// This side took too long over a move.
    #[error("{0} has run out of time")]
    Flag(Side),
    /// The game has lasted as long as it may.
    #[error("the game has reached its limit")]
    GameLimit,
}

impl TimeUp {
    /// Who wins the game that went through these positions. At the game limit it is the side that
    /// has, or last had, more pieces, or else silver.
    pub fn winner(self, positions: &[Position]) -> Side {
        let leader = |position: &Position| {
            let [gold, silver] = Side::ALL.map(|side| position.board().by_side(side).len());
            match gold.cmp(&silver) {
                Ordering::Greater if !position.is_setup() => Some(Side::Gold),
                Ordering::Less => Some(Side::Silver),
                _ => None,
            }
        };
        match self {
            Self::Flag(loser) => loser.opponent(),
            Self::GameLimit => positions.iter().rev().find_map(leader).unwrap_or(Side::Silver),
        }
    }
}

impl Clock {
    /// The clock at the start of a game.
    pub const fn new(control: TimeControl) -> Self {
        Self { control, reserves: [control.reserve(); 2], elapsed: Duration::ZERO }
    }

    /// The control that it applies.
    pub const fn control(&self) -> TimeControl {
        self.control
    }

    /// A side's reserve, as of its last move.
    pub const fn reserve(&self, side: Side) -> Duration {
        self.reserves[side as usize]
    }

    /// Sets a side's reserve, as to follow another program's clock. The cap does not apply.
    pub const fn set_reserve(&mut self, side: Side, reserve: Duration) {
        self.reserves[side as usize] = reserve;
    }

    /// The time of all moves so far, which counts toward the game limit.
    pub const fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Sets [`elapsed`](Self::elapsed).
    pub const fn set_elapsed(&mut self, elapsed: Duration) {
        self.elapsed = elapsed;
    }

    /// The longest that the next move may take before the flag falls or the game reaches its
    /// limit. `None` if neither can happen.
    pub fn allowance(&self, position: &Position) -> Option<Duration> {
        self.deadline(position).map(|(time, _)| time)
    }

    /// Checks that the game goes on when the next move has taken this long so far. A limit in turns
    /// shows at once, with a time of zero.
    pub fn check(&self, position: &Position, taken: Duration) -> Result<(), TimeUp> {
        match self.deadline(position) {
            Some((time, why)) if taken > time || self.is_past_last_turn(position) => Err(why),
            _ => Ok(()),
        }
    }

    /// Accounts for a move that took this long. After an error the move came too late, and the
    /// clock is unchanged.
    pub fn charge(&mut self, position: &Position, taken: Duration) -> Result<(), TimeUp> {
        self.check(position, taken)?;
        let side = position.side_to_move();
        let (given, reserve) = (given(position, self.control.move_time()), self.reserve(side));
        let unused = if position.is_setup() { Duration::ZERO } else { given.saturating_sub(taken) };
        let banked = (unused / 100).saturating_mul(self.control.percent().into());
        let cap = self.control.max_reserve().unwrap_or(Duration::MAX).max(reserve);
        let overrun = taken.saturating_sub(given);
        self.set_reserve(side, reserve.saturating_add(banked).min(cap).saturating_sub(overrun));
        self.elapsed = self.elapsed.saturating_add(taken);
        Ok(())
    }

    /// The first thing that would end the game during the next move, and when.
    fn deadline(&self, position: &Position) -> Option<(Duration, TimeUp)> {
        if self.is_past_last_turn(position) {
            return Some((Duration::ZERO, TimeUp::GameLimit));
        }
        let (control, side) = (self.control, position.side_to_move());
        let own = given(position, control.move_time()).saturating_add(self.reserve(side));
        let game_left = match control.game_limit() {
            Some(GameLimit::Time(limit)) => Some(limit.saturating_sub(self.elapsed)),
            _ => None,
        };
        let deadlines = [
            (!control.is_untimed()).then_some((own, TimeUp::Flag(side))),
            control.max_move_time().map(|most| (given(position, most), TimeUp::Flag(side))),
            game_left.map(|left| (left, TimeUp::GameLimit)),
        ];
        deadlines.into_iter().flatten().min_by_key(|&(time, _)| time)
    }

    fn is_past_last_turn(&self, position: &Position) -> bool {
        let limit = self.control.game_limit();
        matches!(limit, Some(GameLimit::Turns(last)) if position.move_number() > last)
    }
}

/// What a time that is meant for a turn comes to in this position.
fn given(position: &Position, time: Duration) -> Duration {
    if position.is_setup() { time.max(SETUP_TIME) } else { time }
}
