//! A network of one hidden layer, whose sums are updated as pieces move.
//!
//! Each side sees the board in its own frame, and adds up one row of weights for each input. The
//! sums are clamped to [0, 1] and squared. An output row for the mover's sums and one for the other
//! side's then give the score. All of it is in integers, so every processor gets the same answer.
//!
//! A file of weights is rows of [`WIDTH`] little-endian `i16`: the inputs, the hidden biases, two
//! rows for each output, and a row that starts with each output's bias.

use crate::score::SCALE;
use crate::simd::{BLOCK, Block, Simd};
use crate::{Error, weights};

#[allow(unreachable_pub, reason = "the `training` feature exports these")]
pub(crate) mod shape {
    /// The number of sums for each side.
    pub const WIDTH: usize = 128;
    /// What 1 is stored as in the inputs, the hidden biases and the output biases.
    pub const HIDDEN_ONE: i32 = 255;
    /// What 1 is stored as in the output rows.
    pub const OUTPUT_ONE: i32 = 64;
    /// No output weight is further from zero, so that its product with a sum fits an `i16`.
    #[cfg(feature = "training")]
    pub const MAX_OUTPUT_WEIGHT: i32 = 127;
}

use shape::{HIDDEN_ONE, OUTPUT_ONE, WIDTH};

type Row = [Block; WIDTH / BLOCK];

/// The sums of the first player, and of the second.
pub(crate) type Sums = [Row; 2];

/// An input's number as the first player sees it, and as the second does.
pub(crate) type Input = [u16; 2];

pub(crate) struct Weights {
    rows: Box<[Row]>,
    inputs: usize,
}

impl Weights {
    /// Reads a file of weights.
    pub(crate) fn new(bytes: &[u8], inputs: usize, outputs: usize) -> Result<Self, Error> {
        let rows = weights::rows::<WIDTH>(bytes, inputs + 2 * outputs + 2)?;
        Ok(Self { rows: rows.map(bytemuck::cast).collect(), inputs })
    }

    /// The sums of an empty board.
    #[inline(always)]
    pub(crate) fn biases(&self) -> Sums {
        [self.rows[self.inputs]; 2]
    }

    #[inline(always)]
    pub(crate) fn add(&self, simd: impl Simd, sums: &mut Sums, input: Input) {
        for side in 0..2 {
            let row = &self.rows[usize::from(input[side])];
            for block in 0..WIDTH / BLOCK {
                sums[side][block] = simd.add(sums[side][block], row[block]);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn remove(&self, simd: impl Simd, sums: &mut Sums, input: Input) {
        for side in 0..2 {
            let row = &self.rows[usize::from(input[side])];
            for block in 0..WIDTH / BLOCK {
                sums[side][block] = simd.sub(sums[side][block], row[block]);
            }
        }
    }

    /// The score for the player numbered `mover`, by one of the outputs.
    #[inline(always)]
    pub(crate) fn score(&self, simd: impl Simd, sums: &Sums, mover: usize, output: usize) -> i32 {
        let mut totals = [0; BLOCK / 2];
        for (side, sums) in sums.iter().enumerate() {
            let weights = &self.rows[self.inputs + 1 + 2 * output + (mover ^ side)];
            for block in 0..WIDTH / BLOCK {
                // In this order the first product fits 16 bits.
                let levels = simd.clamp(sums[block], HIDDEN_ONE as i16);
                totals = simd.weigh(totals, simd.mul(levels, weights[block]), levels);
            }
        }
        let bias = i32::from(self.rows[self.rows.len() - 1][0].0[output]) * OUTPUT_ONE;
        let total = i64::from(simd.sum(totals) / HIDDEN_ONE + bias);
        (total * i64::from(SCALE) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }
}
