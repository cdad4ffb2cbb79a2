//! An outside engine as a player.

use std::time::Duration;

use trapline_core::{AnyGame, Playable};
use trapline_search::{Bot, Fault, Limits, Monitor, Report, Stopwatch};

use super::aei::{client as aei, sharp};
use super::info::Info;
use super::lines::split_word;
use super::process::Process;
use super::replies;
use super::uci::client as uci;
use super::wait::Wait;

/// Loading an engine can take much longer than one of its moves.
const START_TIMEOUT: Duration = Duration::from_secs(10);
/// How long an engine thinks if it is asked to `choose`, or to play as a level.
const USUAL_TIME: Duration = Duration::from_millis(1500);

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
    pub(crate) const ALL: [Self; 3] = [Self::Uci, Self::Jcei, Self::Aei];

    /// The protocol in lower case, which is also its greeting.
    pub const fn name(self) -> &'static str {
        ["uci", "jcei", "aei"][self as usize]
    }
}

/// Another program as a [`Bot`]: a Jungle engine over UCI, or an Arimaa engine over AEI.
///
/// The program starts when it is first needed, and again after a fault. Dropping the value ends the
/// program and all that it started. For a match, use [`Entrant::command`](crate::Entrant::command).
///
/// ```no_run
/// use trapline_arena::{Bot, OutsideEngine, Protocol};
/// use trapline_core::arimaa::Game;
/// use trapline_search::{Limits, Stopwatch};
///
/// let sharp = OutsideEngine::new(Protocol::Aei, ["sharp", "aei"]).with_option("threads", "2");
/// let mut sharp = sharp.open()?;
/// let found = sharp.think(&Game::new(), &Limits::new().with_depth(8), &mut Stopwatch::start())?;
/// println!("{} after {} nodes", found.best, found.nodes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutsideEngine<G: Playable> {
    protocol: Protocol,
    words: Vec<String>,
    pub(crate) options: Vec<(String, String)>,
    /// A match's limit on the whole of a move. It takes the place of `patience`.
    pub(crate) timeout: Option<Duration>,
    patience: Option<Duration>,
    sends_moves: bool,
    session: Option<Session<G>>,
}

/// A running engine, and what it has been told.
#[derive(Debug)]
struct Session<G: Playable> {
    process: Process,
    id: Vec<String>,
    /// Whether it is told the rules, in our text for them.
    reads_rules: bool,
    /// The options that stand for its limits.
    limits: Vec<(&'static str, String)>,
    rules: G::Rules,
    start: G::Position,
    /// Only AEI remembers moves.
    moves: Vec<G::Move>,
}

impl<G: Playable> OutsideEngine<G> {
    /// An engine that is not yet running. `words` are the program and its arguments.
    pub fn new(protocol: Protocol, words: impl IntoIterator<Item: Into<String>>) -> Self {
        let words = words.into_iter().map(Into::into).collect();
        let (options, timeout, patience, session) = Default::default();
        Self { protocol, words, options, timeout, patience, sends_moves: true, session }
    }

    /// Adds an option, which is sent when the engine starts. An empty value sends the name alone.
    #[must_use]
    pub fn with_option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.push((name.into(), value.into()));
        self
    }

