use std::io;
use std::path::{Path, PathBuf};

use trapline_core::jungle::{Position, Rules, Solution};

use crate::file::VERSION;
use crate::{MAX_THREADS, Material};

/// Why tables cannot be built or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// A file or a folder cannot be read or written.
    #[error("{path:?}: {source}")]
    Io { path: PathBuf, source: io::Error },
    /// The folder holds no table.
    #[error("{0:?} has no tables (files that end in .jtb): build them first")]
    Empty(PathBuf),
    /// A file is cut off, fails a checksum, or is not a table.
    #[error("{path:?} is damaged: {why}; build the tables again to replace it")]
    Damaged { path: PathBuf, why: &'static str },
    /// A file is in a version of the format that is not known.
    #[error("{path:?} is in version {found} of the format, but this release reads only {VERSION}")]
    Version { path: PathBuf, found: u16 },
    /// A file or a folder is for other rules than a position, a build or the rest of its folder.
    #[error("{path:?} is for the rules {found}, not {wanted}")]
    OtherRules { path: PathBuf, found: Rules, wanted: Rules },
    /// The rules have a `chase` switch.
    #[error(
        "tables cannot hold values under the rules {0}: chasing makes them depend on a game's past, \
         so use rules with chase=none"
    )]
    Chasing(Rules),
    /// The position has more pieces than any table.
    #[error("the position has {found} pieces, but the tables have at most {most}")]
    TooManyPieces { found: usize, most: usize },
    /// The ways round a game's repeated positions are too many to follow.
    #[error("the game's repetitions change too much of the ending to work out its value")]
    TooManyDetours,
    /// This table has not been built.
    #[error("there is no table for {0}: build it first")]
    NoTable(Material),
    /// The text names no ending that can have a table.
    #[error(
        "expected an ending of 2 to 5 pieces such as ELvr: red's letters, v, and blue's, \
         each of ELTPWDCR at most once; found {0:?}"
    )]
    Material(String),
    /// All endings of this many pieces cannot be built.
    #[error("pieces must be from 2 to 5, not {0}")]
    Pieces(usize),
    /// The number of threads is out of range.
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    Threads(usize),
    /// The system refused a thread.
    #[error("cannot start a thread: {0}; ask for fewer")]
    Thread(String),
    /// Another build is writing to the folder.
    #[error("another build is at work in {0:?}")]
    Busy(PathBuf),
    /// The disk is too full. Both sizes are in bytes.
    #[error("the tables need about {} MB more of disk, but {} MB are free", .needed >> 20, .free >> 20)]
    NoSpace { needed: u64, free: u64 },
    /// The system refused this many bytes.
    #[error("there is not enough memory: {} MB more were refused", .0 >> 20)]
    OutOfMemory(usize),
    /// A win is longer than a table can hold.
    #[error("{0} has wins of more than 255 plies between captures: set a no_capture_limit")]
    TooDeep(Material),
    /// The caller asked for the work to stop.
    #[error("the work was stopped")]
    Stopped,
    /// A value does not follow from those after the position's moves.
    #[error(
        "{position} is stored as a {} in {} plies, but its moves make it a {} in {}",
        .stored.value, .stored.plies, .expected.value, .expected.plies
    )]
    Wrong { position: Box<Position>, stored: Solution, expected: Solution },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        |source| Self::Io { path: path.to_owned(), source }
    }
}

/// An empty vector with room for `len` items.
pub(crate) fn reserved<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    match items.try_reserve_exact(len) {
        Ok(()) => Ok(items),
        Err(_) => Err(Error::OutOfMemory(len.saturating_mul(size_of::<T>()))),
    }
}

/// Like `vec![item; len]`, which would abort if memory ran out.
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Error> {
    let mut items = reserved(len)?;
    items.resize(len, item);
    Ok(items)
}
