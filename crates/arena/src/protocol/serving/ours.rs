//! Our engine, with the options that name files.

use std::sync::Arc;

use trapline_core::Playable;
use trapline_core::jungle::{self, Endgames};
use trapline_search::{
    Bot, BotOption, Engine, Error, Fault, Limits, Monitor, Report, Searchable, Trained,
};
use trapline_tablebase::Tablebase;

use super::Server;

const TABLES: &str = "TablebasePath";
const WEIGHTS: &str = "WeightsPath";
const CONTEMPT: &str = "Contempt";

/// Our engine's server, which judges by this network until a controller names a file of weights.
/// [`serve_uci`](crate::serve_uci) and [`serve_aei`](crate::serve_aei) run it with the default one.
pub fn our_server<G: Searchable>(network: G::Evaluator) -> Server<impl Bot<G>> {
    let engine = Engine::new().with_evaluator(network.clone());
    let ours = Ours { engine, usual: network, contempt: 0, tables: None, failed_under: None };
    let server = Server::new("trapline", ours).with_author("the trapline developers");
    server.with_version(env!("CARGO_PKG_VERSION"))
}

struct Ours<G: Searchable> {
    engine: Engine<G>,
    /// The network of an empty path.
    usual: G::Evaluator,
    contempt: u32,
    tables: Option<Arc<dyn Endgames>>,
    /// The rules under which the tables failed, while they are off.
    failed_under: Option<G::Rules>,
}

impl<G: Searchable> Bot<G> for Ours<G> {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        self.engine.choose(game)
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        if self.failed_under.take_if(|rules| *rules != game.rules()).is_some() {
            self.engine.set_endgames(self.tables.clone());
        }
        let limits = &if self.contempt > 0 { limits.with_contempt(self.contempt) } else { *limits };
        match self.engine.search_with(game, limits, monitor) {
            Err(Error::Endgames(why)) => {
                monitor.log(&format!("error: the tables are off: {why}"));
                self.failed_under = Some(game.rules());
                self.engine.set_endgames(None);
                self.engine.think(game, limits, monitor)
            }
            found => Ok(found?),
        }
    }

    fn new_game(
        &mut self,
        opening: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<(), Fault> {
        self.engine.new_game(opening, limits, monitor)
    }

    fn ponders(&self) -> bool {
        true
    }

    fn options(&self) -> Vec<BotOption> {
        let is_jungle = G::NAME == jungle::Game::NAME;
        let (name, max) = (CONTEMPT, Limits::MAX_CONTEMPT as _);
        let paths = is_jungle.then_some(TABLES).into_iter().chain([WEIGHTS]);
        let mut options = self.engine.options();
        options.extend(is_jungle.then_some(BotOption::Number { name, default: 0, min: 0, max }));
        options.extend(paths.map(|name| BotOption::Text { name, default: "" }));
        options
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let path = Some(value).filter(|path| !path.is_empty());
        match name {
            CONTEMPT => self.contempt = value.parse().map_err(|why| format!("{name}: {why}"))?,
            WEIGHTS => {
                let opened = path.map_or_else(|| Ok(self.usual.clone()), G::Evaluator::open);
                self.engine.set_evaluator(opened.map_err(|why| format!("{name}: {why}"))?);
            }
            TABLES => {
                let opened = path.map(Tablebase::open).transpose();
                self.tables =
                    opened.map_err(|why| format!("{name}: {why}"))?.map(|it| Arc::new(it) as _);
                self.failed_under = None;
                self.engine.set_endgames(self.tables.clone());
            }
            _ => self.engine.set_option(name, value)?,
        }
        Ok(())
    }
}
