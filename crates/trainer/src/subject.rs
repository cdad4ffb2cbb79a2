//! What the trainer needs to know about a game.

use fastrand::Rng;
use trapline_core::Play;
use trapline_search::training::Technique;
use trapline_search::{Evaluate, Searchable};

use crate::model::Shape;
use crate::samples::Samples;

/// One round of self-play, and the fit that follows it.
#[derive(Clone, Copy)]
pub(crate) struct Generation {
    pub(crate) games: u64,
    /// How hard each move is looked for, in the game's own measure.
    pub(crate) effort: u64,
    /// How many of the latest generations the fit learns from.
    pub(crate) kept: usize,
    pub(crate) epochs: usize,
}

pub(crate) trait Subject: Searchable<Evaluator: Clone> + Play {
    /// The generations that make the weights in the crate.
    const SCHEDULE: &[Generation];

    /// Those that its search has.
    const TECHNIQUES: &[Technique];

    fn shape() -> Shape;

    fn network(weights: &[u8]) -> Self::Evaluator;

    /// The hand-made evaluation that plays the first generation.
    fn first_evaluation(position: &Self::Position) -> i32;

    /// A random opening for a match.
    fn opening(random: &mut Rng) -> Self;

    /// Plays a game against itself, and returns what that teaches.
    fn teach<E: Evaluate<Self::Position> + Clone>(
        evaluator: &E,
        effort: u64,
        random: &mut Rng,
    ) -> anyhow::Result<Samples>;

    fn position_text(&self) -> String;

    /// Plays a move, if it is legal.
    fn play(&mut self, chosen: Self::Move) -> bool;
}
