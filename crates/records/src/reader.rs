//! Finds a file's format, and cuts it into games.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use trapline_core::{arimaa, jungle};

use crate::error::Place;
use crate::input::Lines;
use crate::layout::Layout;
use crate::pgn::{self, Scanned, Shape};
use crate::{Error, ErrorKind, Record, Replayer, Tags, json, table};

/// The tag that keeps a result which the board has overruled.
const STATED_RESULT: &str = "StatedResult";

/// The games of a file, one at a time, each checked move by move.
///
/// A position by itself is a game that starts there and has no moves.
///
/// After an error in one game, iteration goes on with the next. After an error in the file as a
/// whole, which has no [`Error::game`], it ends. A file without games is such an error.
///
/// ```
/// use trapline_records::Reader;
///
/// let mut games = Reader::new("1. g3g4 g7g9 *  1. a3a4 a7a6 0-1".as_bytes());
/// let why = games.next().ok_or("no game")?.unwrap_err();
/// assert!(why.to_string().starts_with("line 1, game 1, move \"1... g7g9\""));
/// assert_eq!(games.next().ok_or("no game")??.game.ply(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    layout: Option<Layout>,
    is_finished: bool,
    rules: Option<Arc<str>>,
    trusts_board: bool,
    /// The file, and how many games have been met.
    place: Place,
    replayer: Option<Replayer>,
}

impl Reader<File> {
    /// Opens a file. Errors will name it.
    ///
    /// # Errors
    ///
    /// The file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        match File::open(&path) {
            Ok(file) => Ok(Self::new(file).with_name(path)),
            Err(why) => Err(Error::new(ErrorKind::Io(why), Place::of_file(path.as_ref()))),
        }
    }
}

impl<R: Read> Reader<R> {
    /// Reads from anything, such as standard input or the bytes of a string. It needs no buffer.
    pub fn new(input: R) -> Self {
        let (layout, is_finished, rules, trusts_board, place, replayer) = Default::default();
        Self { lines: Lines::new(input), layout, is_finished, rules, trusts_board, place, replayer }
    }

    /// Gives errors a file to name.
    #[must_use]
    pub fn with_name(self, path: impl AsRef<Path>) -> Self {
        Self { place: Place { game: self.place.game, ..Place::of_file(path.as_ref()) }, ..self }
    }

    /// Names the encoding of a file that is not UTF-8. A byte-order mark still decides.
    #[cfg(feature = "encodings")]
    #[must_use]
    pub const fn with_encoding(mut self, encoding: crate::Encoding) -> Self {
        self.lines.encoding = Some(encoding);
        self
    }

    /// Gives the rules of the games that name none, as text. If the rules are of one game only, the
    /// other is read as before.
    ///
    /// # Errors
    ///
    /// The text is the rules of neither game.
    pub fn with_rules(self, rules: &str) -> Result<Self, Error> {
        if let (Err(arimaa), Err(jungle)) =
            (rules.parse::<arimaa::Rules>(), rules.parse::<jungle::Rules>())
        {
            let kind = ErrorKind::Rules { arimaa: Box::new(arimaa), jungle: Box::new(jungle) };
            return Err(Error::new(kind, Place::default()));
        }
        Ok(Self { rules: Some(rules.into()), ..self })
    }

    /// Reads a game whose result contradicts its board, which is otherwise an error. The record
    /// gets the board's result, and keeps the other in the tag `StatedResult`.
    #[must_use]
    pub const fn trusting_board(mut self) -> Self {
        self.trusts_board = true;
        self
    }

