//! The network in floating point, with its gradient.
//!
//! Each row that the engine has is learned as a sum of factors, some of which other rows share. What
//! is true of a lion on any square, or of any animal beside a trap, is then learned from all the
//! samples that show it.

use std::ops::Range;
use std::sync::LazyLock;

use trapline_core::jungle::{Role, Square};
use trapline_search::training::jungle::{
    COUNTS, FIRST_PAIR, INPUTS, KINDS, OFFSETS, OUTPUTS, PIECE_INPUTS, QUARTERS, pair,
};
use trapline_search::training::{HIDDEN_ONE, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, WIDTH};

use super::samples::Sample;
use crate::maths::{add, logistic};

pub(crate) type Row = [f32; WIDTH];

/// With this, the sum of 36 rows fits an `i16`, and it takes a very crowded fight to have more.
const MAX_INPUT_WEIGHT: f32 = 3.5;
/// The number of partial sums in a dot product. It is fixed, so that every machine rounds alike.
const LANES: usize = 16;

const SQUARES: usize = Square::ALL.len();
/// The rows of a file of weights: the inputs, the hidden biases, the outputs and their biases.
const ROWS: usize = INPUTS + 2 * OUTPUTS + 2;
const OUTPUT_ROWS: Range<usize> = INPUTS + 1..ROWS - 1;
/// The shared factors from this one on are those of the count, the players and the pairs, and
/// start at zero.
const FIRST_LATE_FACTOR: usize = ROWS + 2 + (Role::ALL.len() + 1) * 2 * SQUARES + 2 * KINDS.len();
/// What a game of unequal players counts for. Its targets are about four times as noisy.
const UNEVEN_TRUST: f32 = 0.3;
/// How far from zero the shared factors start.
const SPREAD: f32 = 0.1;

/// For each input, as it is and with the files reversed, its number for the mover and the other side.
static IMAGES: LazyLock<Vec<[[usize; 2]; 2]>> = LazyLock::new(|| {
    let images = |(kind, side, square): (usize, usize, Square)| {
        let seen = |at: Square| [input(kind, side, at), input(kind, side ^ 1, at.flipped())];
        [square, square.mirrored()].map(seen)
    };
    let others = (PIECE_INPUTS..INPUTS).map(|input| [[input; 2]; 2]);
    let mut all = Vec::from_iter((0..PIECE_INPUTS).map(meaning).map(images).chain(others));
    for (friend, enemy, offset) in pairs() {
        let seen = [pair_input(friend, enemy, offset), pair_input(enemy, friend, offset)];
        all[seen[0]] = [seen; 2];
    }
    all
});

/// Each friend, enemy and offset. Several may share an input.
fn pairs() -> impl Iterator<Item = (Role, Role, usize)> {
    let roles = Role::ALL.into_iter().flat_map(|friend| Role::ALL.map(|enemy| (friend, enemy)));
    roles.flat_map(|(friend, enemy)| (0..OFFSETS).map(move |offset| (friend, enemy, offset)))
}

const fn pair_input(friend: Role, enemy: Role, offset: usize) -> usize {
    FIRST_PAIR + pair(friend, enemy) * OFFSETS + offset
}

const fn input(kind: usize, side: usize, square: Square) -> usize {
    (2 * kind + side) * SQUARES + square.index()
}

/// A piece input's kind of animal, side and square.
const fn meaning(input: usize) -> (usize, usize, Square) {
    (input / SQUARES / 2, input / SQUARES % 2, Square::ALL[input % SQUARES])
}

/// What 1 is stored as in a row.
fn one(row: usize) -> f32 {
    (if OUTPUT_ROWS.contains(&row) { OUTPUT_ONE } else { HIDDEN_ONE }) as f32
}

pub(crate) struct Model {
    /// One for each row, then the shared ones.
    pub(crate) factors: Vec<Row>,
    /// The factors of each row.
    parts: Vec<Vec<usize>>,
}

impl Model {
    pub(crate) fn new(random: &mut fastrand::Rng) -> Self {
        let mut model = Self::blank();
        for weight in model.factors[ROWS..FIRST_LATE_FACTOR].as_flattened_mut() {
            *weight = (2.0 * random.f32() - 1.0) * SPREAD;
        }
        model
    }

    /// The model of a file of weights, which the engine has accepted.
    pub(crate) fn from_weights(bytes: &[u8]) -> Self {
        let mut model = Self::blank();
        let stored = bytes.as_chunks().0.as_chunks::<WIDTH>().0;
        for (index, (row, stored)) in model.factors.iter_mut().zip(stored).enumerate() {
            *row = stored.map(|weight| f32::from(i16::from_le_bytes(weight)) / one(index));
        }
        model
    }

