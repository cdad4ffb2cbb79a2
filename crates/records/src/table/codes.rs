//! The letters in which the arimaa.com archive gives the reason of a result.

use trapline_core::Reason;

use crate::Termination;
use crate::text::plain;

const CODES: [(&str, Termination); 10] = [
    ("g", Termination::Board(Reason::Goal)),
    ("e", Termination::Board(Reason::Elimination)),
    ("m", Termination::Board(Reason::Immobilization)),
    ("p", Termination::Board(Reason::Repetition)),
    ("t", Termination::Time),
    ("r", Termination::Resignation),
    ("f", Termination::Forfeit),
    ("i", Termination::IllegalMove),
    ("s", Termination::Score),
    ("a", Termination::Abandonment),
];

/// What a one-letter code says ended a game.
pub(crate) fn termination(code: &str) -> Termination {
    let code = plain(code);
    let known = CODES.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&code));
    known.map_or(Termination::Unknown, |&(_, reason)| reason)
}

pub(crate) fn letter(reason: Termination) -> Option<&'static str> {
    CODES.iter().find(|&&(_, known)| known == reason).map(|&(letter, _)| letter)
}