    /// Replays the games on so many threads, the caller's among them. They still come in order. With
    /// more than one thread, iteration reads up to 80 games a thread ahead, so it waits for a pipe.
    /// Once a game has been read, this changes nothing.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        if self.place.game.is_none() {
            self.replayer = (threads > 1).then(|| Replayer::new(threads));
        }
        self
    }

    /// The next game before its moves are played, so that its tags can decide whether they need be.
    pub fn next_unchecked(&mut self) -> Option<Result<UncheckedRecord, Error>> {
        if self.is_finished {
            return None;
        }
        let (line, found) = match self.find() {
            Ok(None) if self.place.game.is_some() => return None,
            Ok(None) => return Some(Err(self.finish(ErrorKind::NoGames(String::new())))),
            Err(kind) => return Some(Err(self.finish(kind))),
            Ok(Some(found)) => found,
        };
        self.place.game = Some(self.place.game.map_or(1, |game| game + 1));
        let place = |line, id| Place { line: Some(line), id, ..self.place.clone() };
        Some(match found {
            Ok((tags, body)) => {
                let place = place(line, tags.get("id").map(str::to_owned));
                Ok(UncheckedRecord {
                    tags,
                    body,
                    rules: self.rules.clone(),
                    trusts_board: self.trusts_board,
                    place,
                })
            }
            Err((line, kind)) => Err(Error::new(kind, place(line, None))),
        })
    }

    /// Ends the file with an error.
    fn finish(&mut self, kind: ErrorKind) -> Error {
        self.is_finished = true;
        let has_line = !matches!(kind, ErrorKind::Io(_) | ErrorKind::NoGames(_));
        let line = Some(self.lines.count()).filter(|&line| has_line && line > 0);
        Error::new(kind, Place { line, game: None, ..self.place.clone() })
    }

    /// The next game and its line. The outer error is the file's.
    fn find(&mut self) -> Result<Option<(u64, Scanned<Body>)>, ErrorKind> {
        let lines = &mut self.lines;
        let layout = match &self.layout {
            Some(layout) => layout,
            None => self.layout.insert(Layout::find(lines)?),
        };
        if let Layout::Table(header) = layout {
            return Ok(header.next_row(lines)?.map(|found| with_body(found, Body::Row)));
        }
        loop {
            // Files of the two formats may have been joined.
            let is_json = lines.peek(0).is_some_and(|line| match layout {
                Layout::JsonLines => Shape::of(line.text()) != Shape::Tag,
                _ => json::starts_game(line.text()),
            });
            if is_json {
                return Ok(json::next(lines)?.map(|found| with_body(found, Body::Json)));
            }
            if let Some(found) = pgn::scan(lines)? {
                return Ok(Some(with_body(found, Body::Pgn)));
            } else if lines.peek(0).is_none() {
                return lines.take().map(|_| None);
            }
        }
    }
}

fn with_body<T>((line, found): (u64, Scanned<T>), body: fn(T) -> Body) -> (u64, Scanned<Body>) {
    (line, found.map(|(tags, rest)| (tags, body(rest))))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(mut replayer) = self.replayer.take() else {
            return self.next_unchecked().map(|unchecked| unchecked?.replay());
        };
        while replayer.has_room()
            && let Some(found) = self.next_unchecked()
        {
            replayer.push(found);
        }
        self.replayer.insert(replayer).pop()
    }
}

/// A game that has been found in its file, but not yet played.
#[derive(Clone, Debug)]
pub struct UncheckedRecord {
    tags: Tags,
    body: Body,
    rules: Option<Arc<str>>,
    trusts_board: bool,
    place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Row(table::Row),
    Json(json::Stored),
    Pgn(pgn::Draft),
}

impl UncheckedRecord {
    /// What the file says about the game.
    pub const fn tags(&self) -> &Tags {
        &self.tags
    }

    /// Takes out the moves, and leaves a copy.
    pub(crate) fn renew_body(&mut self) -> Body {
        let copy = self.body.clone();
        std::mem::replace(&mut self.body, copy)
    }

    /// Plays and checks every move, and checks the result.
    ///
    /// # Errors
    ///
    /// A move or a tag is not in its form, a move is illegal, or the result contradicts the board.
    pub fn replay(self) -> Result<Record, Error> {
        let Self { tags, body, rules, trusts_board, place } = self;
        let mut record = match body {
            Body::Row(row) => row.replay(tags, rules.as_deref(), &place),
            Body::Json(stored) => stored.replay(tags, rules.as_deref(), &place),
            Body::Pgn(draft) => draft.replay(tags, rules.as_deref(), &place),
        }?;
        match record.check_result() {
            Ok(()) => {}
            Err(ErrorKind::WrongResult { stated, .. }) if trusts_board => {
                record.tags.set(STATED_RESULT, stated);
                record.result = record.game.outcome().map(Into::into);
            }
            Err(kind) => {
                let hint = "to read it with the board's result, give --trust-board (in Python, \
                            trust_board=True)";
                return Err(Error::new(kind, place).with_hint(Some(hint.to_owned())));
            }
        }
        Ok(record)
    }
}
