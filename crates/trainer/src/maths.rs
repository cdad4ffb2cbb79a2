//! Arithmetic that gives the same result on every machine.

use fastrand::Rng;
use trapline_search::training::SCALE;

/// The exponential is taken by squaring, since the system's rounds differently from one to another.
pub(crate) fn logistic(odds: f32) -> f32 {
    const SQUARINGS: u32 = 16;
    let root = 1.0 - f64::from(odds.clamp(-20.0, 20.0)) / f64::from(1 << SQUARINGS);
    (1.0 / (1.0 + (0..SQUARINGS).fold(root, |power, _| power * power))) as f32
}

/// The share of a point that a score promises.
pub(crate) fn share(score: i32) -> f32 {
    logistic(score as f32 / SCALE as f32)
}

#[inline]
pub(crate) fn add<const WIDTH: usize>(sum: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
}

/// A seed made from another and a number.
pub(crate) fn mix(seed: u64, number: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number).u64(..)
}
