//! The network in floating point, with its gradient.

use fastrand::Rng;
use trapline_core::arimaa::Position;
use trapline_search::training::arimaa::{
    self as network, BIAS, BROAD, Factors, INPUTS, ONE, OUTPUT_ROWS, WIDTH,
};

use crate::maths::{add, logistic};

pub(super) type Row = [f32; WIDTH];

const VIEWS: usize = 4;
/// With this, the engine's total for a view fits an `i32`.
const MAX_OUTPUT_WEIGHT: f32 = 4.0;
/// The number of partial sums in a dot product. It is fixed, so that every machine rounds alike.
const LANES: usize = 8;

/// The rows of a file of weights.
pub(super) struct Model(pub(super) Vec<Row>);

impl Model {
    /// It knows nothing, and each of its sums attends to another mix of the pieces near a trap.
    /// With `is_linear`, all but the first sum stay at zero.
    pub(super) fn new(is_linear: bool, random: &mut Rng) -> Self {
        let mut rows = vec![[0.0; WIDTH]; Factors::of(0).total];
        let mut noise = |spread: f32| (2.0 * random.f32() - 1.0) * spread;
        for lane in 1..if is_linear { 1 } else { WIDTH } {
            rows[BROAD].iter_mut().for_each(|row| row[lane] = noise(0.15));
            let weight = noise(0.05);
            (rows[OUTPUT_ROWS[0]][lane], rows[OUTPUT_ROWS[1]][lane]) = (weight, -weight);
            rows[BIAS][lane] = 0.25;
        }
        Self(rows)
    }

    /// The model in a file of weights, which must have the right size.
    pub(super) fn from_weights(bytes: &[u8]) -> Self {
        let weight = |pair| f32::from(i16::from_le_bytes(pair)) / f32::from(ONE);
        Self(bytes.as_chunks().0.as_chunks::<WIDTH>().0.iter().map(|row| row.map(weight)).collect())
    }

    /// The file of weights that the engine reads.
    pub(super) fn to_weights(&self) -> Vec<u8> {
        let bytes = |weight: &f32| ((weight * f32::from(ONE)).round() as i16).to_le_bytes();
        self.0.as_flattened().iter().flat_map(bytes).collect()
    }

    /// Keeps the output rows to what the engine can compute.
    pub(super) fn confine(&mut self) {
        for row in OUTPUT_ROWS {
            self.0[row] =
                self.0[row].map(|weight| weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT));
            self.0[row][0] = 0.0;
        }
    }
}

/// One position's way through the network.
pub(super) struct Pass {
    /// Where its inputs stand in the batch's list.
    inputs: std::ops::Range<usize>,
    /// The clamped sums of each view.
    levels: [Row; VIEWS],
    /// The mover's expected share of a point.
    pub(super) prediction: f32,
}

/// The inputs that a batch of positions has met. They are few, so only their rows are added up.
pub(super) struct Batch {
    factors: Vec<Factors>,
    /// For each input, its place in the next three lists, plus one.
    slots: Vec<u16>,
    met: Vec<usize>,
    rows: Vec<Row>,
    gradients: Vec<Row>,
    /// The slots of each position's inputs, end to end.
    inputs: Vec<[u16; VIEWS]>,
    output_gradients: [Row; 2],
}

impl Batch {
    pub(super) fn new() -> Self {
        Self {
            factors: (0..INPUTS).map(Factors::of).collect(),
            slots: vec![0; INPUTS],
            met: Vec::new(),
            rows: Vec::new(),
            gradients: Vec::new(),
            inputs: Vec::new(),
            output_gradients: [[0.0; WIDTH]; 2],
        }
    }

    fn slot(&mut self, model: &Model, input: usize) -> u16 {
        if self.slots[input] == 0 {
            let mut row = [0.0; WIDTH];
            for &factor in &self.factors[input].rows {
                add(&mut row, &model.0[usize::from(factor)]);
            }
            self.met.push(input);
            self.rows.push(row);
            self.gradients.push([0.0; WIDTH]);
            self.slots[input] = self.met.len() as u16;
        }
        self.slots[input] - 1
    }

    pub(super) fn forward(&mut self, model: &Model, position: &Position) -> Pass {
        let first = self.inputs.len();
        network::for_each_input(position, |inputs| {
            let slots = inputs.map(|input| self.slot(model, input));
            self.inputs.push(slots);
        });
        let mut lanes = [0.0; LANES];
        let levels = std::array::from_fn(|view| {
            let mut sums = [0.0; WIDTH];
            for slots in &self.inputs[first..] {
                add(&mut sums, &self.rows[usize::from(slots[view])]);
            }
            lanes[0] += sign(view) * sums[0];
            let levels = sums.map(|sum| sum.clamp(0.0, 1.0));
            let weights = model.0[OUTPUT_ROWS[view / 2]].as_chunks::<LANES>().0;
            for (levels, weights) in levels.as_chunks::<LANES>().0.iter().zip(weights) {
                for lane in 0..LANES {
                    lanes[lane] += levels[lane] * levels[lane] * weights[lane];
                }
            }
            levels
        });
        Pass { inputs: first..self.inputs.len(), levels, prediction: logistic(lanes.iter().sum()) }
    }

    /// Adds the gradient of the cross-entropy.
    pub(super) fn backward(&mut self, model: &Model, pass: &Pass, target: f32) {
        let slope = pass.prediction - target;
        for (view, levels) in pass.levels.iter().enumerate() {
            let weights = &model.0[OUTPUT_ROWS[view / 2]];
            add(&mut self.output_gradients[view / 2], &levels.map(|level| slope * level * level));
            let mut of_sums: Row = std::array::from_fn(|lane| {
                let level = if levels[lane] < 1.0 { levels[lane] } else { 0.0 };
                2.0 * slope * level * weights[lane]
            });
            of_sums[0] = slope * sign(view);
            for slots in &self.inputs[pass.inputs.clone()] {
                add(&mut self.gradients[usize::from(slots[view])], &of_sums);
            }
        }
    }

    /// Ends the batch, and adds its gradient to that of the model's rows.
    pub(super) fn finish(&mut self, gradient: &mut [Row]) {
        for (&input, of_input) in self.met.iter().zip(&self.gradients) {
            for &factor in &self.factors[input].rows {
                add(&mut gradient[usize::from(factor)], of_input);
            }
            self.slots[input] = 0;
        }
        for (row, of_output) in OUTPUT_ROWS.into_iter().zip(&mut self.output_gradients) {
            add(&mut gradient[row], &std::mem::replace(of_output, [0.0; WIDTH]));
        }
        self.met.clear();
        self.rows.clear();
        self.gradients.clear();
        self.inputs.clear();
    }
}

/// The first two views are of the mover's traps.
const fn sign(view: usize) -> f32 {
    if view < 2 { 1.0 } else { -1.0 }
}
