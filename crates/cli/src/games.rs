//! The games of a file that the command line names.

use std::io;
use std::path::Path;

use trapline_records::{Error, Reader, Record};

use crate::failure::Failure;
use crate::variant::Variant;

pub(crate) type Records = Box<dyn Iterator<Item = Result<Record, Error>>>;

/// `-` is standard input.
pub(crate) fn open(path: &Path) -> Result<Records, Error> {
    Ok(if path.as_os_str() == "-" {
        Box::new(Reader::new(io::stdin().lock()))
    } else {
        Box::new(Reader::open(path)?)
    })
}

/// The record with this number, counted from 1. Wrong games before it do not matter.
pub(crate) fn numbered(records: &mut Records, wanted: u64) -> Result<Record, Failure> {
    let mut count = 0;
    for record in records {
        count += 1;
        if count == wanted || record.as_ref().is_err_and(|why| why.game().is_none()) {
            return record.map_err(Failure::input);
        }
    }
    Err(Failure::in_option("--game", format_args!("the file ends after game {count}")))
}

/// A record's game, which must be of the kind that the command line names.
pub(crate) fn game_of<G: Variant>(record: &Record, path: &Path, number: u64) -> Result<G, Failure> {
    G::from_any(&record.game).cloned().ok_or_else(|| {
        let (path, found) = (path.display(), record.game.name());
        Failure::Input(format!("{path}, game {number}: it is {found}, not {}", G::NAME))
    })
}
