//! Both players' time in one game.

mod control;
#[cfg(feature = "alloc")]
mod referee;
#[cfg(feature = "serde")]
mod serde;
mod text;
mod timed;

use core::hash::Hash;
use core::time::Duration;

pub use control::{GameLimit, TimeControl};
#[cfg(feature = "alloc")]
pub use referee::Refusal;
pub use timed::{TimeUp, Timed};

use crate::Player;

/// An Arimaa setup gets at least this long.
const SETUP_TIME: Duration = Duration::from_secs(60);

/// Both players' time in a game of Arimaa or Jungle, under a [`TimeControl`].
///
/// It never reads the time: the caller says how long each move took. `push` plays a move on the
/// clock, and `pop` takes one back. A program without a `Game` calls [`charge`](Self::charge) with
/// the position that the move is made from. Clocks are equal when their controls and times are.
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
#[derive(Clone, Debug)]
pub struct Clock {
    control: TimeControl,
    reserves: [Duration; 2],
    elapsed: Duration,
    #[cfg(feature = "alloc")]
    history: alloc::vec::Vec<referee::Before>,
}

impl Clock {
    /// The clock at the start of a game.
    pub const fn new(control: TimeControl) -> Self {
        Self {
            control,
            reserves: [control.reserve(); 2],
            elapsed: Duration::ZERO,
            #[cfg(feature = "alloc")]
            history: alloc::vec::Vec::new(),
        }
    }

    /// The control that it applies.
    pub const fn control(&self) -> TimeControl {
        self.control
    }

    /// A side's reserve as of its last move. Under base plus increment it is all that the side has.
    pub fn reserve(&self, side: impl Into<Player>) -> Duration {
        self.reserves[side.into() as usize]
    }

    /// Sets a side's reserve, as to follow another program's clock. The cap does not apply.
    pub fn set_reserve(&mut self, side: impl Into<Player>, reserve: Duration) {
        self.reserves[side.into() as usize] = reserve;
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
    pub fn allowance(&self, position: &impl Timed) -> Option<Duration> {
        self.deadline(position).map(|(time, _)| time)
    }

    /// Checks that the game goes on when the next move has taken this long so far. A limit in turns
    /// shows at once, with a time of zero.
    ///
    /// # Errors
    ///
    /// The flag has fallen, or the game has reached its limit.
    pub fn check<P: Timed>(&self, position: &P, taken: Duration) -> Result<(), TimeUp<P::Side>> {
        match self.deadline(position) {
            Some((time, why)) if taken > time || self.is_past_last_turn(position) => Err(why),
            _ => Ok(()),
        }
    }

    /// Accounts for a move that took this long.
    ///
    /// # Errors
    ///
    /// The move came too late, and the clock is unchanged.
    pub fn charge<P: Timed>(
        &mut self,
        position: &P,
        taken: Duration,
    ) -> Result<(), TimeUp<P::Side>> {
        self.check(position, taken)?;
        let side = position.side_to_move();
        let (given, reserve) = (given(position, self.control.move_time()), self.reserve(side));
        let saved =
            (given.saturating_sub(taken) / 100).saturating_mul(self.control.percent().into());
        let banked = if position.is_setup() {
            Duration::ZERO
        } else {
            self.control.increment().unwrap_or(saved)
        };
        let cap = self.control.max_reserve().unwrap_or(Duration::MAX).max(reserve);
        let left = reserve.saturating_sub(taken.saturating_sub(given));
        self.set_reserve(side, left.saturating_add(banked).min(cap));
        self.elapsed = self.elapsed.saturating_add(taken);
        Ok(())
    }

    /// The first thing that would end the game during the next move, and when.
    fn deadline<P: Timed>(&self, position: &P) -> Option<(Duration, TimeUp<P::Side>)> {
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

    fn is_past_last_turn(&self, position: &impl Timed) -> bool {
        let limit = self.control.game_limit();
        matches!(limit, Some(GameLimit::Turns(last)) if position.move_number() > last)
    }

    fn identity(&self) -> impl Eq + Hash + use<> {
        (self.control, self.reserves, self.elapsed)
    }
}

/// What a time that is meant for a turn comes to in this position.
fn given(position: &impl Timed, time: Duration) -> Duration {
    if position.is_setup() { time.max(SETUP_TIME) } else { time }
}

crate::identity::compare_by_identity!(Clock);
