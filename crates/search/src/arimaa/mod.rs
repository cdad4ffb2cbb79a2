//! The Arimaa engine.

mod material;
mod setup;

pub use material::Material;
use trapline_core::arimaa::{Game, Move, Position};

use crate::context::Context;
use crate::deepening::{self, Candidate, Tree};
use crate::job::Job;
use crate::score::{self, DRAW, loss_at, win_at};
use crate::{Error, Evaluate, Level, Report, Searchable};

/// An engine for Arimaa.
pub type Engine<E = Material> = crate::Engine<Game, E>;

const TURN_DEPTH: u32 = 4;

impl Searchable for Game {
    type Move = Move;
    type Position = Position;
    type Evaluator = Material;

    fn run_search(
        &self,
        evaluator: &impl Evaluate<Position>,
        mut job: Job<'_, Move>,
    ) -> Result<Report<Move>, Error> {
        let position = *self.position();
        let mut random = job.random(position.key(), self.moves().len());
        if let Some(outcome) = self.outcome() {
            return Err(Error::GameOver(outcome.to_string()));
        } else if self.turn().so_far().is_some() {
            return Err(Error::MidTurn);
        } else if let Some(setup) = setup::choose(&position, &mut random) {
            return Ok(job.unsearched(setup, DRAW));
        }
        let turns = self.legal_moves().map_err(|_| Error::MidTurn)?;
        let mut candidates: Vec<_> =
            turns.iter().map(|first| Candidate { first, score: DRAW }).collect();
        if job.limits.level() == Some(Level::Easy) {
            let takes = |candidate: &Candidate<Move>| {
                candidate.first.captures().any(|lost| lost.piece.side != position.side_to_move())
            };
            if candidates.iter().any(takes) {
                candidates.retain(takes);
            }
            return Ok(job.unsearched(candidates[random.below(candidates.len())].first, DRAW));
        }
        job.limits = job.limits.with_depth(TURN_DEPTH);
        job.run(TURN_DEPTH, random, |context, limits| {
            let mut tree = OneTurn { context, evaluator, position };
            deepening::deepen(&mut tree, candidates.clone(), limits)
        })
    }
}

/// Judges each turn by the position that it leaves, and by whether that allows a goal.
struct OneTurn<'a, 'e, E> {
    context: Context<'a, Move>,
    evaluator: &'e E,
    position: Position,
}

impl<'a, E: Evaluate<Position>> Tree<'a> for OneTurn<'a, '_, E> {
    type Move = Move;

    const MOVE_DEPTH: i32 = TURN_DEPTH as i32;

    fn context(&mut self) -> &mut Context<'a, Move> {
        &mut self.context
    }

    fn score(&mut self, first: Move, _depth: i32, _alpha: i32, _beta: i32) -> i32 {
        let next = self.position.play_unchecked(first);
        match next.outcome() {
            _ if !self.context.may_visit() => DRAW,
            Some(outcome) if outcome.winner == Some(next.side_to_move()) => loss_at(1),
            Some(_) => win_at(1),
            None if next.can_goal() => loss_at(2),
            None => -score::undecided(self.evaluator.score(&next, &self.evaluator.start(&next))),
        }
    }

    fn line(&self, first: Move) -> Vec<Move> {
        vec![first]
    }

    fn reduction(&self, _candidate: &Candidate<Move>, _index: usize, _depth: i32) -> i32 {
        0
    }
}
