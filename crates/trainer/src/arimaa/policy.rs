//! Fits the policy to the best turns of games, by cross-entropy and RMSProp.
//!
//! A turn's steps can often be made in several orders. Any of them counts as right, so the policy
//! is free to settle on one, and the beam then meets each turn once.

use fastrand::Rng;
use trapline_core::arimaa::{Move, Position, Step};
use trapline_search::training::arimaa::ONE;
use trapline_search::training::arimaa::policy::{
    CEILING, FIRST_OUTPUT, LANES, ROWS, StepInputs, for_each_choice,
};

use super::fit::draw;
use super::play::Ply;
use crate::maths::{add, dot, exponential};

type Row = [f32; LANES];

const TOP: f32 = CEILING as f32 / ONE as f32;
/// With this, the engine's total for a step fits an `i32`.
const MAX_WEIGHT: f32 = 7.0;
const RATE: f32 = 0.05;
/// The greatest share of that rate at which it learns well.
const FASTEST: f32 = 0.3;
/// Against a gradient that is summed over a step's turns, it damps the rare rows.
const EPSILON: f32 = 0.5;
const DECAY: f32 = 0.02;
const TURNS_PER_STEP: usize = 256;
const VARIANCE_MOMENTUM: f32 = 0.99;
/// A choice whose chance is this near to what it should be teaches too little for its cost.
const NEGLIGIBLE: f32 = 0.004;

/// The policy's rows of a file of weights.
#[derive(Clone)]
pub(super) struct Policy(Vec<Row>);

impl Policy {
    /// The size of its weights.
    pub(super) const BYTES: usize = ROWS * size_of::<[i16; LANES]>();

    /// It knows nothing.
    pub(super) fn new(random: &mut Rng) -> Self {
        let mut noise = |row: usize| {
            let (mean, spread) = if row < FIRST_OUTPUT { (0.004, 0.02) } else { (0.0, 0.2) };
            std::array::from_fn(|_| mean + (2.0 * random.f32() - 1.0) * spread)
        };
        Self((0..ROWS).map(&mut noise).collect())
    }

    /// The policy at the end of a file of weights, which must have the right size.
    pub(super) fn from_weights(bytes: &[u8]) -> Self {
        Self(super::weights::read(&bytes[bytes.len() - Self::BYTES..]))
    }

    pub(super) fn to_weights(&self) -> Vec<u8> {
        super::weights::write(&self.0)
    }

    /// Studies this many turns, drawn from all games but more often from the later ones. `rate` is
    /// the share of the learning rate of a policy that knows nothing.
    pub(super) fn tune(&mut self, games: &[Vec<Ply>], studied: usize, rate: f32) {
        let (random, mut lesson) = (&mut Rng::with_seed(games.len() as u64), Lesson::default());
        let (mut gradient, mut variances) = (vec![[0.0; LANES]; ROWS], vec![0.0_f32; ROWS]);
        let plies: Vec<&Ply> = taught(games).collect();
        let steps = if plies.is_empty() { 0 } else { studied.div_ceil(TURNS_PER_STEP) };
        let mut unbiased = 0.0;
        for step in 0..steps {
            for _ in 0..TURNS_PER_STEP {
                lesson.study(self, draw::<&Ply>(&plies, random), Some(&mut gradient), random);
            }
            let left = RATE * rate.min(FASTEST) * (1.0 - step as f32 / steps as f32);
            unbiased += (1.0 - VARIANCE_MOMENTUM) * (1.0 - unbiased);
            for ((row, gradient), variance) in
                self.0.iter_mut().zip(&mut gradient).zip(&mut variances)
            {
                let gradient = std::mem::replace(gradient, [0.0; LANES]);
                // The least term keeps an idle row's variance from becoming subnormal, and slow.
                let square = dot(&gradient, &gradient) / LANES as f32 + 1e-12;
                *variance += (1.0 - VARIANCE_MOMENTUM) * (square - *variance);
                let stride = left / ((*variance / unbiased).sqrt() + EPSILON);
                for (weight, slope) in row.iter_mut().zip(gradient) {
                    let moved = (1.0 - left * DECAY) * *weight - stride * slope;
                    *weight = moved.clamp(-MAX_WEIGHT, MAX_WEIGHT);
                }
            }
        }
    }

    /// The mean cross-entropy of the best turns of some games.
    pub(super) fn loss(&self, games: &[Vec<Ply>]) -> f64 {
        let (random, mut lesson) = (&mut Rng::with_seed(0), Lesson::default());
        let plies = taught(games);
        let losses =
            plies.clone().map(|ply| -f64::from(lesson.study(self, ply, None, random)).ln());
        losses.sum::<f64>() / plies.count().max(1) as f64
    }
}

/// The plies that have a best turn.
fn taught(games: &[Vec<Ply>]) -> impl Iterator<Item = &Ply> + Clone {
    games.iter().flatten().filter(|ply| ply.best.is_some())
}

/// A step, push or pull that may come next.
struct Choice {
    /// Its places in the lesson's list of steps.
    steps: std::ops::Range<usize>,
    /// First its logit, and then its weight among the choices.
    weight: f32,
    is_right: bool,
}

/// The working memory for the choices at one point of a turn.
#[derive(Default)]
struct Lesson {
    shared: Vec<[usize; 2]>,
    /// Each step with its inputs, its clamped sums and their weights.
    steps: Vec<(Step, StepInputs, Row, Row)>,
    choices: Vec<Choice>,
}

