//! Who plays in a match.

mod text;

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use trapline_core::TimeControl;
use trapline_core::jungle::Endgames;
use trapline_records::printable;
use trapline_search::mcts::{self, Mcts, Predict, TreeSearch};
use trapline_search::{
    BUILD, Bot, DEFAULT_HASH_MB, Engine, Fault, Level, Limits, Searchable, Trained,
};
use trapline_tablebase::Tablebase;

use super::capped::Capped;
use super::identity::{self, Mark};
use super::network::Network;
use super::threaded::{Maker, Threaded};
use crate::error::{Error, setting};
use crate::protocol::client::{OutsideEngine, Protocol};
use crate::protocol::wait::TIMEOUT;
use crate::tablebase::open_tablebase;

/// One of a match's two players: a level, our engine, an outside engine, tree search or a
/// [`Bot`].
///
/// All but the last two can be read from text: the kind, then settings. `cmd` takes the rest of the text,
/// and splits it as a POSIX shell does.
///
/// ```
/// use std::time::Duration;
/// use trapline_arena::Entrant;
/// use trapline_core::jungle::Game;
/// use trapline_search::Level;
///
/// let hard = Entrant::<Game>::level(Level::Hard).with_time(Duration::from_millis(50));
/// assert_eq!(hard.to_string(), "hard,time=50ms");
///
/// let rival: Entrant<Game> = "uci,name=rival,depth=8,option.Book=off,cmd=./rival -q".parse()?;
/// assert_eq!(rival.name(), "rival");
/// # Ok::<(), trapline_arena::Error>(())
/// ```
#[derive(Clone)]
pub struct Entrant<G: Searchable> {
    kind: Kind<G>,
    pub(crate) settings: Settings,
}

#[derive(Clone)]
enum Kind<G: Searchable> {
    Engine(Option<Level>),
    /// With the program and its arguments.
    Outside(Protocol, Vec<String>),
    /// With the type of its maker, which is one closure of the program.
    Bot(Maker<G>, TypeId),
    Mcts(Mcts, Network<G>),
}

#[derive(Clone, Default)]
pub(crate) struct Settings {
    name: Option<String>,
    identity: Option<String>,
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<TimeControl>,
    nodes: Option<u64>,
    depth: Option<u32>,
    contempt: Option<u32>,
    threads: Option<usize>,
    hash_mb: Option<usize>,
    tablebase: Option<PathBuf>,
    weights: Option<PathBuf>,
    send_moves: Option<bool>,
    timeout: Option<Duration>,
    options: Vec<(String, String)>,
}

impl Settings {
    const fn is_timed(&self) -> bool {
        self.time.is_some() || self.clock.is_some()
    }

    const fn has_limit(&self) -> bool {
        self.is_timed() || self.nodes.is_some() || self.depth.is_some()
    }

    fn move_timeout(&self) -> Option<Duration> {
        self.timeout.or((!self.is_timed()).then_some(TIMEOUT))
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])+ $setter:ident($name:ident: $type:ty);)+) => {$(
        $(#[$doc])+
        #[must_use]
        pub fn $setter(mut self, $name: $type) -> Self {
            self.settings.$name = Some($name.into());
            self
        }
    )+};
}

impl<G: Searchable> Entrant<G> {
    /// One of our levels. A limit replaces the 1.5 s of [`Level::Hard`].
    pub fn level(level: Level) -> Self {
        Self::of(Kind::Engine(Some(level)))
    }

    /// Our engine, which needs a clock, or a time, node or depth limit.
    pub fn engine() -> Self {
        Self::of(Kind::Engine(None))
    }

    /// An outside engine, started anew for each game. `words` are the program and its arguments.
    pub fn command(protocol: Protocol, words: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::of(Kind::Outside(protocol, words.into_iter().map(Into::into).collect()))
    }

