//! The Arimaa Engine Interface.

pub(super) mod client;
pub(crate) mod server;
pub(super) mod sharp;
