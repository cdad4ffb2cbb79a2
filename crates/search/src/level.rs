//! The playing levels.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use trapline_core::ParseError;

use crate::random::Random;
use crate::{Limits, Line, score};

const HARD_TIME: Duration = Duration::from_millis(1500);

/// `normal` knows this many of the best moves,
pub(crate) const NORMAL_CHOICES: usize = 4;
/// on one move in this many takes another than the best,
const NORMAL_SLIP_ODDS: usize = 4;
/// and loses no more than this by it, which is 8% of a point in an even game.
const NORMAL_SLIP: i32 = 100;

/// How well to play.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use trapline_core::jungle::Game;
/// use trapline_search::{Engine, Level, Limits};
///
/// let limits = Limits::from("normal".parse::<Level>()?).with_seed(7);
/// let game = Game::new();
/// assert!(game.is_legal(Engine::new().search(&game, &limits)?.best));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Picks at random, but always captures when it can. In Jungle it also takes a win in one.
    Easy,
    /// Looks three plies ahead (one turn in Arimaa), and now and then takes a slightly worse move.
    /// In Jungle it has a simple evaluation of its own, whatever the engine's is.
    Normal,
    /// Thinks for 1.5 s, and presses for a win.
    Hard,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// The [contempt](Limits::contempt) of [`Hard`](Self::Hard).
    pub const HARD_CONTEMPT: u32 = 50;

    /// The level in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| ParseError::new("a level: easy, normal or hard", text))
    }
}

/// The limits with what their level implies spelled out.
pub(crate) fn resolve(limits: Limits, normal_depth: u32) -> Limits {
    match limits.level() {
        Some(Level::Hard) => {
            let limits = limits.with_contempt(limits.contempt().unwrap_or(Level::HARD_CONTEMPT));
            if limits.is_endless() { limits.with_time(HARD_TIME) } else { limits }
        }
        Some(Level::Normal) => limits
            .with_depth(limits.depth().map_or(normal_depth, |depth| depth.min(normal_depth)))
            .with_multipv(limits.multipv().max(NORMAL_CHOICES)),
        _ => limits,
    }
}

/// Which of the lines `normal` plays. It never gives up a win that it sees, or walks into a loss.
pub(crate) fn choose_as_normal<M>(lines: &[Line<M>], random: &mut Random) -> usize {
    let is_close = |line: &&Line<M>| {
        !score::is_decided(line.score) && lines[0].score - line.score <= NORMAL_SLIP
    };
    match lines.iter().take(NORMAL_CHOICES).take_while(is_close).count() {
        close @ 2.. if random.below(NORMAL_SLIP_ODDS) == 0 => 1 + random.below(close - 1),
        _ => 0,
    }
}
