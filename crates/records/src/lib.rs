//! Reads records of Arimaa games, and checks every move.
//!
//! A [`Reader`] finds the format itself: the arimaa.com archive, or plain move lists. It holds one
//! game at a time, and goes on after a game that is wrong.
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
//!     let game = record?.game;
//!     assert_eq!(game.moves()[2].to_string(), "Md2n");
//!     assert!(game.legal_moves()?.len() > 3000);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod error;
mod lines;
mod move_list;
mod reader;
mod record;
mod replay;

pub use error::{Error, ErrorKind};
pub use reader::{Reader, UncheckedRecord};
pub use record::{GameResult, Record, Tags, Termination};
