//! The letters in which the arimaa.com archive gives results.

use trapline_core::{Player, Reason};

use crate::text::plain;
use crate::{GameResult, Tags, Termination};

/// What a one-letter code says ended a game.
pub(crate) fn termination(code: &str) -> Termination {
    match plain(code).to_ascii_lowercase().as_str() {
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
    let winner = match plain(code("result")).to_ascii_lowercase().as_str() {
        "w" | "g" => Some(Player::First),
        "b" | "s" => Some(Player::Second),
        "d" => None,
        _ if reason == Termination::Abandonment => None,
        _ => return None,
    };
    Some(GameResult { winner, reason })
}
