//! Records in the shape of chess's PGN: tags, moves with comments, and a result. A plain list of
//! either game's moves is such a record with the rest left out.

mod escape;
mod meaning;
mod scan;
mod token;
mod write;

use trapline_core::Player;

pub(crate) use meaning::Draft;
pub(crate) use scan::{has_tag, scan, starts};
pub(crate) use write::write;

/// A tag that holds part of the game or its result, and so is not among a record's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Variant,
    Rules,
    Fen,
    Position,
    SoFar,
    Result,
    Termination,
}

impl Field {
    const ALL: [Self; 7] = [
        Self::Variant,
        Self::Rules,
        Self::Fen,
        Self::Position,
        Self::SoFar,
        Self::Result,
        Self::Termination,
    ];

    const fn name(self) -> &'static str {
        match self {
            Self::Variant => "Variant",
            Self::Rules => "Rules",
            Self::Fen => "FEN",
            Self::Position => "Position",
            Self::SoFar => "SoFar",
            Self::Result => "Result",
            Self::Termination => "Termination",
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|field| field.name().eq_ignore_ascii_case(name))
    }
}

/// The word that closes a game's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Score {
    Win(Player),
    Draw,
    Unfinished,
}

impl Score {
    const fn text(self) -> &'static str {
        match self {
            Self::Win(Player::First) => "1-0",
            Self::Win(Player::Second) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
        }
    }

    fn read(word: &str) -> Option<Self> {
        match word {
            "1-0" => Some(Self::Win(Player::First)),
            "0-1" => Some(Self::Win(Player::Second)),
            "1/2-1/2" | "½-½" => Some(Self::Draw),
            "*" => Some(Self::Unfinished),
            _ => None,
        }
    }
}
