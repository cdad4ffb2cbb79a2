//! Traps, and making a step on the board.

use core::fmt;

use super::step::{Path, Played};
use super::{Bitboard, Board, Piece, Side, Square, Step};

/// c3, f3, c6 and f6.
pub const TRAPS: Bitboard = Bitboard::of(&[Square::C3, Square::F3, Square::C6, Square::F6]);

/// A piece removed from a trap, written `rc6x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capture {
    /// The piece that was lost.
    pub piece: Piece,
    /// The trap that it stood on.
    pub square: Square,
}

impl fmt::Display for Capture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}x", self.piece.letter(), self.square)
    }
}

/// Those of one side's pieces that stand on a trap with no friend beside them.
#[inline(always)]
pub(super) fn unguarded(friends: Bitboard) -> Bitboard {
    // No trap is on an edge, so a shift that wraps round the board cannot reach one.
    let guarded = friends.0 << 8 | friends.0 >> 8 | friends.0 << 1 | friends.0 >> 1;
    friends & TRAPS & !Bitboard(guarded)
}

/// The one trap on which a step from this square can capture, by entering it or by leaving it
/// unguarded. No square is beside two.
#[inline]
pub(super) fn beside(from: Square) -> Option<Square> {
    (from.bitboard().neighbors() & TRAPS).first()
}

impl Board {
    pub(super) fn unguarded(&self) -> Bitboard {
        unguarded(self.by_side(Side::Gold)) | unguarded(self.by_side(Side::Silver))
    }

    /// Moves a piece and springs the trap. Only the moved piece's side can lose anything.
    #[inline(always)]
    pub(super) fn make(&mut self, step: Step) -> Played {
        let piece = step.piece();
        self.toggle(piece, step.squares());
        let friends = if piece.side == Side::Gold { self.sides[0] } else { self.sides[1] };
        let lost = unguarded(friends).first().map(|trap| {
            let role = self.role_on(trap);
            self.toggle(Piece::new(piece.side, role), trap.bitboard());
            role
        });
        Played::new(step, lost)
    }

    #[inline]
    pub(super) fn after(mut self, path: Path) -> Self {
        for played in path {
            self.make(played.step());
        }
        self
    }
}
