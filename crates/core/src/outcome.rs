use core::fmt;

use crate::side::named;

/// The score of a game that is won now, in a search and in a record. Each move of either side on
/// the way there costs one.
pub const WON_SCORE: i32 = 30_000;

/// How a game ended on the board. `S` is the game's `Side`.
///
/// ```
/// use trapline_core::jungle::{Position, Side};
/// use trapline_core::{Outcome, Reason};
///
/// let position: Position = "7/3C3/7/7/7/7/7/7/l6 w".parse()?;
/// let outcome = position.play("d8d9".parse()?)?.outcome();
/// assert_eq!(outcome, Some(Outcome::win(Side::Red, Reason::Den)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome<S> {
    /// Who won, or `None` for a draw.
    pub winner: Option<S>,
    /// The rule that ended the game.
    pub reason: Reason,
}

impl<S> Outcome<S> {
    /// A win.
    #[inline]
    pub const fn win(winner: S, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    /// A draw.
    #[inline]
    pub const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }
}

impl<S: fmt::Display> fmt::Display for Outcome<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.winner {
            Some(winner) => write!(f, "{winner} wins by {}", self.reason),
            None => write!(f, "draw by {}", self.reason),
        }
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Jungle: a piece entered the enemy den.
    Den,
    /// Arimaa: a rabbit stood on the enemy's home edge at the end of a turn.
    Goal,
    /// The loser has no piece (Jungle) or no rabbit (Arimaa). An empty Jungle board is a draw.
    Elimination,
    /// The loser has no legal move.
    Immobilization,
    /// Jungle: too many plies in a row had no capture.
    NoCapture,
    /// A position occurred for the third time, under rules that let it.
    Repetition,
}

impl Reason {
    const ALL: [Self; 6] = [
        Self::Den,
        Self::Goal,
        Self::Elimination,
        Self::Immobilization,
        Self::NoCapture,
        Self::Repetition,
    ];

    /// The reason in snake case, such as `no_capture`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Den => "den",
            Self::Goal => "goal",
            Self::Elimination => "elimination",
            Self::Immobilization => "immobilization",
            Self::NoCapture => "no_capture",
            Self::Repetition => "repetition",
        }
    }
}

named!(Reason, "den, goal, elimination, immobilization, no_capture or repetition");
