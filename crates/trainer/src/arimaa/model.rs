//! The evaluation in floating point, with its gradient.

use fastrand::Rng;
use trapline_core::arimaa::Position;
use trapline_search::training::arimaa::{
    self as network, BIAS, BROAD, Factors, HEAD, HEAD_ENDS, INPUTS, OUTPUT_ROWS, UNITS, WIDTH,
};

use crate::maths::{add, add_scaled, dot, logistic};

pub(super) type Row = [f32; WIDTH];

const VIEWS: usize = 4;
/// With this, the engine's total for a view fits an `i32`.
const MAX_OUTPUT_WEIGHT: f32 = 4.0;

/// The evaluation's rows of a file of weights.
#[derive(Clone)]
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
        for unit in 0..if is_linear { 0 } else { UNITS } {
            for row in &mut rows[HEAD + 4 * unit..][..4] {
                row[1..].fill_with(|| noise(0.25));
            }
            (rows[HEAD_ENDS][unit], rows[HEAD_ENDS][UNITS + unit]) = (0.1, noise(0.03));
        }
        Self(rows)
    }

    /// The model in a file of weights, which must have the right size.
    pub(super) fn from_weights(bytes: &[u8]) -> Self {
        Self(super::weights::read(&bytes[..Factors::of(0).total * size_of::<[i16; WIDTH]>()]))
    }

    /// The evaluation's part of a file of weights.
    pub(super) fn to_weights(&self) -> Vec<u8> {
        super::weights::write(&self.0)
    }

    /// Keeps the output rows to what the engine can compute.
    pub(super) fn confine(&mut self) {
        for row in &mut self.0[..BIAS] {
            *row = row.map(|weight| weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT));
            row[0] = 0.0;
        }
    }
}

/// One position's way through the network.
pub(super) struct Pass {
    /// Where its inputs stand in the batch's list.
    inputs: std::ops::Range<usize>,
    /// The clamped sums of each view.
    levels: [Row; VIEWS],
    /// The activations of each side's two views, added and then subtracted.
    mixed: [Row; 4],
    /// Each of the head's units, on the board as it is and mirrored.
    units: [[f32; 2]; UNITS],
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
    /// Those of the rows before the factors.
    output_gradients: [Row; BIAS],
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
            output_gradients: [[0.0; WIDTH]; BIAS],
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
        let (mut odds, mut levels) = (0.0, [[0.0; WIDTH]; VIEWS]);
        for (view, levels) in levels.iter_mut().enumerate() {
            let mut sums = [0.0; WIDTH];
            for slots in &self.inputs[first..] {
                add(&mut sums, &self.rows[usize::from(slots[view])]);
            }
            odds += sign(view) * sums[0];
            levels.iter_mut().zip(sums).for_each(|(level, sum)| *level = sum.clamp(0.0, 1.0));
        }
        let mut mixed = [[0.0; WIDTH]; 4];
        for foe in 0..2 {
            for lane in 0..WIDTH {
                let (west, east) =
                    (levels[2 * foe][lane].powi(2), levels[2 * foe + 1][lane].powi(2));
                (mixed[foe][lane], mixed[2 + foe][lane]) = (west + east, west - east);
            }
            odds += dot(&mixed[foe], &model.0[OUTPUT_ROWS[foe]]);
        }
        let units = std::array::from_fn(|unit| {
            let of = |part: usize| dot(&mixed[part], &model.0[HEAD + 4 * unit + part]);
            let (even, odd) = (model.0[HEAD_ENDS][unit] + of(0) + of(1), of(2) + of(3));
            let both = [(even + odd).max(0.0), (even - odd).max(0.0)];
            odds += (both[0] + both[1]) * model.0[HEAD_ENDS][UNITS + unit];
            both
        });
        Pass { inputs: first..self.inputs.len(), levels, mixed, units, prediction: logistic(odds) }
    }

    /// Adds the gradient of the cross-entropy.
    pub(super) fn backward(&mut self, model: &Model, pass: &Pass, target: f32) {
        let (slope, mut of_mixed) = (pass.prediction - target, [[0.0; WIDTH]; 4]);
        let mut through = |row: usize, part: usize, slope: f32, gradients: &mut [Row; BIAS]| {
            if slope != 0.0 {
                add_scaled(&mut gradients[row], &pass.mixed[part], slope);
                add_scaled(&mut of_mixed[part], &model.0[row], slope);
            }
        };
        for (foe, row) in OUTPUT_ROWS.into_iter().enumerate() {
            through(row, foe, slope, &mut self.output_gradients);
        }
        for (unit, both) in pass.units.iter().enumerate() {
            let weight = slope * model.0[HEAD_ENDS][UNITS + unit];
            let [plain, mirrored] = both.map(|level| if level > 0.0 { weight } else { 0.0 });
            self.output_gradients[HEAD_ENDS][unit] += plain + mirrored;
            self.output_gradients[HEAD_ENDS][UNITS + unit] += slope * (both[0] + both[1]);
            for part in 0..4 {
                let slope = if part < 2 { plain + mirrored } else { plain - mirrored };
                through(HEAD + 4 * unit + part, part, slope, &mut self.output_gradients);
            }
        }
        for (view, levels) in pass.levels.iter().enumerate() {
            let (wing, mut of_sums) = (if view % 2 == 0 { 1.0 } else { -1.0 }, [0.0; WIDTH]);
            for lane in 0..WIDTH {
                let level = if levels[lane] < 1.0 { levels[lane] } else { 0.0 };
                let of_square = of_mixed[view / 2][lane] + wing * of_mixed[2 + view / 2][lane];
                of_sums[lane] = 2.0 * level * of_square;
            }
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
        for (row, of_output) in gradient.iter_mut().zip(&mut self.output_gradients) {
            add(row, &std::mem::replace(of_output, [0.0; WIDTH]));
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
