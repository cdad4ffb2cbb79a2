//! The settings of a tournament, or of a match, which is a tournament of two.

use std::path::PathBuf;

use trapline_search::Searchable;

use crate::error::{Error, check_range, setting};
use crate::players::entrant::Entrant;
use crate::stats::sprt::Sprt;
use crate::stats::totals::LABELS;

/// How many games a match has unless told.
pub const DEFAULT_GAMES: usize = 200;
/// How many moves a game may last unless told, not counting its opening.
pub const DEFAULT_MAX_MOVES: usize = 1000;
const MAX_GAMES: usize = 1_000_000_000;
const MAX_PARALLEL: usize = 1024;
/// The time to find the ratings' intervals grows as the fourth power of this.
const MAX_PLAYERS: usize = 100;
/// How many games tree search plays at once unless told.
const BATCHED_GAMES: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Plan<G: Searchable> {
    pub(super) players: Vec<Entrant<G>>,
    /// Whether the first player meets all the others, and they do not meet each other.
    pub(super) is_gauntlet: bool,
    /// In each match.
    pub(super) games: usize,
    pub(super) rules: G::Rules,
    pub(super) openings: Option<Vec<G>>,
    pub(super) seed: u64,
    pub(super) max_moves: usize,
    pub(super) parallel: Option<usize>,
    pub(super) sprt: Option<Sprt>,
    pub(super) file: Option<PathBuf>,
    pub(super) keeps_games: bool,
}

impl<G: Searchable> Plan<G> {
    pub(super) fn new(players: impl IntoIterator<Item: Into<Entrant<G>>>) -> Self {
        Self {
            players: players.into_iter().map(Into::into).collect(),
            is_gauntlet: false,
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

    /// The two players of each match.
    pub(super) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<G> {
        let count = self.players.len();
        (0..if self.is_gauntlet { 1 } else { count })
            .flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    /// What results and records call the players. No two are the same.
    pub(super) fn names(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.players.iter().map(Entrant::name));
        if let [first, second] = &names[..]
            && first == second
        {
            return LABELS.map(|label| format!("{first} ({label})")).into();
        }
        for player in 0..names.len() {
            let (name, mut copy) = (names[player].clone(), 1);
            while names[..player].contains(&names[player]) {
                copy += 1;
                names[player] = format!("{name} ({copy})");
            }
        }
        names
    }

    pub(super) fn boards(&self) -> usize {
        let is_batched = self.players.iter().any(|player| player.batched().is_some())
            && self.players.iter().all(Entrant::suits_many_games);
        self.parallel.unwrap_or(if is_batched { BATCHED_GAMES } else { 1 })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let count = self.players.len();
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(setting!(
                "a tournament takes from 2 to {MAX_PLAYERS} players, not {count}"
            ));
        }
        self.players.iter().try_for_each(Entrant::check)?;
        check_range("games", self.games, MAX_GAMES / self.pairings().count())?;
        check_range("parallel", self.boards(), MAX_PARALLEL)?;
        if self.max_moves == 0 {
            return Err(setting!("max_moves must be 1 or more"));
        }
        Ok(())
    }
}

/// The methods that a match and a tournament share. Each wraps a [`Plan`].
macro_rules! settings {
    () => {
        /// Sets the number of games between two players. An odd one at the end counts in the score,
        /// but not in the Elo.
        #[must_use]
        pub fn with_games(self, games: usize) -> Self {
            Self(Plan { games, ..self.0 })
        }

        /// Sets the rules. An outside engine is told them only if it is ours.
        #[must_use]
        pub fn with_rules(self, rules: G::Rules) -> Self {
            Self(Plan { rules, ..self.0 })
        }

        /// Starts the pairs of games from these games in turn, replayed under the rules that are set
        /// here. Otherwise each pair gets a short random line, which a small search finds roughly
        /// even.
        #[must_use]
        pub fn with_openings(self, openings: impl IntoIterator<Item = G>) -> Self {
            Self(Plan { openings: Some(openings.into_iter().collect()), ..self.0 })
        }

        /// Sets what decides the random openings and the players' chance choices.
        #[must_use]
        pub fn with_seed(self, seed: u64) -> Self {
            Self(Plan { seed, ..self.0 })
        }

        /// Stops a game once the two players have made this many moves between them.
        #[must_use]
        pub fn with_max_moves(self, max_moves: usize) -> Self {
            Self(Plan { max_moves, ..self.0 })
        }

        /// Sets how many games are played at once, from 1 to 1024. The default is 1, or 128 for
        /// [tree search](Entrant::mcts) against its like, `easy` or `normal`.
        #[must_use]
        pub fn with_parallel(self, parallel: usize) -> Self {
            Self(Plan { parallel: Some(parallel), ..self.0 })
        }

        /// Adds each game to this file as it ends, and does not play again those already in it. The
        /// number of games, the number at once and a match's test may differ from the earlier runs,
        /// and a tournament may have more players. Any other change is refused, and so is a player
        /// with another [identity](Entrant::with_identity). A name that ends in `.gz` makes a packed
        /// file.
        #[must_use]
        pub fn with_file(self, path: impl Into<std::path::PathBuf>) -> Self {
            Self(Plan { file: Some(path.into()), ..self.0 })
        }

        /// Leaves the games out of the result, which then has only the totals. Many games need far
        /// less memory that way.
        #[must_use]
        pub fn without_games(self) -> Self {
            Self(Plan { keeps_games: false, ..self.0 })
        }

        /// How many games are played at once.
        pub fn boards(&self) -> usize {
            self.0.boards()
        }
    };
}

pub(super) use settings;
