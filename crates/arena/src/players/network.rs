//! A tree search's predictor, which all of a match's games share.

use std::sync::{Arc, Mutex, PoisonError};

use trapline_search::mcts::{Batch, Predict, PredictError};

#[derive(Clone)]
pub(crate) struct Network<G> {
    predictor: Arc<Mutex<dyn Predict<G> + Send>>,
    /// Its last error. A bot's fault is only text, and the caller wants the error itself.
    error: Arc<Mutex<Option<PredictError>>>,
}

impl<G> Network<G> {
    pub(super) fn new(predictor: impl Predict<G> + Send + 'static) -> Self {
        Self { predictor: Arc::new(Mutex::new(predictor)), error: Arc::default() }
    }

    pub(crate) fn take_error(&self) -> Option<PredictError> {
        self.error.lock().ok()?.take()
    }
}

impl<G> Predict<G> for Network<G> {
    fn predict(&mut self, batch: Batch<'_, G>) -> Result<(), PredictError> {
        let judged = self.predictor.lock().unwrap_or_else(PoisonError::into_inner).predict(batch);
        judged.map_err(|why| {
            let text = why.to_string();
            *self.error.lock().unwrap_or_else(PoisonError::into_inner) = Some(why);
            text.into()
        })
    }
}
