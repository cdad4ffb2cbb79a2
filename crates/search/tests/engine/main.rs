//! The engines, through their public interface.

mod arimaa;
mod bots;
mod jungle;
mod levels;
mod limits;
mod proofs;
mod support;
