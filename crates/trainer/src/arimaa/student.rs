//! The evaluation and the policy together, as one file of weights has them.

use fastrand::Rng;

use super::fit;
use super::model::Model;
use super::play::Ply;
use super::policy::Policy;

/// The policy studies this many turns for each game that the evaluation studies.
const TURNS_PER_GAME: usize = 10;

#[derive(Clone)]
pub(super) struct Student {
    pub(super) evaluation: Model,
    pub(super) policy: Policy,
}

impl Student {
    /// It knows nothing. With `is_linear`, its evaluation can learn only a weighted sum.
    pub(super) fn new(is_linear: bool, seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        Self { evaluation: Model::new(is_linear, random), policy: Policy::new(random) }
    }

    /// The weights must have the right size.
    pub(super) fn from_weights(bytes: &[u8]) -> Self {
        Self { evaluation: Model::from_weights(bytes), policy: Policy::from_weights(bytes) }
    }

    pub(super) fn to_weights(&self) -> Vec<u8> {
        [self.evaluation.to_weights(), self.policy.to_weights()].concat()
    }

    /// Studies this many games, drawn from all but more often from the later ones. `rate` is the
    /// share of the learning rate of a student who knows nothing.
    pub(super) fn study(self, games: &[Vec<Ply>], studied: usize, rate: f32) -> Self {
        let Self { evaluation, mut policy } = self;
        let (evaluation, ()) = rayon::join(
            || fit::tune(evaluation, games, studied, rate),
            || policy.tune(games, TURNS_PER_GAME * studied, rate),
        );
        Self { evaluation, policy }
    }
}
