use std::fmt;

use trapline_core::Reason;
use trapline_core::arimaa::{Game, Side};

/// A game whose every move has been checked, with what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The archive's columns, other than the moves. A plain move list has none.
    pub tags: Tags,
    /// The game, without the moves that were taken back. Its rules are the ones that it needed:
    /// `standard`, or else `pre-2008`, with `handicap` if a setup is short.
    pub game: Game,
    /// The result as recorded, if it was. What the board says is `game.outcome()`.
    pub result: Option<GameResult>,
}

/// Names with their text, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The text of a tag. The name's case does not matter.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find_map(|(key, value)| key.eq_ignore_ascii_case(name).then_some(value))
    }

    /// Each name with its text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(tags: I) -> Self {
        Self(tags.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

/// How a record says that its game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameResult {
    /// Who won, or `None` if neither did.
    pub winner: Option<Side>,
    /// What ended the game.
    pub reason: Termination,
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins by {}", self.reason),
            None => write!(f, "no winner, by {}", self.reason),
        }
    }
}

/// What ended a recorded game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Termination {
    /// One of the game's own rules.
    Board(Reason),
    /// The loser ran out of time.
    Time,
    /// The loser resigned.
    Resignation,
    /// The loser forfeited.
    Forfeit,
    /// The loser sent an illegal move.
    IllegalMove,
    /// The game reached its time limit, and the pieces were counted.
    Score,
    /// The players left.
    Abandonment,
    /// The record does not say, or says it in a way that is not known.
    Unknown,
}

impl Termination {
    /// The termination in snake case, such as `goal` or `illegal_move`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Board(reason) => reason.name(),
            Self::Time => "time",
            Self::Resignation => "resignation",
            Self::Forfeit => "forfeit",
            Self::IllegalMove => "illegal_move",
            Self::Score => "score",
            Self::Abandonment => "abandonment",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
