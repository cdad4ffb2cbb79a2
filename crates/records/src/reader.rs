//! Finds a file's format, and cuts it into games.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use crate::archive::{self, Header};
use crate::error::{Place, excerpt};
use crate::lines::{Lines, MAX_TEXT_BYTES};
use crate::move_list::{self, Label, TAKEBACK};
use crate::replay::replay;
use crate::{Error, ErrorKind, Record, Tags};

/// How many lines of title may stand above an archive's header.
const MAX_TITLE_LINES: usize = 16;

/// The games of a file, one at a time, each checked move by move.
///
/// After an error in one game, iteration goes on with the next. After an error in the file as a
/// whole, which has no [`Error::game`], it ends. A file without games is such an error.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    format: Format,
    /// The file, and how many games have been met.
    place: Place,
}

#[derive(Debug)]
enum Format {
    Undecided,
    Archive(Header),
    MoveLists,
    Finished,
}

impl Reader<BufReader<File>> {
    /// Opens a file. Errors will name it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let place = Place { path: Some(Arc::new(path.as_ref().to_owned())), ..Place::default() };
        match File::open(path) {
            Ok(file) => Ok(Self { place, ..Self::new(BufReader::new(file)) }),
            Err(why) => Err(Error::new(ErrorKind::Io(why), place, None)),
        }
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads from anything buffered, such as standard input or the bytes of a string.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), format: Format::Undecided, place: Place::default() }
    }

    /// The next game before its moves are played, so that its tags can decide whether they need be.
    pub fn next_unchecked(&mut self) -> Option<Result<UncheckedRecord, Error>> {
        self.try_next().unwrap_or_else(|kind| {
            self.format = Format::Finished;
            let has_line = matches!(kind, ErrorKind::NotUtf8 | ErrorKind::TooLong);
            let place = Place {
                line: has_line.then(|| self.lines.number()),
                game: None,
                ..self.place.clone()
            };
            Some(Err(Error::new(kind, place, None)))
        })
    }

    /// The outer error is the file's, and the inner one the game's.
    fn try_next(&mut self) -> Result<Option<Result<UncheckedRecord, Error>>, ErrorKind> {
        if matches!(self.format, Format::Undecided) {
            self.format = self.find_format()?;
        }
        if matches!(self.format, Format::Finished) || !self.lines.advance()? {
            return Ok(None);
        }
        self.place.game = Some(self.place.game.map_or(1, |game| game + 1));
        let place = Place { line: Some(self.lines.number()), ..self.place.clone() };
        Ok(Some(match &self.format {
            Format::Archive(header) => match self.lines.text().and_then(|row| header.split(row)) {
                Ok((tags, moves)) => {
                    let place = Place { id: tags.get("id").map(str::to_owned), ..place };
                    Ok(UncheckedRecord { tags, moves: move_list::unescape(moves), place })
                }
                Err(kind) => Err(Error::new(kind, place, None)),
            },
            _ => {
                Ok(UncheckedRecord { tags: Tags::default(), moves: self.read_move_list()?, place })
            }
        }))
    }

    /// Leaves the lines before the first game.
    fn find_format(&mut self) -> Result<Format, ErrorKind> {
        let mut first_line = None;
        for _ in 0..=MAX_TITLE_LINES {
            if !self.lines.advance()? {
                break;
            }
            let line = self.lines.text()?;
            let format = if first_line.is_none() && Label::starting(line).is_some() {
                Some(Format::MoveLists)
            } else {
                first_line.get_or_insert_with(|| excerpt(line));
                Header::read(line).map(Format::Archive)
            };
            match format {
                Some(Format::Archive(_)) if !self.lines.advance()? => break,
                Some(format) => {
                    self.lines.hold();
                    return Ok(format);
                }
                None => {}
            }
        }
        Err(ErrorKind::NoGames(first_line.unwrap_or_default()))
    }

    /// Joins the lines from the current one up to the start of the next game.
    fn read_move_list(&mut self) -> Result<String, ErrorKind> {
        let mut moves = move_list::unescape(self.lines.text()?);
        let mut previous = self.lines.number();
        while self.lines.advance()? {
            let line = self.lines.text()?;
            if Label::starting(line) == Some(Label::FIRST) && !moves.trim_end().ends_with(TAKEBACK)
            {
                self.lines.hold();
                break;
            }
            // Blank lines stay, so that an error can count its way to the right line.
            let breaks = usize::try_from(self.lines.number() - previous).unwrap_or(usize::MAX);
            if breaks.saturating_add(moves.len() + line.len()) > MAX_TEXT_BYTES {
                return Err(ErrorKind::TooLong);
            }
            moves.extend(std::iter::repeat_n('\n', breaks));
            moves.push_str(&move_list::unescape(line));
            previous = self.lines.number();
        }
        Ok(moves)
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
    moves: String,
    place: Place,
}

impl UncheckedRecord {
    /// What the file says about the game.
    pub const fn tags(&self) -> &Tags {
        &self.tags
    }

    /// Plays and checks every move.
    pub fn replay(self) -> Result<Record, Error> {
        let Self { tags, moves, mut place } = self;
        match replay(&moves) {
            Ok(replayed) => Ok(Record {
                result: archive::result(&tags).or(replayed.resignation),
                tags,
                game: replayed.game,
            }),
            Err(fault) => {
                let breaks = moves[..fault.entry.offset].matches('\n').count();
                place.line = place.line.map(|line| line + breaks as u64);
                Err(Error::new(fault.kind, place, Some(fault.entry.text)))
            }
        }
    }
}
