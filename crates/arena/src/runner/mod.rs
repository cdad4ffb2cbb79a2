//! Plays a match, and keeps its games.

pub(crate) mod clocks;
mod file;
pub(crate) mod match_game;
pub(crate) mod matches;
pub(crate) mod pool;
pub(crate) mod schedule;
mod scoreboard;
mod worker;
