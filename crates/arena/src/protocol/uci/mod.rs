//! UCI, with the FEN and moves of Jungle.

pub(super) mod client;
pub(crate) mod server;
