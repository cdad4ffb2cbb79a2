//! The policy: a small network that says which step, push or pull is likely to come next in a good
//! turn. Asking it about all of them costs about as much as evaluating three boards.
//!
//! Each quarter of the board has sums for the whole position. A step adds its own rows to those of
//! its quarter, and the result is clamped and weighed. A push or pull is the sum of its two steps.

pub(crate) mod inputs;

use std::fmt;

use trapline_core::arimaa::Bitboard;
#[cfg(feature = "training")]
use trapline_core::arimaa::{Position, Step};

use self::inputs::{Part, ROWS, Scene, StepInputs};
use super::inputs::ONE;
use super::steps::{MAX_STEPS, Partial, Unit};
use crate::simd::{Block, Simd, Vectors, with_simd};
use crate::{Error, weights};

/// A halving of the chance, in the units of a likelihood.
pub(super) const BIT: i32 = 64;
/// The sums are clamped to this.
#[allow(unreachable_pub, reason = "the `training` feature exports it")]
pub const CEILING: i16 = 2 * ONE;
/// What a weighed sum is divided by to give a likelihood: `ONE * ONE * ln(2) / BIT`.
const PER_UNIT: i32 = 11_357;

/// The network by which Arimaa's search chooses the steps that it looks at. It is a part of a
/// [`Network`](super::Network)'s weights.
pub struct Policy {
    rows: Box<[Block; ROWS]>,
    vectors: Vectors,
}

impl Policy {
    /// The size of its weights.
    pub(crate) const BYTES: usize = ROWS * size_of::<Block>();

    pub(super) fn from_bytes(bytes: &[u8], vectors: Vectors) -> Result<Self, Error> {
        let mut rows: Box<[Block; ROWS]> = bytemuck::zeroed_box();
        rows.iter_mut().zip(weights::rows(bytes, ROWS)?).for_each(|(row, read)| *row = Block(read));
        Ok(Self { rows, vectors })
    }

    /// Lists each step, push and pull that may come next, with the logarithm of its chance.
    pub(super) fn rate(&self, partial: &Partial, rated: &mut Vec<(Unit, i32)>) {
        rated.clear();
        for_each_unit(partial, |unit| rated.push((unit, 0)));
        with_simd!(self.vectors, |simd| self.fill(simd, partial, rated));
    }

    #[inline(always)]
    fn fill(&self, simd: impl Simd, partial: &Partial, rated: &mut [(Unit, i32)]) {
        let (scene, mut quarters) = (Scene::new(partial), [Block::ZERO; 4]);
        scene.for_each_shared(
            #[inline(always)]
            |wings| {
                for quarter in 0..4 {
                    let row = self.rows[wings[quarter / 2] + quarter % 2];
                    quarters[quarter] = simd.add(quarters[quarter], row);
                }
            },
        );
        let singles = rated.partition_point(|(unit, _)| unit.len() == 1);
        for (unit, likelihood) in &mut rated[..singles] {
            *likelihood = self.weigh(simd, &quarters, &scene.inputs(unit.first(), Part::Single));
        }
        // The pushes of one enemy by one piece all end with the same step, and so do the pulls.
        let mut last = [None; 2];
        for (unit, likelihood) in &mut rated[singles..] {
            let is_push = unit.first().piece().side != partial.mover();
            let [first, second] = Part::of_pair(is_push);
            let known = last[usize::from(is_push)].filter(|&(step, _)| step == unit.last());
            let ending = match known {
                Some((_, ending)) => ending,
                None => self.weigh(simd, &quarters, &scene.inputs(unit.last(), second)),
            };
            last[usize::from(is_push)] = Some((unit.last(), ending));
            *likelihood = ending + self.weigh(simd, &quarters, &scene.inputs(unit.first(), first));
        }
        let best = rated.iter().fold(i32::MIN, |best, &(_, likelihood)| best.max(likelihood));
        let total = rated.iter().map(|&(_, likelihood)| chance(likelihood - best)).sum();
        let excess = best.saturating_add(logarithm(total));
        rated.iter_mut().for_each(|(_, likelihood)| *likelihood -= excess);
    }

    #[inline(always)]
    fn weigh(&self, simd: impl Simd, quarters: &[Block; 4], inputs: &StepInputs) -> i32 {
        let mut sums = quarters[inputs.quarter];
        for row in inputs.rows {
            sums = simd.add(sums, self.rows[row]);
        }
        let weights = simd.add(self.rows[inputs.outputs[0]], self.rows[inputs.outputs[1]]);
        simd.sum(simd.weigh(Default::default(), simd.clamp(sums, CEILING), weights)) / PER_UNIT
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").finish_non_exhaustive()
    }
}

/// What a chance of 1 is stored as.
const CERTAIN: u32 = 1 << 16;

/// The chance for a likelihood of at most 0, by straight lines between the powers of two.
#[inline(always)]
fn chance(likelihood: i32) -> u32 {
    let (halvings, rest) = (-likelihood as u32 / BIT as u32, -likelihood as u32 % BIT as u32);
    (CERTAIN - rest * (CERTAIN / 2 / BIT as u32)) >> halvings.min(31)
}

/// The likelihood for a sum of chances, in the same way.
#[inline(always)]
fn logarithm(total: u32) -> i32 {
    let whole = total.max(CERTAIN).ilog2();
    (whole - CERTAIN.ilog2()) as i32 * BIT + (total >> (whole - BIT.ilog2())) as i32 - BIT
}

/// Each step that the turn has room for, and then each push and pull.
#[inline]
fn for_each_unit(partial: &Partial, mut visit: impl FnMut(Unit)) {
    partial.position.single_steps().into_iter().for_each(|step| visit(Unit::new([step; 2])));
    if partial.steps.len() + 2 <= MAX_STEPS {
        partial.position.for_each_push_or_pull(Bitboard::FULL, |steps| visit(Unit::new(steps)));
    }
}

/// The policy's inputs after the first steps of a turn. `shared` is given those of each wing, as
/// the first of two rows, and `unit` the steps of each choice with their inputs.
#[cfg(feature = "training")]
#[allow(unreachable_pub, reason = "the `training` feature exports it")]
pub fn for_each_choice(
    start: &Position,
    taken: &[Step],
    shared: impl FnMut([usize; 2]),
    mut unit: impl FnMut(&[(Step, StepInputs)]),
) {
    let partial = taken.iter().fold(Partial::new(start), |partial, &step| partial.then(step));
    let scene = Scene::new(&partial);
    scene.for_each_shared(shared);
    for_each_unit(&partial, |next| {
        let (first, last) = (next.first(), next.last());
        if next.len() == 1 {
            return unit(&[(first, scene.inputs(first, Part::Single))]);
        }
        let parts = Part::of_pair(first.piece().side != partial.mover());
        unit(&[(first, scene.inputs(first, parts[0])), (last, scene.inputs(last, parts[1]))]);
    });
}
