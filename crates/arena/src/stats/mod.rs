//! Scores, ratings and sequential tests.

pub(crate) mod elo;
pub(crate) mod sprt;
mod summary;
pub(crate) mod totals;
