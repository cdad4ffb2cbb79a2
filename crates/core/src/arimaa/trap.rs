//! Traps, and making a step on the board.

use core::fmt;
use core::hint::select_unpredictable;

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

/// The traps that have two or more of these friends beside them.
#[inline(always)]
const fn guarded_twice(Bitboard(friends): Bitboard) -> Bitboard {
    let [north, east, south, west] = [friends << 8, friends << 1, friends >> 8, friends >> 1];
    Bitboard(TRAPS.0 & ((north & east) | (south & west) | ((north | east) & (south | west))))
}

/// For each direction, the squares from which a step by one of these friends would lose a piece:
/// the last guard of a trap steps onto it, or away from a friend on it.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(super) fn losing_steps<S: super::quad::Simd>(simd: S, friends: Bitboard) -> S::Quad {
    use super::quad::Quad;

    let thin = TRAPS.0 & !guarded_twice(friends).0;
    let held = thin & friends.0;
    let last_guards = held << 8 | held << 1 | held >> 8 | held >> 1;
    simd.splat(Bitboard(thin)).behind() | simd.splat(Bitboard(last_guards))
}

/// The squares from which a step could touch a trap, or a guard's square, that this step touches.
/// Steps that share no trap in this way cannot change what the other captures.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(super) fn sharing_a_trap(step: Step) -> Bitboard {
    static BY_SQUARE: [Bitboard; 64] = crate::table::table!(64, Bitboard::EMPTY, |index| {
        let square = Bitboard(1 << index);
        let trap = Bitboard((square.0 | square.neighbors().0) & TRAPS.0);
        Bitboard(trap.neighbors().0 | trap.neighbors().neighbors().0)
    });
    BY_SQUARE[step.from().index()] | BY_SQUARE[step.to().index()]
}

/// The one trap on which a step from this square can capture, by entering it or by leaving it
/// unguarded. No square is beside two.
#[inline]
pub(super) const fn beside(from: Square) -> Option<Square> {
    Bitboard(from.bitboard().neighbors().0 & TRAPS.0).first()
}

impl Board {
    /// A side's pieces beside a trap. While it has one, its piece on that trap is safe.
    ///
    /// ```
    /// use trapline_core::arimaa::{Position, Side, Square};
    ///
    /// let guards = Position::opening().board().guards(Square::C3, Side::Gold);
    /// assert_eq!(guards, Square::C2.bitboard());
    /// ```
    #[inline]
    pub fn guards(&self, trap: Square, side: Side) -> Bitboard {
        trap.neighbors() & self.by_side(side)
    }

    /// The traps at which a side has two or more [guards](Self::guards).
    #[inline]
    pub const fn guarded_twice(&self, side: Side) -> Bitboard {
        guarded_twice(self.by_side(side))
    }

    /// The pieces that are their side's only [guard](Self::guards) of a trap.
    #[inline]
    pub fn last_guards(&self, side: Side) -> Bitboard {
        self.by_side(side) & (TRAPS & !self.guarded_twice(side)).neighbors()
    }

    pub(super) fn unguarded(&self) -> Bitboard {
        unguarded(self.by_side(Side::Gold)) | unguarded(self.by_side(Side::Silver))
    }

    /// Moves a piece and springs the trap. Only the moved piece's side can lose anything.
    #[inline(always)]
    pub(super) fn make(&mut self, step: Step) -> Played {
        self.carry(&self.filled_from(step.from().bitboard()), step)
    }

    /// The same for the piece that `moved` is [filled with](Self::filled_with).
    #[inline(always)]
    pub(super) fn carry(&mut self, moved: &Self, step: Step) -> Played {
        let squares = step.way().footprint();
        if self.slide(moved, squares.ends) & squares.around_trap != squares.trap {
            return Played::new(step, None);
        }
        let role = self.role_on(Square::from_bit(squares.trap.0.trailing_zeros()));
        *self = self.mapped(|plane| plane & !squares.trap);
        Played::new(step, Some(role))
    }

    /// Moves the piece on one square to another, and springs the trap.
    #[inline(always)]
    pub(super) fn move_piece(&mut self, from: Bitboard, to: Bitboard) {
        let lost = unguarded(self.slide(&self.filled_from(from), from | to));
        if !lost.is_empty() {
            *self = self.mapped(|plane| plane & !lost);
        }
    }

    /// Moves a piece between the two `ends`, and gives the pieces of its side.
    #[inline(always)]
    fn slide(&mut self, moved: &Self, ends: Bitboard) -> Bitboard {
        for (plane, moved) in self.sides.iter_mut().zip(moved.sides) {
            *plane ^= ends & moved;
        }
        for (plane, moved) in self.strength.iter_mut().zip(moved.strength) {
            *plane ^= ends & moved;
        }
        select_unpredictable(moved.sides[1].is_empty(), self.sides[0], self.sides[1])
    }

    #[inline]
    pub(super) fn after(mut self, path: Path) -> Self {
        for played in path {
            self.make(played.step());
        }
        self
    }
}
