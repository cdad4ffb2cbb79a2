//! Records in the shape of chess's PGN: tags, moves with comments, and a result. A plain list of
//! either game's moves is such a record with the rest left out.

mod ahead;
mod draft;
mod escape;
mod eval;
mod gather;
mod marks;
mod meaning;
mod play;
mod scan;
mod shape;
mod token;
mod write;

use trapline_core::Player;

pub(crate) use self::draft::Draft;
pub(crate) use self::scan::scan;
pub(crate) use self::shape::{Shape, has_move, position};
pub(crate) use self::write::write;
use crate::text::split_at_mark;
use crate::{ErrorKind, GameResult, Tags};

/// The tag in which AEI's `roundrobin` and Howdah give a termination, by the archive's codes.
const RESULT_CODE: &str = "ResultCode";

/// The tags that a game's tags usually start with.
const LEADING_TAGS: [&str; 7] = ["Event", "Site", "Date", "Round", "Red", "Gold", "White"];

/// Whether a tag with this name would start these tags over, and so begin another game.
fn starts_over(tags: &Tags, name: &str) -> bool {
    tags.iter().next().is_some_and(|(first, _)| first.eq_ignore_ascii_case(name))
        && LEADING_TAGS.iter().any(|leading| leading.eq_ignore_ascii_case(name))
}

/// A game's tags and the rest of its text, or the first thing wrong with it and its line.
pub(crate) type Scanned<T> = Result<(Tags, T), (u64, ErrorKind)>;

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

    const fn is_start(self) -> bool {
        matches!(self, Self::Fen | Self::Position)
    }

    /// Which game's start a position is, by its look.
    fn for_start(text: &str) -> Self {
        if split_at_mark(text, '/').is_some() { Self::Fen } else { Self::Position }
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|field| field.name().eq_ignore_ascii_case(name))
    }
}

/// The word that closes a game's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Win(Player),
    Draw,
    Unfinished,
}

impl Score {
    pub(crate) const fn text(self) -> &'static str {
        match self {
            Self::Win(Player::First) => "1-0",
            Self::Win(Player::Second) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
        }
    }

    pub(crate) fn of(result: Option<GameResult>) -> Self {
        result.map_or(Self::Unfinished, |result| result.winner.map_or(Self::Draw, Self::Win))
    }

    /// The winner, or the lack of one, if the game has a result.
    pub(crate) const fn winner(self) -> Option<Option<Player>> {
        match self {
            Self::Win(winner) => Some(Some(winner)),
            Self::Draw => Some(None),
            Self::Unfinished => None,
        }
    }

    pub(crate) fn read(word: &str) -> Option<Self> {
        match word {
            "1-0" => Some(Self::Win(Player::First)),
            "0-1" => Some(Self::Win(Player::Second)),
            "1/2-1/2" | "½-½" => Some(Self::Draw),
            "*" => Some(Self::Unfinished),
            _ => None,
        }
    }
}
