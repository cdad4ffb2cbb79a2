//! How many positions are won, lost and drawn.

use std::iter::Sum;
use std::ops::Add;

use trapline_core::jungle::{Solution, Value};

/// Counts of positions with red to move, no piece in a den, and a no-capture count of 0. Mirror
/// images count apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Those that red wins.
    pub wins: u64,
    /// Those that red loses, but has a move in.
    pub losses: u64,
    /// Those that neither side wins.
    pub draws: u64,
    /// The most plies of any win to the next capture or the end.
    pub longest_win: u32,
    /// The same for a loss.
    pub longest_loss: u32,
}

impl Totals {
    /// All in which red has a move.
    pub const fn positions(&self) -> u64 {
        self.wins.saturating_add(self.losses).saturating_add(self.draws)
    }

    /// Adds so many positions with this solution.
    pub(crate) fn count(&mut self, Solution { value, plies }: Solution, positions: u64) {
        let (count, longest) = match value {
            Value::Draw => return self.draws += positions,
            _ if plies == 0 || positions == 0 => return,
            Value::Win => (&mut self.wins, &mut self.longest_win),
            Value::Loss => (&mut self.losses, &mut self.longest_loss),
        };
        *count += positions;
        *longest = plies.max(*longest);
    }
}

impl Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins.saturating_add(other.wins),
            losses: self.losses.saturating_add(other.losses),
            draws: self.draws.saturating_add(other.draws),
            longest_win: self.longest_win.max(other.longest_win),
            longest_loss: self.longest_loss.max(other.longest_loss),
        }
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}
