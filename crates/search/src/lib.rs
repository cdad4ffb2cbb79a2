//! Engines for Arimaa and Jungle (Dou Shou Qi).
//!
//! An [`Engine`] searches a game within some [`Limits`], and gives a [`Report`].
//!
//! ```
//! # #[cfg(feature = "jungle")] {
//! use trapline_core::jungle::Game;
//! use trapline_search::{Engine, Level, Limits};
//!
//! let mut engine = Engine::new();
//! let mut game = Game::from_position("l6/7/3C3/7/7/7/7/7/7 w".parse()?);
//! let found = engine.search(&game, &Limits::new().with_nodes(10_000))?;
//! assert_eq!((found.best.to_string().as_str(), found.win_in), ("d7d8", Some(2)));
//!
//! game.push(found.best)?;
//! game.push(engine.search(&game, &Level::Easy.into())?.best)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Bot`] is any player: an engine, a level, a tree search or a function of your own.
//! [`mcts`] has tree search for a network of your own, in these games or another. [`review`]
//! judges the moves of a game.
//!
//! # Features
//!
//! All but `records` are on by default.
//!
//! | feature | adds |
//! |---|---|
//! | `arimaa`, `jungle` | that game's search and evaluation |
//! | `threads` | searching on more than one thread |
//! | `records` | `review::annotate`, which writes a review into a record |
//!
//! The crate builds for `wasm32-unknown-unknown`. That target has no clock, so there a search takes
//! one from a [`Monitor`].

#![cfg_attr(not(all(feature = "arimaa", feature = "jungle")), allow(dead_code))]

#[cfg(feature = "arimaa")]
pub mod arimaa;
#[cfg(feature = "jungle")]
pub mod jungle;
pub mod mcts;
pub mod review;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod bench;
mod bot;
mod budget;
mod claims;
mod context;
mod corrections;
mod deepening;
mod engine;
mod error;
mod evaluate;
mod fault;
mod forced_lines;
mod history;
mod job;
mod level;
mod limits;
mod memory;
mod monitor;
mod pages;
mod random;
mod report;
mod score;
#[cfg(any(feature = "arimaa", feature = "jungle"))]
mod simd;
mod table;
mod technique;
mod time_manager;
mod trained;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;
mod variation;
mod weights;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use bench::{BenchSearch, bench};
pub use bot::{Bot, BotOption};
pub use engine::{DEFAULT_HASH_MB, Engine, MAX_HASH_MB, MAX_THREADS, Searchable};
pub use error::Error;
pub use evaluate::Evaluate;
pub use fault::Fault;
pub use fault::excerpt;
pub use level::Level;
pub use limits::Limits;
pub use memory::{MemoryWatch, is_memory_short};
pub use monitor::Monitor;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use monitor::{Among, Stopwatch};
pub use report::{Line, Report};
pub use score::{MAX_EVALUATION, expected_result, from_centirabbits, to_centirabbits};
pub use time_manager::{Allotment, TimeLeft};
pub use trained::Trained;

/// A digest of the engines' source and weights. A match file knows our engine by it.
pub const BUILD: &str = env!("TRAPLINE_BUILD");
