//! A Python function as what judges a tree search's positions.

use numpy::PyReadonlyArrayDyn;
use numpy::prelude::*;
use pyo3::prelude::*;
use trapline_core::Playable;
use trapline_search::mcts::{Batch, Mcts, Predict, PredictError, Rollouts};

use super::form::{Dtype, Form, in_form};
use crate::{arrays, errors};

/// The settings of `trapline.Mcts`, which has checked that each fits its type.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    evaluate: Option<Py<PyAny>>,
    dtype: Dtype,
    algorithm: String,
    simulations: u32,
    leaves: u32,
    considered: u32,
    exploration: f32,
    noise: f32,
    noise_alpha: f32,
    temperature: f32,
    temperature_moves: Option<usize>,
}

impl Settings {
    pub(crate) fn split(self) -> PyResult<(Mcts, Evaluator)> {
        let mcts = Mcts::new()
            .with_algorithm(self.algorithm.parse().map_err(errors::general)?)
            .with_simulations(self.simulations)
            .with_leaves(self.leaves)
            .with_considered(self.considered)
            .with_exploration(self.exploration)
            .with_noise(self.noise, self.noise_alpha)
            .with_temperature(self.temperature, self.temperature_moves);
        mcts.check().map_err(errors::general)?;
        Ok((mcts, Evaluator { evaluate: self.evaluate, dtype: self.dtype }))
    }
}

/// The function has been wrapped so that it returns contiguous float32. With none, it rolls out.
pub(crate) struct Evaluator {
    evaluate: Option<Py<PyAny>>,
    dtype: Dtype,
}

impl<G: Playable> Predict<G> for Evaluator {
    fn predict(&mut self, batch: Batch<'_, G>) -> Result<(), PredictError> {
        let Some(evaluate) = &self.evaluate else { return Rollouts::new().predict(batch) };
        Ok(Python::attach(|py| in_form!(self.dtype, call_network(evaluate.bind(py), batch)))?)
    }
}

fn call_network<G: Playable, F: Form<G>>(
    evaluate: &Bound<'_, PyAny>,
    mut batch: Batch<'_, G>,
) -> PyResult<()> {
    let (py, games) = (evaluate.py(), batch.games);
    let observations = F::stack(py, games)?;
    let masks = arrays::written::<bool>(py, &[games.len(), G::ACTIONS], None, |rows| {
        rows.fill(false);
        for (row, mask) in rows.chunks_exact_mut(G::ACTIONS).enumerate() {
            batch.legal_actions(row).for_each(|action| mask[action] = true);
        }
    })?;
    let [logits, values]: [PyReadonlyArrayDyn<'_, f32>; 2] =
        evaluate.call1((observations, masks))?.extract()?;
    if (logits.len(), values.len()) != (games.len() * G::ACTIONS, games.len()) {
        return Err(errors::general("evaluate returned an array of the wrong size"));
    }
    batch.values.copy_from_slice(values.as_slice()?);
    let mut rows = logits.as_slice()?.chunks_exact(G::ACTIONS).enumerate();
    rows.try_for_each(|(row, logits)| batch.set_logits(row, logits)).map_err(errors::general)
}
