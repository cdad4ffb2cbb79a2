//! A match's settings and its result.

use std::path::PathBuf;

use trapline_search::Searchable;

use crate::error::setting;
use crate::runner::pool::{Hall, Share};
use crate::{Entrant, Error, Fixture, MatchGame, Schedule, Sprt, Totals};

/// How many games a match has unless told.
pub const DEFAULT_GAMES: usize = 200;
/// How many moves a game may last unless told, not counting its opening.
pub const DEFAULT_MAX_MOVES: usize = 1000;
const MAX_GAMES: usize = 1_000_000_000;
const MAX_PARALLEL: usize = 1024;
/// How many games tree search plays at once unless told.
const CROWD: usize = 128;

/// Games between two players. Each opening is played twice, with the sides swapped.
///
/// If neither player depends on a clock, on threads or on chance of its own, the games depend on
/// the seed alone, however many are played at once and however often the match is interrupted.
#[derive(Clone, Debug)]
pub struct Match<G: Searchable> {
    pub(crate) players: [Entrant<G>; 2],
    pub(crate) games: usize,
    pub(crate) rules: G::Rules,
    pub(crate) openings: Option<Vec<G>>,
    pub(crate) seed: u64,
    pub(crate) max_moves: usize,
    parallel: Option<usize>,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) file: Option<PathBuf>,
}

impl<G: Searchable> Match<G> {
    /// [`DEFAULT_GAMES`] games from random openings under the standard rules.
    pub fn new(first: impl Into<Entrant<G>>, second: impl Into<Entrant<G>>) -> Self {
        Self {
            players: [first.into(), second.into()],
            games: DEFAULT_GAMES,
            rules: G::Rules::default(),
            openings: None,
            seed: 0,
            max_moves: DEFAULT_MAX_MOVES,
            parallel: None,
            sprt: None,
            file: None,
        }
    }

    /// Sets the number of games. An odd one at the end counts in the score, but not in the Elo.
    #[must_use]
    pub fn with_games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// Sets the rules. An outside engine is told them only if it is ours.
    #[must_use]
    pub fn with_rules(self, rules: G::Rules) -> Self {
        Self { rules, ..self }
    }

    /// Starts the pairs from these games in turn, replayed under the match's rules. Otherwise each
    /// pair gets a short random line of its own, which a small search finds roughly even.
    #[must_use]
    pub fn with_openings(self, openings: impl IntoIterator<Item = G>) -> Self {
        Self { openings: Some(openings.into_iter().collect()), ..self }
    }

    /// Sets what decides the random openings and the players' chance choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops a game once the two players have made this many moves between them.
    #[must_use]
    pub fn with_max_moves(self, max_moves: usize) -> Self {
        Self { max_moves, ..self }
    }

    /// Sets how many games are played at once, from 1 to 1024. The default is 1, or 128 for
    /// [tree search](Entrant::mcts) against its like, `easy` or `normal`.
    #[must_use]
    pub fn with_parallel(self, parallel: usize) -> Self {
        Self { parallel: Some(parallel), ..self }
    }

    /// Ends the match at the first pair that decides the test.
    #[must_use]
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Adds each game to this file as it ends, and does not play again those already in it. Only
    /// the number of games, the number at once and the test may differ from the earlier runs.
    #[must_use]
    pub fn with_file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Plays the match.
    pub fn run(&self) -> Result<MatchResult, Error> {
        self.run_with(&mut ())
    }

    /// Plays the match for a watcher, which may stop it. However it returns, every process that it
    /// started has been ended.
    pub fn run_with(&self, watcher: &mut impl Watcher) -> Result<MatchResult, Error> {
        let mut schedule = self.schedule()?;
        Hall { plan: self, dealer: &mut schedule, watcher }.run()?;
        Ok(schedule.finish())
    }

    /// Opens the match's books, for games that are [played](Self::play) elsewhere.
    pub fn schedule(&self) -> Result<Schedule<G>, Error> {
        self.check().and_then(|()| Schedule::new(self))
    }

    /// Plays games that a [`Schedule`] has dealt, and gives those that ended before any stop. It
    /// keeps no books and no file.
    pub fn play(
        &self,
        fixtures: impl IntoIterator<Item = Fixture<G>>,
        watcher: &mut impl Watcher,
    ) -> Result<Vec<MatchGame>, Error> {
        self.check()?;
        let fixtures = Vec::from_iter(fixtures);
        for Fixture { round, opening, .. } in &fixtures {
            if *round == 0 || opening.is_mid_move() || opening.outcome().is_some() {
                return Err(setting!("no schedule deals such a fixture for round {round}"));
            }
        }
        let mut share = Share { fixtures, dealt: 0, played: Vec::new() };
        Hall { plan: self, dealer: &mut share, watcher }.run()?;
        Ok(share.played)
    }

    /// How many games are played at once.
    pub fn boards(&self) -> usize {
        let is_batched = self.players.iter().any(|player| player.desk().is_some())
            && self.players.iter().all(Entrant::suits_a_crowd);
        self.parallel.unwrap_or(if is_batched { CROWD } else { 1 })
    }

    fn check(&self) -> Result<(), Error> {
        self.players.iter().try_for_each(Entrant::check)?;
        let ranges = [("games", self.games, MAX_GAMES), ("parallel", self.boards(), MAX_PARALLEL)];
        for (name, value, most) in ranges {
            if !(1..=most).contains(&value) {
                return Err(setting!("{name} must be from 1 to {most}, not {value}"));
            }
        }
        if self.max_moves == 0 {
            return Err(setting!("max_moves must be 1 or more"));
        }
        Ok(())
    }
}

/// Follows a match, on the thread that runs it. The trait will never gain a required method.
pub trait Watcher {
    /// Whether to stop, which drops the games under way. It is asked many times a second.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// Hears of a game that has just ended, once it is in the file.
    fn game_ended(&mut self, _game: &MatchGame) {}

    /// Hears how many games have ended, stored ones too: before play, and after each game. The
    /// totals go up to the first game that is still under way.
    fn progress(&mut self, _ended: usize, _totals: &Totals) {}
}

/// Nobody watches.
impl Watcher for () {}

/// The games of a match, with their totals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Every game in the order of the rounds, up to the one that decided the test, if one did.
    pub games: Vec<MatchGame>,
    /// What they add up to.
    pub totals: Totals,
    /// Whether the watcher stopped the match before its end.
    pub interrupted: bool,
}
