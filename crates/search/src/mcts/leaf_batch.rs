//! One round's questions and answers, which are kept for the legal actions alone.

use std::ops::Range;

use trapline_core::Play;

use super::Error;

/// A row for each leaf that waits for a prediction.
#[derive(Debug, Default)]
pub(super) struct LeafBatch {
    /// The place of each tree that has a row, and its first row. Its others follow that.
    pub(super) trees: Vec<(usize, usize)>,
    pub(super) seeds: Vec<u64>,
    pub(super) values: Vec<f32>,
    pub(super) legal: Legal,
}

/// The rows' legal actions, each with a logit and then a prior.
#[derive(Debug, Default)]
pub(super) struct Legal {
    rows: Vec<Range<usize>>,
    actions: Vec<u16>,
    weights: Vec<f32>,
    /// Whether the predictor has said that its values come from chance.
    pub(super) has_random_values: bool,
}

impl LeafBatch {
    pub(super) fn clear(&mut self) {
        self.trees.clear();
        self.seeds.clear();
        self.values.clear();
        self.legal.rows.clear();
        self.legal.has_random_values = false;
    }

    #[inline]
    pub(super) fn add<G: Play>(&mut self, tree: usize, leaf: &G, seed: u64) -> Result<(), Error> {
        let Legal { rows, actions, weights, .. } = &mut self.legal;
        let first = rows.last().map_or(0, |row| row.end);
        if actions.len() < first + G::ACTIONS {
            let reserved = actions.try_reserve(G::ACTIONS).and(weights.try_reserve(G::ACTIONS));
            reserved.map_err(|_| Error::OutOfMemory)?;
            actions.resize(first + G::ACTIONS, 0);
            weights.resize(first + G::ACTIONS, 0.0);
        }
        let (room, mut count) = (&mut actions[first..first + G::ACTIONS], 0);
        leaf.for_each_action(|action| {
            if let Some(place) = room.get_mut(count) {
                *place = action as u16;
                count += usize::from(action < G::ACTIONS);
            }
        });
        if count == 0 {
            return Err(Error::stuck());
        } else if crate::is_memory_short(rows.len()) {
            return Err(Error::OutOfMemory);
        }
        weights[first..first + count].fill(0.0);
        if self.trees.last().is_none_or(|&(last, _)| last != tree) {
            self.trees.push((tree, rows.len()));
        }
        rows.push(first..first + count);
        self.seeds.push(seed);
        self.values.push(0.0);
        Ok(())
    }

    /// Checks the answers, and turns the logits into priors.
    pub(super) fn softmax(&mut self) -> Result<(), Error> {
        let Legal { rows, weights, .. } = &mut self.legal;
        for (row, (places, value)) in rows.iter().zip(&self.values).enumerate() {
            let logits = &mut weights[places.clone()];
            let highest = reduce(logits, f32::NEG_INFINITY, |a, b| if a > b { a } else { b });
            let fault = match highest {
                _ if value.is_nan() => "a value that is NaN",
                _ if value.is_infinite() => "an infinite value",
                f32::INFINITY => "a logit of +inf on a legal action",
                f32::NEG_INFINITY => "a logit of -inf on every legal action",
                _ => {
                    logits.iter_mut().for_each(|logit| *logit -= highest);
                    continue;
                }
            };
            return Err(Error::Prediction { row, fault });
        }
        let end = rows.last().map_or(0, |row| row.end);
        weights[..end].iter_mut().for_each(|weight| *weight = exp(*weight));
        for places in rows {
            let priors = &mut weights[places.clone()];
            let scale = reduce(priors, 0.0, |a, b| a + b).recip();
            priors.iter_mut().for_each(|prior| *prior *= scale);
        }
        Ok(())
    }
}

impl Legal {
    #[inline]
    pub(super) fn actions(&self, row: usize) -> &[u16] {
        self.rows.get(row).map_or(&[], |places| &self.actions[places.clone()])
    }

    #[inline]
    pub(super) fn priors(&self, row: usize) -> &[f32] {
        &self.weights[self.rows[row].clone()]
    }

    #[inline]
    pub(super) fn set_logits<G: Play>(&mut self, row: usize, logits: &[f32]) -> Result<(), Error> {
        let wrong = |fault| Err(Error::Prediction { row, fault });
        let Some(places) = self.rows.get(row) else { return wrong("no game") };
        if logits.len() != G::ACTIONS {
            return wrong("the wrong number of logits");
        } else if logits.iter().fold(false, |any, logit| any | logit.is_nan()) {
            return wrong("a logit that is NaN");
        }
        for (weight, &action) in
            self.weights[places.clone()].iter_mut().zip(&self.actions[places.clone()])
        {
            *weight = logits[usize::from(action)];
        }
        Ok(())
    }
}

/// A fold in four lanes, which the compiler may not choose for floats by itself.
#[inline(always)]
fn reduce(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32 + Copy) -> f32 {
    let (fours, rest) = values.as_chunks::<4>();
    let [a, b, c, d] = (fours.iter())
        .fold([start; 4], |lanes, four| std::array::from_fn(|lane| join(lanes[lane], four[lane])));
    rest.iter().copied().fold(join(join(a, b), join(c, d)), join)
}

/// For `x` up to 0, to within a ten-thousandth of itself, or else below 1e-26. Unlike the system's, it
/// vectorises and is the same everywhere.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    /// Adding it leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = if x > -60.0 { x } else { -60.0 };
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_as_close_as_it_says() {
        for x in (0..6000).map(|step| step as f32 * -0.01) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-4, "{x}");
        }
        assert!((0.0..1e-26).contains(&super::exp(f32::NEG_INFINITY)));
    }
}