    fn blank() -> Self {
        // The first two shared factors belong to the outputs: the mover's row and the other side's.
        let mut parts: Vec<Vec<usize>> = (0..ROWS).map(|row| vec![row]).collect();
        for (row, (kind, side, square)) in parts.iter_mut().zip((0..PIECE_INPUTS).map(meaning)) {
            // The animal on the square under any rules, any animal there, and the kind anywhere.
            let [animal, any] =
                [KINDS[kind] as usize, Role::ALL.len()].map(|row| input(row, side, square));
            let anywhere = (Role::ALL.len() + 1) * 2 * SQUARES + 2 * kind + side;
            row.extend([animal, any, anywhere].map(|factor| ROWS + 2 + factor));
        }
        // A count shares a factor with all that are nearer the draw, so it changes smoothly.
        for (count, row) in parts[FIRST_PAIR - COUNTS..FIRST_PAIR].iter_mut().enumerate() {
            row.extend((count / 2..COUNTS / 2).map(|factor| FIRST_LATE_FACTOR + factor));
        }
        for (index, row) in OUTPUT_ROWS.enumerate() {
            let of_players = FIRST_LATE_FACTOR + COUNTS / 2 + index / (2 * QUARTERS) * 2;
            parts[row].extend([ROWS, of_players].map(|factor| factor + index % 2));
        }
        // Pairs share by which of the two can take the other.
        let first = FIRST_LATE_FACTOR + COUNTS / 2 + 2 * OUTPUTS / QUARTERS;
        for (friend, enemy, offset) in pairs() {
            let is_reversed = (friend as usize).abs_diff(enemy as usize) == Role::ALL.len() - 1;
            let order =
                (friend as isize - enemy as isize).signum() * if is_reversed { -1 } else { 1 };
            let input = pair_input(friend, enemy, offset);
            parts[input] = vec![input, first + (order + 1) as usize * OFFSETS + offset];
        }
        let factors = vec![[0.0; WIDTH]; parts.iter().flatten().max().map_or(0, |last| last + 1)];
        Self { factors, parts }
    }

    /// The rows in the order of a file of weights, within the limits of the engine's integers.
    pub(crate) fn rows(&self) -> Vec<Row> {
        let sum = |(index, parts): (usize, &Vec<usize>)| {
            let mut row = [0.0; WIDTH];
            parts.iter().for_each(|&part| add(&mut row, &self.factors[part]));
            let most = match OUTPUT_ROWS.contains(&index) {
                true => MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32,
                false => MAX_INPUT_WEIGHT,
            };
            row.map(|weight| weight.clamp(-most, most))
        };
        self.parts.iter().enumerate().map(sum).collect()
    }

    /// The gradient of the factors, given that of the rows.
    pub(crate) fn spread(&self, of_rows: &[Row]) -> Vec<Row> {
        let mut of_factors = vec![[0.0; WIDTH]; self.factors.len()];
        for (parts, gradient) in self.parts.iter().zip(of_rows) {
            parts.iter().for_each(|&part| add(&mut of_factors[part], gradient));
        }
        of_factors
    }

    /// The file of weights that the engine reads.
    pub(crate) fn to_weights(&self) -> Vec<u8> {
        let bytes = |(index, row): (usize, Row)| {
            row.map(|weight| ((weight * one(index)).round() as i16).to_le_bytes())
        };
        self.rows().into_iter().enumerate().flat_map(bytes).flatten().collect()
    }
}

/// One sample's way through the network.
pub(crate) struct Pass<'a> {
    sample: Sample<'a>,
    is_mirrored: bool,
    /// The clamped sums of the mover, and of the other side.
    levels: [Row; 2],
    /// The mover's expected share of a point.
    pub(crate) prediction: f32,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(rows: &[Row], sample: Sample<'a>, is_mirrored: bool) -> Self {
        let levels = [rows[INPUTS]; 2];
        let mut pass = Self { sample, is_mirrored, levels, prediction: 0.0 };
        let mut lanes = [0.0; LANES];
        for side in 0..2 {
            let mut sums = levels[side];
            pass.inputs(side).for_each(|input| add(&mut sums, &rows[input]));
            pass.levels[side] = sums.map(|sum| sum.clamp(0.0, 1.0));
            let weights = rows[pass.output_row(side)].as_chunks::<LANES>().0;
            for (levels, weights) in pass.levels[side].as_chunks::<LANES>().0.iter().zip(weights) {
                for lane in 0..LANES {
                    lanes[lane] += levels[lane] * levels[lane] * weights[lane];
                }
            }
        }
        let output = lanes.iter().sum::<f32>() + rows[rows.len() - 1][sample.output];
        pass.prediction = logistic(output * sample.fading);
        pass
    }

    pub(crate) fn squared_error(&self) -> f32 {
        (self.prediction - self.sample.target) * (self.prediction - self.sample.target)
    }

    /// Adds the gradient of the squared error.
    pub(crate) fn learn(&self, rows: &[Row], gradient: &mut [Row]) {
        let (Sample { target, fading, output, .. }, guess) = (self.sample, self.prediction);
        let trust = if output < QUARTERS { 1.0 } else { UNEVEN_TRUST };
        let slope = 2.0 * trust * (guess - target) * guess * (1.0 - guess) * fading;
        gradient[rows.len() - 1][output] += slope;
        for (side, levels) in self.levels.iter().enumerate() {
            let weights = &rows[self.output_row(side)];
            add(&mut gradient[self.output_row(side)], &levels.map(|level| slope * level * level));
            let of_sums: Row = std::array::from_fn(|index| {
                let level = if levels[index] < 1.0 { levels[index] } else { 0.0 };
                2.0 * slope * level * weights[index]
            });
            add(&mut gradient[INPUTS], &of_sums);
            self.inputs(side).for_each(|input| add(&mut gradient[input], &of_sums));
        }
    }

    fn inputs(&self, side: usize) -> impl Iterator<Item = usize> + use<'a> {
        let (images, way) = (&*IMAGES, usize::from(self.is_mirrored));
        self.sample.inputs.iter().map(move |&input| images[usize::from(input)][way][side])
    }

    fn output_row(&self, side: usize) -> usize {
        INPUTS + 1 + 2 * self.sample.output + side
    }
}
