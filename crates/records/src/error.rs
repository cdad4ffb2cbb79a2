use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use trapline_core::{ParseError, arimaa, jungle};

use crate::json::NEWEST_VERSION;
use crate::limits::{MAX_GZIP_RATIO, MAX_MOVES, MAX_NESTING, MAX_NODES, MAX_TAGS, MAX_TEXT_BYTES};
use crate::{Encoding, printable};

/// How many characters of the text at fault an error keeps. A whole setup fits.
const EXCERPT_CHARS: usize = 80;

/// How many characters of another library's message an error keeps. It may quote any amount.
const MESSAGE_CHARS: usize = 240;

/// Why a file, or one game of it, cannot be read. It displays file, line, game, move and cause.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    place: Place,
    /// What kind of thing is at fault, and its text. A move has its label first.
    part: Option<(&'static str, String)>,
    /// What the user can do about it.
    hint: Option<String>,
}

/// Where in its file something is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub(crate) path: Option<Arc<PathBuf>>,
    pub(crate) line: Option<u64>,
    pub(crate) game: Option<u64>,
    pub(crate) id: Option<String>,
}

impl Place {
    pub(crate) fn of_file(path: &Path) -> Self {
        Self { path: Some(Arc::new(path.to_owned())), ..Self::default() }
    }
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
        "no games: expected an Arimaa move list that starts with 1g or 1w, Jungle moves such as \
         g3g4, a record with [tags], JSON Lines, a position, or an archive with a movelist column \
         and rows under it, found {}",
        if .0.is_empty() { "nothing".to_owned() } else { format!("{:?}", .0) }
    )]
    NoGames(String),
    /// The file has a zero byte, as no text does.
    #[error(
        "this is not text: it has a zero byte; if it is UTF-16 with no byte-order mark, give \
         --encoding utf-16le (in Python, encoding=\"utf-16le\") or utf-16be"
    )]
    NotText,
    /// The file is packed in a way that is named here, and not read.
    #[error("this is {0}, but only text and gzip are read: unpack it, or save it as text")]
    Packed(&'static str),
    /// A line has bytes that the file's encoding does not allow.
    #[error(
        "this is not {0}: give the file's real encoding, such as windows-1252, gb18030 or big5, \
         as --encoding NAME (in Python, encoding=\"NAME\")"
    )]
    NotInEncoding(Encoding),
    /// A gzip ends early.
    #[error("the file is cut off: its gzip ends early")]
    GzipCutOff,
    /// A gzip does not unpack, or fails its checksum.
    #[error("the gzip is damaged: {0}")]
    GzipDamaged(String),
    /// A gzip unpacks to more than games could.
    #[error(
        "the gzip unpacks to more than the limit of {MAX_GZIP_RATIO} times its size; \
         if that is meant, unpack it first"
    )]
    GzipTooLarge,
    /// A line or a game is too long to be real.
    #[error("a line or a game is longer than the limit of {} MB", MAX_TEXT_BYTES >> 20)]
    TooLong,
    /// A game has too many moves to be real.
    #[error("the game has more than the limit of {MAX_MOVES} moves")]
    TooManyMoves,
    /// A game's tree has too many moves to be real.
    #[error("the game and its variations have more than the limit of {MAX_NODES} moves")]
    TooManyNodes,
    /// Too many variations stand inside one another to be real.
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// A game has too many tags to be real, or a table too many columns.
    #[error("there are more than the limit of {MAX_TAGS} tags or columns")]
    TooManyTags,
    /// The rules given for a file are those of neither game.
    #[error("these are the rules of neither game. For Arimaa, {arimaa}. For Jungle, {jungle}")]
    Rules {
        /// Why they are not Arimaa's.
        arimaa: Box<ParseError>,
        /// Why they are not Jungle's.
        jungle: Box<ParseError>,
    },
    /// The file ends inside its last game, as it does if its writer was stopped.
    #[error("the file is cut off: it ends before this game does")]
    CutOff,
    /// A line of JSON Lines is not JSON, or not a game.
    #[error("the line is not a game in JSON: {0}")]
    Json(String),
    /// The file is JSON, but not JSON Lines. The text says what it is.
    #[error(
        "this is {0}, but JSON is read only as JSON Lines: an object for each game, on one line"
    )]
    NotJsonLines(&'static str),
    /// A line of JSON Lines has a field that the format lacks.
    #[error("unknown field `{0}`: facts about a game, such as its players, belong under \"tags\"")]
    UnknownField(String),
    /// A line of JSON Lines is in a version of the format that is not known.
    #[error(
        "the format is version {0}, but this release of trapline reads only up to {NEWEST_VERSION}"
    )]
    Version(u64),
    /// A tag or a field is not in its form.
    #[error("expected {expected}, found {found:?}")]
    Unexpected {
        /// What should have been there, in words.
        expected: &'static str,
        /// The start of the text at fault.
        found: String,
    },
    /// A comment has no end.
    #[error("the comment that starts here has no closing }}")]
    UnclosedComment,
    /// A variation has no end.
    #[error("the variation that starts here has no closing )")]
    UnclosedVariation,
    /// A closing parenthesis has no variation to close.
    #[error("no variation is open")]
    UnopenedVariation,
    /// A variation comes before any move of its line.
    #[error("a variation must follow the move that it replaces")]
    StrayVariation,
    /// Chat has no end.
    #[error("the chat that starts here has no closing -=+=-")]
    UnclosedChat,
    /// A comment belongs to a move that the game does not have.
    #[error("a comment follows move {after}, but the game has only {moves}")]
    StrayComment {
        /// How many moves should come before the comment.
        after: usize,
        /// How many the game has.
        moves: usize,
    },
    /// A row of an archive does not match its header.
    #[error("the row has {found} columns, but the header has {expected}")]
    ColumnCount {
        /// How many the header has.
        expected: usize,
        /// How many the row has.
        found: usize,
    },
    /// Two columns of a row give different moves, starts or results.
    #[error(
        "the columns {first:?} and {second:?} both give {what}; to keep one as a tag, put \"note\" \
         in its name"
    )]
    TwoColumns {
        /// What both give, in words.
        what: &'static str,
        /// The name of the one.
        first: String,
        /// The name of the other.
        second: String,
    },
    /// A table's column of results has something else in it.
    #[error(
        "the column {column:?} has {found:?}, which is not a result such as 1-0, 0-1, draw or the \
         winner's side; to keep the column as a tag, put \"note\" in its name"
    )]
    NotAResult {
        /// Its name.
        column: String,
        /// What the row has there.
        found: String,
    },
    /// A row of an archive has nothing where its game should be, not even a first label.
    #[error("the row is not a game: it has no moves and no position")]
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
    /// A move follows a resignation, or another word that ends the game.
    #[error("the game goes on after a resignation or a loss")]
    AfterResignation,
    /// The result is not what the board shows, or has a reason that the board would show.
    #[error("the result is \"{stated}\", but the board shows {shown}")]
    WrongResult {
        /// The record's result, in words.
        stated: String,
        /// How the game stands on the board, in words.
        shown: String,
    },
    /// A move, a position or rules are not in the game's notation.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// A placement is against the rules of Arimaa.
    #[error(transparent)]
    InvalidArimaaPosition(#[from] arimaa::InvalidPosition),
    /// A placement is against the rules of Jungle.
    #[error(transparent)]
    InvalidJunglePosition(#[from] jungle::InvalidPosition),
    /// A move is against the rules of Arimaa.
    #[error(transparent)]
    IllegalArimaaMove(#[from] arimaa::IllegalMove),
    /// A move is against the rules of Jungle.
    #[error(transparent)]
    IllegalJungleMove(#[from] jungle::IllegalMove),
}

impl ErrorKind {
    pub(crate) fn expected(expected: &'static str, found: &str) -> Self {
        Self::Unexpected { expected, found: excerpt(found) }
    }
}

impl<P: Into<Self>, M: Into<Self>> From<trapline_core::Error<P, M>> for ErrorKind {
    fn from(why: trapline_core::Error<P, M>) -> Self {
        match why {
            trapline_core::Error::Parse(why) => why.into(),
            trapline_core::Error::InvalidPosition(why) => why.into(),
            trapline_core::Error::IllegalMove(why) => why.into(),
        }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, place: Place) -> Self {
        Self(Box::new(Details { kind, place, part: None, hint: None }))
    }

    pub(crate) fn with_hint(mut self, hint: Option<String>) -> Self {
        self.0.hint = self.0.hint.take().or(hint);
        self
    }

    /// Blames a move, a tag or a field.
    pub(crate) fn at(mut self, what: &'static str, text: &str) -> Self {
        self.0.part = Some((what, excerpt(text)));
        self
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The file, if the reader was [opened](crate::Reader::open) on one or given its name.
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

    /// The start of the move, tag or other text at fault. A move has its label first.
    pub fn text(&self) -> Option<&str> {
        self.0.part.as_ref().map(|(_, text)| text.as_str())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, place, part, hint } = &*self.0;
        let part = part.as_ref().map(|(what, text)| format!("{what} {text:?}"));
        match joined([Some(place.to_string()), part]).as_str() {
            "" => kind.fmt(f)?,
            place => write!(f, "{place}: {kind}")?,
        }
        hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined([
            self.path.as_ref().map(|path| printable(&path.to_string_lossy()).into_owned()),
            self.line.map(|line| format!("line {line}")),
            self.game.map(|game| match &self.id {
                Some(id) => format!("game {game} (id {})", excerpt(id).escape_debug()),
                None => format!("game {game}"),
            }),
        ]))
    }
}

fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty())).join(", ")
}

impl std::error::Error for Error {}

pub(crate) fn excerpt(text: &str) -> String {
    shortened(text, EXCERPT_CHARS)
}

/// A message that quotes the file, made safe for a terminal.
pub(crate) fn quotation(message: &str) -> String {
    printable(&shortened(message, MESSAGE_CHARS)).into_owned()
}

fn shortened(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
