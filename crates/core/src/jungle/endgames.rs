//! What is known of a solved ending, and how a search asks for it.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::error::Error;
use core::ops::Neg;

use super::{Move, Position};
use crate::side::named;

/// How a game ends for the side to move, if both sides play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// It loses.
    Loss = -1,
    /// Neither side can force a win.
    Draw = 0,
    /// It wins.
    Win = 1,
}

impl Value {
    /// Every value, from the worst.
    pub const ALL: [Self; 3] = [Self::Loss, Self::Draw, Self::Win];

    /// `loss`, `draw` or `win`.
    pub const fn name(self) -> &'static str {
        ["loss", "draw", "win"][(self as i8 + 1) as usize]
    }
}

named!(Value, "win, draw or loss");

/// The value for the other side.
impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[(1 - self as i8) as usize]
    }
}

/// A position's value, and how far off the next capture or the end of the game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    /// For the side to move.
    pub value: Value,
    /// The plies up to and including the next capture or the last move, if the winner hurries and
    /// the loser delays. A draw has 0, and so has a finished game.
    pub plies: u32,
}

impl Solution {
    /// Any draw.
    pub const DRAW: Self = Self { value: Value::Draw, plies: 0 };

    /// The solution of a position in which the game is over.
    pub fn of_finished(position: &Position) -> Option<Self> {
        let winner = position.outcome()?.winner;
        let value = |side| if side == position.side_to_move() { Value::Win } else { Value::Loss };
        Some(Self { value: winner.map_or(Value::Draw, value), plies: 0 })
    }

    /// What a move is worth to its maker, if this is the solution of the position after it.
    #[must_use]
    pub fn before_move(self, is_capture: bool) -> Self {
        let plies = if is_capture { 1 } else { self.plies.saturating_add(1) };
        if self.value == Value::Draw { Self::DRAW } else { Self { value: -self.value, plies } }
    }

    /// A number that is higher for what the side to move prefers: a quick win, or a slow loss.
    pub const fn merit(self) -> i64 {
        self.value as i64 * ((1 << 32) - self.plies as i64)
    }
}

/// Why [`Endgames`] could not answer.
pub type EndgamesError = Box<dyn Error + Send + Sync>;

/// Solved endings. `trapline-tablebase` has them, and `trapline-search` plays by them.
pub trait Endgames: Send + Sync {
    /// No position with more pieces than this is known.
    fn max_pieces(&self) -> usize;

    /// The solution under the position's own rules and no-capture count, if it is known.
    fn solution(&self, position: &Position) -> Result<Option<Solution>, EndgamesError>;
}

impl Position {
    /// Each legal move with what it is worth, from the best, given the solutions of the positions
    /// after them. Of two equal wins, one that ends the game comes first.
    pub fn ranked_moves<E>(
        &self,
        mut solve: impl FnMut(&Self) -> Result<Solution, E>,
    ) -> Result<Vec<(Move, Solution)>, E> {
        let rank = |legal: Move| {
            let next = self.play_unchecked(legal);
            let finished = Solution::of_finished(&next);
            let after = finished.map_or_else(|| solve(&next), Ok)?;
            Ok((legal, after.before_move(next.quiet_plies() == 0), finished.is_none()))
        };
        let mut ranked = self.legal_moves().iter().map(rank).collect::<Result<Vec<_>, E>>()?;
        ranked.sort_by_key(|&(_, solution, goes_on)| (-solution.merit(), goes_on));
        Ok(ranked.into_iter().map(|(legal, solution, _)| (legal, solution)).collect())
    }
}
