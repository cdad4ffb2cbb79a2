//! The trained evaluation.

use std::fmt;
use std::sync::{Arc, LazyLock};

use trapline_core::arimaa::Position;

use super::features::layout::{INPUTS, OUTPUTS};
use super::features::{self, Features, Inputs};
use crate::Evaluate;
use crate::network::{Sums, Weights};

static SHIPPED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../weights/arimaa.bin")));

/// The evaluation that ships with the crate: a small network fitted to the engine's own games.
#[derive(Clone)]
pub struct Network(Arc<Weights>);

/// What a [`Network`] remembers about a position.
#[derive(Clone, Debug)]
pub struct NetworkState {
    sums: Sums,
    features: Features,
}

impl Network {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self(Arc::new(Weights::new(bytes, INPUTS, OUTPUTS)))
    }
}

impl Evaluate<Position> for Network {
    type State = NetworkState;

    fn start(&self, position: &Position) -> NetworkState {
        let (features, mut sums) = (Features::of(position), self.0.biases());
        self.0.update(&self.0.biases(), &[], &features.inputs(), &mut sums);
        NetworkState { sums, features }
    }

    fn advance(
        &self,
        _: &Position,
        state: &NetworkState,
        after: &Position,
        next: &mut NetworkState,
    ) {
        self.0.accelerated(
            #[inline(always)]
            || {
                let (mut old, mut new) = (Inputs::new(), Inputs::new());
                next.features = Features::of(after);
                state.features.compare(&next.features, &mut old, &mut new);
                self.0.update(&state.sums, &old, &new, &mut next.sums);
            },
        );
    }

    #[inline]
    fn score(&self, position: &Position, state: &NetworkState) -> i32 {
        let mover = position.side_to_move() as usize;
        self.0.accelerated(
            #[inline(always)]
            || self.0.score(&state.sums, mover, features::output(position)),
        )
    }
}

impl Default for Network {
    fn default() -> Self {
        SHIPPED.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
