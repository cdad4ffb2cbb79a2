//! A match's settings.

use std::path::PathBuf;

use trapline_search::Searchable;

use crate::error::{Error, check_range, setting};
use crate::players::entrant::Entrant;
use crate::stats::sprt::Sprt;

/// How many games a match has unless told.
pub const DEFAULT_GAMES: usize = 200;
/// How many moves a game may last unless told, not counting its opening.
pub const DEFAULT_MAX_MOVES: usize = 1000;
const MAX_GAMES: usize = 1_000_000_000;
const MAX_PARALLEL: usize = 1024;
/// How many games tree search plays at once unless told.
const BATCHED_GAMES: usize = 128;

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
/// assert_eq!(Vec::from_iter(result.pair_points()), [2.0, 2.0]);
/// # Ok::<(), trapline_arena::Error>(())
/// ```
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
    pub(crate) keeps_games: bool,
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
            keeps_games: true,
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
    /// the number of games, the number at once and the test may differ from the earlier runs. A
    /// player with another [identity](Entrant::with_identity) is refused. A name that ends in `.gz`
    /// makes a packed file.
    #[must_use]
    pub fn with_file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Leaves the games out of the result, which then has only the totals. A long match needs far
    /// less memory that way.
    #[must_use]
    pub fn without_games(self) -> Self {
        Self { keeps_games: false, ..self }
    }

    /// How many games are played at once.
    pub fn boards(&self) -> usize {
        let is_batched = self.players.iter().any(|player| player.batched().is_some())
            && self.players.iter().all(Entrant::suits_many_games);
        self.parallel.unwrap_or(if is_batched { BATCHED_GAMES } else { 1 })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.players.iter().try_for_each(Entrant::check)?;
        check_range("games", self.games, MAX_GAMES)?;
        check_range("parallel", self.boards(), MAX_PARALLEL)?;
        if self.max_moves == 0 {
            return Err(setting!("max_moves must be 1 or more"));
        }
        Ok(())
    }
}
