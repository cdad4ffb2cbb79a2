//! What each fuzz target checks. Every function takes any bytes, and panics if it finds a fault.

mod bytes;
mod parsers;
mod play;
mod protocols;
#[allow(dead_code, reason = "the tests of the core use the rest")]
#[path = "../../crates/core/tests/rules/reference/mod.rs"]
mod reference;

pub use bytes::bytes;
pub use parsers::{notation, records, stored, tablebase};
pub use play::play;
pub use protocols::{aei, uci};
