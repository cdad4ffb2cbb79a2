//! The games that the command line names or gives.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use trapline_core::Playable;
use trapline_records::{Encoding, Error, Reader, Record, looks_like_games, printable};

use crate::failure::{self, Failure};

/// How to read games, where their text does not say.
#[derive(Args, Clone, Default)]
pub(crate) struct Reading {
    /// The encoding of a file that has no byte-order mark, such as windows-1252, gb18030 or big5
    /// [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The rules where a game names none: a preset, switches, or both, such as
    /// leiden,tiger_jumps=none [default: standard, or those that a game needs]
    #[arg(long, value_name = "R")]
    pub(crate) rules: Option<String>,
    /// Read a game whose result contradicts its board. It gets the board's result, and keeps the
    /// other in the tag StatedResult
    #[arg(long)]
    trust_board: bool,
}

/// What an argument that stands for games is.
#[derive(Clone)]
pub(crate) enum Source {
    File(PathBuf),
    StandardInput,
    Text(String),
}

impl Source {
    pub(crate) fn of(argument: &Path) -> Self {
        match argument.to_str() {
            Some("-") => Self::StandardInput,
            Some(text) if looks_like_games(text) && !argument.exists() => Self::Text(text.into()),
            _ => Self::File(argument.to_owned()),
        }
    }

    /// What reports call it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::StandardInput => "-".to_owned(),
            Self::Text(_) => "(text)".to_owned(),
        }
    }

    pub(crate) fn open(&self, reading: &Reading) -> Result<Records, Failure> {
        let (input, encoding): (Box<dyn Read + Send>, _) = match self {
            Self::File(path) => {
                let blame = |why| Failure::Input(format!("{}: {why}", self.name()));
                (Box::new(File::open(path).map_err(blame)?), reading.encoding)
            }
            Self::StandardInput => (Box::new(io::stdin()), reading.encoding),
            Self::Text(text) => (Box::new(Cursor::new(text.clone())), Some(Encoding::UTF_8)),
        };
        let mut reader = Reader::new(input);
        if let Self::File(path) = self {
            reader = reader.with_name(path);
        }
        if let Some(encoding) = encoding {
            reader = reader.with_encoding(encoding);
        }
        if let Some(rules) = &reading.rules {
            reader = reader.with_rules(rules).map_err(|why| Failure::in_option("--rules", why))?;
        }
        Ok(Records(if reading.trust_board { reader.trusting_board() } else { reader }))
    }

    /// A record's game, which must be of the kind that the command line names.
    pub(crate) fn game_of<G: Playable>(&self, record: &Record, number: u64) -> Result<G, Failure> {
        G::from_any(&record.game).cloned().ok_or_else(|| {
            let (name, found) = (self.name(), record.game.name());
            Failure::Input(format!("{name}, game {number}: it is {found}, not {}", G::NAME))
        })
    }

    /// What stands before the report on a game.
    pub(crate) fn heading(&self, number: u64) -> String {
        format!("{}, game {number}", printable(&self.name()))
    }
}

/// It warns of each game that needs rules which it does not name.
pub(crate) struct Records(Reader<Box<dyn Read + Send>>);

impl Iterator for Records {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.0.next();
        if let Some(Ok(Record { inferred_rules: Some(inferred), .. })) = &next {
            failure::warn(inferred);
        }
        next
    }
}

impl Records {
    /// The same records, for a command that reports inferred rules in its own output.
    pub(crate) fn without_warnings(
        self,
        threads: usize,
    ) -> impl Iterator<Item = Result<Record, Error>> {
        self.0.with_threads(threads)
    }

    /// The record with this number, counted from 1. Wrong games before it do not matter.
    pub(crate) fn numbered(&mut self, wanted: u64) -> Result<Record, Failure> {
        let mut count = 0;
        for record in self {
            count += 1;
            if count == wanted || record.as_ref().is_err_and(|why| why.game().is_none()) {
                return record.map_err(Failure::input);
            }
        }
        Err(Failure::in_option("--game", format_args!("the file ends after game {count}")))
    }
}
