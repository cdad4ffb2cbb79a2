//! The methods that both games have. A Python class cannot be generic, so each is a macro that
//! expands in a game's module, where `rules` is that game's module of the core. The macros
//! declare the methods, and generic functions do the work.

mod board;
mod builder;
mod encoding;
mod game;
mod keys;
mod pictures;
mod position;
mod state;
mod tactics;

pub(crate) use board::board_methods;
pub(crate) use builder::builder_methods;
pub(crate) use encoding::encoding_methods;
pub(crate) use game::game_methods;
pub(crate) use keys::{bytes_methods, key_methods};
pub(crate) use pictures::{draw, picture_methods};
pub(crate) use position::position_methods;
pub(crate) use state::state_methods;
pub(crate) use tactics::tactics_methods;
