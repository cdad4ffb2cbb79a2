//! The Arimaa positions to measure on.

use std::path::Path;
use std::{env, fs};

use trapline_core::arimaa::Position;

/// Positions from games that `make_positions` played.
pub fn self_played() -> Vec<Position> {
    let lines = include_str!("../data/arimaa_positions.txt").lines();
    lines.map(|line| line.parse().expect("a shipped position is valid")).collect()
}

/// Positions from real games: some to list the turns of, and many. They are the lines of the file
/// that `TRAPLINE_POSITIONS` names, or else from two tables in `$TRAPLINE_DATA/public`.
pub fn real() -> Option<[Vec<Position>; 2]> {
    if let Some(path) = env::var_os("TRAPLINE_POSITIONS") {
        let many = read(path.as_ref(), 0, 0);
        return Some([many.iter().copied().step_by((many.len() / 20) | 1).collect(), many]);
    }
    let Some(folder) = env::var_os("TRAPLINE_DATA") else {
        eprintln!("skipping the real positions: `make bench TRAPLINE_ARCHIVE=FILE` gives some");
        return None;
    };
    let table = |name| read(&Path::new(&folder).join("public").join(name), 1, 1);
    Some(["arimaa_bench_positions.tsv", "arimaa_turns.tsv"].map(table))
}

fn read(path: &Path, headers: usize, column: usize) -> Vec<Position> {
    let name = path.display();
    let text = fs::read_to_string(path).unwrap_or_else(|why| panic!("{name}: {why}"));
    let position = |row: &str| {
        let parsed = row.split('\t').nth(column).and_then(|cell| cell.parse().ok());
        parsed.unwrap_or_else(|| panic!("{name}: no position in {row:?}"))
    };
    text.lines().skip(headers).map(position).collect()
}
