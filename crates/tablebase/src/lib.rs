//! Perfect Jungle endings, under any house rules.
//!
//! A [`Build`] solves endings of up to five pieces, all or chosen ones, into a folder. A
//! [`Tablebase`] probes that folder in place.
//!
//! ```
//! use trapline_core::jungle::{Rules, Value};
//! use trapline_tablebase::Build;
//!
//! # let folder = tempfile::tempdir()?;
//! let tables = Build::new(&folder, Rules::STANDARD).with_pieces(2).run()?;
//! let found = tables.probe(&"l6/7/3C3/7/7/7/7/7/7 w".parse()?)?;
//! assert_eq!((found.value, found.plies), (Value::Win, 3));
//! assert_eq!(found.moves, ["d7d8".parse()?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod behaviour;
mod build;
mod classes;
mod code;
mod error;
mod file;
mod layout;
mod material;
mod solve;
mod tablebase;
mod totals;
mod verify;
mod whole;
mod work;

pub use build::{Build, Needs};
pub use error::Error;
#[doc(hidden)]
pub use file::read_any_file;
pub use material::Material;
pub use tablebase::{Probe, Tablebase};
pub use totals::Totals;
pub use whole::WholeTable;
pub use work::{MAX_THREADS, Progress};
