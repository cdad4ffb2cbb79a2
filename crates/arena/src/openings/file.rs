//! A file of openings.

use std::fs::File;
use std::path::Path;

use trapline_core::Playable;
use trapline_records::Reader;

use crate::Error;
use crate::error::setting;

/// Reads openings for [`Match::with_openings`](crate::Match::with_openings): positions or games, in
/// any format that [`Reader`] knows.
pub fn read_openings<G: Playable>(path: impl AsRef<Path>) -> Result<Vec<G>, Error> {
    let path = path.as_ref();
    let file = File::open(path).map_err(|source| Error::File { path: path.to_owned(), source })?;
    let games = Reader::new(file).with_name(path).zip(1..).map(|(record, number)| {
        let record = record.map_err(|why| setting!("{why}"))?;
        (G::from_any(&record.game).cloned())
            .ok_or_else(|| setting!("{}, game {number}: not a game of {}", path.display(), G::NAME))
    });
    games.collect()
}
