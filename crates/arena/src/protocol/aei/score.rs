//! Scores in the protocol's unit, in which the first rabbit that is captured is worth 100.

use std::sync::LazyLock;

use trapline_core::arimaa::{Builder, Position, Role};
use trapline_search::arimaa::Network;
use trapline_search::{Evaluate, MAX_EVALUATION};

/// What our evaluation gives for a first rabbit: the mean over all sixteen of the usual opening.
static RABBIT: LazyLock<f64> = LazyLock::new(|| {
    let (network, opening) = (Network::default(), Position::opening());
    let rabbits = opening.board().pieces().filter(|(_, piece)| piece.role == Role::Rabbit);
    let leads = rabbits.filter_map(|(square, rabbit)| {
        let short = Builder::from(opening).set(square, None).build().ok()?;
        let score = f64::from(network.score(&short, &network.start(&short)));
        // The worth of being on the move cancels out between the sides.
        Some(if rabbit.side == short.side_to_move() { -score } else { score })
    });
    leads.sum::<f64>() / 16.0
});

pub(crate) fn from_centirabbits(score: i32) -> i32 {
    ((f64::from(score) * *RABBIT / 100.0).round() as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

pub(super) fn in_centirabbits(score: i32) -> i64 {
    (f64::from(score) * 100.0 / *RABBIT).round() as i64
}
