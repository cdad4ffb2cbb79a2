//! Games between two players.

use trapline_search::Searchable;

use super::match_game::MatchGame;
use super::plan::{Plan, settings};
use super::watcher::Watcher;
use crate::error::Error;
use crate::players::entrant::Entrant;
use crate::stats::sprt::Sprt;
use crate::stats::totals::Totals;

/// Games between two players. Each opening is played twice, with the sides swapped.
///
/// If neither player depends on a clock, on threads or on chance of its own, the games depend on
/// the seed alone, however many are played at once and however often the match is interrupted.
///
/// ```
/// use trapline_arena::{Entrant, Match};
/// use trapline_core::jungle::Game;
/// use trapline_search::Level;
///
/// let engine = Entrant::<Game>::engine().with_nodes(500);
/// let result = Match::new(engine, Level::Easy).with_games(4).with_parallel(2).run()?;
/// assert_eq!(result.totals.all.tally.wins, 4);
/// # Ok::<(), trapline_arena::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match<G: Searchable>(pub(super) Plan<G>);

impl<G: Searchable> Match<G> {
    /// [`DEFAULT_GAMES`](crate::DEFAULT_GAMES) games from random openings under the standard rules.
    pub fn new(first: impl Into<Entrant<G>>, second: impl Into<Entrant<G>>) -> Self {
        Self(Plan::new([first.into(), second.into()]))
    }

    settings!();

    /// Ends the match at the first pair that decides the test.
    #[must_use]
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self(Plan { sprt: Some(sprt), ..self.0 })
    }

    /// Plays the match.
    ///
    /// # Errors
    ///
    /// A setting is wrong, a player cannot start, the file cannot be used, or the machine fails a
    /// player. The games that had ended are in the file.
    pub fn run(&self) -> Result<MatchResult, Error> {
        self.run_with(&mut ())
    }

    /// Plays the match for a watcher, which may stop it. However it returns, every process that it
    /// started has been ended.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_with(&self, watcher: &mut impl Watcher) -> Result<MatchResult, Error> {
        Ok(self.0.run(watcher)?.matches.remove(0))
    }
}

/// The games of a match, with their totals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Every game in the order of the rounds, up to the one that decided the test, if one did.
    /// There are none in a match [`without_games`](Match::without_games).
    pub games: Vec<MatchGame>,
    /// What they add up to.
    pub totals: Totals,
    /// Whether the watcher stopped the match before its end.
    pub interrupted: bool,
}
