//! Exact, fast rules and engines for two board games: [Arimaa](arimaa), and [Jungle](jungle), which
//! is also called Dou Shou Qi.
#![cfg_attr(feature = "arena", doc = "", doc = include_str!("tutorial.md"))]
//!
//! # Features
//!
//! Every feature is on by default. With `default-features = false`, the crate is the rules alone:
//! it is `no_std`, and needs no allocator. Features only add to that.
//!
//! | feature | adds |
//! |---|---|
//! | none | Positions, Jungle moves, Arimaa steps, the legality of a turn, outcomes, text, keys |
//! | `alloc` | Both `Game` types, `Playable`, `AnyGame`, the list of Arimaa turns, `Perft` |
//! | `std` | `alloc`, perft on threads, the instruction set chosen at run time |
//! | `serde` | `Serialize` and `Deserialize` for games, positions, moves and rules |
//! | `records` | `std`, and the module `records`: files of games |
//! | `search` | `std`, and the module `search`: engines, bots, game review and tree search |
//! | `tablebase` | `std`, and the module `tablebase`: perfect Jungle endings |
//! | `arena` | The three modules above, and `arena`: matches, UCI, AEI and self-play |

#![no_std]

#[cfg(feature = "arena")]
#[doc(inline)]
pub use trapline_arena as arena;
pub use trapline_core::*;
#[cfg(feature = "records")]
#[doc(inline)]
pub use trapline_records as records;
#[cfg(feature = "search")]
#[doc(inline)]
pub use trapline_search as search;
#[cfg(feature = "tablebase")]
#[doc(inline)]
pub use trapline_tablebase as tablebase;
