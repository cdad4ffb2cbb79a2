//! What the trainer's matches need to know about a game.

use fastrand::Rng;
use trapline_core::Play;
use trapline_search::training::Technique;
use trapline_search::{Error, Searchable};

pub(crate) trait Subject: Searchable<Evaluator: Clone> + Play {
    /// Those that its search has.
    const TECHNIQUES: &[Technique];

    /// The size of a file of weights.
    fn weight_bytes() -> usize;

    fn network(weights: &[u8]) -> Result<Self::Evaluator, Error>;

    /// A random opening for a match.
    fn opening(random: &mut Rng) -> Self;

    fn position_text(&self) -> String;

    /// Plays a move, if it is legal.
    fn play(&mut self, chosen: Self::Move) -> bool;
}
