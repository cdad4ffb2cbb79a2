//! Checks one move, and says why it fails.

use super::jump::Jump;
use super::{Bitboard, IllegalMove, Move, Position, Role, Square, WATER, capture, den};
use crate::table::table;

const SQUARES: usize = Square::ALL.len();
static NEIGHBORS: [Bitboard; SQUARES] =
    table!(SQUARES, Bitboard::EMPTY, |square| Square::ALL[square].bitboard().neighbors());

impl Position {
    /// Checks that a move is legal here.
    ///
    /// # Errors
    ///
    /// The game is over, or the move breaks a rule. The [`IllegalMove`] says which.
    #[inline]
    pub fn check(&self, candidate: Move) -> Result<(), IllegalMove> {
        if self.is_decided() {
            self.check_not_over()?;
        }
        // A side that has no move has lost, which says more than why this one fails.
        self.check_on_board(candidate).or_else(|why| self.check_not_over().and(Err(why)))
    }

    /// Whether a move is legal here.
    #[inline]
    pub fn is_legal(&self, candidate: Move) -> bool {
        !self.is_decided() && self.check_on_board(candidate).is_ok()
    }

    #[cold]
    pub(super) fn check_not_over(&self) -> Result<(), IllegalMove> {
        self.outcome().map_or(Ok(()), |outcome| Err(IllegalMove::GameOver { outcome }))
    }

    #[inline]
    fn check_on_board(&self, candidate: Move) -> Result<(), IllegalMove> {
        let Move { from, to } = candidate;
        let Some(role) = self.us.role_at(from) else {
            return Err(match self.piece_at(from) {
                Some(piece) => IllegalMove::WrongSide { piece, square: from },
                None => IllegalMove::NoPiece { square: from },
            });
        };
        if !NEIGHBORS[from.index()].contains(to) {
            self.check_jump(role, candidate)?;
        } else if WATER.contains(to) && role != Role::Rat {
            return Err(IllegalMove::CannotSwim { role, square: to });
        }
        if to == den(self.side) {
            return Err(IllegalMove::OwnDen { square: to });
        }
        if self.us.occupied().contains(to) {
            return Err(IllegalMove::Occupied { square: to });
        }
        match self.them.role_at(to) {
            Some(victim) => capture::check(self.rules, self.side, role, victim, candidate),
            None => Ok(()),
        }
    }

    fn check_jump(&self, role: Role, Move { from, to }: Move) -> Result<(), IllegalMove> {
        let jump = Jump::all_from(from).find(|jump| jump.to == to);
        let jump = jump.ok_or(IllegalMove::OutOfReach { from, to })?;
        if !self.rules.jumps(role).allow(jump.direction) {
            return Err(IllegalMove::CannotJump { role, from, to });
        }
        match jump.blockers(&self.rules, self.us, self.them).first() {
            Some(square) => Err(IllegalMove::JumpBlocked { square }),
            None => Ok(()),
        }
    }
}
