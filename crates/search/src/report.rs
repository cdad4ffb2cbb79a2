use std::time::Duration;

use crate::score;

/// What a search has found. `M` is the game's `Move`.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use trapline_core::jungle::Game;
/// use trapline_search::{Engine, Limits, expected_result};
///
/// let found = Engine::new().search(&Game::new(), &Limits::new().with_depth(4).with_multipv(3))?;
/// assert_eq!((found.lines.len(), found.lines[0].pv[0]), (3, found.best));
/// for line in &found.lines {
///     println!("{}: {:.0}%", line.pv[0], 100.0 * expected_result(line.score));
/// }
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The move to play. It starts the first line, and an engine's is always legal.
    pub best: M,
    /// The first line's [score](Line::score).
    pub score: i32,
    /// The first line's [distance to a forced result](Line::win_in).
    pub win_in: Option<i32>,
    /// The line of the move to play, then the others asked for, from the best. There are fewer
    /// where there are fewer moves, or if the first depth was not finished. A [`Bot`](crate::Bot)
    /// that does not search gives none.
    pub lines: Vec<Line<M>>,
    /// The depth that the first line was searched to, or 0 if it was not.
    pub depth: u32,
    /// How many positions all threads visited.
    pub nodes: u64,
    /// How long it took, by the [`Monitor`](crate::Monitor)'s clock.
    pub elapsed: Duration,
}

impl<M: Copy> Report<M> {
    /// The report of a player that has only a move. It has no line, so its score means nothing.
    pub fn of_move(best: M) -> Self {
        let (lines, elapsed) = (Vec::new(), Duration::ZERO);
        Self { best, score: 0, win_in: None, lines, depth: 0, nodes: 0, elapsed }
    }

    /// The report of a search that found these lines, from the best.
    ///
    /// # Panics
    ///
    /// There is no line, or the first has no move.
    pub fn new(lines: Vec<Line<M>>, depth: u32, nodes: u64, elapsed: Duration) -> Self {
        let Line { score, win_in, ref pv } = lines[0];
        Self { best: pv[0], score, win_in, lines, depth, nodes, elapsed }
    }
}

/// A move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Line<M> {
    /// How good it is for the side to move: see [`expected_result`](crate::expected_result).
    pub score: i32,
    /// How many moves the mover needs for a forced win. It is negative if the mover is the one who
    /// loses, and `None` if no result is forced. A deeper search may find a shorter way.
    pub win_in: Option<i32>,
    /// The moves of both sides in turn: legal, and at least one. Our engine's line for a forced
    /// result goes on to the end of the game, unless the search is on a clock.
    pub pv: Vec<M>,
}

impl<M> Line<M> {
    /// A line with this score. Within [`MAX_EVALUATION`](crate::MAX_EVALUATION) it claims no forced
    /// result.
    pub fn new(score: i32, pv: Vec<M>) -> Self {
        Self { score, win_in: score::win_in(score), pv }
    }

    /// A line on which the mover wins in this many of its moves, or loses if that is not positive.
    pub fn forced(win_in: i32, pv: Vec<M>) -> Self {
        Self::new(score::of_win_in(win_in), pv)
    }

    /// The same play from the view of the side that moved before it, with that move in front.
    #[must_use]
    pub fn after(mut self, first: M) -> Self {
        self.pv.insert(0, first);
        Self::new(-score::nearer(self.score, -1), self.pv)
    }
}
