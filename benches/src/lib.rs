//! What the benchmarks share: their positions, the peers, and the table of ratios.

pub mod arimaa_peer;
pub mod jungle_peer;
pub mod ledger;
pub mod long_games;
pub mod playouts;
pub mod positions;
