//! Arithmetic that gives the same result on every machine.

use fastrand::Rng;
use trapline_search::training::SCALE;

/// It is taken by squaring, since the system's rounds differently from one to another.
#[inline]
pub(crate) fn exponential(power: f32) -> f32 {
    const SQUARINGS: u32 = 16;
    let root = 1.0 + f64::from(power.clamp(-20.0, 20.0)) / f64::from(1 << SQUARINGS);
    (0..SQUARINGS).fold(root, |power, _| power * power) as f32
}

pub(crate) fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + exponential(-odds))
}

/// The share of a point that a score promises.
pub(crate) fn share(score: i32) -> f32 {
    logistic(score as f32 / SCALE as f32)
}

#[inline]
pub(crate) fn add<const WIDTH: usize>(sum: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
}

#[inline]
pub(crate) fn add_scaled<const WIDTH: usize>(sum: &mut [f32; WIDTH], row: &[f32; WIDTH], by: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += by * weight);
}

/// The width must be a multiple of sixteen. The order of the additions is fixed, so that every machine
/// rounds alike.
#[inline]
pub(crate) fn dot<const WIDTH: usize>(first: &[f32; WIDTH], second: &[f32; WIDTH]) -> f32 {
    let mut lanes = [0.0; 16];
    for (first, second) in first.as_chunks::<16>().0.iter().zip(second.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += first[lane] * second[lane]);
    }
    let halved: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let [a, b, c, d] = std::array::from_fn(|lane| halved[lane] + halved[lane + 4]);
    (a + c) + (b + d)
}

/// A seed made from another and a number.
pub(crate) fn mix(seed: u64, number: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number).u64(..)
}
