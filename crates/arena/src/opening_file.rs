//! A file of openings.

use std::fs;
use std::path::Path;

use trapline_records::Reader;

use crate::error::setting;
use crate::{Error, Playable};

/// Reads openings for [`Match::with_openings`](crate::Match::with_openings): a position on each
/// line, or else games in any format that [`Reader`] knows. Among positions, empty lines and lines
/// that start with `#` are skipped.
pub fn read_openings<G: Playable>(path: impl AsRef<Path>) -> Result<Vec<G>, Error> {
    let path = path.as_ref();
    let bytes = fs::read(path).map_err(|source| Error::File { path: path.to_owned(), source })?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).peekable();
    if lines.peek().is_none_or(|(line, _)| looks_like_a_position(line)) {
        let read = |(line, number): (&str, usize)| {
            G::read_start(line, G::Rules::default())
                .map_err(|why| setting!("{}, line {number}: {why}", path.display()))
        };
        return lines.map(read).collect();
    }
    let games = Reader::new(&bytes[..]).zip(1..).map(|(record, number)| {
        let record = record.map_err(|why| setting!("{}: {why}", path.display()))?;
        (G::from_any(&record.game).cloned())
            .ok_or_else(|| setting!("{}, game {number}: not a game of {}", path.display(), G::NAME))
    });
    games.collect()
}

/// By its shape alone, so that a wrong position gets a position's error. A FEN starts with ranks
/// between slashes, and an Arimaa position has its squares in brackets after the side.
fn looks_like_a_position(line: &str) -> bool {
    let (first, rest) = crate::lines::split_word(line);
    !first.starts_with(['{', '[']) && (first.contains('/') || rest.starts_with('['))
}
