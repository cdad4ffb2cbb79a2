//! Who plays in a match.

mod text;

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use trapline_core::arimaa::{self, TimeControl};
use trapline_core::{Playable, jungle};
use trapline_search::mcts::{Mcts, Predict};
use trapline_search::{Level, Limits, Searchable};

use crate::error::setting;
use crate::players::batcher::{Desk, DeskSeat};
use crate::players::bot::{BotSeat, Maker};
use crate::players::engine::EngineSeat;
use crate::players::seat::Seat;
use crate::protocol::client::OutsideSeat;
use crate::runner::pool::News;
use crate::{Bot, Error, open_tablebase};

/// A player with a move time has hung once it is this late.
const LATENESS: Duration = Duration::from_secs(10);
/// The timeout of a player with no move time.
const TIMEOUT: Duration = Duration::from_secs(60);
/// Loading an engine can take much longer than one of its moves.
const START_TIMEOUT: Duration = Duration::from_secs(10);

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
    settings: Settings,
}

#[derive(Clone)]
enum Kind<G: Searchable> {
    Engine(Option<Level>),
    Outside(Command),
    Bot(Maker<G>),
    Mcts(Desk<G>),
}

/// What an outside engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// UCI with Jungle's FEN and moves.
    Uci,
    /// UCI that opens with jungine's greeting, `jcei`.
    Jcei,
    /// The Arimaa Engine Interface.
    Aei,
}

impl Protocol {
    const ALL: [Self; 3] = [Self::Uci, Self::Jcei, Self::Aei];

