//! What judges the new positions of a search.

use trapline_core::Play;

use super::Error;
use super::leaf_batch::Legal;
use super::node::{sign, value_of};
use crate::random::Random;

/// Any error of a [`Predict`]. The search ends, and gives it back in [`Error::Predict`].
pub type PredictError = Box<dyn std::error::Error + Send + Sync>;

/// Games to judge, none of them over, and room for the answers, which start as zeros.
#[derive(Debug)]
pub struct Batch<'a, G> {
    /// The games.
    pub games: &'a [&'a G],
    /// A seed for each, from its own tree.
    pub seeds: &'a [u64],
    /// For each game, the result expected for the player who acts next: from -1 for a loss to 1 for a
    /// win. One beyond those counts as the nearer.
    pub values: &'a mut [f32],
    pub(super) legal: &'a mut Legal,
}

impl<G: Play> Batch<'_, G> {
    /// The legal actions of the game in this row.
    #[inline]
    pub fn legal_actions(&self, row: usize) -> impl ExactSizeIterator<Item = usize> {
        self.legal.actions(row).iter().map(|&action| action.into())
    }

    /// Gives a row a logit for every action. Those of illegal actions are not used, but none may be
    /// NaN.
    #[inline]
    pub fn set_logits(&mut self, row: usize, logits: &[f32]) -> Result<(), Error> {
        self.legal.set_logits::<G>(row, logits)
    }

    /// Says that the values come from chance, as those of rollouts do. A search then does not take
    /// another value for the same game as a sign that the predictor has changed.
    pub const fn mark_values_random(&mut self) {
        self.legal.has_random_values = true;
    }
}

/// Judges games for a search. A closure of the right type is one. The trait will never gain a
/// required method.
pub trait Predict<G> {
    /// Fills in the batch's logits and values.
    fn predict(&mut self, batch: Batch<'_, G>) -> Result<(), PredictError>;
}

impl<G, F: FnMut(Batch<'_, G>) -> Result<(), PredictError>> Predict<G> for F {
    fn predict(&mut self, batch: Batch<'_, G>) -> Result<(), PredictError> {
        self(batch)
    }
}

/// Needs no network: all actions are equally likely, and a game's value is the result of playing on
/// at random once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rollouts {
    max_actions: usize,
}

impl Rollouts {
    /// A rollout that has not ended after 2,000 actions is a draw.
    pub const fn new() -> Self {
        Self { max_actions: 2000 }
    }

    /// Sets after how many actions a rollout is a draw.
    #[must_use]
    pub const fn with_max_actions(self, max_actions: usize) -> Self {
        Self { max_actions }
    }
}

impl Default for Rollouts {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Play + Clone> Predict<G> for Rollouts {
    fn predict(&mut self, mut batch: Batch<'_, G>) -> Result<(), PredictError> {
        batch.mark_values_random();
        let mut legal = Vec::new();
        for ((&leaf, &seed), value) in batch.games.iter().zip(batch.seeds).zip(batch.values) {
            let (mut game, mut random) = (leaf.clone(), Random::new(&[seed]));
            for _ in 0..self.max_actions {
                legal.clear();
                game.for_each_action(|action| legal.push(action));
                let Some(&action) = legal.get(random.below(legal.len())) else { break };
                game.apply(action).map_err(|why| Error::refused(action, why))?;
            }
            *value = sign(leaf.player()) * game.verdict().map_or(0.0, value_of);
        }
        Ok(())
    }
}
