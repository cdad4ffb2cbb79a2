//! One thread's path through the tree, and the evaluation of what lies beside it.

use trapline_core::arimaa::{Game, Move, Position};

use super::beam::Beam;
use super::defences::Defences;
use super::goals;
use super::known::Known;
use super::past::Past;
use super::policy::Policy;
use super::quiescence::MAX_EXCHANGE;
use super::steps::{Killers, Steps};
use crate::context::Context;
use crate::score::{self, DRAW};
use crate::variation::Variations;
use crate::{Evaluate, random};

/// No line is followed for more turns than this before quiescence.
pub(super) const MAX_PLY: usize = 28;

/// A node on the path from the root.
#[derive(Clone)]
pub(super) struct Frame<S> {
    pub(super) position: Position,
    state: S,
    pub(super) killers: Killers,
}

pub(super) struct Searcher<'a, 'e, E: Evaluate<Position>> {
    pub(super) context: Context<'a, Move>,
    evaluator: &'e E,
    pub(super) policy: &'e Policy,
    pub(super) frames: Vec<Frame<E::State>>,
    /// Room for the state of a position that is glanced at.
    scratch: E::State,
    /// It is taken out while it is in use.
    pub(super) beam: Option<Beam>,
    pub(super) defences: Defences,
    /// The capture that quiescence last found to refute a turn.
    pub(super) refutation: Steps,
    pub(super) known: &'e Known,
    /// For each side, turns that stopped a goal.
    pub(super) defenders: [Killers; 2],
    pub(super) lines: Variations<Steps>,
    pub(super) past: Past,
    /// Keeps apart the table entries of different rules, and of games that forbid different turns.
    pub(super) salt: u64,
}

impl<'a, 'e, E: Evaluate<Position>> Searcher<'a, 'e, E> {
    pub(super) fn new(
        game: &Game,
        evaluator: &'e E,
        known: &'e Known,
        context: Context<'a, Move>,
    ) -> Self {
        let (position, past) = (*game.position(), Past::of(game));
        let state = evaluator.start(&position);
        Self {
            context,
            evaluator,
            policy: evaluator.policy(),
            scratch: state.clone(),
            frames: vec![
                Frame { position, state, killers: Killers::default() };
                MAX_PLY + MAX_EXCHANGE + 2
            ],
            beam: None,
            defences: Defences::default(),
            refutation: Steps::NONE,
            known,
            defenders: Default::default(),
            lines: Variations::new(MAX_PLY + 1),
            salt: random::salt_of_text(game.rules()) ^ past.salt(),
            past,
        }
    }

    /// Makes the game's position the root, for a beam alone.
    #[cfg(feature = "training")]
    pub(super) fn move_to(&mut self, game: &Game) {
        self.frames[0].position = *game.position();
        self.frames[0].state = self.evaluator.start(game.position());
        self.past = Past::of(game);
    }

    /// What the evaluation alone says of the root.
    pub(super) fn score_at_root(&self) -> i32 {
        let Frame { position, state, .. } = &self.frames[0];
        score::undecided(self.evaluator.score(position, state))
    }

    /// Makes a position the node at `ply`, below the root.
    #[inline]
    pub(super) fn enter(&mut self, ply: usize, position: &Position) {
        let (earlier, later) = self.frames.split_at_mut(ply);
        let (parent, frame) = (&earlier[ply - 1], &mut later[0]);
        self.evaluator.advance(&parent.position, &parent.state, position, &mut frame.state);
        frame.position = *position;
    }

    /// The score of the position after a turn from the node at `ply`, for that turn's player, if no
    /// goal or capture follows.
    #[inline]
    pub(super) fn glance(&mut self, ply: usize, after: &Position) -> i32 {
        if !self.context.may_visit() {
            return DRAW;
        }
        -goals::ending(after, ply + 1).unwrap_or_else(|| {
            let frame = &self.frames[ply];
            self.evaluator.advance(&frame.position, &frame.state, after, &mut self.scratch);
            score::undecided(self.evaluator.score(after, &self.scratch))
        })
    }
}
