//! Some of the listed turns, found without listing the others: those that capture, and the one that
//! leaves a given board.

use alloc::vec::Vec;

use super::movegen::{Generator, Scope};
use super::moves::Kind;
use super::step::Path;
use super::{Bitboard, Board, Game, IllegalMove, Move, PhaseError, Position, Side, TRAPS, Turn};

impl Position {
    /// The legal turns that capture at least one enemy piece.
    ///
    /// They are the same turns, in the same order, that filtering [`legal_moves`](Self::legal_moves)
    /// gives. A setup has none. For fewer turns and no allocation, use
    /// [`for_each_direct_capture`](Self::for_each_direct_capture).
    ///
    /// ```
    /// use trapline_core::arimaa::Position;
    ///
    /// let position: Position =
    ///     "g [.......r..................r.......E.....................R.......]".parse()?;
    /// assert_eq!(position.captures()[0].to_string(), "rc5n rc6x Ec4n");
    /// assert!(Position::opening().captures().is_empty());
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    pub fn captures(&self) -> Vec<Move> {
        let (scope, mut paths) = (Capturing { enemy: self.side.opponent() }, Vec::new());
        if !self.threatened(scope.enemy).is_empty() {
            paths = Generator::list_within(self, scope);
        }
        paths.into_iter().filter(|&path| scope.has_captured(path)).map(Move::turn).collect()
    }

    /// The move of [`legal_moves`](Self::legal_moves) that leaves the same board as this one.
    ///
    /// Players order their steps freely, so normalize their moves before you count them. A setup
    /// comes back with its placements in order, from a1 for gold and from a8 for silver.
    ///
    /// ```
    /// use trapline_core::arimaa::Position;
    ///
    /// let position = Position::opening();
    /// let one = position.normalize("Ee2n Md2n".parse()?)?;
    /// assert_eq!(one, position.normalize("Md2n Ee2n".parse()?)?);
    /// assert_eq!(position.normalize("Ee2n Ee3n Ee4s".parse()?)?.to_string(), "Ee2n");
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The move is illegal here.
    pub fn normalize(&self, played: Move) -> Result<Move, IllegalMove> {
        let target = self.play(played)?.board;
        let Kind::Turn(path) = played.0 else {
            return Ok(Turn { board: target, ..Turn::new(*self) }.so_far().unwrap_or(played));
        };
        let scope = Toward { target, steps: path.steps() };
        let paths = Generator::list_within(self, scope);
        let listed = paths.into_iter().rfind(|&path| self.board.after(path) == target);
        Ok(listed.map_or(played, Move::turn))
    }
}

impl Game {
    /// The legal turns that [capture](Position::captures) at least one enemy piece.
    ///
    /// # Errors
    ///
    /// A turn is in progress.
    pub fn captures(&self) -> Result<Vec<Move>, PhaseError> {
        if self.turn.path != Path::EMPTY {
            return Err(PhaseError::MidTurn);
        }
        // A capture repeats no position, but the history may have ended the game.
        Ok(if self.outcome().is_some() { Vec::new() } else { self.position().captures() })
    }
}

/// The paths that have captured, or still may. A capture takes a push or pull of a last guard.
#[derive(Clone, Copy)]
struct Capturing {
    enemy: Side,
}

impl Capturing {
    #[inline(always)]
    fn has_captured(self, mut path: Path) -> bool {
        path.captures_any()
            && path
                .any(|played| played.lost().is_some() && played.step().piece().side == self.enemy)
    }
}

impl Scope for Capturing {
    #[inline(always)]
    fn may_step(self, _start: &Board, path: Path, taken: usize) -> bool {
        taken < 2 || self.has_captured(path)
    }

    #[inline(always)]
    fn victims(self, board: &Board, path: Path, taken: usize) -> Bitboard {
        let is_free = taken == 0 || self.has_captured(path);
        if is_free { Bitboard::FULL } else { board.last_guards(self.enemy) }
    }
}

/// The paths that may leave a board within so many steps.
#[derive(Clone, Copy)]
struct Toward {
    target: Board,
    steps: usize,
}

impl Toward {
    /// A lower bound on the steps left. Each piece that is out of place must reach a square that
    /// awaits a piece, or a trap while a capture is still to come.
    #[inline(always)]
    fn distance(&self, board: &Board) -> usize {
        let wrong = board.differences(&self.target);
        let traps =
            TRAPS & Bitboard::full_if(board.occupied().len() > self.target.occupied().len());
        let misplaced = wrong & board.occupied() & !traps;
        let within_one = (wrong & self.target.occupied() | traps).widened();
        let beyond = [within_one, within_one.widened()].map(|near| (misplaced & !near).len());
        misplaced.len() + beyond[0] + beyond[1]
    }
}

impl Scope for Toward {
    #[inline(always)]
    fn may_step(self, start: &Board, path: Path, taken: usize) -> bool {
        taken < self.steps && taken + self.distance(&start.after(path)) <= self.steps
    }

    #[inline(always)]
    fn victims(self, board: &Board, _path: Path, taken: usize) -> Bitboard {
        Bitboard::full_if(taken + self.distance(board).max(2) <= self.steps)
    }
}
