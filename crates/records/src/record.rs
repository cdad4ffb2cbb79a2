use std::collections::BTreeMap;
use std::fmt;

use trapline_core::{Outcome, Player, Reason};

use crate::limits::{MAX_MOVES, MAX_TAGS};
use crate::{AnyGame, ErrorKind};

/// A game whose every move has been checked, with what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its tags, or an archive's columns other than the moves. A plain move list has none.
    pub tags: Tags,
    /// The game, without the moves that were taken back. Where the file names no rules, Arimaa's
    /// are the ones that it needed: `standard`, or else `pre-2008`, with `handicap` if a setup is
    /// short.
    pub game: AnyGame,
    /// Each comment under the number of moves before it. The one under 0 introduces the game.
    pub comments: BTreeMap<usize, String>,
    /// The result as recorded, if it was. What the board says is `game.outcome()`.
    pub result: Option<GameResult>,
}

impl Record {
    /// A record with no tags or comments. Its result is the board's.
    pub fn new(game: impl Into<AnyGame>) -> Self {
        let game = game.into();
        Self {
            tags: Tags::default(),
            result: game.outcome().map(Into::into),
            game,
            comments: BTreeMap::new(),
        }
    }

    /// What a file may hold, beyond legal moves.
    pub(crate) fn check(&self) -> Result<(), ErrorKind> {
        let moves = self.game.ply();
        match self.comments.last_key_value() {
            _ if moves > MAX_MOVES => Err(ErrorKind::TooManyMoves),
            _ if self.tags.len() > MAX_TAGS => Err(ErrorKind::TooManyTags),
            Some((&after, _)) if after > moves => Err(ErrorKind::StrayComment { after, moves }),
            _ => Ok(()),
        }
    }
}

/// Names with their text, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The text of a tag. The name's case does not matter.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find_map(|(key, value)| key.eq_ignore_ascii_case(name).then_some(value))
    }

    /// Gives a tag this text. A new name goes last. The name's case does not matter.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<String>) {
        let (name, value) = (name.into(), value.into());
        match self.0.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(&name)) {
            Some((_, old)) => *old = value,
            None => self.push(name, value),
        }
    }

    pub(crate) fn push(&mut self, name: String, value: String) {
        self.0.push((name, value));
    }

    pub(crate) const fn len(&self) -> usize {
        self.0.len()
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
    pub winner: Option<Player>,
    /// What ended the game.
    pub reason: Termination,
}

impl GameResult {
    /// The result in the words of its game, such as `gold wins by time`.
    pub fn describe(&self, game: &AnyGame) -> String {
        match (self.winner, self.reason) {
            (Some(winner), reason) => format!("{} wins by {reason}", game.side_name(winner)),
            (None, Termination::Board(reason)) => format!("draw by {reason}"),
            (None, reason) => format!("no winner, by {reason}"),
        }
    }
}

impl<S: Into<Player>> From<Outcome<S>> for GameResult {
    fn from(Outcome { winner, reason }: Outcome<S>) -> Self {
        Self { winner: winner.map(Into::into), reason: Termination::Board(reason) }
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
    /// The game was stopped at a limit on its moves.
    MaxMoves,
    /// The record does not say, or says it in a way that is not known.
    Unknown,
}

impl Termination {
    const OFF_BOARD: [Self; 8] = [
        Self::Time,
        Self::Resignation,
        Self::Forfeit,
        Self::IllegalMove,
        Self::Score,
        Self::Abandonment,
        Self::MaxMoves,
        Self::Unknown,
    ];

    /// The termination that has this [`name`](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        (Self::OFF_BOARD.into_iter().find(|known| known.name().eq_ignore_ascii_case(name)))
            .or_else(|| name.parse().ok().map(Self::Board))
    }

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
            Self::MaxMoves => "max_moves",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
