//! Matches among several players.

use std::fmt;

use trapline_search::Searchable;

use super::match_game::{Fixture, MatchGame};
use super::matches::{Match, MatchResult};
use super::plan::{Plan, settings};
use super::schedule::Schedule;
use super::watcher::Watcher;
use crate::error::Error;
use crate::players::entrant::Entrant;
use crate::stats::ratings::Rating;
use crate::stats::summary;

/// A [`Match`] between each two of up to 100 players, or between the first and each of the others.
///
/// The matches share their openings, their workers and their file, and advance together. Each has
/// the games that it would have alone.
///
/// ```
/// use trapline_arena::{Entrant, Tournament};
/// use trapline_core::jungle::Game;
/// use trapline_search::Level;
///
/// let engine = Entrant::<Game>::engine().with_nodes(500).with_name("engine");
/// let players = [engine, Level::Normal.into(), Level::Easy.into()];
/// let result = Tournament::round_robin(players).with_games(4).run()?;
/// assert_eq!((result.matches.len(), result.ratings[2].name.as_str()), (3, "easy"));
/// println!("{result}");
/// # Ok::<(), trapline_arena::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament<G: Searchable>(Plan<G>);

impl<G: Searchable> Tournament<G> {
    /// Each player meets each other one, for [`DEFAULT_GAMES`](crate::DEFAULT_GAMES) games.
    pub fn round_robin(players: impl IntoIterator<Item: Into<Entrant<G>>>) -> Self {
        Self(Plan::new(players))
    }

    /// The first player meets each of the others, which do not meet.
    pub fn gauntlet(players: impl IntoIterator<Item: Into<Entrant<G>>>) -> Self {
        Self(Plan { is_gauntlet: true, ..Plan::new(players) })
    }

    settings!();

    /// How many games all the matches have together, unless a test ends one early.
    pub fn total_games(&self) -> usize {
        self.0.pairings().count().saturating_mul(self.0.games)
    }

    /// Plays the tournament.
    ///
    /// # Errors
    ///
    /// As for [`Match::run`].
    pub fn run(&self) -> Result<TournamentResult, Error> {
        self.run_with(&mut ())
    }

    /// Plays the tournament for a watcher, which may stop it. However it returns, every process that
    /// it started has been ended.
    ///
    /// # Errors
    ///
    /// As for [`Match::run`].
    pub fn run_with(&self, watcher: &mut impl Watcher) -> Result<TournamentResult, Error> {
        self.0.run(watcher)
    }

    /// Opens the books, for games that are [played](Self::play) elsewhere.
    ///
    /// # Errors
    ///
    /// A setting is wrong, or the file cannot be used.
    pub fn schedule(&self) -> Result<Schedule<G>, Error> {
        Schedule::new(&self.0)
    }

    /// Plays games that a [`Schedule`] has dealt, and gives those that ended before any stop. It
    /// keeps no score and no file.
    ///
    /// # Errors
    ///
    /// As for [`Match::run`], or a fixture is not one that a schedule deals.
    pub fn play(
        &self,
        fixtures: impl IntoIterator<Item = Fixture<G>>,
        watcher: &mut impl Watcher,
    ) -> Result<Vec<MatchGame>, Error> {
        self.0.play(fixtures.into_iter().collect(), watcher)
    }
}

/// The tournament of one match, with that match's settings and test.
impl<G: Searchable> From<Match<G>> for Tournament<G> {
    fn from(only: Match<G>) -> Self {
        Self(only.0)
    }
}

/// The matches of a tournament, with the ratings. `Display` gives both as tables.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TournamentResult {
    /// The players, from the strongest. The one that was given first has the Elo 0.
    pub ratings: Vec<Rating>,
    /// The matches of the player that was given first, then the others of the second, and so on.
    pub matches: Vec<MatchResult>,
    /// Whether the watcher stopped the tournament before its end.
    pub interrupted: bool,
}

impl fmt::Display for TournamentResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = Vec::from_iter(self.matches.iter().map(|result| &result.totals));
        summary::tournament(f, &self.ratings, &totals)
    }
}