impl Lesson {
    /// Follows a ply's best turn in one of its orders, and returns the chance that it stays right.
    fn study(
        &mut self,
        policy: &Policy,
        ply: &Ply,
        mut gradient: Option<&mut Vec<Row>>,
        random: &mut Rng,
    ) -> f32 {
        let Some(best) = ply.best else { return 1.0 };
        let (goal, mut position) = (ply.position.play_unchecked(best), ply.position);
        let (mut taken, mut left, mut chance) = (Vec::new(), Vec::from_iter(best.steps()), 1.0);
        while !left.is_empty() {
            self.forward(policy, &ply.position, &taken);
            let [mut all, mut right] = [0.0; 2];
            for choice in &mut self.choices {
                let mut unit = self.steps[choice.steps.clone()].iter().map(|step| step.0);
                choice.is_right = unit.clone().all(|step| left.contains(&step)) && {
                    let (mut after, mut rest) = (position, left.clone());
                    unit.all(|step| take(&mut after, &mut rest, step))
                        && leads_to(&after, &mut rest, 0, &goal)
                };
                all += choice.weight;
                right += if choice.is_right { choice.weight } else { 0.0 };
            }
            if right == 0.0 {
                break;
            }
            chance *= right / all;
            if let Some(gradient) = &mut gradient {
                self.backward(all, right, gradient);
            }
            let (mut dart, mut next) = (random.f32() * right, 0..0);
            for choice in self.choices.iter().filter(|choice| choice.is_right) {
                if dart >= 0.0 {
                    (dart, next) = (dart - choice.weight, choice.steps.clone());
                }
            }
            for &(step, ..) in &self.steps[next] {
                take(&mut position, &mut left, step);
                taken.push(step);
            }
        }
        chance
    }

    fn forward(&mut self, Policy(rows): &Policy, start: &Position, taken: &[Step]) {
        let Self { shared, steps, choices } = self;
        shared.clear();
        steps.clear();
        choices.clear();
        for_each_choice(
            start,
            taken,
            |wings| shared.push(wings),
            |unit| {
                let places = steps.len()..steps.len() + unit.len();
                choices.push(Choice { steps: places, weight: 0.0, is_right: false });
                steps.extend(unit.iter().map(|&(step, it)| (step, it, [0.0; LANES], [0.0; LANES])));
            },
        );
        let quarters: [Row; 4] = std::array::from_fn(|quarter| {
            let mut sums = [0.0; LANES];
            shared.iter().for_each(|wings| add(&mut sums, &rows[wings[quarter / 2] + quarter % 2]));
            sums
        });
        let mut best = f32::MIN;
        for choice in choices.iter_mut() {
            for (_, inputs, levels, weights) in &mut steps[choice.steps.clone()] {
                let mut sums = quarters[inputs.quarter];
                inputs.rows.iter().for_each(|&row| add(&mut sums, &rows[row]));
                (*levels, *weights) = (sums.map(|it| it.clamp(0.0, TOP)), rows[inputs.outputs[0]]);
                add(weights, &rows[inputs.outputs[1]]);
                choice.weight += dot(levels, weights);
            }
            best = best.max(choice.weight);
        }
        choices.iter_mut().for_each(|choice| choice.weight = exponential(choice.weight - best));
    }

    /// `all` is the weight of all choices, and `right` that of the right ones.
    fn backward(&self, all: f32, right: f32, gradient: &mut [Row]) {
        let mut quarters = [[0.0; LANES]; 4];
        for Choice { steps, weight, is_right } in &self.choices {
            let slope = weight / all - if *is_right { weight / right } else { 0.0 };
            if slope.abs() < NEGLIGIBLE {
                continue;
            }
            for (_, inputs, levels, weights) in &self.steps[steps.clone()] {
                let of_weights = levels.map(|level| slope * level);
                let of_sums: Row = std::array::from_fn(|lane| {
                    let is_free = (levels[lane] > 0.0) & (levels[lane] < TOP);
                    if is_free { slope * weights[lane] } else { 0.0 }
                });
                inputs.outputs.iter().for_each(|&row| add(&mut gradient[row], &of_weights));
                inputs.rows.iter().for_each(|&row| add(&mut gradient[row], &of_sums));
                add(&mut quarters[inputs.quarter], &of_sums);
            }
        }
        for wings in &self.shared {
            for (quarter, of_sums) in quarters.iter().enumerate() {
                add(&mut gradient[wings[quarter / 2] + quarter % 2], of_sums);
            }
        }
    }
}

/// Makes a step if it is among those that are left, and strikes it off.
fn take(position: &mut Position, left: &mut Vec<Step>, step: Step) -> bool {
    *position = position.after_step_unchecked(step);
    left.iter().position(|&it| it == step).map(|place| left.remove(place)).is_some()
}

/// Whether the steps lead to `goal` in some order that keeps the first `fixed` of them in place.
fn leads_to(position: &Position, steps: &mut [Step], fixed: usize, goal: &Position) -> bool {
    if steps.is_empty() {
        return position.board() == goal.board();
    } else if fixed + 1 == steps.len() {
        let after = Move::from_steps(steps.iter().copied()).ok().map(|turn| position.play(turn));
        return after.is_some_and(|after| after.is_ok_and(|after| after.board() == goal.board()));
    }
    (fixed..steps.len()).any(|next| {
        steps.swap(fixed, next);
        let leads = leads_to(position, steps, fixed + 1, goal);
        steps.swap(fixed, next);
        leads
    })
}
