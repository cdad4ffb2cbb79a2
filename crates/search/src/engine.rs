use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use trapline_core::Playable;
use trapline_core::jungle::Endgames;

use crate::forced_lines::ForcedLines;
use crate::history::History;
use crate::job::Job;
use crate::random::Random;
use crate::table::Table;
use crate::technique::Technique;
use crate::{Error, Evaluate, Limits, Monitor, Report, Trained};

/// The size of a new engine's table, in megabytes.
pub const DEFAULT_HASH_MB: usize = 64;
/// The largest table, in megabytes.
pub const MAX_HASH_MB: usize = 65_536;
/// The most threads. Without the feature `threads` it is 1.
pub const MAX_THREADS: usize = if cfg!(feature = "threads") { 256 } else { 1 };

/// A [`Playable`] game that has an [`Engine`]: `arimaa::Game` and `jungle::Game`, each with this
/// crate's feature of that name. Generic code that searches, or plays a match, needs this bound.
///
/// ```
/// use trapline_search::{Engine, Level, Searchable};
///
/// fn reply<G: Searchable>(game: &mut G) -> Result<(), Box<dyn std::error::Error>> {
///     let found = Engine::new().search(game, &Level::Easy.into())?;
///     Ok(game.push(found.best)?)
/// }
/// # #[cfg(feature = "arimaa")]
/// reply(&mut trapline_core::arimaa::Game::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Searchable: Playable + Search {
    /// The evaluation that ships with the crate.
    type Evaluator: Trained<Self::Position>;
}

/// A game's own search, for a game that goes on and is between moves. It seals [`Searchable`].
#[allow(unreachable_pub, reason = "a public trait's supertrait must be public")]
pub trait Search: Playable {
    fn run_search(
        &self,
        evaluator: &impl Evaluate<Self::Position>,
        job: Job<'_, Self::Move>,
    ) -> Result<Report<Self::Move>, Error>;
}

/// Searches games of type `G`, judging positions with `E`.
///
/// It keeps its table from one search to the next, so an answer depends on the searches since it
/// was made or [cleared](Self::clear). Given those, one thread and no time limit, the answer is the
/// same on every machine. It needs the table's memory, and a few megabytes for each thread.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use trapline_core::jungle::Game;
/// use trapline_search::{Engine, Limits};
///
/// let mut engine = Engine::with_hash_mb(16)?;
/// let mut game = Game::new();
/// for _ in 0..4 {
///     let found = engine.search(&game, &Limits::new().with_depth(4))?;
///     game.push(found.best)?;
/// }
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine<G: Searchable, E = <G as Searchable>::Evaluator> {
    evaluator: E,
    table: Table,
    hash_mb: usize,
    history: History,
    threads: usize,
    helpers: Vec<History>,
    endgames: Option<Arc<dyn Endgames>>,
    pub(crate) disabled: Vec<Technique>,
    game: PhantomData<fn(&G)>,
}

impl<G: Searchable> Engine<G> {
    /// An engine with one thread and a table of [`DEFAULT_HASH_MB`], or next to none if the system
    /// refuses that.
    pub fn new() -> Self {
        Self::with_hash_mb(DEFAULT_HASH_MB)
            .unwrap_or_else(|_| Self::on(G::Evaluator::default(), Table::tiny(), 0))
    }

    /// An engine with one thread and a table of this many megabytes.
    ///
    /// # Errors
    ///
    /// The size is not from 1 to [`MAX_HASH_MB`], or the system refuses the memory.
    pub fn with_hash_mb(megabytes: usize) -> Result<Self, Error> {
        Self::from_evaluator(G::Evaluator::default(), megabytes)
    }
}

impl<G: Searchable, E: Evaluate<G::Position>> Engine<G, E> {
    /// An engine with this evaluation, one thread and a table of this many megabytes. A program
    /// that makes its engines only this way is linked without the weights that ship with the crate.
    ///
    /// # Errors
    ///
    /// As for [`with_hash_mb`](Engine::with_hash_mb).
    pub fn from_evaluator(evaluator: E, megabytes: usize) -> Result<Self, Error> {
        Ok(Self::on(evaluator, table_of(megabytes)?, megabytes))
    }

