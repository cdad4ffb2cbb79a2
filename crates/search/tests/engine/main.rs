//! The engines, through their public interface.

mod analysis;
mod arimaa;
mod bots;
mod jungle;
mod levels;
mod limits;
mod mcts;
mod proofs;
mod support;
