//! Writes records to a stream.

use std::io::{self, Write};
use std::path::Path;

use crate::limits::MAX_TEXT_BYTES;
use crate::{ErrorKind, Record, json, pgn};

/// A way to write records. Each holds both games, and reads back exactly what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A JSON object for each game, on a line of its own, with the format's version.
    JsonLines,
    /// The shape of chess's PGN: tags, moves with comments, and a result. Jungle's moves are
    /// numbered, and Arimaa's are its usual move list.
    Pgn,
}

impl Format {
    /// The format that a file's name suggests: `.jsonl`, `.ndjson` or `.json`; `.pgn` or `.txt`.
    /// `.gz` may follow.
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let name = if is_gzip_name(path) { Path::new(path.file_stem()?) } else { path };
        match name.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" | "json" => Some(Self::JsonLines),
            "pgn" | "txt" => Some(Self::Pgn),
            _ => None,
        }
    }

    /// The record's text, unless it could not be read back.
    pub(crate) fn text(self, record: &Record) -> io::Result<String> {
        let refusal = |kind: ErrorKind| io::Error::new(io::ErrorKind::InvalidInput, kind);
        record.check().and_then(|()| record.check_result()).map_err(refusal)?;
        let text = match self {
            Self::JsonLines => json::write(record)?,
            Self::Pgn => pgn::write(record),
        };
        if text.len() > MAX_TEXT_BYTES { Err(refusal(ErrorKind::TooLong)) } else { Ok(text) }
    }
}

pub(crate) fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Writes games one at a time. A file of either format can be appended to.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    format: Format,
}

impl<W: Write> Writer<W> {
    /// Writes to anything, such as a file or a `Vec`. It needs no buffer.
    pub const fn new(output: W, format: Format) -> Self {
        Self { output, format }
    }

    /// Writes a whole game at once, and flushes it.
    ///
    /// A record that could not be read back is [`InvalidInput`](io::ErrorKind::InvalidInput), and
    /// nothing of it is written: one that is past a limit, has a comment beyond its last move, or
    /// has a result that its board contradicts.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.output.write_all(self.format.text(record)?.as_bytes())?;
        self.output.flush()
    }

    /// What it writes to.
    pub fn into_inner(self) -> W {
        self.output
    }
}
