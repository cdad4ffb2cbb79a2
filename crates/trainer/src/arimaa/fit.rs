//! Fits a model to games, by TD(λ) and RMSProp with a rate that falls in a straight line.
//!
//! A position's target is worked out from the latest weights whenever its game is studied, so the
//! games of weaker weights still teach. Games are dear and fitting is cheap: what limits the result
//! is learning their noise by heart, and the settings are chosen against that.

use fastrand::Rng;
use trapline_search::Evaluate;
use trapline_search::arimaa::Network;
use trapline_search::training::arimaa::WIDTH;

use super::model::{Batch, Model, Row};
use super::play::Ply;
use crate::maths::{dot, share};

/// How much of a target comes from the next position's target, and not from that one's evaluation.
const HINDSIGHT: f32 = 0.35;
/// The same, for the targets that weights are checked against.
const CHECK_HINDSIGHT: f32 = 0.9;
const GAMES_PER_STEP: usize = 32;
const VARIANCE_MOMENTUM: f32 = 0.995;

/// How one kind of weight learns.
struct Pace {
    rate: f32,
    /// Against a gradient that is summed over a step's games, it damps the rare factors.
    epsilon: f32,
    decay: f32,
}

/// For the first sum of a view, and for the others and the output rows.
const DIRECT: Pace = Pace { rate: 0.0025, epsilon: 10.0, decay: 0.0 };
const HIDDEN: Pace = Pace { rate: 0.0075, epsilon: 1.5, decay: 0.01 };

/// Studies this many games, drawn from all but more often from the later ones. `rate` is the share
/// of the learning rate of a model that knows nothing.
pub(super) fn tune(mut model: Model, games: &[Vec<Ply>], studied: usize, rate: f32) -> Model {
    let (random, mut batch) = (&mut Rng::with_seed(!games.len() as u64), Batch::new());
    let mut gradient = vec![[0.0; WIDTH]; model.0.len()];
    let (mut variances, mut unbiased) = (vec![[0.0_f32; 2]; model.0.len()], 0.0);
    let steps = studied.div_ceil(GAMES_PER_STEP);
    for step in 0..steps {
        for _ in 0..GAMES_PER_STEP {
            study(&model, &mut batch, draw::<Vec<Ply>>(games, random));
        }
        batch.finish(&mut gradient);
        let left = rate * (1.0 - step as f32 / steps as f32);
        unbiased += (1.0 - VARIANCE_MOMENTUM) * (1.0 - unbiased);
        for ((row, gradient), variances) in
            model.0.iter_mut().zip(&mut gradient).zip(&mut variances)
        {
            descend(row, std::mem::replace(gradient, [0.0; WIDTH]), variances, unbiased, left);
        }
        model.confine();
    }
    model
}

/// One of the items, more often a later one.
pub(super) fn draw<'a, T>(items: &'a [T], random: &mut Rng) -> &'a T {
    let [first, second] = [(); 2].map(|()| random.u32(..items.len() as u32) as usize);
    &items[first.max(second)]
}

/// The mean squared error of a file of weights on some games. Its targets come from the scores that
/// were stored, mostly those of much later plies, so they are the same for all weights.
pub(super) fn error(network: &Network, games: &[Vec<Ply>]) -> f64 {
    let (mut sum, mut count) = (0.0, 0);
    for game in games {
        let mut target = 0.0;
        for Ply { position, share: searched, is_cut, is_calm, .. } in game.iter().rev() {
            let hindsight = if *is_cut { 0.0 } else { CHECK_HINDSIGHT };
            target = searched + hindsight * (1.0 - target - searched);
            if *is_calm {
                let guess = share(network.score(position, &network.start(position)));
                (sum, count) = (sum + f64::from(guess - target).powi(2), count + 1);
            }
        }
    }
    sum / f64::from(count.max(1))
}

/// Adds a game's gradient to the batch.
fn study(model: &Model, batch: &mut Batch, game: &[Ply]) {
    let mut later = 0.0;
    for ply in game.iter().rev() {
        let target = if ply.is_cut { ply.share } else { 1.0 - later };
        later = target;
        if ply.is_calm {
            let pass = batch.forward(model, &ply.position);
            batch.backward(model, &pass, target);
            if !ply.is_cut {
                later += (1.0 - HINDSIGHT) * (pass.prediction - target);
            }
        }
    }
}

/// Moves a row against its gradient. `variances` has the mean square of that in the first sum, and
/// in the others.
fn descend(row: &mut Row, mut gradient: Row, variances: &mut [f32; 2], unbiased: f32, left: f32) {
    let slope = std::mem::take(&mut gradient[0]);
    let mut step = |kind: usize, square: f32, Pace { rate, epsilon, decay }| {
        // The least term keeps an idle row's variance from becoming subnormal, and slow.
        variances[kind] += (1.0 - VARIANCE_MOMENTUM) * (square + 1e-12 - variances[kind]);
        (1.0 - left * rate * decay, left * rate / ((variances[kind] / unbiased).sqrt() + epsilon))
    };
    let (kept, stride) = step(0, slope * slope, DIRECT);
    let direct = kept * row[0] - stride * slope;
    let (kept, stride) = step(1, dot(&gradient, &gradient) / WIDTH as f32, HIDDEN);
    *row = std::array::from_fn(|lane| kept * row[lane] - stride * gradient[lane]);
    row[0] = direct;
}
