//! Matches, ratings and engine protocols for Arimaa and Jungle (Dou Shou Qi).
//!
//! A [`Match`] sets two [`Entrant`]s against each other: levels, our engine, outside engines, or
//! [`Bot`]s of your own.
//!
//! ```
//! use trapline_arena::{Entrant, Fault, Match};
//! use trapline_core::jungle::Game;
//! use trapline_search::Level;
//!
//! let first_move = |game: &Game| game.legal_moves().iter().next().ok_or(Fault::Resignation);
//! let hasty = Entrant::bot("hasty", move |_seed| first_move);
//! let result = Match::new(Level::Normal, hasty).with_games(4).with_parallel(2).run()?;
//! assert_eq!(result.games.len(), 4);
//! println!("{}", result.totals);
//! # Ok::<(), trapline_arena::Error>(())
//! ```
//!
//! [`serve_uci`] and [`serve_aei`] are the other end of the wire: our Jungle and Arimaa engines, for
//! any controller. [`learning`] has batches of games, self-play and training examples.

pub mod learning;

mod aei;
mod board;
mod bot;
mod clocks;
mod desk;
mod elo;
mod endgames;
mod engine;
mod entrant;
mod error;
mod fault;
mod file;
mod hall;
mod lines;
mod match_game;
mod matches;
mod opening_file;
mod openings;
mod outside;
mod pace;
mod playable;
mod schedule;
mod scoreboard;
mod seat;
mod seed;
mod serving;
mod sprt;
mod summary;
mod totals;
mod uci;

pub use aei::serve_aei;
pub use bot::Bot;
pub use elo::Elo;
#[doc(hidden)]
pub use endgames::open_tablebase;
pub use entrant::{Entrant, Protocol};
pub use error::Error;
pub use fault::Fault;
pub use match_game::{Effort, MatchGame};
pub use matches::{DEFAULT_GAMES, DEFAULT_MAX_MOVES, Match, MatchResult, Watcher};
pub use opening_file::read_openings;
pub use playable::Playable;
pub use schedule::{Fixture, Schedule};
pub use sprt::{Sprt, SprtStatus};
pub use totals::{PlayerTotals, SideTotals, Standing, Tally, Totals};
pub use uci::serve_uci;