    /// Sets when the engine has hung: how long it may go on past a search's time, take over a depth
    /// or a number of nodes, or be silent in a search with no limit. The default is 10 s past a
    /// time, and else a minute. It has 10 s to start, or this if it is longer.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { patience: Some(timeout), ..self }
    }

    /// With `false`, the engine is sent each position alone, without the moves that led to it. Some
    /// engines read nothing else. It then knows nothing of repetition.
    #[must_use]
    pub fn with_send_moves(self, sends_moves: bool) -> Self {
        Self { sends_moves, ..self }
    }

    /// Starts the program now.
    ///
    /// # Errors
    ///
    /// The protocol is for the other game, or the program does not start and answer its greeting.
    pub fn open(mut self) -> Result<Self, Fault> {
        self.new_game(&G::new(), &Limits::new(), &mut Stopwatch::start()).map(|()| self)
    }

    /// The running engine's `id` lines, such as `name Sharp`.
    pub fn id(&self) -> &[String] {
        self.session.as_ref().map_or(&[], |session| &session.id)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let is_garbled = |(name, value): &(String, String)| {
            name.trim().is_empty() || name.chars().chain(value.chars()).any(char::is_control)
        };
        Err(match (self.protocol, G::new().into()) {
            (Protocol::Aei, AnyGame::Jungle(_)) => "aei is a protocol for arimaa".to_owned(),
            (Protocol::Uci | Protocol::Jcei, AnyGame::Arimaa(_)) => {
                format!("{} is a protocol for jungle", self.protocol.name())
            }
            _ if self.words.is_empty() => "it needs a command, as cmd=PROGRAM".to_owned(),
            _ if self.options.iter().any(is_garbled) => {
                "an option needs a name, and one line".into()
            }
            _ => return Ok(()),
        })
    }

    fn greet(
        &self,
        wait: &mut Wait,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Session<G>, Fault> {
        self.check().map_err(Fault::Crash)?;
        let process = Process::start(&self.words);
        let mut process =
            process.map_err(|why| Fault::System(format!("{}: {why}", self.words[0])))?;
        let (mut id, mut reads_rules) = (Vec::new(), false);
        process.send(self.protocol.name());
        process.listen(wait, monitor, |word, rest, _| {
            id.extend((word == "id").then(|| rest.to_owned()));
            reads_rules |=
                matches!((word, rest), ("option", "name Rules type string default standard"))
                    || word == "id" && rest.starts_with("name trapline");
            // jungine answers either of its greetings with its own word.
            matches!(word, "uciok" | "jceiok" | "aeiok").then_some(())
        })?;
        Ok(Session {
            process,
            id,
            reads_rules,
            limits: Vec::new(),
            rules: G::Rules::default(),
            start: *G::new().start(),
            moves: Vec::new(),
        })
    }

    /// A running engine at the start of this game. After a fault there is none.
    fn begin(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Session<G>, Fault> {
        let wait = &mut Wait::new(self.patience.unwrap_or_default().max(START_TIMEOUT));
        let is_new = self.session.is_none();
        let mut session = self.session.take().map_or_else(|| self.greet(wait, monitor), Ok)?;
        session.set_limits(self.protocol, limits);
        let process = &mut session.process;
        // AEI lists no options, and has an engine that does not know one only warn of it.
        let is_aei = self.protocol == Protocol::Aei;
        session.reads_rules |= is_aei && game.rules() != G::Rules::default();
        if session.reads_rules {
            process.set_option(if is_aei { "rules" } else { "Rules" }, game.rules());
        }
        for (name, value) in self.options.iter().filter(|_| is_new) {
            process.set_option(name, value);
        }
        match self.protocol {
            Protocol::Aei => aei::new_game(process, game),
            Protocol::Uci | Protocol::Jcei => uci::new_game(process, &self.options),
        }
        process.send("isready");
        process.listen(wait, monitor, |word, _, _| (word == "readyok").then_some(()))?;
        Ok(Session { rules: game.rules(), start: *game.start(), moves: Vec::new(), ..session })
    }

    /// Starts a search. Returns the engine, and whether it has the game with the colours swapped.
    fn go(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<(Session<G>, bool), Fault> {
        let is_aei = self.protocol == Protocol::Aei;
        let is_bare = is_aei && !self.sends_moves && !game.is_setup();
        let bare = is_bare.then(|| G::from_position(*game.position()));
        let game = bare.as_ref().unwrap_or(game);
        let flipped = sharp::is_named(self.id()).then(|| sharp::flipped_game(game)).flatten();
        let game = flipped.as_ref().unwrap_or(game);

        let goes_on = |known: &mut Session<G>| {
            !is_aei || known.start == *game.start() && game.moves().starts_with(&known.moves)
        };
        let known = self.session.take_if(goes_on);
        let mut session = known.map_or_else(|| self.begin(game, limits, monitor), Ok)?;
        session.set_limits(self.protocol, limits);
        if is_aei {
            let news = &game.moves()[session.moves.len()..];
            aei::go(&session.process, news, game.player(), limits);
            session.moves.extend(news);
        } else {
            uci::set_position(&session.process, game, self.sends_moves);
            uci::go(&session.process, game, limits, monitor.root_moves());
        }
        Ok((session, flipped.is_some()))
    }

    /// The engine's answer, which need not be `among` the moves that it was given. It is told
    /// the limits, and waited for as for a search within those `awaited`.
    fn ask(
        &mut self,
        game: &G,
        among: &[G::Move],
        [limits, awaited]: [&Limits; 2],
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let (mut session, is_flipped) = self.go(game, limits, monitor)?;
        let (is_aei, is_sharp) = (self.protocol == Protocol::Aei, sharp::is_named(&session.id));
        let wait = &mut match self.timeout {
            None => Wait::for_search(awaited, self.patience),
            timeout => Wait::for_move(awaited, timeout),
        };
        let wanted = match limits.multipv() {
            lines if lines <= 1 || is_aei => 1,
            lines if among.is_empty() => lines.min(game.legal_moves()?.len()),
            lines => lines.min(among.len()),
        };
        let mut info = Info::new(game, if is_aei { usize::MAX } else { 1 }, wanted);
        let answer = session.process.listen(wait, monitor, |word, rest, monitor| {
            let best = match word {
                "info" => info.hear(rest),
                "log" if is_sharp => info.hear(&sharp::info_in_log(rest)?),
                // In UCI, a move to ponder on may follow.
                "bestmove" => {
                    return Some(if is_aei { rest } else { split_word(rest).0 }.to_owned());
                }
                _ => None,
            };
            let best = best.filter(|best| among.is_empty() || among.contains(best))?;
            monitor.progress(&info.report(best, monitor.elapsed()));
            None
        })?;
        if answer.eq_ignore_ascii_case("resign") {
            self.session = Some(session);
            return Err(Fault::Resignation);
        }
        let answer = if is_flipped { sharp::flipped_move(answer) } else { answer };
        let best = answer.parse().map_err(|why| Fault::illegal(&answer, why))?;
        game.check(best).map_err(|why| Fault::illegal(&answer, why))?;
        self.session = Some(session);
        Ok(info.report(best, monitor.elapsed()))
    }
}

impl<G: Playable> Session<G> {
    fn set_limits(&mut self, protocol: Protocol, limits: &Limits) {
        let (wanted, unset) = match protocol {
            Protocol::Aei => (aei::limit_options(limits), 0),
            Protocol::Uci | Protocol::Jcei => (uci::limit_options(limits), 1),
        };
        if wanted != self.limits {
            self.limits.iter().for_each(|(name, _)| self.process.set_option(name, unset));
            wanted.iter().for_each(|(name, value)| self.process.set_option(name, value));
            self.limits = wanted;
        }
    }
}

/// `choose` thinks for 1.5 s. Scores and forced results are the engine's own, and are not checked.
impl<G: Playable> Bot<G> for OutsideEngine<G> {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        Ok(self.think(game, &Limits::new().with_time(USUAL_TIME), &mut Stopwatch::start())?.best)
    }

    fn new_game(
        &mut self,
        opening: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<(), Fault> {
        self.session = Some(self.begin(opening, limits, monitor)?);
        Ok(())
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let is_aei = self.protocol == Protocol::Aei;
        let has_end = limits.time_to_think().is_some() || limits.depth().is_some();
        let limits = &match (limits.nodes(), limits.level()) {
            (Some(_), _) if is_aei && !has_end => {
                Err(Fault::Crash("AEI has no node limit".into()))?
            }
            (None, Some(_)) if !has_end => limits.with_time(USUAL_TIME),
            _ => *limits,
        };
        if self.session.as_ref().is_none_or(|known| known.rules != game.rules()) {
            self.new_game(game, limits, monitor)?;
        }
        let among = monitor.root_moves().iter().copied().filter(|&chosen| game.is_legal(chosen));
        let among = Vec::from_iter(among);
        let is_open_ended = limits.time_to_think().is_none() && limits.depth().is_none();
        if among.is_empty() && is_open_ended && self.timeout.is_none() && sharp::is_named(self.id())
        {
            return sharp::deepen(monitor, |depth, monitor| {
                self.ask(game, &[], [&limits.with_depth(depth), limits], monitor)
            });
        } else if among.is_empty() {
            return self.ask(game, &[], [limits; 2], monitor);
        } else if !is_aei {
            let found = self.ask(game, &among, [limits; 2], monitor)?;
            let mut firsts = found.lines.iter().map(|line| line.pv[0]).chain([found.best]);
            if firsts.all(|first| among.contains(&first)) {
                return Ok(found);
            }
        }
        replies::search(self, game, &among, (limits, if is_aei { 4 } else { 1 }), monitor)
    }
}
