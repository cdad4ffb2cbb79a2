//! The trained evaluation: one small network that judges the fight round each of the four traps.
//!
//! A view of the board adds up a row of weights for each of its [inputs](super::inputs). The first
//! sum counts for the trap's owner as it is. The others are clamped to [0, 1], squared and weighed.
//! All of it is in integers, so every processor gets the same answer.
//!
//! A file of weights is rows of [`WIDTH`] little-endian `i16`: two for the output, then the factors.

use std::fmt;
use std::sync::{Arc, LazyLock};

use trapline_core::arimaa::{Bitboard, Position};

use super::features::{Features, VIEWS};
use super::inputs::{Factors, INPUTS, ONE, OUTPUT_ROWS, WIDTH};
use crate::cpu::Cpu;
use crate::score::SCALE;
use crate::{Error, Evaluate, weights};

/// What a file of weights calls these inputs and this shape. A change to either needs a new name.
pub(crate) const LAYOUT: &str = "traps-64";
pub(crate) static BYTES: &[u8] = include_bytes!("../../weights/arimaa.bin");

static SHIPPED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(BYTES).expect("the right size"));

/// The evaluation that ships with the crate: a small network fitted to the engine's own games.
#[derive(Clone)]
pub struct Network {
    inputs: Arc<[Row]>,
    outputs: [Row; 2],
    cpu: Cpu,
}

/// What a [`Network`] remembers about a position.
#[derive(Clone, Debug)]
pub struct NetworkState {
    /// For each view, the sum of the pieces' rows.
    sums: [Row; VIEWS],
    features: Features,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

impl Row {
    const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    fn combine(&mut self, other: &Self, operation: impl Fn(i16, i16) -> i16) {
        for lane in 0..WIDTH {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
    }
}

impl Network {
    /// Reads a file of weights.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let rows: Vec<_> = weights::rows(bytes, Factors::of(0).total)?.map(Row).collect();
        let of_input = |input| {
            let mut sum = Row::ZERO;
            for &factor in &Factors::of(input).rows {
                sum.combine(&rows[usize::from(factor)], i16::wrapping_add);
            }
            sum
        };
        let inputs = (0..INPUTS).map(of_input).collect();
        Ok(Self { inputs, outputs: OUTPUT_ROWS.map(|row| rows[row]), cpu: Cpu::detect() })
    }

    /// Adds the rows of the pieces on some squares to the sums, or takes them away.
    #[inline(always)]
    fn apply(
        &self,
        sums: &mut [Row; VIEWS],
        features: &Features,
        squares: Bitboard,
        operation: impl Fn(i16, i16) -> i16 + Copy,
    ) {
        for square in squares & features.occupied() {
            for (sum, input) in sums.iter_mut().zip(features.piece_inputs(square)) {
                sum.combine(&self.inputs[input], operation);
            }
        }
    }

    /// What a view's sums are worth to the mover, in units of `ONE * ONE`.
    #[inline(always)]
    fn weigh(&self, sums: &Row, is_movers: bool) -> i32 {
        let mut total = 0_i32;
        for (sum, weight) in sums.0.iter().zip(&self.outputs[usize::from(!is_movers)].0) {
            // The high half of a product is one instruction, as is the multiply-and-add after it.
            let level = i32::from((*sum).clamp(0, ONE) << 4);
            let square = ((level * level) >> 16) as i16;
            total = total.wrapping_add(i32::from(square) * i32::from(*weight));
        }
        let direct = i32::from(sums.0[0]) * i32::from(ONE);
        (total >> 2) + if is_movers { direct } else { -direct }
    }
}

impl Evaluate<Position> for Network {
    type State = NetworkState;

    fn start(&self, position: &Position) -> NetworkState {
        let (features, mut sums) = (Features::of(position), [Row::ZERO; VIEWS]);
        self.apply(&mut sums, &features, Bitboard::FULL, i16::wrapping_add);
        NetworkState { sums, features }
    }

    fn advance(
        &self,
        _: &Position,
        state: &NetworkState,
        after: &Position,
        next: &mut NetworkState,
    ) {
        self.cpu.run(
            #[inline(always)]
            || {
                next.features = Features::of(after);
                let (mut sums, removed, added) = match state.features.changes(&next.features) {
                    Some(changed) => (state.sums, changed, changed),
                    None => ([Row::ZERO; VIEWS], Bitboard::EMPTY, Bitboard::FULL),
                };
                self.apply(&mut sums, &state.features, removed, i16::wrapping_sub);
                self.apply(&mut sums, &next.features, added, i16::wrapping_add);
                next.sums = sums;
            },
        );
    }

    #[inline]
    fn score(&self, position: &Position, state: &NetworkState) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let mut total = 0;
                for owner in 0..2 {
                    let mut shared = Row::ZERO;
                    for input in state.features.side_inputs(owner) {
                        shared.combine(&self.inputs[input], i16::wrapping_add);
                    }
                    for view in [2 * owner, 2 * owner + 1] {
                        let mut sums = state.sums[view];
                        sums.combine(&shared, i16::wrapping_add);
                        for input in state.features.trap_inputs(view) {
                            sums.combine(&self.inputs[input], i16::wrapping_add);
                        }
                        let is_movers = owner == position.side_to_move() as usize;
                        total += i64::from(self.weigh(&sums, is_movers));
                    }
                }
                (total * i64::from(SCALE) / i64::from(ONE).pow(2)) as i32
            },
        )
    }
}

/// The inputs of each view, those of the mover's traps first.
#[cfg(feature = "training")]
#[allow(unreachable_pub, reason = "the `training` feature exports it")]
pub fn for_each_input(position: &Position, mut visit: impl FnMut([usize; VIEWS])) {
    let (features, swap) = (Features::of(position), 2 * position.side_to_move() as usize);
    let mut visit = |inputs: [usize; VIEWS]| visit(std::array::from_fn(|view| inputs[view ^ swap]));
    features.occupied().into_iter().for_each(|square| visit(features.piece_inputs(square)));
    let of_traps: [_; VIEWS] = std::array::from_fn(|view| features.trap_inputs(view));
    (0..of_traps[0].len()).for_each(|code| visit(of_traps.map(|inputs| inputs[code])));
    for (gold, silver) in features.side_inputs(0).into_iter().zip(features.side_inputs(1)) {
        visit([gold, gold, silver, silver]);
    }
}

impl Default for Network {
    fn default() -> Self {
        SHIPPED.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
