//! Reads and writes records of Arimaa and Jungle games, and checks every move.
//!
//! A [`Reader`] finds the game and the format itself: JSON Lines, records in the shape of PGN,
//! plain lists of moves, positions, or tables such as the arimaa.com archive, packed by gzip or not.
//! It holds one game at a time, and goes on after a game that is wrong.
//!
//! ```
//! use trapline_records::Reader;
//!
//! let text = "\
//! 1g Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2
//! 1s ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8 ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7
//! 2g Ee2n Ee3n
//! 2s takeback
//! 2g Md2n";
//! for record in Reader::new(text.as_bytes()) {
//!     let game = record?.game.into_arimaa().ok_or("not Arimaa")?;
//!     assert_eq!(game.moves()[2].to_string(), "Md2n");
//!     assert!(game.legal_moves()?.len() > 3000);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What a [`Writer`] or [`write_games`] writes is read back the same.
//!
//! ```
//! use trapline_core::jungle::Game;
//! use trapline_records::{Format, Reader, Record, Writer};
//!
//! let mut game = Game::new();
//! game.push("g3g4".parse()?)?;
//! let mut record = Record::new(game);
//! record.tags.set("Red", "Mei");
//! record.comments.insert(1, "The rat heads for the river.".into());
//!
//! let mut bytes = Vec::new();
//! Writer::new(&mut bytes, Format::Pgn).write(&record)?;
//! assert_eq!(Reader::new(&bytes[..]).next().transpose()?, Some(record));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A record may have variations, marks and scores. [`Record::tree`] gives them as a [`Tree`].
//!
//! Without the default feature `encodings`, only UTF-8 is read.

mod append;
mod error;
mod file;
mod gzip;
mod inferred;
mod input;
mod json;
mod jungle_moves;
mod layout;
mod limits;
mod move_list;
mod notation;
mod pgn;
mod plain;
mod reader;
mod record;
mod replayer;
mod table;
mod tags;
mod text;
mod tree;
mod writer;

pub use error::{Error, ErrorKind};
pub use file::{FileWriter, write_games};
pub use inferred::InferredRules;
pub use input::Encoding;
pub use layout::looks_like_games;
pub use reader::{Reader, UncheckedRecord};
pub use record::{GameResult, Record, Termination};
pub use replayer::Replayer;
pub use tags::Tags;
pub use text::printable;
pub use trapline_core::AnyGame;
pub use tree::{Annotations, NodeId, Notes, Tree};
pub use writer::{Format, Writer};
