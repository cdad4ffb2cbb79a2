//! Our engine as a player.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use trapline_core::jungle::Endgames;
use trapline_search::{DEFAULT_HASH_MB, Engine, Level, Limits, Searchable};

use crate::Fault;
use crate::players::entrant::Settings;
use crate::players::seat::{Choice, Halt, Seat, Stop};
use crate::runner::clocks::Running;

pub(crate) struct EngineSeat<G: Searchable> {
    engine: Engine<G>,
    limits: Limits,
}

impl<G: Searchable> EngineSeat<G> {
    pub(crate) fn new(
        level: Option<Level>,
        settings: &Settings,
        endgames: Option<Arc<dyn Endgames>>,
    ) -> Result<Self, trapline_search::Error> {
        let limits = settings.limits(level);
        limits.check()?;
        // Clearing a large table would take longer than a whole game at the shallow levels.
        let usual_mb =
            if level.is_some_and(|level| level < Level::Hard) { 1 } else { DEFAULT_HASH_MB };
        let mut engine = Engine::with_hash_mb(settings.hash_mb.unwrap_or(usual_mb))?;
        engine.set_threads(settings.threads.unwrap_or(1))?;
        engine.set_endgames(endgames);
        Ok(Self { engine, limits })
    }
}

impl<G: Searchable> Seat<G> for EngineSeat<G> {
    fn begin(&mut self, _: &G, seed: u64, _: &Stop) -> Result<(), Halt> {
        self.engine.clear();
        self.limits = self.limits.with_seed(seed);
        Ok(())
    }

    fn choose(
        &mut self,
        game: &G,
        clock: Option<Running<'_>>,
        stop: &Stop,
    ) -> Result<Choice<G::Move>, Halt> {
        let limits =
            clock.and_then(Running::time_left).map_or(self.limits, |it| self.limits.with_clock(it));
        let search = || self.engine.search_with(game, &limits, &mut stop.stopwatch());
        let found = panic::catch_unwind(AssertUnwindSafe(search));
        // A move from a search that was cut short must not reach the record.
        if stop.is_raised() {
            return Err(Halt::Stopped);
        }
        let found = found.map_err(|why| Fault::panicked(&*why))?.map_err(Fault::from)?;
        Ok(Choice { chosen: found.best, nodes: found.nodes })
    }
}
