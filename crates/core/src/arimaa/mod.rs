//! Arimaa.
//!
//! A [`Move`] is everything that one player does before the other: a setup, or a turn of one to
//! four [steps](Step). A [`Position`] is always between moves; a [`Turn`] is a move in progress.
//!
//! ```
//! use trapline_core::arimaa::Position;
//!
//! let position: Position = "2g
//!  +-----------------+
//! 8|               r |
//! 7|                 |
//! 6|     x     x     |
//! 5|     r           |
//! 4|     E           |
//! 3|     x     x     |
//! 2|                 |
//! 1| R               |
//!  +-----------------+
//!    a b c d e f g h".parse()?;
//!
//! // The elephant pushes the rabbit into the trap.
//! let push = position.annotate("rc5n Ec4n".parse()?)?;
//! assert_eq!(push.to_string(), "rc5n rc6x Ec4n");
//!
//! let why = position.play("rc5w".parse()?).unwrap_err();
//! assert_eq!(why.reason(), "unfinished_push");
//! # Ok::<(), trapline_core::arimaa::Error>(())
//! ```

#[cfg(feature = "alloc")]
mod action;
#[cfg(feature = "alloc")]
mod action_text;
mod board;
mod builder;
mod bytes;
mod captures;
mod describe;
mod diagram;
#[cfg(feature = "alloc")]
mod distinct;
mod ending;
mod error;
mod freezing;
mod from_text;
#[cfg(feature = "alloc")]
mod game;
mod goal;
mod legality;
#[cfg(feature = "alloc")]
mod move_list;
#[cfg(feature = "alloc")]
mod movegen;
mod moves;
mod notation;
#[cfg(feature = "alloc")]
mod observe;
mod one_line;
mod packing;
#[cfg(feature = "alloc")]
mod perft;
mod piece;
#[cfg(feature = "alloc")]
mod playout;
mod position;
mod push_pull;
mod quad;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod quad_avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod quad_neon;
mod repetition;
mod rules;
#[cfg(feature = "alloc")]
mod selection;
#[cfg(feature = "serde")]
mod serde;
mod set_position;
mod setup;
mod square;
mod step;
mod stepgen;
mod tactics;
mod trap;
mod turn;
mod units;
mod way;

#[cfg(feature = "alloc")]
pub use action::{ACTIONS, END_TURN, mirrored_action};
pub use board::Board;
pub use builder::Builder;
pub use bytes::BytesError;
pub use error::{Error, IllegalMove, InvalidPosition, PhaseError};
#[cfg(feature = "alloc")]
pub use game::Game;
#[cfg(feature = "alloc")]
pub use move_list::{MoveList, MoveListIter};
pub use moves::Move;
#[cfg(feature = "alloc")]
pub use observe::PLANES;
pub use piece::{Piece, Role, Side};
pub use position::Position;
pub use rules::Rules;
pub use square::{Bitboard, Square, Squares};
pub use step::Step;
pub use stepgen::{StepList, StepListIter};
pub use tactics::{Frame, Hostage};
pub use trap::{Capture, TRAPS};
pub use turn::Turn;

pub use crate::{Clock, GameLimit, TimeControl};

/// How a clock ends a game of Arimaa.
pub type TimeUp = crate::TimeUp<Side>;

/// How a game of Arimaa ended. It always has a winner.
pub type Outcome = crate::Outcome<Side>;
