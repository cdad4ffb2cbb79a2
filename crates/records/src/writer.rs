//! Writes records to a stream.

use std::io::{self, Write};
use std::path::Path;

use crate::limits::{MAX_MOVES, MAX_NESTING, MAX_NODES, MAX_TEXT_BYTES};
use crate::tree::{Nodes, Step};
use crate::{ErrorKind, Record, json, pgn, plain};

/// A way to write records of either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A JSON object for each game, on a line of its own. It reads back exactly.
    JsonLines,
    /// The shape of chess's PGN: tags, moves with their notes and variations, and a result. It
    /// reads back exactly.
    Pgn,
    /// The main line alone. For Arimaa it is the move list that arimaa.com and other bots take.
    Moves,
    /// The last position alone, on one line. Arimaa's empty squares are spaces, as in AEI.
    Position,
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

    /// The record's text, or an error of the kind [`InvalidInput`](io::ErrorKind::InvalidInput).
    pub(crate) fn text(self, record: &Record) -> io::Result<String> {
        record.text(self).map_err(refusal)
    }
}

pub(crate) fn refusal(why: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why)
}

impl Record {
    /// The text that a [`Writer`] would write.
    ///
    /// # Errors
    ///
    /// The text could not be read back: the record is past one of the reader's limits, has a
    /// comment beyond its last move, or has a result that its board contradicts.
    pub fn text(&self, format: Format) -> Result<String, ErrorKind> {
        self.check()?;
        self.check_result()?;
        let text = match format {
            Format::JsonLines => json::write(self, &checked(self.nodes())?),
            Format::Pgn => pgn::write(self, &checked(self.nodes())?),
            Format::Moves => plain::moves(self),
            Format::Position => plain::position(&self.game),
        };
        if text.len() > MAX_TEXT_BYTES { Err(ErrorKind::TooLong) } else { Ok(text) }
    }
}

/// The nodes, if they are within the reader's limits.
fn checked(nodes: Nodes) -> Result<Nodes, ErrorKind> {
    let (mut count, mut depth) = (0, 0);
    for step in nodes.walk() {
        match step {
            Step::Open if depth == MAX_NESTING => return Err(ErrorKind::TooDeep),
            Step::Move(_) if count == MAX_NODES => return Err(ErrorKind::TooManyNodes),
            Step::Move(node) if node.ply > MAX_MOVES => return Err(ErrorKind::TooManyMoves),
            Step::Open => depth += 1,
            Step::Close => depth -= 1,
            Step::Move(_) => count += 1,
        }
    }
    Ok(nodes)
}

pub(crate) fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Writes games to a stream, one at a time. For a path, use a [`FileWriter`](crate::FileWriter).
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
    /// # Errors
    ///
    /// The output fails, or [`Record::text`] refuses the record. A refusal has the kind
    /// [`InvalidInput`](io::ErrorKind::InvalidInput), and nothing of that record is written.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.output.write_all(self.format.text(record)?.as_bytes())?;
        self.output.flush()
    }

    /// What it writes to.
    pub fn into_inner(self) -> W {
        self.output
    }
}
