//! How much time the players get, and its text form.

use core::{fmt, str::FromStr, time::Duration};

use super::text::{self, HOUR, MINUTE, Time};
use crate::ParseError;

/// The time that each player gets. A [`Clock`](super::Clock) applies it to a game.
///
/// Either game takes either of two text forms. `5m+3s` is a base time, and an
/// [`increment`](Self::increment) that is added after each move. Arimaa's own form is
/// `M/R/P/L/G/T`, of which the last four may be left out. They may also follow an increment.
///
/// | field | meaning |
/// |---|---|
/// | `M` | [`move_time`](Self::move_time) |
/// | `R` | [`reserve`](Self::reserve) |
/// | `P` | [`percent`](Self::percent), 100 if absent |
/// | `L` | [`max_reserve`](Self::max_reserve), 0 for none |
/// | `G` | [`game_limit`](Self::game_limit): a time, or turns such as `90t`; 0 for none |
/// | `T` | [`max_move_time`](Self::max_move_time), 0 for none |
///
/// A time has the units `d`, `h`, `m` and `s`, as in `1m30s` or `0.5s`. Without units it is minutes
/// or `minutes:seconds`, but hours, `hours:minutes` or `hours:minutes:seconds` for `G`.
///
/// ```
/// use core::time::Duration;
/// use trapline_core::{GameLimit, TimeControl};
///
/// let rapid: TimeControl = "5m+3s".parse()?;
/// assert_eq!(rapid.increment(), Some(Duration::from_secs(3)));
///
/// let blitz: TimeControl = "0:15/1:30/100/2/2".parse()?;
/// assert_eq!(blitz.to_string(), "15s/1m30s/100/2m/2h");
/// assert_eq!(blitz.game_limit(), Some(GameLimit::Time(Duration::from_secs(7200))));
/// # Ok::<(), trapline_core::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TimeControl {
    move_time: Duration,
    reserve: Duration,
    increment: Option<Duration>,
    percent: u8,
    max_reserve: Duration,
    game_limit: Option<GameLimit>,
    max_move_time: Duration,
}

/// When a game that is still going is [decided by the clock](super::TimeUp::verdict).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameLimit {
    /// After this much time, both sides' together.
    Time(Duration),
    /// After the second player's move of this number. Arimaa's setups are move 1.
    Turns(u32),
}

const ALL: u8 = 100;

impl TimeControl {
    /// A control that banks all unused time and has no limits. If both times are zero, as in
    /// `0/0`, the game is untimed apart from any limits.
    pub const fn new(move_time: Duration, reserve: Duration) -> Self {
        let none = Duration::ZERO;
        Self {
            move_time,
            reserve,
            increment: None,
            percent: ALL,
            max_reserve: none,
            game_limit: None,
            max_move_time: none,
        }
    }

    /// A control such as `5m+3s`. The base time is its [`reserve`](Self::reserve).
    pub const fn base_plus_increment(base: Duration, increment: Duration) -> Self {
        Self { increment: Some(increment), ..Self::new(Duration::ZERO, base) }
    }

    /// What is added to the reserve after each move, if the control is of that form.
    pub const fn increment(&self) -> Option<Duration> {
        self.increment
    }

    /// The time that each move gets before it draws on the reserve.
    pub const fn move_time(&self) -> Duration {
        self.move_time
    }

    /// Each side's reserve at the start.
    pub const fn reserve(&self) -> Duration {
        self.reserve
    }

    /// How much of a move's unused time is added to the reserve, from 0 to 100.
    pub const fn percent(&self) -> u8 {
        self.percent
    }

    /// The cap on the reserve. One that starts above it is kept, but not added to.
    pub const fn max_reserve(&self) -> Option<Duration> {
        unless_zero(self.max_reserve)
    }

    /// The limit on the whole game.
    pub const fn game_limit(&self) -> Option<GameLimit> {
        self.game_limit
    }

    /// The longest that a turn may take, whatever is in the reserve.
    pub const fn max_move_time(&self) -> Option<Duration> {
        unless_zero(self.max_move_time)
    }

    /// Whether there is no move time, no reserve and no increment.
    pub const fn is_untimed(&self) -> bool {
        self.move_time.is_zero() && self.reserve.is_zero() && self.increment.is_none()
    }

    /// Sets [`percent`](Self::percent). More than 100 counts as 100.
    #[must_use]
    pub const fn with_percent(self, percent: u8) -> Self {
        Self { percent: if percent < ALL { percent } else { ALL }, ..self }
    }

    /// Sets [`max_reserve`](Self::max_reserve). Zero means none.
    #[must_use]
    pub const fn with_max_reserve(self, max_reserve: Duration) -> Self {
        Self { max_reserve, ..self }
    }

