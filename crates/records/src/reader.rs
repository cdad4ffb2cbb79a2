//! Finds a file's format, and cuts it into games.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use trapline_core::arimaa;

use crate::archive::{self, Header};
use crate::error::{Place, excerpt};
use crate::lines::Lines;
use crate::{Error, ErrorKind, Record, Tags, json, move_list, pgn, replay};

/// How many lines of title may stand above an archive's header or a record's tags.
const MAX_TITLE_LINES: usize = 16;

/// The games of a file, one at a time, each checked move by move.
///
/// After an error in one game, iteration goes on with the next. After an error in the file as a
/// whole, which has no [`Error::game`], it ends. A file without games is such an error.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    layout: Layout,
    /// The file, and how many games have been met.
    place: Place,
}

#[derive(Debug)]
enum Layout {
    Undecided,
    Archive(Header),
    JsonLines,
    Pgn,
    Finished,
}

impl Reader<BufReader<File>> {
    /// Opens a file. Errors will name it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let place = Place { path: Some(Arc::new(path.as_ref().to_owned())), ..Place::default() };
        match File::open(path) {
            Ok(file) => Ok(Self { place, ..Self::new(BufReader::new(file)) }),
            Err(why) => Err(Error::new(ErrorKind::Io(why), place)),
        }
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads from anything buffered, such as standard input or the bytes of a string.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), layout: Layout::Undecided, place: Place::default() }
    }

    /// The next game before its moves are played, so that its tags can decide whether they need be.
    pub fn next_unchecked(&mut self) -> Option<Result<UncheckedRecord, Error>> {
        self.try_next().unwrap_or_else(|kind| {
            self.layout = Layout::Finished;
            let has_line = matches!(kind, ErrorKind::NotUtf8 | ErrorKind::TooLong);
            let place = Place {
                line: has_line.then(|| self.lines.number()),
                game: None,
                ..self.place.clone()
            };
            Some(Err(Error::new(kind, place)))
        })
    }

    /// The outer error is the file's, and the inner one the game's.
    fn try_next(&mut self) -> Result<Option<Result<UncheckedRecord, Error>>, ErrorKind> {
        if matches!(self.layout, Layout::Undecided) {
            self.layout = self.find_layout()?;
        }
        if matches!(self.layout, Layout::Finished) || !self.lines.advance()? {
            return Ok(None);
        }
        let first_line = self.lines.number();
        let found = match &self.layout {
            Layout::Archive(header) => (self.lines.text().and_then(|row| header.split(row)))
                .map(|(tags, moves)| (tags, Body::Archive(move_list::unescape(moves))))
                .map_err(|kind| (first_line, kind)),
            Layout::JsonLines => (self.lines.text())
                .and_then(|line| json::read(line, self.lines.is_open()))
                .map(|(tags, stored)| (tags, Body::Json(stored)))
                .map_err(|kind| (first_line, kind)),
            _ => match pgn::scan(&mut self.lines)? {
                Some(scanned) => scanned.map(|(tags, draft)| (tags, Body::Pgn(draft))),
                None if self.place.game.is_some() => return Ok(None),
                None => return Err(ErrorKind::NoGames(String::new())),
            },
        };
        self.place.game = Some(self.place.game.map_or(1, |game| game + 1));
        let place = |line, id| Place { line: Some(line), id, ..self.place.clone() };
        Ok(Some(match found {
            Ok((tags, body)) => {
                let place = place(first_line, tags.get("id").map(str::to_owned));
                Ok(UncheckedRecord { tags, body, place })
            }
            Err((line, kind)) => Err(Error::new(kind, place(line, None))),
        }))
    }

    /// Leaves the lines before the first game.
    fn find_layout(&mut self) -> Result<Layout, ErrorKind> {
        let mut first_line = None;
        for _ in 0..=MAX_TITLE_LINES {
            if !self.lines.advance()? {
                break;
            }
            let line = self.lines.text()?;
            // Below a title, a bare move may be the rest of a list whose start is mistyped.
            let layout = if json::starts(line) {
                Some(Layout::JsonLines)
            } else if pgn::has_tag(line) || (first_line.is_none() && pgn::starts(line)) {
                Some(Layout::Pgn)
            } else {
                first_line.get_or_insert_with(|| excerpt(line));
                Header::read(line).map(Layout::Archive)
            };
            match layout {
                Some(Layout::Archive(_)) if !self.lines.advance()? => break,
                Some(layout) => {
                    self.lines.hold_from(0);
                    return Ok(layout);
                }
                None => {}
            }
        }
        Err(ErrorKind::NoGames(first_line.unwrap_or_default()))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_unchecked().map(|unchecked| unchecked?.replay())
    }
}

/// A game that has been found in its file, but not yet played.
#[derive(Clone, Debug)]
pub struct UncheckedRecord {
    tags: Tags,
    body: Body,
    place: Place,
}

#[derive(Clone, Debug)]
enum Body {
    Archive(String),
    Json(json::Stored),
    Pgn(pgn::Draft),
}

impl UncheckedRecord {
    /// What the file says about the game.
    pub const fn tags(&self) -> &Tags {
        &self.tags
    }

    /// Plays and checks every move.
    pub fn replay(self) -> Result<Record, Error> {
        let Self { tags, body, place } = self;
        match body {
            Body::Archive(moves) => {
                let replayed = replay::finding_rules(&moves, arimaa::Game::new())
                    .map_err(|fault| fault.into_error(&moves, &place))?;
                let result = archive::result(&tags).or(replayed.resignation);
                Ok(Record { tags, result, ..Record::new(replayed.game) })
            }
            Body::Json(stored) => stored.replay(tags, &place),
            Body::Pgn(draft) => draft.replay(tags, &place),
        }
    }
}
