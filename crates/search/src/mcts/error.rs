use super::PredictError;

/// Why a tree search cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// A setting is out of range.
    #[error("{name} must be from {range}, not {value}")]
    Setting { name: &'static str, range: &'static str, value: f64 },
    /// The game at this place among those searched has ended.
    #[error("game {index} is over, so there is nothing to search")]
    GameOver { index: usize },
    /// An action was to be played before a search.
    #[error("the tree has not been searched")]
    Unsearched,
    /// The predictor failed.
    #[error(transparent)]
    Predict(PredictError),
    /// The predictor gave numbers that mean nothing, in this row of its batch.
    #[error("row {row} of the evaluation has {fault}")]
    Prediction { row: usize, fault: &'static str },
    /// The game broke a promise of [`Play`](trapline_core::Play), as the text says.
    #[error("the game {0}")]
    Game(String),
    /// The system refused memory for a tree.
    #[error("there is not enough memory for the trees: search fewer games or simulations")]
    OutOfMemory,
    /// The caller ended the search.
    #[error("the search was stopped")]
    Stopped,
}

/// One of our own, as from [`Batch::set_logits`](super::Batch::set_logits), stays as it is.
impl From<PredictError> for Error {
    fn from(why: PredictError) -> Self {
        why.downcast().map_or_else(Self::Predict, |own| *own)
    }
}

impl Error {
    pub(super) fn refused(action: usize, why: impl std::fmt::Display) -> Self {
        Self::Game(format!("refused action {action}, which it had listed: {why}"))
    }

    pub(super) fn stuck() -> Self {
        Self::Game("has neither a verdict nor a legal action".to_owned())
    }
}
