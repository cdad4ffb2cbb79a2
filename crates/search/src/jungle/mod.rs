//! The Jungle engine.

mod alphabeta;
mod chasing;
mod den;
mod draws;
mod endgames;
pub(crate) mod inputs;
pub(crate) mod layer;
pub(crate) mod network;
mod picker;
mod plain;
mod quiescence;
mod searcher;
#[cfg(target_feature = "simd128")]
mod simd128;

use std::sync::OnceLock;

pub use network::{Network, NetworkState};
use trapline_core::jungle::{Chase, Game, Move, Position};

use self::plain::Plain;
pub(crate) use self::plain::rough_evaluation;
use self::searcher::Searcher;
use crate::engine::Search;
use crate::job::{Job, prefer};
use crate::score::win_at;
use crate::{Error, Evaluate, Level, Report, Searchable, deepening};

#[cfg(feature = "training")]
pub(crate) use draws::fading;

/// An engine for Jungle.
pub type Engine<E = Network> = crate::Engine<Game, E>;

const NORMAL_DEPTH: u32 = 3;

impl Searchable for Game {
    type Evaluator = Network;
}

impl Search for Game {
    fn run_search(
        &self,
        evaluator: &impl Evaluate<Position>,
        mut job: Job<'_, Move>,
    ) -> Result<Report<Move>, Error> {
        let position = self.position();
        let is_normal = job.limits.level() == Some(Level::Normal);
        let mut candidates = if is_normal {
            searcher::candidates(self, &rough_evaluation)
        } else {
            searcher::candidates(self, evaluator)
        };
        job.narrow(&mut candidates, |chosen| position.play(chosen).ok());
        if is_normal {
            return job.run(NORMAL_DEPTH, 1, |context, limits| {
                let mut tree = Plain(Searcher::new(self, &rough_evaluation, 0, context));
                deepening::deepen(&mut tree, candidates.clone(), limits)
            });
        } else if job.limits.level() == Some(Level::Easy) {
            let of_move = |first| candidates.iter().find(|it| it.first == first).copied();
            let mut choices: Vec<_> = self.legal_moves().iter().filter_map(of_move).collect();
            prefer(&mut choices, |first| of_move(first).is_some_and(|it| it.score == win_at(1)));
            prefer(&mut choices, |first: Move| position.occupied().contains(first.to));
            let found = choices[job.random.below(choices.len())];
            return Ok(job.unsearched(found.first, found.score));
        }
        // Tables know nothing of the moves that chasing forbids.
        let tables = job.endgames.filter(|_| self.rules().chase() == Chase::None);
        let wanted = job.limits.multipv();
        let mut ranked = match tables {
            Some(tables) => endgames::ranked(tables, self, job.is_half_spent())?,
            None => None,
        };
        if let Some(ranked) = &mut ranked {
            ranked.retain(|&(first, _)| candidates.iter().any(|it| it.first == first));
            let keeps_value = |first| {
                ranked.iter().any(|(it, after)| *it == first && after.value == ranked[0].1.value)
            };
            candidates.retain(|candidate| keeps_value(candidate.first));
            let depth = job.limits.depth().unwrap_or(endgames::DEPTH).min(endgames::DEPTH);
            job.limits = job.limits.with_depth(depth).with_multipv(1);
        }
        let failure = OnceLock::new();
        let found = job.run(NORMAL_DEPTH, 1, |context, limits| {
            let mut tree = Searcher::new(self, evaluator, limits.contempt().unwrap_or(0), context);
            tree.endgames = tables.filter(|_| ranked.is_none()).map(|tables| (tables, &failure));
            deepening::deepen(&mut tree, candidates.clone(), limits)
        })?;
        match (failure.into_inner(), tables.zip(ranked)) {
            (Some(why), _) => Err(why),
            (_, Some((tables, ranked))) => endgames::report(tables, self, ranked, found, wanted),
            _ => Ok(found),
        }
    }
}