    fn on(evaluator: E, table: Table, hash_mb: usize) -> Self {
        Self {
            evaluator,
            table,
            hash_mb,
            history: History::new(),
            threads: 1,
            helpers: Vec::new(),
            endgames: None,
            disabled: Vec::new(),
            game: PhantomData,
        }
    }

    /// Replaces the evaluation with another of its type, and clears the engine.
    pub fn set_evaluator(&mut self, evaluator: E) {
        self.evaluator = evaluator;
        self.clear();
    }

    /// The engine with another evaluation, cleared.
    pub fn with_evaluator<F: Evaluate<G::Position>>(mut self, evaluator: F) -> Engine<G, F> {
        self.clear();
        let Self { table, hash_mb, history, threads, helpers, endgames, disabled, game, .. } = self;
        Engine { evaluator, table, hash_mb, history, threads, helpers, endgames, disabled, game }
    }

    /// The table's size in megabytes.
    pub const fn hash_mb(&self) -> usize {
        self.hash_mb
    }

    /// Replaces the table with an empty one.
    ///
    /// # Errors
    ///
    /// As for [`with_hash_mb`](Engine::with_hash_mb). The old table then stays.
    pub fn set_hash_mb(&mut self, megabytes: usize) -> Result<(), Error> {
        (self.table, self.hash_mb) = (table_of(megabytes)?, megabytes);
        Ok(())
    }

    /// How many threads a search may use, the caller's among them. It uses no more than the machine
    /// can run at once, since the others would only take time from the one that watches the clock.
    pub const fn threads(&self) -> usize {
        self.threads
    }

    /// Sets [`threads`](Self::threads), from 1 to [`MAX_THREADS`].
    ///
    /// # Errors
    ///
    /// The number is out of that range.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::Threads(threads));
        }
        let cores = || std::thread::available_parallelism().map_or(threads, usize::from);
        self.threads = threads;
        self.helpers
            .resize_with(if threads > 1 { threads.min(cores()) - 1 } else { 0 }, History::new);
        Ok(())
    }

    /// Gives Jungle's search solved endings, such as a `trapline_tablebase::Tablebase`, or takes them
    /// away. It then wins every won ending that they hold, however little time it has. The levels
    /// `easy` and `normal` do not use them, and nor does Arimaa.
    pub fn set_endgames(&mut self, endgames: Option<Arc<dyn Endgames>>) {
        self.endgames = endgames;
        self.clear();
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.history = History::new();
        self.helpers.fill_with(History::new);
    }

    /// Finds a move for the side to move, on the system's clock.
    ///
    /// # Errors
    ///
    /// As for [`search_with`](Self::search_with).
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        self.search_with(game, limits, &mut crate::Stopwatch::start())
    }

    /// Finds a move for the side to move. The monitor keeps the time, hears of progress and may stop
    /// the search. However soon it ends, the move is legal.
    ///
    /// # Errors
    ///
    /// - The game is over, or an Arimaa move is in progress.
    /// - The limits are [out of range](Limits::check).
    /// - The [solved endings](Self::set_endgames) are damaged, or are for other rules.
    /// - The system refuses a thread.
    pub fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Error> {
        limits.check()?;
        if let Some(outcome) = game.outcome() {
            return Err(Error::GameOver(outcome.to_string()));
        } else if game.is_mid_move() {
            return Err(Error::MidTurn);
        }
        let random = Random::new(&[limits.seed(), game.key(), game.moves().len() as u64]);
        let Self { evaluator, table, history, helpers, endgames, disabled, .. } = self;
        let (limits, endgames) = (*limits, endgames.as_deref());
        let monitor = &mut ForcedLines::new(game, evaluator, limits, monitor);
        let job = Job { limits, table, history, helpers, endgames, disabled, random, monitor };
        game.run_search(evaluator, job).map(|found| monitor.complete(found))
    }
}

fn table_of(megabytes: usize) -> Result<Table, Error> {
    if !(1..=MAX_HASH_MB).contains(&megabytes) {
        return Err(Error::HashSize(megabytes));
    }
    Table::new(megabytes).ok_or(Error::OutOfMemory(megabytes))
}

impl<G: Searchable> Default for Engine<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Searchable, E: Evaluate<G::Position>> fmt::Debug for Engine<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Engine").field("hash_mb", &self.hash_mb).field("threads", &self.threads()))
            .finish_non_exhaustive()
    }
}
