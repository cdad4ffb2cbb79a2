use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use trapline_core::ParseError;
use trapline_core::arimaa::{IllegalMove, InvalidPosition};

use crate::lines::MAX_TEXT_BYTES;

/// How many characters of the text at fault an error keeps. A whole setup fits.
const EXCERPT_CHARS: usize = 80;

/// Why a file, or one game of it, cannot be read. It displays file, line, game, move and cause.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    place: Place,
    /// The move at fault as the file has it, label first.
    entry: Option<String>,
}

/// Where in its file something is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub(crate) path: Option<Arc<PathBuf>>,
    pub(crate) line: Option<u64>,
    pub(crate) game: Option<u64>,
    pub(crate) id: Option<String>,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file cannot be opened or read.
    #[error(transparent)]
    Io(io::Error),
    /// The file holds no game in a known format. The text is how it starts.
    #[error(
        "no games: expected an Arimaa move list that starts with 1g or 1w, or a tab-separated \
         archive with a movelist column and rows under it, found {}",
        if .0.is_empty() { "nothing".to_owned() } else { format!("{:?}", .0) }
    )]
    NoGames(String),
    /// The bytes are not UTF-8 text.
    #[error("this is not UTF-8 text: unpack the file, or save it again as UTF-8")]
    NotUtf8,
    /// A line or a game is too long to be real.
    #[error("a line or a game is longer than the limit of {} MB", MAX_TEXT_BYTES >> 20)]
    TooLong,
    /// A row of an archive does not match its header.
    #[error("the row has {found} columns, but the header has {expected}")]
    ColumnCount {
        /// How many the header has.
        expected: usize,
        /// How many the row has.
        found: usize,
    },
    /// A row of an archive has nothing where its moves should be, not even a first label.
    #[error("the row is not a game: its movelist column is empty")]
    NoMoves,
    /// A move is missing, out of turn or not labelled.
    #[error("expected the label {0}")]
    WrongLabel(String),
    /// A label that is not the last has no move.
    #[error("the label has no move, but the game goes on")]
    MissingMove,
    /// A takeback comes before any move.
    #[error("there is no move to take back")]
    NothingToTakeBack,
    /// A move follows a resignation.
    #[error("the game goes on after a resignation")]
    AfterResignation,
    /// A move is not in Arimaa's notation.
    #[error(transparent)]
    Parse(ParseError),
    /// A placement is against the rules.
    #[error(transparent)]
    InvalidPosition(InvalidPosition),
    /// A move is against the rules.
    #[error(transparent)]
    IllegalMove(IllegalMove),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, place: Place, entry: Option<&str>) -> Self {
        Self(Box::new(Details { kind, place, entry: entry.map(excerpt) }))
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The file, if the reader was [opened](crate::Reader::open) on one.
    pub fn path(&self) -> Option<&Path> {
        self.0.place.path.as_deref().map(PathBuf::as_path)
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.line
    }

    /// Which game of the file is at fault, counted from 1. The reader goes on with the next.
    /// `None` means that the file as a whole is, and that nothing more will be read.
    pub fn game(&self) -> Option<u64> {
        self.0.place.game
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, place, entry } = &*self.0;
        let parts = [
            self.path().map(|path| path.display().to_string()),
            place.line.map(|line| format!("line {line}")),
            place.game.map(|game| match &place.id {
                Some(id) => format!("game {game} (id {})", excerpt(id).escape_debug()),
                None => format!("game {game}"),
            }),
            entry.as_ref().map(|entry| format!("move {entry:?}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { kind.fmt(f) } else { write!(f, "{}: {kind}", parts.join(", ")) }
    }
}

impl std::error::Error for Error {}

pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
