//! Jungle (Dou Shou Qi, 斗兽棋).
//!
//! ```text
//! 9  l . # * # . t      ~ water   # trap   * den
//! 8  . d . # . c .      Red is upper case and moves first.
//! 7  r . p . w . e
//! 6  . ~ ~ . ~ ~ .      8 E elephant    4 W wolf
//! 5  . ~ ~ . ~ ~ .      7 L lion        3 D dog
//! 4  . ~ ~ . ~ ~ .      6 T tiger       2 C cat
//! 3  E . W . P . R      5 P leopard     1 R rat
//! 2  . C . # . D .
//! 1  T . # * # . L
//!    a b c d e f g
//! ```
//!
//! ```
//! use trapline_core::jungle::{Position, Rules, Square};
//!
//! let position = Position::from_text("6e/7/7/7/7/7/1T5/7/7 w", Rules::STANDARD)?;
//! assert!(position.legal_moves().destinations(Square::B3).contains(Square::B7));
//!
//! let position = position.with_rules("tiger_jumps=sideways".parse()?);
//! let why = position.play("b3b7".parse()?).unwrap_err();
//! assert_eq!(why.to_string(), "the tiger cannot jump from b3 to b7");
//! # Ok::<(), trapline_core::jungle::Error>(())
//! ```

mod action;
mod army;
mod builder;
mod bytes;
mod capture;
mod chase;
mod describe;
#[cfg(feature = "alloc")]
mod detours;
mod diagram;
#[cfg(feature = "alloc")]
mod endgames;
mod ending;
mod error;
mod fen;
#[cfg(feature = "alloc")]
mod game;
mod jump;
mod legality;
mod movegen;
mod moves;
#[cfg(feature = "alloc")]
mod observe;
mod perft;
mod piece;
mod position;
mod rules;
#[cfg(feature = "serde")]
mod serde;
mod square;
mod switch;
mod tactics;
mod terrain;

pub use action::{ACTIONS, mirrored_action};
pub use builder::Builder;
pub use bytes::BytesError;
pub use chase::ChaseHistory;
#[cfg(feature = "alloc")]
pub use endgames::{Endgames, EndgamesError, Solution, Value};
pub use error::{Error, IllegalMove, InvalidPosition};
#[cfg(feature = "alloc")]
pub use game::Game;
pub use movegen::{MoveList, MoveListIter};
pub use moves::Move;
#[cfg(feature = "alloc")]
pub use observe::PLANES;
pub use piece::{Piece, Role, Side};
pub use position::Position;
pub use rules::{Chase, Jumps, Rules};
pub use square::{Bitboard, Square, Squares};
pub use terrain::{DENS, TRAPS, WATER, den, traps};

pub use crate::{Clock, GameLimit, TimeControl};

/// How a clock ends a game of Jungle.
pub type TimeUp = crate::TimeUp<Side>;

/// How a game of Jungle ended.
pub type Outcome = crate::Outcome<Side>;
