//! What a clock needs to know of each game, and how it ends one.

use core::cmp::Ordering;
use core::fmt;

use crate::{Player, Verdict, arimaa, jungle};

/// A position as a [`Clock`](super::Clock) sees it. Both `Position` types implement it.
pub trait Timed: Sized {
    /// The game's `Side`.
    type Side: Copy + Eq + fmt::Debug + fmt::Display + Into<Player> + Send + Sync + 'static;

    /// Whose time is running.
    fn side_to_move(&self) -> Self::Side;

    /// The number that a limit in turns counts.
    fn move_number(&self) -> u32;

    /// Whether the next move is an Arimaa setup, which gets at least a minute and banks nothing.
    fn is_setup(&self) -> bool;

    /// The result of a game that went through these positions and then reached its limit.
    fn verdict_at_limit(positions: &[Self]) -> Verdict;
}

/// How a clock ends a game. `S` is the game's `Side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum TimeUp<S> {
    /// This side took too long over a move.
    #[error("{0} has run out of time")]
    Flag(S),
    /// The game has lasted as long as it may.
    #[error("the game has reached its limit")]
    GameLimit,
}

impl<S: Into<Player>> TimeUp<S> {
    /// The result of the game that went through these positions. At the game limit, Jungle is
    /// drawn and Arimaa has a [`winner`](Self::winner).
    pub fn verdict<P: Timed<Side = S>>(self, positions: &[P]) -> Verdict {
        match self {
            Self::Flag(loser) => Verdict::Win(loser.into().opponent()),
            Self::GameLimit => P::verdict_at_limit(positions),
        }
    }
}

impl TimeUp<arimaa::Side> {
    /// Who wins the game that went through these positions. At the game limit it is the side that
    /// has, or last had, more pieces, or else silver.
    pub fn winner(self, positions: &[arimaa::Position]) -> arimaa::Side {
        use arimaa::Side;

        let leader = |position: &arimaa::Position| {
            let [gold, silver] = Side::ALL.map(|side| position.board().by_side(side).len());
            match gold.cmp(&silver) {
                Ordering::Greater if !position.is_setup() => Some(Side::Gold),
                Ordering::Less => Some(Side::Silver),
                _ => None,
            }
        };
        match self {
            Self::Flag(loser) => loser.opponent(),
            Self::GameLimit => positions.iter().rev().find_map(leader).unwrap_or(Side::Silver),
        }
    }
}

impl Timed for arimaa::Position {
    type Side = arimaa::Side;

    fn side_to_move(&self) -> Self::Side {
        self.side_to_move()
    }

    fn move_number(&self) -> u32 {
        self.move_number()
    }

    fn is_setup(&self) -> bool {
        self.is_setup()
    }

    fn verdict_at_limit(positions: &[Self]) -> Verdict {
        Verdict::Win(TimeUp::GameLimit.winner(positions).into())
    }
}

impl Timed for jungle::Position {
    type Side = jungle::Side;

    fn side_to_move(&self) -> Self::Side {
        self.side_to_move()
    }

    fn move_number(&self) -> u32 {
        self.move_number()
    }

    fn is_setup(&self) -> bool {
        false
    }

    fn verdict_at_limit(_: &[Self]) -> Verdict {
        Verdict::Draw
    }
}
