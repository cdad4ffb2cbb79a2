//! The engines, through their public interface.

mod jungle;
mod levels;
mod limits;
mod support;