    /// The protocol in lower case, which is also its greeting.
    pub const fn name(self) -> &'static str {
        ["uci", "jcei", "aei"][self as usize]
    }

    const fn game(self) -> &'static str {
        match self {
            Self::Uci | Self::Jcei => jungle::Game::NAME,
            Self::Aei => arimaa::Game::NAME,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Command {
    pub(crate) protocol: Protocol,
    /// The program, then its arguments.
    pub(crate) words: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Settings {
    name: Option<String>,
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    pub(crate) threads: Option<usize>,
    pub(crate) hash_mb: Option<usize>,
    pub(crate) tablebase: Option<PathBuf>,
    timeout: Option<Duration>,
    pub(crate) options: Vec<(String, String)>,
}

impl Settings {
    pub(crate) fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(self.time.map_or(TIMEOUT, |time| time.saturating_add(LATENESS)))
    }

    /// On a clock there is no waiting beyond the allowance, and by default no less.
    pub(crate) fn timeout_within(&self, allowance: Option<Duration>) -> Duration {
        allowance.map_or(self.timeout(), |most| self.timeout.unwrap_or(most).min(most))
    }

    pub(crate) fn start_timeout(&self) -> Duration {
        self.timeout.unwrap_or_default().max(START_TIMEOUT)
    }

    pub(crate) fn limits(&self, level: Option<Level>) -> Limits {
        let mut limits = level.map_or(Limits::new(), Limits::from);
        limits = self.time.map_or(limits, |time| limits.with_time(time));
        limits = self.nodes.map_or(limits, |nodes| limits.with_nodes(nodes));
        self.depth.map_or(limits, |depth| limits.with_depth(depth))
    }

    const fn has_limit(&self) -> bool {
        self.time.is_some() || self.clock.is_some() || self.nodes.is_some() || self.depth.is_some()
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
        let words = words.into_iter().map(Into::into).collect();
        Self::of(Kind::Outside(Command { protocol, words }))
    }

    /// A player of your own. `make` is called for each game, with a seed for that game. A match file
    /// knows the bot by its name alone.
    pub fn bot<B: Bot<G> + 'static>(
        name: impl Into<String>,
        make: impl Fn(u64) -> B + Send + Sync + 'static,
    ) -> Self {
        Self::of(Kind::Bot(Arc::new(move |seed| Box::new(make(seed))))).with_name(name)
    }

    /// Tree search, over all of the match's games under way at once. The predictor is called on the
    /// thread that runs the match, and its error ends the match. A match file knows it by the name
    /// alone.
    pub fn mcts(
        name: impl Into<String>,
        mcts: Mcts,
        predictor: impl Predict<G> + Send + 'static,
    ) -> Self {
        let predictor = Arc::new(Mutex::new(predictor));
        Self::of(Kind::Mcts(Desk { mcts, predictor })).with_name(name)
    }

    fn of(kind: Kind<G>) -> Self {
        Self { kind, settings: Settings::default() }
    }

    setters! {
        /// Sets what results and records call it.
        with_name(name: impl Into<String>);
        /// Sets the time for each move, from a millisecond up. An overrun is measured, and loses
        /// the game only at the [timeout](Self::with_timeout).
        with_time(time: Duration);
        /// Puts it on a clock, in Arimaa, in place of a time for each move. It loses the game if its
        /// flag falls, and the control's game limit holds for both players.
        with_clock(clock: TimeControl);
        /// Sets the nodes for each move. AEI has no such limit.
        with_nodes(nodes: u64);
        /// Sets the depth of each search.
        with_depth(depth: u32);
        /// Sets how many threads it searches on.
        with_threads(threads: usize);
        /// Sets the size of its table, in megabytes.
        with_hash_mb(hash_mb: usize);
        /// Gives our Jungle engine a folder of tables.
        with_tablebase(tablebase: impl Into<PathBuf>);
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
        let settings = &self.settings;
        let Settings { time, clock, nodes, depth, threads, hash_mb, timeout, options, .. } =
            settings;
        let refuse_if = |is_wrong: bool, why: &str| {
            if is_wrong { Err(setting!("player {:?}: {why}", self.name())) } else { Ok(()) }
        };
        let needs_limit = "it needs a limit: time, nodes, depth or, in Arimaa, clock";
        refuse_if(
            [time, timeout].into_iter().flatten().any(|time| time.as_millis() == 0),
            "a time must be 1ms or more",
        )?;
        refuse_if(
            *nodes == Some(0) || *depth == Some(0) || [threads, hash_mb].contains(&&Some(0)),
            "nodes, depth, threads and hash must be 1 or more",
        )?;
        if let Some(control) = clock {
            refuse_if(G::NAME != arimaa::Game::NAME, "a clock is for arimaa")?;
            refuse_if(time.is_some(), "it takes a time or a clock, not both")?;
            refuse_if(control.is_untimed(), "its clock needs a time per move or a reserve")?;
        }
        let plays_by_tables = matches!(self.kind, Kind::Engine(None | Some(Level::Hard)));
        refuse_if(
            settings.tablebase.is_some() && !plays_by_tables,
            "a tablebase is for engine and hard",
        )?;
        let is_for_engines =
            settings.has_limit() || threads.or(*hash_mb).is_some() || !options.is_empty();
        match &self.kind {
            Kind::Engine(level) => {
                refuse_if(level.is_none() && !settings.has_limit(), needs_limit)?;
                refuse_if(!options.is_empty(), "options are for outside engines")?;
                refuse_if(timeout.is_some(), "a timeout is for outside engines and bots")
            }
            Kind::Outside(Command { protocol, words }) => {
                let is_aei = *protocol == Protocol::Aei;
                let other_game =
                    format!("{} is a protocol for {}", protocol.name(), protocol.game());
                refuse_if(protocol.game() != G::NAME, &other_game)?;
                refuse_if(words.is_empty(), "it needs a command, as cmd=PROGRAM")?;
                refuse_if(!is_aei && !settings.has_limit(), needs_limit)?;
                refuse_if(is_aei && nodes.is_some(), "AEI has no node limit")?;
                refuse_if(
                    time.is_some_and(|time| settings.timeout() <= time),
                    "its timeout must be longer than its time",
                )?;
                let is_garbled = |(name, value): &(String, String)| {
                    name.trim().is_empty()
                        || name.chars().chain(value.chars()).any(char::is_control)
                };
                refuse_if(options.iter().any(is_garbled), "an option needs a name, and one line")
            }
            Kind::Bot(_) => refuse_if(is_for_engines, "a bot takes only a name and a timeout"),
            Kind::Mcts(desk) => {
                refuse_if(is_for_engines || timeout.is_some(), "tree search takes only a name")?;
                Ok(desk.mcts.check()?)
            }
        }
    }

    pub(crate) const fn move_time(&self) -> Option<Duration> {
        self.settings.time
    }

    pub(crate) const fn control(&self) -> Option<TimeControl> {
        self.settings.clock
    }

    pub(crate) const fn is_outside(&self) -> bool {
        matches!(self.kind, Kind::Outside(_))
    }

    pub(crate) const fn desk(&self) -> Option<&Desk<G>> {
        if let Kind::Mcts(desk) = &self.kind { Some(desk) } else { None }
    }

    /// Whether many games at once cost it little, and leave its play the same.
    pub(crate) fn suits_a_crowd(&self) -> bool {
        let is_untimed = self.settings.time.is_none() && self.settings.clock.is_none();
        match self.kind {
            Kind::Engine(level) => is_untimed && level.is_some_and(|level| level < Level::Hard),
            Kind::Mcts(_) => true,
            Kind::Outside(_) | Kind::Bot(_) => false,
        }
    }

    /// A seat for the match's first or second `player`.
    pub(crate) fn seat(
        &self,
        player: usize,
        news: &Sender<News<G>>,
    ) -> Result<Box<dyn Seat<G>>, Error> {
        Ok(match &self.kind {
            Kind::Mcts(desk) => Box::new(DeskSeat::new(desk, player, news.clone())),
            Kind::Engine(level) => {
                let tables =
                    self.settings.tablebase.as_deref().map(open_tablebase::<G>).transpose();
                let tables = tables.map_err(|why| self.unready(why))?;
                Box::new(
                    EngineSeat::new(*level, &self.settings, tables)
                        .map_err(|why| self.unready(why))?,
                )
            }
            Kind::Outside(command) => {
                Box::new(OutsideSeat::new(command.clone(), self.settings.clone()))
            }
            Kind::Bot(make) => Box::new(BotSeat::new(Arc::clone(make), self.settings.timeout())),
        })
    }

    pub(crate) fn unready(&self, why: impl ToString) -> Error {
        Error::Start { player: self.name(), why: why.to_string() }
    }
}

impl<G: Searchable> From<Level> for Entrant<G> {
    fn from(level: Level) -> Self {
        Self::level(level)
    }
}