    /// Sets [`game_limit`](Self::game_limit). Zero means none.
    #[must_use]
    pub const fn with_game_limit(self, limit: GameLimit) -> Self {
        let is_none = match limit {
            GameLimit::Time(time) => time.is_zero(),
            GameLimit::Turns(turns) => turns == 0,
        };
        Self { game_limit: if is_none { None } else { Some(limit) }, ..self }
    }

    /// Sets [`max_move_time`](Self::max_move_time). Zero means none.
    #[must_use]
    pub const fn with_max_move_time(self, max_move_time: Duration) -> Self {
        Self { max_move_time, ..self }
    }
}

const fn unless_zero(time: Duration) -> Option<Duration> {
    if time.is_zero() { None } else { Some(time) }
}

impl FromStr for TimeControl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = text.split('/').map(str::trim);
        let first = fields.next().unwrap_or_default();
        let sum = first.split_once('+');
        if !(2..=6).contains(&(text.split('/').count() + usize::from(sum.is_some()))) {
            let expected = "a time control such as 5m+3s, or of two to six fields, M/R/P/L/G/T";
            return Err(ParseError::new(expected, text));
        }
        let mut or = |absent| fields.next().filter(|field| !field.is_empty()).unwrap_or(absent);
        let time = |field, expected| {
            text::read(field, MINUTE).ok_or_else(|| ParseError::new(expected, field))
        };
        Ok(match sum {
            Some((base, increment)) => read_base_plus_increment(base.trim(), increment.trim())?,
            None => Self::new(
                time(
                    if first.is_empty() { "0" } else { first },
                    "a time per move, such as 15s or 1:30",
                )?,
                time(or(""), "a starting reserve, such as 15s or 1:30")?,
            ),
        }
        .with_percent(read_percent(or("100"))?)
        .with_max_reserve(time(or("0"), "a cap on the reserve, such as 2m or 0")?)
        .with_game_limit(read_game_limit(or("0"))?)
        .with_max_move_time(time(or("0"), "a limit per turn, such as 2m or 0")?))
    }
}

fn read_base_plus_increment(base: &str, increment: &str) -> Result<TimeControl, ParseError> {
    // Chess sites write a bare base time in minutes, and engine tools in seconds.
    let has_unit = base.contains(|letter: char| letter == ':' || letter.is_alphabetic());
    Ok(TimeControl::base_plus_increment(
        (text::read(base, MINUTE).filter(|time| has_unit || time.is_zero()))
            .ok_or_else(|| ParseError::new("a base time with its unit, such as 5m", base))?,
        text::read(increment, 1)
            .ok_or_else(|| ParseError::new("an increment, such as 3s or 0", increment))?,
    ))
}

fn read_percent(field: &str) -> Result<u8, ParseError> {
    (field.parse().ok().filter(|&percent| percent <= ALL))
        .ok_or_else(|| ParseError::new("a percent of unused time from 0 to 100", field))
}

fn read_game_limit(field: &str) -> Result<GameLimit, ParseError> {
    let limit = match field.strip_suffix('t') {
        Some(turns) => turns.parse().ok().map(GameLimit::Turns),
        None => text::read(field, HOUR).map(GameLimit::Time),
    };
    limit.ok_or_else(|| ParseError::new("a game limit, such as 2h, 90t or 0", field))
}

/// Fields at the end that say nothing are left out.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game_limit = self.game_limit.unwrap_or(GameLimit::Time(Duration::ZERO));
        let optional: [(&dyn fmt::Display, bool); 4] = [
            (&self.percent, self.percent != ALL),
            (&Time(self.max_reserve), self.max_reserve().is_some()),
            (&game_limit, self.game_limit.is_some()),
            (&Time(self.max_move_time), self.max_move_time().is_some()),
        ];
        let shown = optional.iter().rposition(|&(_, is_set)| is_set).map_or(0, |last| last + 1);
        match self.increment {
            Some(increment) => write!(f, "{}+{}", Time(self.reserve), Time(increment))?,
            None => write!(f, "{}/{}", Time(self.move_time), Time(self.reserve))?,
        }
        optional[..shown].iter().try_for_each(|(field, _)| write!(f, "/{field}"))
    }
}

crate::display::debug_as_text!(TimeControl);

impl fmt::Display for GameLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Time(time) => Time(time).fmt(f),
            Self::Turns(turns) => write!(f, "{turns}t"),
        }
    }
}

#[cfg(feature = "serde")]
crate::serde_text::serde_as_text!(TimeControl: "a time control");
