//! The arimaa.com archive: a tab-separated header, then a game a row.

use trapline_core::{Player, Reason};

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

/// What a one-letter code says ended a game.
pub(crate) fn termination(code: &str) -> Termination {
    match code.to_ascii_lowercase().as_str() {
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
    }
}

/// What the columns `result` and `termination` say.
pub(crate) fn result(tags: &Tags) -> Option<GameResult> {
    let code = |name| tags.get(name).unwrap_or_default();
    let reason = termination(code("termination"));
    let winner = match code("result").to_ascii_lowercase().as_str() {
        "w" | "g" => Some(Player::First),
        "b" | "s" => Some(Player::Second),
        "d" => None,
        _ if reason == Termination::Abandonment => None,
        _ => return None,
    };
    Some(GameResult { winner, reason })
}
