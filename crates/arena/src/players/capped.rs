//! A player that has limits of its own, beside those that it is given.

use std::fmt;

use trapline_core::Playable;
use trapline_search::{Bot, BotOption, Fault, Limits, Monitor, Report, Stopwatch};

/// Any [`Bot`], which thinks within both its own limits and its caller's.
///
/// ```
/// use trapline_arena::{Capped, Server};
/// use trapline_search::{Limits, jungle::Engine};
///
/// let shallow = Capped::new(Box::new(Engine::new()), Limits::new().with_depth(2));
/// let mut replies = Vec::new();
/// Server::new("shallow", shallow).uci("go depth 50\n".as_bytes(), &mut replies)?;
/// assert!(!String::from_utf8_lossy(&replies).contains("info depth 3"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Capped<G: Playable> {
    bot: Box<dyn Bot<G>>,
    own: Limits,
}

impl<G: Playable> Capped<G> {
    /// The bot with the time, nodes, depth, contempt and level of these limits.
    pub fn new(bot: Box<dyn Bot<G>>, limits: Limits) -> Self {
        Self { bot, own: limits }
    }

    fn within(&self, given: &Limits) -> Limits {
        fn least<T: Ord>(own: Option<T>, given: Option<T>) -> Option<T> {
            own.into_iter().chain(given).min()
        }
        let (own, mut all) = (self.own, *given);
        all = least(own.time(), given.time()).map_or(all, |time| all.with_time(time));
        all = least(own.nodes(), given.nodes()).map_or(all, |nodes| all.with_nodes(nodes));
        all = least(own.depth(), given.depth()).map_or(all, |depth| all.with_depth(depth));
        all = own.contempt().map_or(all, |contempt| all.with_contempt(contempt));
        least(own.level(), given.level()).map_or(all, |level| all.with_level(level))
    }
}

impl<G: Playable> Bot<G> for Capped<G> {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        if self.own == Limits::new() {
            return self.bot.choose(game);
        }
        Ok(self.bot.think(game, &self.own, &mut Stopwatch::start())?.best)
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        self.bot.think(game, &self.within(limits), monitor)
    }

    fn new_game(
        &mut self,
        opening: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<(), Fault> {
        self.bot.new_game(opening, &self.within(limits), monitor)
    }

    fn ponders(&self) -> bool {
        self.bot.ponders()
    }

    fn options(&self) -> Vec<BotOption> {
        self.bot.options()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.bot.set_option(name, value)
    }
}

impl<G: Playable> fmt::Debug for Capped<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Capped").field("limits", &self.own).finish_non_exhaustive()
    }
}
