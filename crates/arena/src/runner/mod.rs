//! Plays matches and tournaments, and keeps their games.

mod batcher;
mod clocks;
mod file;
mod lock;
pub(crate) mod match_game;
pub(crate) mod matches;
mod pauses;
pub(crate) mod plan;
mod pool;
pub(crate) mod schedule;
mod scoreboard;
mod tags;
pub(crate) mod tournament;
pub(crate) mod watcher;
mod worker;
