//! The layer of the evaluation that sees all four traps at once.
//!
//! Its units look at the board as it is and mirrored. Mirroring keeps the sum of the west's and the
//! east's activations and negates their difference, so one pass over those two serves for both.

use super::inputs::{HEAD, HEAD_ENDS, ONE, UNITS, WIDTH};
use crate::simd::{BLOCK, Block, Simd};

/// The sums or the activations of a view, or their weights.
pub(super) type Row = [Block; WIDTH / BLOCK];
/// What an activation of 1 is stored as.
pub(super) const ACTIVE: i32 = 4 * ONE as i32;

pub(super) struct Head {
    /// For the sums and for the differences, and each pair of their lanes, every unit's two weights.
    weights: [[Block; WIDTH]; 2],
    biases: [i32; UNITS],
    outputs: [i32; UNITS],
}

impl Head {
    pub(super) fn new(rows: &[[i16; WIDTH]]) -> Self {
        use std::array::from_fn;
        let of_pair = |half: usize, pair: usize| {
            let (part, first) = (2 * half + 2 * pair / WIDTH, 2 * pair % WIDTH);
            Block(from_fn(|lane| rows[HEAD + 4 * (lane / 2) + part][first + lane % 2]))
        };
        Self {
            weights: from_fn(|half| from_fn(|pair| of_pair(half, pair))),
            biases: from_fn(|unit| rows[HEAD_ENDS][unit].into()),
            outputs: from_fn(|unit| rows[HEAD_ENDS][UNITS + unit].into()),
        }
    }

    /// What the four rows of activations are worth to the mover, in units of `ONE * ONE`.
    #[inline(always)]
    pub(super) fn weigh(&self, simd: impl Simd, levels: &[Row; 4]) -> i32 {
        let pairs: &[[i32; WIDTH]; 2] = bytemuck::cast_ref(levels);
        let mut halves = [[0_i32; UNITS]; 2];
        for (half, sums) in halves.iter_mut().enumerate() {
            *sums = simd.weigh_pairs(&pairs[half], &self.weights[half]);
        }
        (0..UNITS).fold(0, |total: i32, unit| {
            let even = self.biases[unit] + (halves[0][unit] >> ACTIVE.ilog2());
            let odd = halves[1][unit] / ACTIVE;
            let levels = (even + odd).max(0) + (even - odd).max(0);
            total.wrapping_add(levels.wrapping_mul(self.outputs[unit]))
        })
    }
}
