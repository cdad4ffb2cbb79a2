//! Plays a match, and keeps its games.

mod batcher;
mod clocks;
mod file;
pub(crate) mod match_game;
mod pauses;
pub(crate) mod plan;
mod pool;
pub(crate) mod schedule;
mod scoreboard;
mod tags;
pub(crate) mod watcher;
mod worker;
