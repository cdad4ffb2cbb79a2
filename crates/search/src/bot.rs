//! The one idea of a player, and our engine and the levels as players.

use trapline_core::Playable;

use crate::{
    DEFAULT_HASH_MB, Engine, Evaluate, Fault, Level, Limits, MAX_HASH_MB, MAX_THREADS, Monitor,
    Report, Searchable,
};

/// A player: given a game and its limits or its clock, it gives a move.
///
/// An [`Engine`], a [`Level`], a [`TreeSearch`](crate::mcts::TreeSearch) and a closure from a game
/// to a move are all players. Any player can play a match, or be served over UCI or AEI.
///
/// A player of your own needs only [`choose`](Self::choose). One that minds the time also implements
/// [`think`](Self::think). The trait will never gain a required method.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use trapline_core::jungle::{Game, Move};
/// use trapline_search::{Bot, Fault, Level};
///
/// struct Hasty;
///
/// impl Bot<Game> for Hasty {
///     fn choose(&mut self, game: &Game) -> Result<Move, Fault> {
///         game.legal_moves().iter().next().ok_or(Fault::Resignation)
///     }
/// }
///
/// let (mut game, mut normal) = (Game::new(), Level::Normal);
/// let players: [&mut dyn Bot<Game>; 2] = [&mut Hasty, &mut normal];
/// for player in players {
///     game.push(player.choose(&game)?)?;
/// }
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Bot<G: Playable> {
    /// Chooses a move, and takes as long as it likes. The game is not over.
    ///
    /// # Errors
    ///
    /// The player resigns or fails. In a match it then loses the game.
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault>;

    /// Chooses a move within the limits, which may hold a clock. Matches, servers and reviews call
    /// this. By default it calls [`choose`](Self::choose).
    ///
    /// A player should give its best move so far once the monitor
    /// [says to stop](Monitor::should_stop), or once [`Limits::time_to_think`] has
    /// [elapsed](Monitor::elapsed). It may ignore a limit that means nothing to it.
    ///
    /// # Errors
    ///
    /// As for [`choose`](Self::choose).
    fn think(
        &mut self,
        game: &G,
        _limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let chosen = self.choose(game)?;
        Ok(Report { elapsed: monitor.elapsed(), ..Report::of_move(chosen) })
    }

    /// Forgets earlier games, and gets ready to play on from `opening`. The limits are those that
    /// its moves will have, as far as they are known. This is not charged to a clock.
    ///
    /// # Errors
    ///
    /// The player cannot start.
    fn new_game(
        &mut self,
        _opening: &G,
        _limits: &Limits,
        _monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether a server should let it think in the opponent's time, until its monitor says to stop.
    /// That helps a player that keeps what it finds. By default it is false.
    fn ponders(&self) -> bool {
        false
    }

    /// The options that a server offers to its controller. By default there are none.
    fn options(&self) -> Vec<BotOption> {
        Vec::new()
    }

    /// Sets one of the [`options`](Self::options). A server gives the name as it is listed there,
    /// and has checked the value against the option's kind.
    ///
    /// # Errors
    ///
    /// Why the value cannot be used.
    fn set_option(&mut self, name: &str, _value: &str) -> Result<(), String> {
        Err(format!("unknown option {name:?}"))
    }
}

/// A setting of a [`Bot`] that a controller may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum BotOption {
    /// A whole number from `min` to `max`.
    Number { name: &'static str, default: i64, min: i64, max: i64 },
    /// `true` or `false`.
    Switch { name: &'static str, default: bool },
    /// Any text, such as a path.
    Text { name: &'static str, default: &'static str },
    /// An action, which has no value.
    Button { name: &'static str },
}

impl BotOption {
    /// The option's name. A controller may write it in any case.
    pub const fn name(self) -> &'static str {
        let (Self::Number { name, .. }
        | Self::Switch { name, .. }
        | Self::Text { name, .. }
        | Self::Button { name }) = self;
        name
    }
}

impl<G: Playable, F: FnMut(&G) -> Result<G::Move, Fault>> Bot<G> for F {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        self(game)
    }
}

/// `choose` plays as [`Level::Hard`], and `think` is [`search_with`](Engine::search_with).
impl<G: Searchable, E: Evaluate<G::Position>> Bot<G> for Engine<G, E> {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        choose_within(Level::Hard.into(), self, game)
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        self.search_with(game, limits, monitor).map_err(Fault::of_search)
    }

    fn new_game(&mut self, _: &G, _: &Limits, _: &mut dyn Monitor<G::Move>) -> Result<(), Fault> {
        self.clear();
        Ok(())
    }

    fn ponders(&self) -> bool {
        true
    }

    fn options(&self) -> Vec<BotOption> {
        let count = |name, now: usize, most: usize| BotOption::Number {
            name,
            default: now as i64,
            min: 1,
            max: most as i64,
        };
        vec![
            count("Hash", self.hash_mb(), MAX_HASH_MB),
            count("Threads", self.threads(), MAX_THREADS),
            BotOption::Button { name: "Clear Hash" },
        ]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        match (name, value.parse()) {
            ("Hash", Ok(megabytes)) => {
                self.set_hash_mb(megabytes).map_err(|why| why.to_string())?
            }
            ("Threads", Ok(threads)) => self.set_threads(threads).map_err(|why| why.to_string())?,
            ("Clear Hash", _) => self.clear(),
            _ => return Err(format!("there is no option {name:?} that takes {value:?}")),
        }
        Ok(())
    }
}

/// A level starts a new engine for each move. To keep a table between moves, give an [`Engine`]
/// limits with a [level](Limits::with_level).
impl<G: Searchable> Bot<G> for Level {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        choose_within((*self).into(), self, game)
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let megabytes = if *self < Self::Hard { 1 } else { DEFAULT_HASH_MB };
        let mut engine = Engine::with_hash_mb(megabytes).map_err(Fault::of_search)?;
        engine.think(game, &limits.with_level(*self), monitor)
    }
}

/// `choose`, for a player that implements `think`.
pub(crate) fn choose_within<G: Playable>(
    limits: Limits,
    bot: &mut impl Bot<G>,
    game: &G,
) -> Result<G::Move, Fault> {
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    let mut monitor = crate::Stopwatch::start();
    #[cfg(all(target_family = "wasm", target_os = "unknown"))]
    let mut monitor = Polls(0);
    Ok(bot.think(game, &limits, &mut monitor)?.best)
}

/// Where there is no clock, time is counted by how often a search asks whether to stop.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
struct Polls(u32);

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
impl<M> Monitor<M> for Polls {
    fn elapsed(&self) -> std::time::Duration {
        // An engine asks every 512 nodes, and visits a million or two a second.
        std::time::Duration::from_micros(300) * self.0
    }

    fn should_stop(&mut self) -> bool {
        self.0 = self.0.saturating_add(1);
        false
    }
}
