//! Judges each move of a game by how the mover's prospects change over it.
//!
//! ```
//! # #[cfg(feature = "jungle")] {
//! use trapline_core::jungle::Game;
//! use trapline_search::review::{Review, Severity};
//! use trapline_search::{Engine, Limits};
//!
//! // Red's cat could enter the den, but steps aside and lets blue's in.
//! let mut game = Game::from_position("7/3C3/7/7/7/7/7/3c3/7 w".parse()?);
//! game.push("d8c8".parse()?)?;
//! for judged in Review::new(&mut Engine::new(), &game, Limits::new().with_nodes(10_000)) {
//!     let judged = judged?;
//!     assert_eq!(judged.best.to_string(), "d8d9");
//!     assert_eq!(judged.fault(), Some(Severity::Blunder));
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "records")]
mod annotate;

use std::time::Duration;
use std::{fmt, slice};

use trapline_core::{Playable, Player, Verdict};

#[cfg(feature = "records")]
pub use self::annotate::annotate;
use crate::{Bot, Fault, Limits, Line, Monitor, Report, expected_result, score};

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It gives away at least 5% of a point.
    Inaccuracy,
    /// It gives away at least 10%.
    Mistake,
    /// It gives away at least 20%.
    Blunder,
}

impl Severity {
    /// Every severity, from the worst.
    pub const ALL: [Self; 3] = [Self::Blunder, Self::Mistake, Self::Inaccuracy];

    /// The severity in lower case.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// How a position stands for the first player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// The bot's score. A finished game has none.
    pub score: Option<i32>,
    /// How many moves the winner needs for a forced win. Negative if the second player wins.
    pub win_in: Option<i32>,
    /// The share of a point that the first player can expect.
    pub expected_result: f64,
}

/// A move of a game, beside the one that the bot would have played. `M` is the game's `Move`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JudgedMove<M> {
    /// How many moves the game had once this one was played.
    pub ply: usize,
    /// What a record writes before it, such as `12...` or `12s`.
    pub label: String,
    /// Who played it.
    pub mover: Player,
    /// The move.
    pub played: M,
    /// The bot's move. It is `played` if the two lead to the same position.
    pub best: M,
    /// The play that the bot expects, from `best` on.
    pub line: Vec<M>,
    /// The position before the move.
    pub before: Assessment,
    /// The position after it.
    pub after: Assessment,
    /// The share of a point that the move gave away. It is 0 for the bot's own move.
    pub loss: f64,
}

impl<M> JudgedMove<M> {
    /// How bad the move is, or `None` if it gives away under 5% of a point.
    pub fn fault(&self) -> Option<Severity> {
        Severity::ALL.into_iter().find(|&it| self.loss >= [0.05, 0.10, 0.20][it as usize])
    }
}

/// An iterator that judges a game's moves in order. It passes over Arimaa's setups.
///
/// The bot thinks once about each position, within the limits. The review ends with a [`Fault`] if
/// the bot fails, or gives a move without a line and so without a score.
pub struct Review<'a, G: Playable> {
    bot: &'a mut dyn Bot<G>,
    limits: Limits,
    monitor: Lap<'a, G::Move>,
    /// The game so far, and its moves to come.
    game: G,
    rest: slice::Iter<'a, G::Move>,
    /// What is known of the game's position, from judging the move that led to it.
    known: Option<(Assessment, Vec<G::Move>)>,
}

