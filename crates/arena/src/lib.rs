//! Matches, ratings and engine protocols for Arimaa and Jungle (Dou Shou Qi).
//!
//! A [`Match`] sets two [`Entrant`]s against each other: levels, our engine, outside engines, or
//! [`Bot`]s of your own. A [`Tournament`] rates several.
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

mod error;
mod openings;
mod players;
mod protocol;
mod runner;
mod seed;
mod stats;
mod tablebase;

pub use error::Error;
pub use openings::file::read_openings;
pub use players::capped::Capped;
pub use players::entrant::Entrant;
pub use protocol::aei::server::serve_aei;
pub use protocol::client::{OutsideEngine, Protocol};
pub use protocol::serving::{Server, our_server};
pub use protocol::uci::server::serve_uci;
pub use runner::match_game::{Fixture, MatchGame};
pub use runner::matches::{Match, MatchResult};
pub use runner::plan::{DEFAULT_GAMES, DEFAULT_MAX_MOVES};
pub use runner::schedule::Schedule;
pub use runner::tournament::{Tournament, TournamentResult};
pub use runner::watcher::Watcher;
pub use stats::elo::Elo;
pub use stats::ratings::Rating;
pub use stats::sprt::{Sprt, SprtStatus};
pub use stats::totals::{Effort, PlayerTotals, SideTotals, Standing, Tally, Totals};
pub use tablebase::open_tablebase;
pub use trapline_search::{Bot, Fault};
