//! The Arimaa engine.

mod alphabeta;
mod beam;
mod defences;
mod features;
mod goals;
mod head;
pub(crate) mod inputs;
mod known;
pub(crate) mod network;
mod past;
pub(crate) mod policy;
#[cfg(feature = "training")]
pub(crate) mod quick;
mod quiescence;
mod root;
mod searcher;
mod setup;
mod signs;
mod steps;
#[cfg(test)]
mod testing;

pub use network::{Network, NetworkState};
pub use policy::Policy;
use trapline_core::arimaa::{Game, Move, Position};

use self::known::Known;
use self::root::Root;
use self::searcher::Searcher;
use crate::deepening::{self, Candidate};
use crate::engine::Search;
use crate::job::{Job, prefer};
use crate::score::{DRAW, loss_at};
use crate::{Error, Evaluate, Level, Report, Searchable};

/// An engine for Arimaa.
pub type Engine<E = Network> = crate::Engine<Game, E>;

const NORMAL_DEPTH: u32 = alphabeta::TURN as u32;
/// Most nodes are boards in a beam, which the table does not keep.
const NODES_PER_ENTRY: u64 = 16;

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
        if let Some(setup) = setup::choose(position, &mut job.random) {
            return Ok(job.unsearched(setup, DRAW));
        }
        let mut candidates = root::candidates(self);
        job.narrow(&mut candidates, |turn| position.play(turn).ok());
        if job.limits.level() == Some(Level::Easy) {
            // It keeps from losing the game by its own turn, as by a third repetition.
            let floor = candidates[0].score.min(loss_at(2));
            candidates.retain(|candidate| candidate.score >= floor);
            let mover = position.side_to_move();
            let costs = |turn: Move, side| turn.captures().any(|lost| lost.piece.side == side);
            prefer(&mut candidates, |turn| !costs(turn, mover));
            prefer(&mut candidates, |turn| costs(turn, mover.opponent()));
            let Candidate { first, score } = candidates[job.random.below(candidates.len())];
            return Ok(job.unsearched(first, score));
        }
        let known = Known::default();
        job.run(NORMAL_DEPTH, NODES_PER_ENTRY, |context, limits| {
            let mut candidates = candidates.clone();
            let searcher = Searcher::new(self, evaluator, &known, context);
            let mut root = Root::new(searcher, &mut candidates, limits);
            deepening::deepen(&mut root, candidates, limits)
        })
    }
}
