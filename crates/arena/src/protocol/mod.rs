//! UCI and AEI. Each has a client, which drives an outside engine, and a server, which is one.

pub(crate) mod aei;
pub(crate) mod client;
mod info;
mod lines;
mod process;
mod replies;
pub(crate) mod serving;
pub(crate) mod uci;
pub(crate) mod wait;
