//! Fits a model to samples, by AdamW with a rate that falls in a straight line.

use rayon::prelude::*;
use trapline_search::training::WIDTH;

use super::model::{Model, Pass, Row};
use super::samples::Samples;
use crate::maths::add;

/// A batch is summed in a fixed number of parts, so the number of threads changes no rounding.
const PARTS: usize = 2;
const BATCH: usize = PARTS * 4096;

/// The rate for weights that know nothing.
pub(super) const RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.05;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.99;
/// Against a gradient that is summed over the batch, it damps the steps of rare inputs.
const EPSILON: f32 = 1e-3;

/// Makes `epochs` passes over the samples, each of which is mirrored half of the time.
pub(crate) fn fit(
    model: &mut Model,
    samples: &Samples,
    (epochs, rate): (usize, f32),
    random: &mut fastrand::Rng,
) {
    let mut order: Vec<u32> = (0..samples.len() as u32).collect();
    let mut moments = vec![[0.0_f32; 2]; model.factors.len() * WIDTH];
    let (steps, mut step) = (epochs * order.len().div_ceil(BATCH), 0);
    let mut unbiased = [0.0; 2];
    for epoch in 0..epochs {
        random.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let gradient = gradient(model, samples, batch, epoch);
            let rate = rate * (1.0 - step as f32 / steps as f32);
            step += 1;
            unbiased[0] += (1.0 - MOMENTUM) * (1.0 - unbiased[0]);
            unbiased[1] += (1.0 - VARIANCE_MOMENTUM) * (1.0 - unbiased[1]);
            let weights = model.factors.as_flattened_mut().iter_mut().zip(&mut moments);
            for ((weight, [mean, variance]), &slope) in weights.zip(gradient.as_flattened()) {
                *mean = flushed(*mean + (1.0 - MOMENTUM) * (slope - *mean));
                *variance =
                    flushed(*variance + (1.0 - VARIANCE_MOMENTUM) * (slope * slope - *variance));
                let stride = *mean / unbiased[0] / ((*variance / unbiased[1]).sqrt() + EPSILON);
                *weight = flushed(*weight - rate * (stride + WEIGHT_DECAY * *weight));
            }
        }
    }
}

/// The mean squared error over the samples.
pub(crate) fn error(model: &Model, samples: &Samples) -> f64 {
    let rows = model.rows();
    let error = |index| Pass::new(&rows, samples.get(index), false).squared_error();
    (0..samples.len()).map(|index| f64::from(error(index))).sum::<f64>() / samples.len() as f64
}

fn gradient(model: &Model, samples: &Samples, batch: &[u32], epoch: usize) -> Vec<Row> {
    let rows = model.rows();
    let of_part = |part: &[u32]| {
        // Fetching them all first lets the reads from memory overlap.
        let fetched: Vec<_> = part.iter().map(|&index| samples.get(index as usize)).collect();
        let mut gradient = vec![[0.0; WIDTH]; rows.len()];
        for (&index, sample) in part.iter().zip(fetched) {
            let is_mirrored = (index as usize / 2 + epoch) % 2 == 1;
            Pass::new(&rows, sample, is_mirrored).learn(&rows, &mut gradient);
        }
        gradient
    };
    let mut parts: Vec<Vec<Row>> = batch.par_chunks(BATCH / PARTS).map(of_part).collect();
    let mut total = parts.pop().unwrap_or_default();
    for part in parts {
        total.iter_mut().zip(&part).for_each(|(sum, row)| add(sum, row));
    }
    model.spread(&total)
}

/// Zero in place of a number so small that it would soon be subnormal, and slow.
#[inline]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-20 { 0.0 } else { number }
}