impl<'a, G: Playable> Review<'a, G> {
    /// A review on the system's clock.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn new(bot: &'a mut dyn Bot<G>, game: &'a G, limits: Limits) -> Self {
        Self::with_monitor(bot, game, limits, crate::Stopwatch::start())
    }

    /// A review whose monitor keeps the time, and may end it with [`Fault::Stopped`].
    pub fn with_monitor(
        bot: &'a mut dyn Bot<G>,
        game: &'a G,
        limits: Limits,
        monitor: impl Monitor<G::Move> + 'a,
    ) -> Self {
        let monitor = Lap { monitor: Box::new(monitor), start: Duration::ZERO, was_stopped: false };
        let (mut game, mut rest) = (game.restarted(game.rules()), game.moves().iter());
        while game.is_setup() && rest.next().is_some_and(|&setup| game.push(setup).is_ok()) {}
        Self { bot, limits: limits.striding(), monitor, game, rest, known: None }
    }

    fn judge(&mut self, played: G::Move) -> Result<JudgedMove<G::Move>, Fault> {
        let (label, mover) = (self.game.label(), self.game.player());
        let (before, mut line) = self.known.take().map_or_else(|| self.search(), Ok)?;
        let best = line[0];
        // Two Arimaa turns may take different steps to the same board.
        self.game.push(best).map_err(|why| Fault::illegal(best, why))?;
        let ideal = *self.game.position();
        self.game.pop()?;
        self.game.push(played)?;

        let ended = |expected_result| Assessment { score: None, win_in: None, expected_result };
        let after = match self.game.verdict() {
            Some(Verdict::Win(winner)) => ended(f64::from(winner == Player::First)),
            Some(Verdict::Draw) => ended(0.5),
            None => self.search().map(|found| self.known.insert(found).0)?,
        };
        let lost = f64::from(sign(mover)) * (before.expected_result - after.expected_result);
        let is_best = *self.game.position() == ideal;
        let loss = if is_best || lost <= 0.0 { 0.0 } else { lost };
        let (ply, best) = (self.game.moves().len(), if is_best { played } else { best });
        line[0] = best;
        Ok(JudgedMove { ply, label, mover, played, best, line, before, after, loss })
    }

    fn search(&mut self) -> Result<(Assessment, Vec<G::Move>), Fault> {
        let (line, sign) = (self.best_line()?, sign(self.game.player()));
        let (score, win_in) = (sign * line.score, line.win_in.map(|moves| sign * moves));
        Ok((
            Assessment { score: Some(score), win_in, expected_result: expected_result(score) },
            line.pv,
        ))
    }

    fn best_line(&mut self) -> Result<Line<G::Move>, Fault> {
        self.monitor.start = self.monitor.monitor.elapsed();
        let found = self.bot.think(&self.game, &self.limits, &mut self.monitor)?;
        if self.monitor.should_stop() {
            return Err(Fault::Stopped);
        } else if let Some(line) = found.lines.into_iter().find(|line| !line.pv.is_empty()) {
            return Ok(line);
        }
        // Many engines play a forced move without a search, so the position after it is asked about.
        let Ok(&[forced]) = self.game.legal_moves().as_deref() else {
            return Err(Fault::Crash("it gives no scores, which a review needs".to_owned()));
        };
        self.game.push(forced)?;
        let ended = |score| Ok(Line::new(score, Vec::new()));
        let reply = match self.game.verdict() {
            Some(Verdict::Win(winner)) if winner == self.game.player() => ended(score::win_at(0)),
            Some(Verdict::Win(_)) => ended(score::loss_at(0)),
            Some(Verdict::Draw) => ended(score::DRAW),
            None => self.best_line(),
        };
        self.game.pop()?;
        Ok(reply?.after(forced))
    }
}

impl<G: Playable> Iterator for Review<'_, G> {
    type Item = Result<JudgedMove<G::Move>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let played = *self.rest.next()?;
        Some(self.judge(played).inspect_err(|_| self.rest = [].iter()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

/// The length is the number of moves that are left to judge.
impl<G: Playable> ExactSizeIterator for Review<'_, G> {}

impl<G: Playable> fmt::Debug for Review<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Review").field("game", &self.game).finish_non_exhaustive()
    }
}

/// A review's monitor, with a clock that starts again for each search.
struct Lap<'a, M> {
    monitor: Box<dyn Monitor<M> + 'a>,
    start: Duration,
    was_stopped: bool,
}

impl<M> Monitor<M> for Lap<'_, M> {
    fn elapsed(&self) -> Duration {
        self.monitor.elapsed().saturating_sub(self.start)
    }

    fn should_stop(&mut self) -> bool {
        self.was_stopped = self.was_stopped || self.monitor.should_stop();
        self.was_stopped
    }

    fn progress(&mut self, report: &Report<M>) {
        self.monitor.progress(report);
    }
}

/// What turns a player's view into the first player's.
const fn sign(player: Player) -> i32 {
    match player {
        Player::First => 1,
        Player::Second => -1,
    }
}
