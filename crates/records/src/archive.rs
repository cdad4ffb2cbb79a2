//! The arimaa.com archive: a tab-separated header, then a game a row.

use trapline_core::Reason;
use trapline_core::arimaa::Side;

use crate::{ErrorKind, GameResult, Tags, Termination};

const MOVES_COLUMN: &str = "movelist";

#[derive(Debug)]
pub(crate) struct Header {
    names: Vec<String>,
    moves_column: usize,
}

impl Header {
    pub(crate) fn read(line: &str) -> Option<Self> {
        let names: Vec<String> = line.split('\t').map(|name| name.trim().to_owned()).collect();
        let moves_column = names.iter().position(|name| name.eq_ignore_ascii_case(MOVES_COLUMN))?;
        Some(Self { names, moves_column })
    }

    /// A row's tags and its moves.
    pub(crate) fn split<'a>(&self, row: &'a str) -> Result<(Tags, &'a str), ErrorKind> {
        let fields: Vec<&str> = row.split('\t').map(str::trim).collect();
        let (expected, found) = (self.names.len(), fields.len());
        if found < expected || fields[expected..].iter().any(|extra| !extra.is_empty()) {
            return Err(ErrorKind::ColumnCount { expected, found });
        }
        if fields[self.moves_column].is_empty() {
            return Err(ErrorKind::NoMoves);
        }
        let tags = (self.names.iter().zip(&fields).enumerate())
            .filter(|&(column, (name, _))| column != self.moves_column && !name.is_empty())
            .map(|(_, (name, &value))| (name, value));
        Ok((tags.collect(), fields[self.moves_column]))
    }
}

/// What the columns `result` and `termination` say.
pub(crate) fn result(tags: &Tags) -> Option<GameResult> {
    let code = |name| tags.get(name).unwrap_or_default().to_ascii_lowercase();
    let reason = match code("termination").as_str() {
        "g" => Termination::Board(Reason::Goal),
        "e" => Termination::Board(Reason::Elimination),
        "m" => Termination::Board(Reason::Immobilization),
        "p" => Termination::Board(Reason::Repetition),
        "t" => Termination::Time,
        "r" => Termination::Resignation,
        "f" => Termination::Forfeit,
        "i" => Termination::IllegalMove,
        "s" => Termination::Score,
        "a" => Termination::Abandonment,
        _ => Termination::Unknown,
    };
    let winner = match code("result").as_str() {
        "w" | "g" => Some(Side::Gold),
        "b" | "s" => Some(Side::Silver),
        "d" => None,
        _ if reason == Termination::Abandonment => None,
        _ => return None,
    };
    Some(GameResult { winner, reason })
}
