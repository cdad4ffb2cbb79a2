//! The Arimaa positions to measure on.

use std::path::PathBuf;
use std::{env, fs};

use trapline_core::arimaa::Position;

/// Positions from games that `make_positions` played.
pub fn self_played() -> Vec<Position> {
    let lines = include_str!("../data/arimaa_positions.txt").lines();
    lines.map(|line| line.parse().expect("a shipped position is valid")).collect()
}

/// The second column of a table in `$TRAPLINE_DATA/public`, or `None` if that variable is not set.
pub fn real(table: &str) -> Option<Vec<Position>> {
    let path = PathBuf::from(env::var_os("TRAPLINE_DATA")?).join("public").join(table);
    let text = fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
    let position = |row: &str| row.split('\t').nth(1)?.parse().ok();
    let rows = text.lines().skip(1);
    Some(
        rows.map(|row| position(row).unwrap_or_else(|| panic!("{table}: no position in {row:?}")))
            .collect(),
    )
}
