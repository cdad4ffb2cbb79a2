//! The Arimaa Engine Interface.

pub(super) mod client;
pub(super) mod score;
pub(crate) mod server;
