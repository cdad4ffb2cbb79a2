//! A game's clock, running.

use std::fmt;
use std::time::{Duration, Instant};

use trapline_core::{Clock, Playable, Player, TimeControl};
use trapline_records::GameResult;

/// In text, the time of a move that was played before the clock was started.
const UNTIMED: &str = "-";

/// Its text is the control, then the seconds of each move, then those of the move in hand.
#[derive(Clone)]
pub(super) struct Timer {
    control: TimeControl,
    /// What each of the game's moves took. The clock follows from these, so any can be taken back.
    times: Vec<Option<Duration>>,
    /// The move in hand had taken this long at that instant.
    lap: (Duration, Instant),
}

impl Timer {
    /// A clock that starts after the game's moves so far.
    pub(super) fn new(control: TimeControl, game: &impl Playable) -> Self {
        let times = vec![None; game.moves().len()];
        Self { control, times, lap: (Duration::ZERO, Instant::now()) }
    }

    /// The clock that a text describes, unless the text does not fit the game.
    pub(super) fn read(text: &str, game: &impl Playable) -> Option<Self> {
        let mut words = text.split_whitespace();
        let control = words.next()?.parse().ok()?;
        let time = |word: &str| match word {
            UNTIMED => Some(None),
            _ => Duration::try_from_secs_f64(word.parse().ok()?).ok().map(Some),
        };
        let mut times = words.map(time).collect::<Option<Vec<_>>>()?;
        let lap = (times.pop()??, Instant::now());
        (times.len() == game.moves().len()).then_some(Self { control, times, lap })
    }

    /// How long the move in hand has taken.
    pub(super) fn taken(&self) -> Duration {
        self.lap.0.saturating_add(self.lap.1.elapsed())
    }

    /// Starts the time of the move in hand again.
    pub(super) fn restart(&mut self) {
        self.lap = (Duration::ZERO, Instant::now());
    }

    /// Notes a move that took this long, in the whole milliseconds that the text has.
    pub(super) fn push(&mut self, taken: Duration) {
        self.times.push(Some(Duration::new(taken.as_secs(), taken.subsec_millis() * 1_000_000)));
        self.restart();
    }

    pub(super) fn pop(&mut self) {
        self.times.pop();
        self.restart();
    }

    /// The clock as it stood when the move in hand began.
    pub(super) fn clock(&self, game: &impl Playable) -> Clock {
        let mut clock = Clock::new(self.control);
        for (position, &taken) in game.positions().iter().zip(&self.times) {
            // Only an edited file has a move that came too late.
            taken.inspect(|&taken| _ = clock.charge(position, taken));
        }
        clock
    }

    /// The result, if the game is over once the move in hand has taken this long.
    pub(super) fn ruling(&self, game: &impl Playable, taken: Duration) -> Option<GameResult> {
        let time_up = self.clock(game).check(game.position(), taken).err()?;
        Some(GameResult::of_time_up(time_up, game))
    }

    /// How much longer the move in hand may take, if there is a limit.
    pub(super) fn left(&self, game: &impl Playable) -> Option<Duration> {
        Some(self.clock(game).allowance(game.position())?.saturating_sub(self.taken()))
    }

    /// Both sides' time as of their last moves, unless they have none.
    pub(super) fn note<G: Playable>(&self, game: &G) -> Option<String> {
        let clock = self.clock(game);
        let [first, second] = [Player::First, Player::Second]
            .map(|side| format!("{} {}", G::side_name(side), shown(clock.reserve(side))));
        let kind = if self.control.increment().is_some() { "Clocks" } else { "Reserves" };
        (!self.control.is_untimed()).then(|| format!("{kind}: {first}, {second}."))
    }
}

impl fmt::Display for Timer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.control)?;
        self.times.iter().chain([&Some(self.taken())]).try_for_each(|time| match time {
            Some(time) => write!(f, " {:.3}", time.as_secs_f64()),
            None => write!(f, " {UNTIMED}"),
        })
    }
}

/// Such as `4:58` or `1:30:00`. It shows `0:00` only when no time is left.
pub(super) fn shown(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
