//! The trained evaluation: one small network that judges the fight round each of the four traps.
//!
//! A view of the board adds up a row of weights for each of its [inputs](super::inputs). The first
//! sum counts for the trap's owner as it is. The sums are clamped to [0, 1], squared and weighed.
//! A small [head](super::head) then weighs the views against each other, once as they are and once mirrored.
//! All of it is in integers, so every processor gets the same answer.
//!
//! The weights are rows of [`WIDTH`] little-endian `i16`, and then the policy's rows.

use std::fmt;
use std::sync::{Arc, LazyLock};

use arrayvec::ArrayVec;
use trapline_core::arimaa::{Bitboard, Position};

use super::features::{Features, VIEWS};
use super::head::{ACTIVE, Head, Row};
use super::inputs::{Factors, INPUTS, ONE, OUTPUT_ROWS, WIDTH};
use super::policy::Policy;
use crate::score::SCALE;
use crate::simd::{BLOCK, Block, Portable, Simd, Vectors, with_simd};
use crate::{Error, Evaluate, weights};

/// What a file of weights calls these inputs and this shape. A change to either needs a new name.
pub(crate) const LAYOUT: &str = "traps-128";
pub(crate) static BYTES: &[u8] = include_bytes!("../../weights/arimaa.bin");

pub(crate) static SHIPPED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(BYTES).expect("the right size"));

/// The evaluation that ships with the crate: a small network fitted to the engine's own games.
#[derive(Clone)]
pub struct Network {
    inputs: Arc<[Row]>,
    outputs: [Row; 2],
    head: Arc<Head>,
    policy: Arc<Policy>,
    vectors: Vectors,
}

/// What a [`Network`] remembers about a position.
#[derive(Clone, Debug)]
pub struct NetworkState {
    /// For each view, the sum of the pieces' rows.
    sums: [Row; VIEWS],
    features: Features,
}

const ZERO: Row = [Block::ZERO; WIDTH / BLOCK];

#[inline(always)]
fn add(simd: impl Simd, sum: &mut Row, row: &Row) {
    for block in 0..WIDTH / BLOCK {
        sum[block] = simd.add(sum[block], row[block]);
    }
}

impl Network {
    /// Reads a file of weights.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (found, count) = (bytes.len(), Factors::of(0).total);
        let expected = count * size_of::<Row>() + Policy::BYTES;
        if found != expected {
            return Err(Error::Weights { found, expected });
        }
        let (evaluation, policy) = bytes.split_at(expected - Policy::BYTES);
        let vectors = Vectors::best();
        let policy = Arc::new(Policy::from_bytes(policy, vectors)?);
        let rows: Vec<[i16; WIDTH]> = weights::rows(evaluation, count)?.collect();
        let of_input = |input| {
            let mut sum = ZERO;
            for &factor in &Factors::of(input).rows {
                add(Portable, &mut sum, &bytemuck::cast(rows[usize::from(factor)]));
            }
            sum
        };
        Ok(Self {
            inputs: (0..INPUTS).map(of_input).collect(),
            outputs: OUTPUT_ROWS.map(|row| bytemuck::cast(rows[row])),
            head: Arc::new(Head::new(&rows)),
            policy,
            vectors,
        })
    }

    /// Writes the state of `after`, from that of an earlier position if there is one.
    #[inline(always)]
    fn update(
        &self,
        simd: impl Simd,
        state: Option<&NetworkState>,
        after: &Position,
        next: &mut NetworkState,
    ) {
        next.features = Features::of(after);
        let known = state.and_then(|state| Some((state, state.features.changes(&next.features)?)));
        let changed = known.map_or(Bitboard::FULL, |(_, changed)| changed);
        let [mut removed, mut added] = [const { ArrayVec::<[usize; VIEWS], 64>::new_const() }; 2];
        for square in changed & next.features.occupied() {
            added.push(next.features.piece_inputs(square));
        }
        if let Some((state, _)) = known {
            for square in changed & state.features.occupied() {
                removed.push(state.features.piece_inputs(square));
            }
        }
        // One view's sums fit in the registers.
        for view in 0..VIEWS {
            let mut sums = ZERO;
            add(simd, &mut sums, known.map_or(&ZERO, |(state, _)| &state.sums[view]));
            for inputs in &added {
                add(simd, &mut sums, &self.inputs[inputs[view]]);
            }
            for inputs in &removed {
                for (sum, weights) in sums.iter_mut().zip(&self.inputs[inputs[view]]) {
                    *sum = simd.sub(*sum, *weights);
                }
            }
            next.sums[view] = sums;
        }
    }

    /// The worth of a position to its mover, in units of `ONE * ONE`.
    #[inline(always)]
    fn weigh(&self, simd: impl Simd, mover: usize, state: &NetworkState) -> i64 {
        let (mut levels, mut totals, mut direct) = ([ZERO; 4], [0; BLOCK / 2], 0);
        for foe in 0..2 {
            let (owner, mut shared) = (mover ^ foe, ZERO);
            for input in state.features.side_inputs(owner) {
                add(simd, &mut shared, &self.inputs[input]);
            }
            let mut wings = [shared; 2];
            for (wing, sums) in wings.iter_mut().enumerate() {
                add(simd, sums, &state.sums[2 * owner + wing]);
                for input in state.features.trap_inputs(2 * owner + wing) {
                    add(simd, sums, &self.inputs[input]);
                }
                direct += i64::from(sums[0].0[0]) * if foe == 0 { 1 } else { -1 };
            }
            for block in 0..WIDTH / BLOCK {
                let west = simd.square(simd.clamp(wings[0][block], ONE));
                let east = simd.square(simd.clamp(wings[1][block], ONE));
                levels[foe][block] = simd.add(west, east);
                levels[2 + foe][block] = simd.sub(west, east);
                totals = simd.weigh(totals, levels[foe][block], self.outputs[foe][block]);
            }
        }
        let plain = i64::from(simd.sum(totals) / (ACTIVE / i32::from(ONE)));
        direct * i64::from(ONE) + plain + i64::from(self.head.weigh(simd, &levels))
    }
}

