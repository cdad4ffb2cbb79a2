//! A Python function as what judges a tree search's positions.

use numpy::prelude::*;
use numpy::{Element, PyArrayDescr, PyReadonlyArrayDyn};
use pyo3::prelude::*;
use trapline_core::Observe;
use trapline_search::mcts::{Batch, Mcts, Predict, PredictError, Rollouts};

use super::stacked;
use crate::{arrays, errors};

/// The settings of `trapline.Mcts`, which has checked that each fits its type.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    evaluate: Option<Py<PyAny>>,
    dtype: Py<PyArrayDescr>,
    simulations: u32,
    exploration: f32,
    noise: f32,
    noise_alpha: f32,
    temperature: f32,
    temperature_moves: Option<usize>,
}

impl Settings {
    pub(crate) fn split(self) -> PyResult<(Mcts, Evaluator)> {
        let mcts = Mcts::new()
            .with_simulations(self.simulations)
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
    dtype: Py<PyArrayDescr>,
}

impl<G: Observe + Clone> Predict<G> for Evaluator {
    fn predict(&mut self, batch: Batch<'_, G>) -> Result<(), PredictError> {
        let Some(evaluate) = &self.evaluate else { return Rollouts::new().predict(batch) };
        let call = |py: Python<'_>| {
            let is_bytes = arrays::has_byte_planes(self.dtype.bind(py))?;
            let call_network =
                if is_bytes { call_network::<G, u8> } else { call_network::<G, f32> };
            call_network(evaluate.bind(py), batch)
        };
        Ok(Python::attach(call)?)
    }
}

fn call_network<G: Observe, T: Element + From<u8> + Copy>(
    evaluate: &Bound<'_, PyAny>,
    mut batch: Batch<'_, G>,
) -> PyResult<()> {
    let (py, games) = (evaluate.py(), batch.games);
    let observations = arrays::written::<T>(py, &stacked::<G>(games.len()), None, |rows| {
        rows.chunks_exact_mut(G::OBSERVATION_LEN)
            .zip(games)
            .for_each(|(row, game)| game.observe(row));
    })?;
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
