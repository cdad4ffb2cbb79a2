//! The rules of both games, checked against tables, examples and slow reference implementations.
//!
//! `PROPTEST_CASES` (256 if unset) scales every property test. `TRAPLINE_DATA` names the folder
//! whose `public/` holds other people's data. The longest tests are ignored unless asked for.

mod arimaa;
mod data;
mod jungle;
mod perft;
mod playable;
mod reference;
mod support;
mod teaching;
mod text;
mod typed;
