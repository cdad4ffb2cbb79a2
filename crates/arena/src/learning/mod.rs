//! What learning code needs, for any game that implements [`Observe`](trapline_core::Observe):
//! many games stepped at once, self-play, and training examples.

mod buffers;
mod examples;
mod forest;
mod self_play;
mod starts;
mod teacher;
mod thread_pool;
mod varied;
mod vec_env;

pub use buffers::StepBuffers;
pub use examples::{Episode, ExampleQueue, Examples, Resignation};
pub use forest::Forest;
pub use self_play::SelfPlay;
pub use starts::Starts;
pub use teacher::Teacher;
pub use vec_env::{EnvGame, EnvState, VecEnv};

/// The most games in one batch.
pub const MAX_BATCH: usize = 1 << 20;

/// For a loop that copies or lengthens many games, before the one at `index`.
#[inline]
fn check_memory(index: usize) -> Result<(), crate::Error> {
    if trapline_search::is_memory_short(index) { Err(crate::Error::OutOfMemory) } else { Ok(()) }
}

/// An empty vector with room for so many values.
fn reserved<V>(length: usize) -> Result<Vec<V>, crate::Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(length).map_err(|_| crate::Error::OutOfMemory)?;
    Ok(values)
}
