//! A network of one hidden layer, whose sums are updated as pieces move.
//!
//! Each side sees the board in its own frame, and adds up one row of weights for each piece. The
//! sums are clamped to [0, 1] and squared. An output row for the mover's sums and one for the other
//! side's then give the score. All of it is in integers, so every processor gets the same answer.
//!
//! A file of weights is rows of [`WIDTH`] little-endian `i16`: the inputs, the hidden biases, two
//! rows for each output, and a row that starts with each output's bias.

#[cfg(target_feature = "simd128")]
use super::simd128::weigh;
use crate::cpu::Cpu;
use crate::score::SCALE;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row([i16; WIDTH]);

/// The sums of the first player, and of the second.
pub(crate) type Sums = [Row; 2];

/// An input's number as the first player sees it, and as the second does.
pub(crate) type Input = [u16; 2];

pub(crate) struct Weights {
    rows: Box<[Row]>,
    inputs: usize,
    cpu: Cpu,
}

impl Weights {
    /// Reads a file of weights.
    pub(crate) fn new(bytes: &[u8], inputs: usize, outputs: usize) -> Result<Self, Error> {
        let rows = weights::rows(bytes, inputs + 2 * outputs + 2)?.map(Row).collect();
        Ok(Self { rows, inputs, cpu: Cpu::detect() })
    }

    /// Runs code with the best instructions that the processor has. Only what is inlined into it
    /// gains, as the methods below are.
    #[inline(always)]
    pub(crate) fn accelerated<T>(&self, work: impl FnOnce() -> T) -> T {
        self.cpu.run(work)
    }

    /// The sums of an empty board.
    #[inline(always)]
    pub(crate) fn biases(&self) -> Sums {
        [self.rows[self.inputs]; 2]
    }

    /// Writes the sums without some inputs, and with others, into `next`.
    #[inline(always)]
    pub(crate) fn update(&self, sums: &Sums, old: &[Input], new: &[Input], next: &mut Sums) {
        for side in 0..2 {
            let mut total = sums[side].0;
            for input in old {
                let weights = &self.rows[usize::from(input[side])].0;
                for index in 0..WIDTH {
                    total[index] = total[index].wrapping_sub(weights[index]);
                }
            }
            for input in new {
                let weights = &self.rows[usize::from(input[side])].0;
                for index in 0..WIDTH {
                    total[index] = total[index].wrapping_add(weights[index]);
                }
            }
            next[side].0 = total;
        }
    }

    /// The score for the player numbered `mover`, by one of the outputs.
    #[inline(always)]
    pub(crate) fn score(&self, sums: &Sums, mover: usize, output: usize) -> i32 {
        let mut total = 0_i32;
        for (side, sums) in sums.iter().enumerate() {
            let weights = &self.rows[self.inputs + 1 + 2 * output + (mover ^ side)];
            total = total.wrapping_add(weigh(&sums.0, &weights.0));
        }
        let bias = i32::from(self.rows[self.rows.len() - 1].0[output]) * OUTPUT_ONE;
        let total = i64::from(total / HIDDEN_ONE + bias);
        (total * i64::from(SCALE) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }
}

/// The sums, clamped and squared, times their weights.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn weigh(sums: &[i16; WIDTH], weights: &[i16; WIDTH]) -> i32 {
    let mut total = 0_i32;
    for (sum, weight) in sums.iter().zip(weights) {
        // In this order the first product fits 16 bits, and the second is one multiply-and-add
        // instruction.
        let level = (*sum).clamp(0, HIDDEN_ONE as i16);
        total = total.wrapping_add(i32::from(level.wrapping_mul(*weight)) * i32::from(level));
    }
    total
}

#[cfg(test)]
mod tests {
    use super::{Cpu, WIDTH, Weights};

    #[test]
    fn the_portable_code_scores_like_the_accelerated_code() {
        let mut random = fastrand::Rng::with_seed(0);
        let weights = std::iter::repeat_with(|| random.i16(-127..128).to_le_bytes());
        let bytes: Vec<u8> = weights.take(8 * WIDTH).flatten().collect();
        let [portable, detected] = [Cpu::default(), Cpu::detect()].map(|cpu| {
            let weights = Weights { cpu, ..Weights::new(&bytes, 4, 1).unwrap() };
            weights.accelerated(
                #[inline(always)]
                || {
                    let mut sums = weights.biases();
                    weights.update(&weights.biases(), &[[0, 1]], &[[2, 3], [3, 0]], &mut sums);
                    (sums, weights.score(&sums, 1, 0))
                },
            )
        });
        assert!(portable == detected && portable.1 != 0);
    }
}
