//! The Jungle engine.

mod alphabeta;
mod den;
mod draws;
pub(crate) mod layer;
pub(crate) mod network;
mod picker;
mod plain;
mod quiescence;
mod searcher;

pub use network::{Network, NetworkState};
use trapline_core::jungle::{Game, Move, Position};

use self::plain::Plain;
pub(crate) use self::plain::rough_evaluation;
use self::searcher::Searcher;
use crate::job::Job;
use crate::{Error, Evaluate, Level, Report, Searchable, deepening};

#[cfg(feature = "training")]
pub(crate) use draws::fading;

/// An engine for Jungle.
pub type Engine<E = Network> = crate::Engine<Game, E>;

const NORMAL_DEPTH: u32 = 3;

impl Searchable for Game {
    type Move = Move;
    type Position = Position;
    type Evaluator = Network;

    fn run_search(
        &self,
        evaluator: &impl Evaluate<Position>,
        job: Job<'_, Move>,
    ) -> Result<Report<Move>, Error> {
        if let Some(outcome) = self.outcome() {
            return Err(Error::GameOver(outcome.to_string()));
        }
        let position = self.position();
        let mut random = job.random(position.key(), self.moves().len());
        if job.limits.level() == Some(Level::Normal) {
            return job.run(NORMAL_DEPTH, 1, random, |context, limits| {
                let mut tree = Plain(Searcher::new(self, &rough_evaluation, context));
                deepening::deepen(&mut tree, searcher::candidates(self, &rough_evaluation), limits)
            });
        }
        let candidates = searcher::candidates(self, evaluator);
        if job.limits.level() == Some(Level::Easy) {
            let captures = position.legal_moves_to(position.occupied());
            let moves = if captures.is_empty() { self.legal_moves() } else { captures };
            let chosen = moves.get(random.below(moves.len()));
            let found = candidates.iter().find(|candidate| Some(candidate.first) == chosen);
            let found = found.unwrap_or(&candidates[0]);
            return Ok(job.unsearched(found.first, found.score));
        }
        job.run(NORMAL_DEPTH, 1, random, |context, limits| {
            deepening::deepen(
                &mut Searcher::new(self, evaluator, context),
                candidates.clone(),
                limits,
            )
        })
    }
}