impl Evaluate<Position> for Network {
    type State = NetworkState;

    fn start(&self, position: &Position) -> NetworkState {
        let mut state = NetworkState { sums: [ZERO; VIEWS], features: Features::default() };
        with_simd!(self.vectors, |simd| self.update(simd, None, position, &mut state));
        state
    }

    fn advance(
        &self,
        _: &Position,
        state: &NetworkState,
        after: &Position,
        next: &mut NetworkState,
    ) {
        with_simd!(self.vectors, |simd| self.update(simd, Some(state), after, next));
    }

    fn score(&self, position: &Position, state: &NetworkState) -> i32 {
        let mover = position.side_to_move() as usize;
        let total = with_simd!(self.vectors, |simd| self.weigh(simd, mover, state));
        (total * i64::from(SCALE) / i64::from(ONE).pow(2)) as i32
    }

    fn policy(&self) -> &Policy {
        &self.policy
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

#[cfg(test)]
mod tests {
    use super::super::steps::Partial;
    use super::super::testing::random_positions;
    use super::{BYTES, Evaluate, Network, Policy, Vectors};

    #[test]
    fn every_instruction_set_and_every_way_to_a_position_gives_the_same_answers() {
        let noise = (0..BYTES.len() as u32).map(|it| (it.wrapping_mul(0x9e37_79b9) >> 19) as u8);
        for bytes in [BYTES.to_vec(), noise.collect()] {
            let network = Network::from_bytes(&bytes).unwrap();
            let answers = |vectors| {
                let network = Network { vectors, ..network.clone() };
                let policy = Policy::from_bytes(&bytes[bytes.len() - Policy::BYTES..], vectors);
                let (policy, mut rated, mut answers) = (policy.unwrap(), Vec::new(), Vec::new());
                let mut last = None;
                for position in random_positions(100) {
                    let mut state = network.start(&position);
                    let score = network.score(&position, &state);
                    if let Some((before, known)) = &last {
                        network.advance(before, known, &position, &mut state);
                        assert_eq!(network.score(&position, &state), score, "{position}");
                    }
                    last = Some((position, state));
                    policy.rate(&Partial::new(&position), &mut rated);
                    answers.push(score);
                    answers.extend(rated.iter().map(|&(_, likelihood)| likelihood));
                }
                answers
            };
            let all: Vec<_> = Vectors::available().map(answers).collect();
            assert!(all.iter().all(|answers| *answers == all[0]));
        }
    }
}
