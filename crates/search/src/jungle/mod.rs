//! The Jungle engine.

mod alphabeta;
mod den;
mod draws;
mod endgames;
pub(crate) mod layer;
pub(crate) mod network;
mod picker;
mod plain;
mod quiescence;
mod searcher;

use std::sync::OnceLock;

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
        mut job: Job<'_, Move>,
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
        let mut candidates = searcher::candidates(self, evaluator);
        if job.limits.level() == Some(Level::Easy) {
            let captures = position.legal_moves_to(position.occupied());
            let moves = if captures.is_empty() { self.legal_moves() } else { captures };
            let chosen = moves.get(random.below(moves.len()));
            let found = candidates.iter().find(|candidate| Some(candidate.first) == chosen);
            let found = found.unwrap_or(&candidates[0]);
            return Ok(job.unsearched(found.first, found.score));
        }
        let (tables, wanted) = (job.endgames, job.limits.multipv());
        let ranked = tables.map(|tables| endgames::ranked(tables, position)).transpose()?.flatten();
        if let Some(ranked) = &ranked {
            let keeps_value = |first| {
                ranked.iter().any(|(it, after)| *it == first && after.value == ranked[0].1.value)
            };
            candidates.retain(|candidate| keeps_value(candidate.first));
            let depth = job.limits.depth().unwrap_or(endgames::DEPTH).min(endgames::DEPTH);
            job.limits = job.limits.with_depth(depth).with_multipv(1);
        }
        let failure = OnceLock::new();
        let found = job.run(NORMAL_DEPTH, 1, random, |context, limits| {
            let mut tree = Searcher::new(self, evaluator, context);
            tree.endgames = tables.filter(|_| ranked.is_none()).map(|tables| (tables, &failure));
            deepening::deepen(&mut tree, candidates.clone(), limits)
        })?;
        match (failure.into_inner(), tables.zip(ranked)) {
            (Some(why), _) => Err(why),
            (_, Some((tables, ranked))) => {
                endgames::report(tables, position, ranked, found, wanted)
            }
            _ => Ok(found),
        }
    }
}
