//! Scores, ratings and sequential tests.

mod bradley_terry;
pub(crate) mod elo;
pub(crate) mod ratings;
pub(crate) mod sprt;
pub(crate) mod summary;
pub(crate) mod totals;
