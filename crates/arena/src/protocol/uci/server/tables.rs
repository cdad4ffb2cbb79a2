//! Our Jungle engine with the option `TablebasePath`.

use std::sync::Arc;

use trapline_core::jungle::{Endgames, Game, Move, Rules};
use trapline_search::{Bot, BotOption, Engine, Error, Fault, Limits, Monitor, Report};
use trapline_tablebase::Tablebase;

const PATH: &str = "TablebasePath";

#[derive(Default)]
pub(super) struct WithTables {
    engine: Engine<Game>,
    tables: Option<Arc<dyn Endgames>>,
    /// The rules under which the tables failed, while they are off.
    failed_under: Option<Rules>,
}

impl Bot<Game> for WithTables {
    fn choose(&mut self, game: &Game) -> Result<Move, Fault> {
        self.engine.choose(game)
    }

    fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor<Move>,
    ) -> Result<Report<Move>, Fault> {
        if self.failed_under.take_if(|rules| *rules != game.rules()).is_some() {
            self.engine.set_endgames(self.tables.clone());
        }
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
        opening: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor<Move>,
    ) -> Result<(), Fault> {
        self.engine.new_game(opening, limits, monitor)
    }

    fn ponders(&self) -> bool {
        true
    }

    fn options(&self) -> Vec<BotOption> {
        [self.engine.options(), vec![BotOption::Text { name: PATH, default: "" }]].concat()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name != PATH {
            return self.engine.set_option(name, value);
        }
        let opened = (!value.is_empty()).then(|| Tablebase::open(value)).transpose();
        self.tables = opened.map_err(|why| format!("{name}: {why}"))?.map(|it| Arc::new(it) as _);
        self.failed_under = None;
        self.engine.set_endgames(self.tables.clone());
        Ok(())
    }
}
