//! A network of one hidden layer, whose sums are updated as pieces move.
//!
//! Each side sees the board in its own frame, and adds up one row of weights for each piece. The
//! sums are clamped to [0, 1] and squared. An output row for the mover's sums and one for the other
//! side's then give the score. All of it is in integers, so every processor gets the same answer.
//!
//! A file of weights is rows of [`WIDTH`] little-endian `i16`: the inputs, the hidden biases, two
//! rows for each output, and a row that starts with each output's bias.

mod kernel;

use self::kernel::Kernel;
use crate::score::SCALE;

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
pub(crate) type Input = [usize; 2];

pub(crate) struct Weights {
    rows: Box<[Row]>,
    inputs: usize,
    kernel: Kernel,
}

impl Weights {
    /// Reads a file of weights. Any rows that it lacks are zero.
    pub(crate) fn new(bytes: &[u8], inputs: usize, outputs: usize) -> Self {
        let mut rows = vec![Row([0; WIDTH]); inputs + 2 * outputs + 2];
        let weights = rows.iter_mut().flat_map(|row| &mut row.0);
        for (weight, pair) in weights.zip(bytes.as_chunks().0) {
            *weight = i16::from_le_bytes(*pair);
        }
        Self { rows: rows.into(), inputs, kernel: Kernel::detect() }
    }

    pub(crate) fn sums(&self, inputs: impl Iterator<Item = Input>) -> Sums {
        let mut sums = [self.rows[self.inputs]; 2];
        inputs.for_each(|input| self.add(&mut sums, input));
        sums
    }

    #[inline]
    pub(crate) fn add(&self, sums: &mut Sums, input: Input) {
        self.kernel.add::<1>(sums, self.of(input));
    }

    #[inline]
    pub(crate) fn remove(&self, sums: &mut Sums, input: Input) {
        self.kernel.add::<-1>(sums, self.of(input));
    }

    /// Writes the sums with one input in place of another into `next`.
    #[inline]
    pub(crate) fn replace(&self, sums: &Sums, old: Input, new: Input, next: &mut Sums) {
        self.kernel.replace(sums, self.of(old), self.of(new), next);
    }

    /// The score for the player numbered `mover`, by one of the outputs.
    #[inline]
    pub(crate) fn score(&self, sums: &Sums, mover: usize, output: usize) -> i32 {
        let first = self.inputs + 1 + 2 * output;
        let weights = [&self.rows[first + mover], &self.rows[first + (mover ^ 1)]];
        let bias = i32::from(self.rows[self.rows.len() - 1].0[output]) * OUTPUT_ONE;
        let total = i64::from(self.kernel.output(sums, weights) / HIDDEN_ONE + bias);
        (total * i64::from(SCALE) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }

    #[inline]
    fn of(&self, [first, second]: Input) -> [&Row; 2] {
        [&self.rows[first], &self.rows[second]]
    }
}
