//! The rules of [Arimaa](arimaa) and [Jungle](jungle) (Dou Shou Qi).
//!
//! Each game has three layers. A `Builder` holds any placement. A `Position` is validated, `Copy`
//! and has no history. A `Game` adds history: undo, repetition and the moves so far.
//!
//! ```
//! # #[cfg(feature = "alloc")] {
//! use trapline_core::{arimaa, jungle};
//!
//! let mut game = jungle::Game::new();
//! assert_eq!(game.legal_moves().len(), 24);
//! game.push("g3g4".parse()?)?;
//!
//! let position = arimaa::Position::opening();
//! assert_eq!(position.legal_moves()?.len(), 3331);
//! let why = position.play("Ra2n Ra3s".parse()?).unwrap_err();
//! assert_eq!(why.to_string(), "step 2: the rabbit on a3 cannot step backward");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! The crate is always `no_std`, and features only add.
//!
//! | feature | adds |
//! |---|---|
//! | none | positions, Jungle moves, Arimaa steps, the legality of a turn, outcomes, tactics, text, keys, bytes |
//! | `alloc` | `Game`, [`Playable`], [`AnyGame`], the list of Arimaa turns, observations, [`Perft`] |
//! | `std` (default) | `alloc`, perft on threads, the instruction set chosen at run time |
//! | `serde` | `Serialize` and `Deserialize`, which validates what it reads |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod action;
#[cfg(feature = "alloc")]
mod any_game;
mod bytes;
mod clock;
mod cpu;
mod direction;
mod display;
mod error;
#[cfg(feature = "alloc")]
mod game;
mod geometry;
mod hash;
#[cfg(feature = "alloc")]
mod history;
mod identity;
mod instruction_set;
mod language;
mod observe;
mod origins;
mod outcome;
#[cfg(feature = "alloc")]
mod perft;
mod plain;
#[cfg(feature = "alloc")]
mod planes;
#[cfg(feature = "alloc")]
mod playable;
mod prefetch;
#[cfg(feature = "serde")]
mod serde_text;
mod side;
mod switches;
mod symmetry;
mod table;

pub mod arimaa;
pub mod jungle;

#[cfg(feature = "alloc")]
pub use action::{Actions, ActionsIter};
pub use action::{Play, Player, Verdict};
#[cfg(feature = "alloc")]
pub use any_game::AnyGame;
pub use bytes::{BytesError, PositionBytes};
#[cfg(feature = "alloc")]
pub use clock::Refusal;
pub use clock::{Clock, GameLimit, TimeControl, TimeUp, Timed};
pub use direction::Direction;
pub use error::{Error, ParseError, UndoError};
pub use instruction_set::InstructionSet;
pub use language::Language;
pub use observe::{ENCODING_VERSION, Observe};
pub use outcome::{Outcome, Reason, WON_SCORE};
#[cfg(feature = "alloc")]
pub use perft::{MoveTree, Perft, PerftCounts, PerftError};
pub use plain::plain_char;
#[cfg(feature = "alloc")]
pub use playable::Playable;
pub use prefetch::prefetch;
pub use symmetry::{Symmetric, Symmetry};
