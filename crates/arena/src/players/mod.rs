//! Who can play in a match.

pub(crate) mod batcher;
pub(crate) mod bot;
pub(crate) mod endgames;
mod engine;
pub(crate) mod entrant;
pub(crate) mod seat;
