//! Steps, and the packed form in which a turn keeps them.

use super::{Bitboard, Capture, Piece, Role, Side, Square, trap};
use crate::Direction;

/// The most steps in a turn.
pub(super) const MAX_STEPS: usize = 4;

/// One piece going one square, written `Ed2n`. The piece may be either side's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step(
    /// From the lowest bit: square (6), direction (2), role (3), side (1).
    u16,
);

impl Step {
    const BITS: u32 = 12;

    /// A step, unless it would leave the board.
    #[inline]
    pub const fn new(piece: Piece, from: Square, direction: Direction) -> Option<Self> {
        match from.neighbor(direction) {
            Some(_) => Some(Self::on_board(piece, from, direction)),
            None => None,
        }
    }

    #[inline(always)]
    pub(super) const fn on_board(piece: Piece, from: Square, direction: Direction) -> Self {
        Self(
            from as u16
                | (direction as u16) << 6
                | (piece.role as u16) << 8
                | (piece.side as u16) << 11,
        )
    }

    /// The piece that moves.
    #[inline(always)]
    pub const fn piece(self) -> Piece {
        let side = if self.0 >> 11 & 1 == 0 { Side::Gold } else { Side::Silver };
        Piece::new(side, Role::from_bits(self.0 as usize >> 8))
    }

    /// Where it stands.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_bit(self.0 as u32)
    }

    /// The way that it goes.
    #[inline(always)]
    pub const fn direction(self) -> Direction {
        Direction::from_bits(self.0 as usize >> 6)
    }

    /// Where it arrives.
    #[inline(always)]
    pub const fn to(self) -> Square {
        // North, east, south and west as distances modulo 64, a byte each.
        const DISTANCES: u32 = u32::from_le_bytes([8, 1, 64 - 8, 64 - 1]);
        Square::from_bit(self.0 as u32 + (DISTANCES >> (8 * self.direction() as u32) & 63))
    }

    /// The step in the [mirrored](super::Position::mirrored) position.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self::on_board(self.piece(), self.from().mirrored(), self.direction().mirrored())
    }

    /// The step in the [flipped](super::Position::flipped) position.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self::on_board(self.piece().flipped(), self.from().flipped(), self.direction().flipped())
    }

    #[inline(always)]
    pub(super) const fn squares(self) -> Bitboard {
        Bitboard(self.from().bitboard().0 | self.to().bitboard().0)
    }
}

/// A step with the role of the piece that it cost. The step itself tells that piece's side and trap.
#[derive(Clone, Copy)]
pub(super) struct Played(
    /// The step, then the lost role plus one (3 bits), then a set bit so that it is never zero.
    u16,
);

impl Played {
    const PRESENT: u16 = 1 << 15;
    const LOSS: u16 = 7 << Step::BITS;

    #[inline(always)]
    pub(super) fn new(step: Step, lost: Option<Role>) -> Self {
        Self(step.0 | lost.map_or(0, |role| role as u16 + 1) << Step::BITS | Self::PRESENT)
    }

    #[inline(always)]
    pub(super) const fn step(self) -> Step {
        Step(self.0 & !(Self::PRESENT | Self::LOSS))
    }

    #[inline(always)]
    pub(super) fn lost(self) -> Option<Role> {
        usize::from((self.0 & Self::LOSS) >> Step::BITS).checked_sub(1).map(Role::from_bits)
    }

    #[inline]
    pub(super) fn capture(self) -> Option<Capture> {
        let piece = Piece::new(self.step().piece().side, self.lost()?);
        Some(Capture { piece, square: trap::beside(self.step().from())? })
    }
}

/// Up to four played steps in one word, the first in the lowest 16 bits. Iterating removes them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Path(u64);

impl Path {
    pub(super) const EMPTY: Self = Self(0);

    const LOSSES: u64 = Played::LOSS as u64 * 0x0001_0001_0001_0001;

    #[inline(always)]
    pub(super) const fn steps(self) -> usize {
        (64 - self.0.leading_zeros() as usize) / 16
    }

    /// Adds a step to a path that has exactly `index`, which is under four.
    #[inline(always)]
    pub(super) const fn with_step_at(self, index: usize, played: Played) -> Self {
        Self(self.0 | (played.0 as u64).wrapping_shl(16 * index as u32))
    }

    /// Adds a step to a path that has under four.
    #[inline(always)]
    pub(super) const fn then(self, played: Played) -> Self {
        self.with_step_at(self.steps(), played)
    }

    #[inline(always)]
    pub(super) const fn without_captures(self) -> Self {
        Self(self.0 & !Self::LOSSES)
    }
}

impl Iterator for Path {
    type Item = Played;

    #[inline(always)]
    fn next(&mut self) -> Option<Played> {
        let played = (self.0 != 0).then_some(Played(self.0 as u16));
        self.0 >>= 16;
        played
    }
}
