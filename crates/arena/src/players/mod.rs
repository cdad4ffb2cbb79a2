//! Who can play in a match. Each becomes a [`Bot`](trapline_search::Bot).

pub(crate) mod capped;
pub(crate) mod entrant;
pub(crate) mod identity;
pub(crate) mod network;
pub(crate) mod threaded;
