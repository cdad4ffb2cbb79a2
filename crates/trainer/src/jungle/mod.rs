//! Jungle's self-play, and the fits of its network.

mod fit;
mod labels;
mod model;
mod play;
mod samples;
mod starts;
#[cfg(test)]
mod tests;
mod train;
mod training;

use trapline_core::jungle::Game;
use trapline_search::training::Technique;
use trapline_search::training::jungle as network;

pub(crate) use self::training::Training;
use crate::recipe::Recipe;

pub(crate) const RECIPE: Recipe<Game> = Recipe {
    techniques: &[
        Technique::LateMoveReduction,
        Technique::LateMovePruning,
        Technique::ReverseFutility,
        Technique::Futility,
        Technique::Aspiration,
        Technique::Correction,
    ],
    network: network::network,
    opening: starts::for_match,
};