    /// A player of your own. `make` is called for each game, with a seed for that game. The bot's
    /// [`think`](Bot::think) is given the limits or the clock that are set here.
    ///
    /// The bot lives on a thread of its own. If it fails, panics, moves illegally or outlasts its
    /// timeout, it loses that game.
    ///
    /// ```
    /// use trapline_arena::{Entrant, Match};
    /// use trapline_core::jungle::{Game, Position};
    /// use trapline_search::{Engine, Level};
    ///
    /// let indifferent = |_: &Position| 0;
    /// let mine = Entrant::<Game>::bot("mine", move |_| Engine::new().with_evaluator(indifferent));
    /// let result = Match::new(mine.with_nodes(200), Level::Easy).with_games(2).run()?;
    /// assert!(result.totals.players[0].effort.nodes > 0);
    /// # Ok::<(), trapline_arena::Error>(())
    /// ```
    pub fn bot<B: Bot<G> + 'static>(
        name: impl Into<String>,
        make: impl Fn(u64) -> B + Send + Sync + 'static,
    ) -> Self {
        let closure = make.type_id();
        Self::of(Kind::Bot(Arc::new(move |seed| Box::new(make(seed))), closure)).with_name(name)
    }

    /// Tree search. An error of the predictor ends the match.
    ///
    /// It searches all of the games under way as one batch, on the thread that runs the match. With a
    /// time or a clock, it searches each game on that game's thread, for as long as the time allows.
    pub fn mcts(
        name: impl Into<String>,
        mcts: Mcts,
        predictor: impl Predict<G> + Send + 'static,
    ) -> Self {
        Self::of(Kind::Mcts(mcts, Network::new(predictor))).with_name(name)
    }

    fn of(kind: Kind<G>) -> Self {
        Self { kind, settings: Settings::default() }
    }

    setters! {
        /// Sets what results and records call it.
        with_name(name: impl Into<String>);
        /// Sets what a match file knows it by, such as a version or a digest of its weights. The
        /// default is its program, its engine's build, or what its network says of fixed positions.
        with_identity(identity: impl Into<String>);
        /// Sets the time for each move, from a millisecond up. An overrun is measured, and loses
        /// the game only at the [timeout](Self::with_timeout).
        with_time(time: Duration);
        /// Puts it on a clock, in place of a time for each move. It loses the game if its
        /// flag falls, and the control's game limit holds for both players.
        with_clock(clock: TimeControl);
        /// Sets the nodes for each move. AEI has no such limit.
        with_nodes(nodes: u64);
        /// Sets the depth of each search.
        with_depth(depth: u32);
        /// Sets the [contempt](Limits::contempt) of our engine or of [`Level::Hard`].
        with_contempt(contempt: u32);
        /// Sets how many threads it searches on.
        with_threads(threads: usize);
        /// Sets the size of its table, in megabytes.
        with_hash_mb(hash_mb: usize);
        /// Gives our Jungle engine a folder of tables.
        with_tablebase(tablebase: impl Into<PathBuf>);
        /// Gives our engine a file of weights.
        with_weights(weights: impl Into<PathBuf>);
        /// With `false`, an outside engine is sent each position without the moves that led to it.
        with_send_moves(send_moves: bool);
        /// Sets how long an outside engine or a bot may take over a move before it loses the game.
        /// The default is 10 s more than the move time, all that its clock allows, or else a
        /// minute. An outside engine has 10 s to start, or the timeout set here if that is longer.
        with_timeout(timeout: Duration);
    }

    /// Adds an option for an outside engine. An empty value sends the name alone.
    #[must_use]
    pub fn with_option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.options.push((name.into(), value.into()));
        self
    }

    /// The name that it was given, or else its text.
    pub fn name(&self) -> String {
        self.settings.name.clone().unwrap_or_else(|| self.to_string())
    }

    /// Checks that the settings suit the kind of player and the game.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Settings { time, clock, nodes, depth, threads, hash_mb, timeout, .. } = self.settings;
        let (has_options, has_limit) =
            (!self.settings.options.is_empty(), self.settings.has_limit());
        let is_too_short = [time, timeout].iter().flatten().any(|time| time.as_millis() == 0);
        let has_zero =
            nodes == Some(0) || depth == Some(0) || [threads, hash_mb].contains(&Some(0));
        let is_for_engines = threads.or(hash_mb).is_some() || has_options;
        let is_counted = nodes.is_some() || depth.is_some();
        let is_full_strength = matches!(self.kind, Kind::Engine(None | Some(Level::Hard)));
        let outside = self.outside().map_or(Ok(()), |engine| engine.check());
        let why = match (&self.kind, &outside) {
            _ if is_too_short => "a time must be 1ms or more",
            _ if has_zero => "nodes, depth, threads and hash must be 1 or more",
            _ if time.and(clock).is_some() => "it takes a time or a clock, not both",
            _ if clock.is_some_and(|it| it.is_untimed()) => {
                "its clock needs a time per move or a reserve"
            }
            _ if timeout.is_some() && timeout <= time => "its timeout must be longer than its time",
            _ if self.settings.tablebase.is_some() && !is_full_strength => {
                "a tablebase is for engine and hard"
            }
            _ if self.settings.contempt.is_some() && !is_full_strength => {
                "contempt is for engine and hard"
            }
            _ if self.settings.weights.is_some() && !matches!(self.kind, Kind::Engine(_)) => {
                "weights are for our engine and the levels"
            }
            _ if self.settings.send_moves.is_some() && !matches!(self.kind, Kind::Outside(..)) => {
                "send_moves is for outside engines"
            }
            (_, Err(why)) => why,
            (Kind::Engine(None) | Kind::Outside(Protocol::Uci | Protocol::Jcei, _), _)
                if !has_limit =>
            {
                "it needs a limit: time, clock, nodes or depth"
            }
            (Kind::Engine(_), _) if has_options => "options are for outside engines",
            (Kind::Engine(_), _) if timeout.is_some() => {
                "a timeout is for outside engines and bots"
            }
            (Kind::Outside(Protocol::Aei, _), _) if nodes.is_some() => "AEI has no node limit",
            (Kind::Bot(..), _) if is_for_engines => "threads, hash and options are for engines",
            (Kind::Mcts(..), _) if is_for_engines || is_counted || timeout.is_some() => {
                "tree search takes only a name, and a time or a clock"
            }
            (Kind::Mcts(mcts, _), _) => return Ok(mcts.check()?),
            _ => return Ok(()),
        };
        Err(setting!("player {:?}: {why}", self.name()))
    }

    /// The limits of each move, but for the clock.
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = match self.kind {
            Kind::Engine(Some(level)) => level.into(),
            // An engine with no limit at all would never answer.
            Kind::Bot(..) if !self.settings.has_limit() => Level::Hard.into(),
            _ => Limits::new(),
        };
        limits = self.settings.time.map_or(limits, |time| limits.with_time(time));
        limits = self.settings.nodes.map_or(limits, |nodes| limits.with_nodes(nodes));
        limits = self.settings.contempt.map_or(limits, |contempt| limits.with_contempt(contempt));
        self.settings.depth.map_or(limits, |depth| limits.with_depth(depth))
    }

    /// Its tree search, if that is done in batches. A timed one cannot wait for other games.
    pub(crate) fn batched(&self) -> Option<(Mcts, Network<G>)> {
        let Kind::Mcts(mcts, network) = &self.kind else { return None };
        (!self.settings.is_timed()).then(|| (*mcts, network.clone()))
    }

    /// Whether many games at once cost it little, and leave its play the same.
    pub(crate) const fn suits_many_games(&self) -> bool {
        matches!(self.kind, Kind::Engine(Some(Level::Easy | Level::Normal)) | Kind::Mcts(..))
            && !self.settings.is_timed()
    }

    /// The player, if it is an outside engine. It is not yet running.
    pub(crate) fn outside(&self) -> Option<OutsideEngine<G>> {
        let Kind::Outside(protocol, words) = &self.kind else { return None };
        Some(self.engine_at(*protocol, words))
    }

    fn engine_at(&self, protocol: Protocol, words: &[String]) -> OutsideEngine<G> {
        let Settings { threads, hash_mb, timeout, options, .. } = &self.settings;
        let sends_moves = self.settings.send_moves.unwrap_or(true);
        let mut engine = OutsideEngine::new(protocol, words).with_send_moves(sends_moves);
        for (name, size) in [("Threads", threads), ("Hash", hash_mb)] {
            let name = if protocol == Protocol::Aei { name.to_lowercase() } else { name.into() };
            engine.options.extend(size.map(|size| (name, size.to_string())));
        }
        engine.options.extend_from_slice(options);
        engine = timeout.iter().copied().fold(engine, OutsideEngine::with_timeout);
        engine.timeout = self.settings.move_timeout();
        engine
    }

    /// A bot that plays as this entrant, one game at a time. Each folder of tables is opened once.
    pub(crate) fn to_bot(
        &self,
        tables: &mut HashMap<PathBuf, Arc<dyn Endgames>>,
    ) -> Result<Box<dyn Bot<G> + Send>, Error> {
        self.limits().check().map_err(|why| self.unready(why))?;
        let Settings { threads, hash_mb, tablebase, .. } = &self.settings;
        let timeout = self.settings.move_timeout();
        Ok(match &self.kind {
            Kind::Engine(level) => {
                // Clearing a large table would take longer than a whole game at the shallow levels.
                let is_shallow = level.is_some_and(|level| level < Level::Hard);
                let hash_mb = hash_mb.unwrap_or(if is_shallow { 1 } else { DEFAULT_HASH_MB });
                let mut engine = Engine::with_hash_mb(hash_mb).map_err(|why| self.unready(why))?;
                engine.set_threads(threads.unwrap_or(1)).map_err(|why| self.unready(why))?;
                if let Some(path) = &self.settings.weights {
                    let failure = |why| self.unready(format_args!("{}: {why}", path.display()));
                    engine.set_evaluator(G::Evaluator::open(path).map_err(failure)?);
                }
                if let Some(folder) = tablebase {
                    let key = folder.canonicalize().unwrap_or_else(|_| folder.clone());
                    let opened =
                        tables.remove(&key).map_or_else(|| open_tablebase::<G>(folder), Ok);
                    let opened = opened.map_err(|why| self.unready(why))?;
                    engine.set_endgames(Some(tables.entry(key).or_insert(opened).clone()));
                }
                Box::new(engine)
            }
            Kind::Outside(protocol, words) => Box::new(self.engine_at(*protocol, words)),
            Kind::Bot(make, _) => Box::new(Threaded { make: make.clone(), timeout, link: None }),
            Kind::Mcts(mcts, network) => Box::new(TreeSearch::new(*mcts, network.clone())),
        })
    }

    /// The player as a bot for use outside a match, such as behind a [`Server`](crate::Server). It
    /// keeps to its own time, nodes and depth, beside those that it is given.
    ///
    /// # Errors
    ///
    /// It has a clock, a setting does not suit it, or its files cannot be read.
    pub fn start(&self) -> Result<Capped<G>, Error> {
        if self.settings.clock.is_some() {
            return Err(setting!("player {:?}: a clock of its own is for matches", self.name()));
        }
        // Its caller has the limits that it lacks.
        let needs_limit = matches!(self.kind, Kind::Engine(None) | Kind::Outside(..));
        if needs_limit { self.clone().with_name(self.name()).with_depth(1) } else { self.clone() }
            .check()?;
        let bot = match &self.kind {
            Kind::Bot(make, _) => make(0),
            Kind::Outside(protocol, words) => {
                let mut engine = self.engine_at(*protocol, words);
                engine.timeout = None;
                Box::new(engine.open().map_err(|why| self.unready(why))?)
            }
            _ => self.to_bot(&mut HashMap::new())?,
        };
        Ok(Capped::new(bot, self.limits()))
    }

    /// The error that ends the match, if this fault is not one that loses a game.
    pub(crate) fn error_behind(&self, fault: &Fault) -> Option<Error> {
        if let Kind::Mcts(_, network) = &self.kind
            && let Some(why) = network.take_error()
        {
            return Some(mcts::Error::Predict(why).into());
        }
        match (&self.kind, fault) {
            (_, Fault::System(why)) | (Kind::Engine(_) | Kind::Mcts(..), Fault::Crash(why)) => {
                Some(Error::Failed { player: self.name(), why: printable(why).into_owned() })
            }
            _ => None,
        }
    }

    /// What a match file knows it by, beside its text. The first mark is the user's, or is empty.
    pub(crate) fn marks(&self, rules: G::Rules) -> Result<Vec<Mark>, Error> {
        let Settings { identity, options, tablebase, .. } = &self.settings;
        let mut marks = vec![Mark::new("identity", identity.as_deref().unwrap_or_default())];
        match &self.kind {
            _ if identity.is_some() => {}
            Kind::Engine(_) => {
                marks.push(Mark::new("build", BUILD));
                let weights = self.settings.weights.as_deref().map(identity::digest);
                marks.extend(weights.and_then(Result::ok).map(|sum| Mark::new("weights", sum)));
                let tables = tablebase.as_ref().and_then(|folder| Tablebase::open(folder).ok());
                marks.extend(
                    tables.map(|tables| Mark::new("tables", tables.files().count().to_string())),
                );
            }
            Kind::Outside(protocol, words) => {
                let running = self.engine_at(*protocol, words).open();
                marks.extend(running.map(|engine| Mark::new("id", engine.id().join("; "))));
                let values = options.iter().map(|(_, value)| value);
                marks.extend(identity::files(&words[0], words[1..].iter().chain(values)));
            }
            Kind::Bot(_, closure) => {
                let program = std::env::current_exe().and_then(|path| identity::digest(&path));
                marks.push(Mark::new("program", program.map_err(|why| self.unready(why))?));
                marks.push(Mark::new("closure", format!("{closure:?}")));
                // Only a bot that is given limits is known to keep to them.
                if self.settings.has_limit() {
                    let small = Limits::new()
                        .with_nodes(2000)
                        .with_depth(4)
                        .with_time(Duration::from_secs(1));
                    marks.extend(identity::searches(
                        &mut *self.to_bot(&mut HashMap::new())?,
                        rules,
                        &small,
                    ));
                }
            }
            Kind::Mcts(_, network) => {
                marks.extend([Mark::new("build", BUILD), identity::network(network, rules)?]);
            }
        }
        Ok(marks)
    }

    pub(crate) fn unready(&self, why: impl ToString) -> Error {
        Error::Start { player: self.name(), why: printable(&why.to_string()).into_owned() }
    }
}

impl<G: Searchable> From<Level> for Entrant<G> {
    fn from(level: Level) -> Self {
        Self::level(level)
    }
}
